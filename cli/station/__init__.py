"""The Duty Station: a collection, and a deck manager for every game whose cards are data."""
