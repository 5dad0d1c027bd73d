"""An arbiter: it keeps the records of many matches, and certifies that a seat was late."""
