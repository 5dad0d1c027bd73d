"""Breaks up Squads by trading Enlisted, where picking one card at a time has stranded the rest."""

from collections.abc import Container
from random import Random

from facedown.engines.muster.cards import Card, Squads

_TRADES = 2000  # for one 'Verse's platoons
_ALL_TRADES = 12_000  # for one `fill`, which must end soon even if no deck is possible
_SETBACKS = 0.03  # the share of trades for the worse that are kept, to get out of dead ends


class Trader:
    """Seeded, so the same cards always give the same deck."""

    def __init__(self, squads: Squads) -> None:
        self._squads, self._random, self._left = squads, Random(0), _ALL_TRADES

    def untangle(self, groups: list[list[Card]], spare: list[Card], picked: Container[str]) -> bool:
        """Trade picked Enlisted between the groups and the spares until no group has a Squad."""
        lists, formed = [*groups, spare], [*map(self._squads.among, groups), []]
        seats = [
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
            others = [seat for seat in seats if seat[0] != here]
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
