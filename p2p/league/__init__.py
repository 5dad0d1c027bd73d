"""Leagues on disk: the organiser's folder, and each player's copy of its file."""
