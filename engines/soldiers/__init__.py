"""Soldiers: duels of drafted soldiers. docs/games/soldiers.md follows rules.py step by step."""
