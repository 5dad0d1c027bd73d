"""The rules of each game. They read no file, clock or random source."""
