"""Finding a card from a part of its name, as players type it."""

from collections.abc import Iterable
from typing import TypeVar

from facedown.engines.deckgames.cards import Card
from facedown.engines.deckgames.state import Piece
from facedown.engines.words import Words, words_of

Named = TypeVar("Named", bound=Card | Piece)


def named(words: Words, things: Iterable[Named]) -> tuple[int, list[Named]]:
    """Those whose names hold the longest run of leading words, in order, and the run's length."""
    best, found = (0, True), list[Named]()
    for thing in things:
        name = words_of(thing.typed)
        rest = iter(name)
        used = next((at for at, word in enumerate(words) if word not in rest), len(words))
        if (fit := (used, used == len(name))) >= best:  # a whole name beats a part of another
            best, found = fit, [*found, thing] if fit == best else [thing]
    return best[0], found
