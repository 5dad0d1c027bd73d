"""Cities: two armies on a grid, and five lives each."""
