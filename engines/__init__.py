"""The rules of each game. No I/O, clock or randomness of their own."""
