"""Placing several tokens with one line, although each is a decision of its own."""

import re
from collections.abc import Sequence

from facedown.engines.cities.cards import Card, When
from facedown.engines.cities.squares import SQUARES
from facedown.engines.deckgames.picks import as_picked
from facedown.engines.move_text import IllegalMove
from facedown.engines.questions import Answer
from facedown.engines.wording import counted
from facedown.engines.words import words_of


def tokens_made(card: Card, picks: Answer) -> int:
    """By playing it. None are counted where that is not yet certain."""
    abilities = [each for each in card.abilities if each.when in (When.PLAYED, When.ENTERS)]
    abilities = [as_picked(each, picks) if each is card.played else each for each in abilities]
    effects = [effect for each in abilities for effect in each.every_effect]
    if any(a.condition or a.modes for a in abilities) or any(
        e.optional or e.condition or e.per for e in effects
    ):
        return 0
    return sum(effect.amount for effect in effects if effect.do == "token")


def squares_ending(line: str) -> tuple[list[str], list[str]]:
    """The line's other parts, and the squares that its last parts name."""
    parts, squares = [part for part in re.split("[,;]", line) if part.strip()], list[str]()
    while parts:
        words = [word for word in words_of(parts[-1]) if word not in ("to", "and")]
        if not words or not set(words) <= set(SQUARES):
            break
        parts, squares = parts[:-1], words + squares
    return parts, squares


def placements(squares: Sequence[str], tokens: int, free: Sequence[str]) -> list[str]:
    """A line for each. The last free slot needs none, since it is taken unasked."""
    if len(squares) > tokens:
        raise IllegalMove(f"That is {len(squares)} slots for {counted(tokens, 'token')}.")
    for at, square in enumerate(squares):
        if square not in free or square in squares[:at]:
            rule = "each token needs a free slot of its own, in Offense or Defense"
            raise IllegalMove(f'"to {square}" is not allowed: {rule}.')
    return [f"to {square}" for square in squares[: len(free) - 1]]
