"""Serving a match's records to watchers, and following them. Nothing here holds a seat."""
