"""`facedown learn`: a short guided match of each game, at the open table."""
