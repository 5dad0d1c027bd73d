"""Filling a Muster deck from a pool of cards."""
