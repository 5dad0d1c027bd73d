"""Text to and from the terminal. It knows no game."""
