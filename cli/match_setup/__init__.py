"""From a player's options to a match's terms and a deck."""
