"""Cards as data: what every game that reads a card set shares."""
