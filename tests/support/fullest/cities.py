"""The fullest table of Cities."""

from support.cities import fullest_table


def fullest_cities(names=None):
    """In seat 0's action phase."""
    return fullest_table().play("gold")
