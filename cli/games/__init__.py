"""What the command line knows of each game: its board, its lesson and its replay page."""
