"""Muster: the chain of command, Formats and Deck Power. It has no rules of play."""
