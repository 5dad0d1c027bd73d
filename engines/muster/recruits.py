"""Which cards could join a Platoon and leave it possible to complete."""

from collections.abc import Iterable, Sequence

from facedown.engines.muster.cards import Card, Place, Rank, Squads
from facedown.engines.muster.chain import Roster, check_platoon
from facedown.engines.muster.groups import ENLISTED, Platoon
from facedown.engines.muster.violations import Rule

# Avoiding every Squad is a hard search in general, and a player's own set can make it one.
MAX_TRIES = 20_000

_Kind = frozenset[Place]  # cards that could fill the same places are interchangeable


def recruits(platoon: Platoon, pool: Iterable[str], roster: Roster) -> list[Card]:
    """The Leaders and Enlisted of the pool, in its order, that are in some legal completion.

    Every card given is. One is left out if MAX_TRIES checks for Squads did not settle it.
    """
    if any(each.rule is not Rule.MISSING for each in check_platoon(platoon, roster)):
        return []
    free = [
        roster.cards[name]
        for name in dict.fromkeys(pool)
        if name in roster.cards and name not in platoon.cards
    ]
    own = {roster.cards[name].verse for name in platoon.cards}
    by_verse: dict[str, list[Card]] = {}
    for card in free:
        if not own or card.verse in own:
            by_verse.setdefault(card.verse, []).append(card)

    enlisted = [roster.cards[name] for name in platoon.enlisted]
    fit: set[str] = set()
    for cards in by_verse.values():
        leaders = [] if platoon.leader else [card for card in cards if card.rank is Rank.LEADER]
        if platoon.leader or leaders:
            search = _Search(roster.squads, cards, MAX_TRIES // len(by_verse))
            if (joining := search.all_who_can_join(enlisted)) is not None:
                fit.update(card.name for card in (*leaders, *joining))
    return [card for card in free if card.name in fit]


class _Search:
    def __init__(self, squads: Squads, cards: Sequence[Card], tries: int) -> None:
        self._squads, self._tries = squads, tries
        self._kinds: dict[_Kind, list[Card]] = {}
        for card in cards:
            if card.rank is Rank.ENLISTED:
                self._kinds.setdefault(squads.open_to(card), []).append(card)
        # The first of each kind, then the second of each: a varied Platoon forms fewer Squads.
        kinds = sorted(self._kinds, key=len)
        self._order = [
            self._kinds[kind][copy]
            for copy in range(ENLISTED)
            for kind in kinds
            if copy < len(self._kinds[kind])
        ]

    def all_who_can_join(self, enlisted: list[Card]) -> list[Card] | None:
        """None if the Platoon cannot be completed at all."""
        if (full := self._complete(enlisted, self._order)) is None:
            return None
        if len(enlisted) == ENLISTED:
            return []
        found = full[len(enlisted) :]
        fit = set(map(self._squads.open_to, found))
        for kind, (first, *_) in self._kinds.items():
            if kind not in fit and self._is_free([*enlisted, first]):
                # Those that completed it once are likely to again.
                rest = [card for card in dict.fromkeys([*found, *self._order]) if card is not first]
                if full := self._complete([*enlisted, first], rest):
                    fit.update(map(self._squads.open_to, full[len(enlisted) :]))
        return [card for kind in fit for card in self._kinds[kind]]

    def _is_free(self, enlisted: list[Card]) -> bool:
        self._tries -= 1
        return self._tries >= 0 and not self._squads.among(enlisted)

    def _complete(self, enlisted: list[Card], rest: Sequence[Card]) -> list[Card] | None:
        if len(enlisted) == ENLISTED:
            return enlisted
        failed: set[_Kind] = set()
        for at, card in enumerate(rest):
            if len(enlisted) + len(rest) - at < ENLISTED or self._tries <= 0:
                break
            if (kind := self._squads.open_to(card)) in failed:
                continue
            more = [*enlisted, card]
            if self._is_free(more) and (full := self._complete(more, rest[at + 1 :])):
                return full
            failed.add(kind)
        return None
