"""`facedown watch`: a match that others are playing, on the table, in lines or as JSON."""
