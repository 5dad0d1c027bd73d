"""A dishonest peer and its cheats. Only the demo and the tests may import this package."""
