"""The deck manager for a game whose deck is a count of each card: Soldiers, Keeps and Cities."""
