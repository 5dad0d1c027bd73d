"""BattleCON: a duel on seven spaces. docs/games/battlecon.md follows rules.py step by step."""
