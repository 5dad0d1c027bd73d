"""BattleCON: a duel on seven spaces. docs/battlecon.md follows rules.py step by step."""
