"""The cards of a muster, and the Squads that Enlisted can form."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple


class Rank(StrEnum):
    ENLISTED = "Enlisted"
    LEADER = "Leader"
    COMMANDER = "Commander"
    HERO = "Hero"


class Place(NamedTuple):
    """What one member of a Squad must be."""

    asks: str  # "role", "weapon" or "card"
    value: str

    def __str__(self) -> str:
        return self.value if self.asks == "card" else f"{self.value} {self.asks}"


@dataclass(frozen=True)
class Card:
    name: str
    set: str
    verse: str
    rank: Rank
    role: str
    weapon: str
    offense: int
    defense: int
    health: int
    power: int
    about: str = ""

    @cached_property
    def places(self) -> frozenset[Place]:
        """Those that this card could fill."""
        return frozenset(
            (Place("role", self.role), Place("weapon", self.weapon), Place("card", self.name))
        )

    @property
    def text(self) -> str:
        return (
            f"{self.role} with {self.weapon}, {self.verse} 'Verse, {self.set} set. "
            f"Offense {self.offense}, defense {self.defense}, health {self.health}, "
            f"power {self.power}. {self.about}"
        ).rstrip()


@dataclass(frozen=True)
class Squad:
    name: str
    places: tuple[Place, ...]

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(map(str, self.places))})"

    def formed_by(self, enlisted: Sequence[Card]) -> tuple[Card, ...] | None:
        """A different card for each place, in the places' order, or None if there is no way."""
        seated: dict[int, int] = {}  # the place that each card fills

        def fill(place: int, tried: set[int]) -> bool:
            # A card that is taken will do, if another can be found for the place that it leaves.
            for at, card in enumerate(enlisted):
                if at not in tried and self.places[place] in card.places:
                    tried.add(at)
                    if at not in seated or fill(seated[at], tried):
                        seated[at] = place
                        return True
            return False

        if all(fill(place, set()) for place in range(len(self.places))):
            return tuple(enlisted[at] for at in sorted(seated, key=seated.__getitem__))
        return None


class Squads:
    """A set's Squads, filed so that a check tries only those that its cards could be in."""

    def __init__(self, squads: Sequence[Squad]) -> None:
        self.all = tuple(squads)
        self._needs = [frozenset(squad.places) for squad in squads]
        self._asking: dict[Place, list[int]] = {}
        for number, needs in enumerate(self._needs):
            for place in needs:
                self._asking.setdefault(place, []).append(number)

    def open_to(self, card: Card) -> frozenset[Place]:
        """The places in any Squad that the card could fill."""
        return frozenset(place for place in card.places if place in self._asking)

    def among(self, enlisted: Sequence[Card]) -> list[tuple[Squad, tuple[Card, ...]]]:
        """Each Squad that the cards can form, in the set's order, with one way to form it."""
        offered = {place for card in enlisted for place in card.places}
        numbers = {number for place in offered for number in self._asking.get(place, ())}
        likely = [self.all[number] for number in sorted(numbers) if self._needs[number] <= offered]
        return [(squad, cards) for squad in likely if (cards := squad.formed_by(enlisted))]
