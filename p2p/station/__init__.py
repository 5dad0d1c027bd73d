"""What the Duty Station stores: one SQLite file, with a shelf for each card set."""
