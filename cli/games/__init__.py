"""How each game is shown: its table, its printed board, its lesson and its replay page."""
