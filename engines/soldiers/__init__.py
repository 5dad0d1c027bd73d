"""Soldiers: duels of drafted soldiers. docs/soldiers.md follows rules.py step by step."""
