"""`facedown verify`: files and folders in, verdicts and an exit code out."""
