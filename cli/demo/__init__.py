"""`facedown demo`: two bots play a match, and one of them may cheat."""
