"""The host's cheat. It is stopped before a match begins, so it has no script and no verdict."""

from facedown.engines.cities.card_set import CitiesSet

NAME, GAME = "rigged-cards", CitiesSet.game
TRIES = "host with a card that prints as usual, and can no longer cast or guide"


def rigged_set() -> bytes:
    """The built-in set, with a unit's two classes and its rank made into one useless class."""
    return (
        CitiesSet.built_in_toml()
        .replace(b"\r\n", b"\n")
        .replace(b'["wizard", "cleric"]\nrank = "ruler"', b'"wizard cleric ruler"', 1)
        .replace(b"classes = [", b'classes = ["wizard cleric ruler", ', 1)
    )
