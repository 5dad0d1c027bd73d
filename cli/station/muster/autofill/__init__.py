"""Filling a Muster deck from a collection."""
