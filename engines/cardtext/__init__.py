"""Reads what a card says into the data of a card set. It is a tool for authors, and no rule."""
