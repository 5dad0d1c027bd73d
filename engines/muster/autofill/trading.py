"""Trades a build's own picks for spare cards, to break up Squads or to mend its Deck Power."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor
from typing import Any, Protocol, TypeVar

from facedown.engines.muster.autofill.mutable_deck import MutableDeck
from facedown.engines.muster.cards import Card, Rank, Squads
from facedown.engines.muster.chain import Roster
from facedown.engines.muster.checker import field
from facedown.engines.muster.formats import Format

T = TypeVar("T")

_TRADES = 2000  # for one 'Verse's platoons
_ALL_TRADES = 12_000  # for one `fill`, which must end soon even if no deck is possible
_SETBACKS = 0.03  # the share of trades for the worse that are kept, to get out of dead ends
_ROUNDS = 3  # of trades for Deck Power


class Chance(Protocol):
    """As much of a seeded `random.Random` as filling needs. The caller brings it."""

    def random(self) -> float: ...
    def choice(self, items: Sequence[T], /) -> T: ...
    def shuffle(self, items: list[Any], /) -> None: ...


class Trader:
    """For when picking one card at a time has stranded the rest."""

    def __init__(self, squads: Squads, random: Chance) -> None:
        self._squads, self._random, self._left = squads, random, _ALL_TRADES

    def untangle(self, groups: list[list[Card]], spare: list[Card], picked: Container[str]) -> bool:
        """Trade picked Enlisted between the groups and the spares until no group has a Squad."""
        lists, formed = [*groups, spare], [*map(self._squads.among, groups), []]
        places = [
            (number, at)
            for number, cards in enumerate(lists)
            for at, card in enumerate(cards)
            if card.name in picked
        ]
        for _ in range(min(_TRADES, self._left)):
            if not (tangled := [number for number, squads in enumerate(formed) if squads]):
                break
            self._left -= 1
            here = self._random.choice(tangled)
            _, members = self._random.choice(formed[here])
            culprits = [lists[here].index(card) for card in members if card.name in picked]
            others = [place for place in places if place[0] != here]
            if not (culprits and others):
                break
            at, (there, to) = self._random.choice(culprits), self._random.choice(others)
            ours, theirs = list(lists[here]), list(lists[there])
            ours[at], theirs[to] = theirs[to], ours[at]
            now = (
                self._squads.among(ours),
                self._squads.among(theirs) if there < len(groups) else [],
            )
            worse = len(now[0]) + len(now[1]) > len(formed[here]) + len(formed[there])
            if not worse or self._random.random() < _SETBACKS:
                lists[here][:], lists[there][:] = ours, theirs
                formed[here], formed[there] = now
        return not any(formed)


def out_of_range(power: Fraction, wanted: Format) -> Fraction:
    over = 0 if wanted.max_power is None else power - wanted.max_power
    return Fraction(max((wanted.min_power or 0) - power, over, 0))


def bring_into_range(
    building: MutableDeck,
    wanted: Format,
    roster: Roster,
    picked: Container[str],
    spare: Sequence[Card],
) -> None:
    fielded = field(building.deck(), wanted, roster)
    if not (fielded.main and out_of_range(fielded.power, wanted)):
        return
    present = [*fielded.main, *fielded.reinforcements]
    ours = {name for name in present if name in picked}
    platoons = [
        p for p in map(building.platoon, building.platoon_names()) if ours.intersection(p.cards)
    ]
    officers = [
        n for n in (building.hero, *(c.commander for c in building.companies)) if n and n in ours
    ]
    groups = [[roster.cards[name]] for name in officers]
    groups += [[roster.cards[name] for name in platoon.cards] for platoon in platoons]

    # The numbers of cards do not change, so the range is one of their total power.
    share = Fraction(len(fielded.main), len(present))
    total, least = int(fielded.power / share), ceil((wanted.min_power or 0) / share)
    most = None if wanted.max_power is None else floor(wanted.max_power / share)

    def miss(gain: int) -> int:
        return max(least - total - gain, 0 if most is None else total + gain - most, 0)

    _trade_for_power(groups, list(spare), picked, roster.squads, miss)
    relieved = {old: cards[0].name for old, cards in zip(officers, groups, strict=False)}
    building.hero = relieved.get(building.hero or "", building.hero)
    for company in building.companies:
        company.commander = relieved.get(company.commander or "", company.commander)
    for platoon, (leader, *rest) in zip(platoons, groups[len(officers) :], strict=True):
        building.put(replace(platoon, leader=leader.name, enlisted=tuple(c.name for c in rest)))


def _trade_for_power(
    groups: list[list[Card]],
    spare: list[Card],
    picked: Container[str],
    squads: Squads,
    miss: Callable[[int], int],
) -> None:
    """From the last group up. Of two trades that come as near, the stronger card is taken."""
    gain, places = 0, [(cards, at) for cards in groups for at in range(len(cards))]
    for cards, at in places[::-1] * _ROUNDS:
        old = cards[at]
        if not miss(gain) or old.name not in picked:
            continue
        alike: dict[object, Card] = {}
        for card in spare:
            if card.rank is old.rank and card.verse == old.verse:
                alike.setdefault((card.power, squads.open_to(card)), card)
        rest = [card for card in cards if card is not old and card.rank is Rank.ENLISTED]
        without = gain - old.power
        for new in sorted(alike.values(), key=lambda c: (miss(without + c.power), -c.power)):
            if miss(without + new.power) >= miss(gain):
                break
            if new.rank is not Rank.ENLISTED or not squads.among([*rest, new]):
                cards[at], spare[spare.index(new)], gain = new, old, without + new.power
                break
