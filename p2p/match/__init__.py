"""One live match, and agreeing the next on the same connection."""
