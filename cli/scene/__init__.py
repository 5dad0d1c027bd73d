"""What is on a table, as plain values, and how that is laid out and drawn. It names no game."""
