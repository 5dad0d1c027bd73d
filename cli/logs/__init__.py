"""Matches already played: wording a verdict, listing them, and the player's record."""
