"""`facedown replay`: a log, one step at a time, in a terminal, as JSON or as a page."""
