"""Playing a match at the command line, as a person or as a program."""
