"""A deck as the one move that a player seals. docs/reference/log-games.md gives the layout."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import TypeVar

from facedown.engines.muster.groups import MAX_GROUP_NAME, Company, Deck, Irregulars, Platoon
from facedown.engines.questions import Move

VERB = "muster"
MAX_PARTS = 500  # about twice what the largest legal deck takes
T = TypeVar("T")


class NotADeck(Exception):
    pass


def as_move(deck: Deck, power: Fraction) -> Move:
    """The deck has no overrides left. Its groups' purposes are the player's own notes."""
    parts: list[str | int] = [VERB, deck.name, power.numerator, power.denominator]
    parts.append(len(deck.companies))
    for company in deck.companies:
        parts += [company.name, company.commander or "", *_platoons(company.platoons)]
    irregulars = deck.irregulars
    parts += [deck.hero or "", irregulars.name, len(irregulars.enlisted), *irregulars.enlisted]
    return (*parts, *_platoons(deck.reinforcements), len(deck.vanguard), *deck.vanguard)


def _platoons(platoons: Sequence[Platoon]) -> Iterator[str | int]:
    yield len(platoons)
    for platoon in platoons:
        yield from (platoon.name, platoon.leader or "", len(platoon.enlisted))
        yield from platoon.enlisted


def from_move(move: Move) -> tuple[Deck, tuple[int, int]]:
    """The deck, and the Deck Power that it claims as two numbers. Raises NotADeck."""
    if move[:1] != (VERB,) or len(move) > MAX_PARTS:
        raise NotADeck
    parts = iter(move[1:])

    def text() -> str:
        part = next(parts, None)
        if not isinstance(part, str) or len(part) > MAX_GROUP_NAME:
            raise NotADeck
        return part

    def number() -> int:
        part = next(parts, None)
        if not isinstance(part, int) or part < 0:
            raise NotADeck
        return part

    def several(read: Callable[[], T]) -> tuple[T, ...]:
        return tuple(read() for _ in range(number()))

    def platoon() -> Platoon:
        return Platoon(name=text(), leader=text() or None, enlisted=several(text))

    def company() -> Company:
        return Company(name=text(), commander=text() or None, platoons=several(platoon))

    name, power = text(), (number(), number())
    deck = Deck(
        name=name,
        companies=several(company),
        hero=text() or None,
        irregulars=Irregulars(name=text(), enlisted=several(text)),
        reinforcements=several(platoon),
        vanguard=several(text),
    )
    if next(parts, None) is not None:
        raise NotADeck
    return deck, power
