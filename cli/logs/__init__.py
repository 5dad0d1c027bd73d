"""Matches already played: verifying and listing them, and the player's record."""
