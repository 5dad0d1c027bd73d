"""`facedown league`: making, running, playing in, watching and verifying a league."""
