"""`facedown league`: making a league, showing its standings, and verifying it."""
