"""`facedown simulate`: many matches between bots, and their statistics."""
