"""The one search behind the expert of every deck game."""
