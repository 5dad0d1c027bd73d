"""Reading and writing a Muster deck as a text file."""
