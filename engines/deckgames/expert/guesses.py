"""Dealing hidden cards that fit all that a seat has seen."""

from collections import Counter
from collections.abc import Mapping, Sequence

from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.decision import RandomSource
from facedown.engines.deckgames.expert.holdings import Bag, Holdings, SecretListSeen
from facedown.engines.zones import DECK, Face, Piles, Zone

_TRIES = 4  # with a starter deck, and then as many without
Lists = Sequence[Sequence[int]]  # the kinds in each of a seat's secret lists


class Guesser:
    def __init__(
        self,
        card_set: CardSet,
        own: Holdings,
        faces: Mapping[Zone, Sequence[Face]],
        theirs: Holdings,
    ) -> None:
        """`faces` are the seat's own, by position."""
        self._own, self._faces, self._theirs = own, faces, theirs
        pools = [set(each.rules.pools[each.army]) for each in theirs.lists]
        self._starters: list[Lists] = []
        for deck in card_set.decks.values():
            kinds = [card_set.kinds[name] for name, n in deck.counts.items() for _ in range(n)]
            self._starters.append([[kind for kind in kinds if kind in pool] for pool in pools])
        self._fitting = [lists for lists in self._starters if all(map(_fits, theirs.lists, lists))]

    def deal(self, random: RandomSource) -> Piles[Face] | None:
        """Both seats' hidden cards, with each bag of a deck shuffled. None if no guess fitted."""
        for attempt in range(2 * _TRIES):
            if self._fitting and attempt < _TRIES:
                lists = random.choice(self._fitting)
            else:
                lists = [self._invent(at, random) for at in range(len(self._theirs.lists))]
                if not all(map(_fits, self._theirs.lists, lists)):
                    continue
            if (bags := self._place(lists, random)) is not None:
                return self._piles(bags, random)
        return None

    def _invent(self, at: int, random: RandomSource) -> list[int]:
        """What was shown and proved, and then cards of the starter that is most like it."""
        theirs, seen = self._theirs, self._theirs.lists[at]
        pool = seen.rules.pools[seen.army]
        spare = Counter(pool) - seen.shown
        like = max(self._starters, key=lambda lists: (Counter(lists[at]) & seen.shown).total())[at]
        order = [*random.sample(like, len(like)), *random.sample(pool, len(pool))]
        ruled_out = [test for bag in seen.bags for test in theirs.lacks.get(bag, ())]
        kinds = [*seen.shown.elements()]

        def add(wanted: Sequence[int], count: int) -> None:
            for kind in wanted:
                if count <= 0 or len(kinds) == seen.size:
                    return
                if spare[kind] > 0:
                    spare[kind] -= 1
                    kinds.append(kind)
                    count -= 1

        for test, _ in theirs.proved:
            add([kind for kind in order if test(Face(theirs.seat, kind))], 1)
        if ruled_out:
            order.sort(key=lambda kind: any(test(Face(theirs.seat, kind)) for test in ruled_out))
        for quota in seen.rules.quotas:
            short = quota.least - sum(kind in quota.kinds for kind in kinds)
            add([kind for kind in order if kind in quota.kinds], short)
        add(order, seen.size)
        return kinds

    def _place(self, lists: Lists, random: RandomSource) -> dict[Bag, list[Face]] | None:
        theirs = self._theirs
        cards = [(face, frozenset(bags)) for face, bags in theirs.known]
        for seen, kinds in zip(theirs.lists, lists, strict=True):
            where = frozenset(seen.bags)
            cards += [
                (Face(theirs.seat, k), where) for k in (Counter(kinds) - seen.shown).elements()
            ]
        for bag, tests in theirs.lacks.items():
            for test in tests:
                cards = [(face, bags - {bag} if test(face) else bags) for face, bags in cards]
        cards = random.sample(cards, len(cards))
        for test, there in theirs.proved:
            passing = [at for at, (face, bags) in enumerate(cards) if bags & there and test(face)]
            if not passing:
                return None
            at = max(passing, key=lambda at: cards[at][1] <= there)
            cards[at] = cards[at][0], cards[at][1] & there
        groups: dict[frozenset[Bag], list[Face]] = {}
        for face, where in cards:
            groups.setdefault(where, []).append(face)
        placed: dict[Bag, list[Face]] = {bag: [] for bag in theirs.sizes}
        for where in sorted(groups, key=len):  # those with the least choice go first
            room = [b for b in sorted(where) for _ in range(theirs.sizes[b] - len(placed[b]))]
            if len(room) < len(faces := groups[where]):
                return None
            for face, bag in zip(faces, random.sample(room, len(faces)), strict=True):
                placed[bag].append(face)
        return placed

    def _piles(self, placed: Mapping[Bag, list[Face]], random: RandomSource) -> Piles[Face]:
        piles, theirs = Piles[Face](), self._theirs
        for zone, bags in theirs.zones.items():
            piles.bags[zone] = [random.sample(placed[bag], len(placed[bag])) for bag in bags]
        for zone, (source, size) in theirs.copies.items():
            piles.fill(zone, ((piles.cards(source) or [Face(zone.seat, 0)]) * size)[:size])
        for zone, faces in self._faces.items():
            piles.fill(zone, faces)
            if zone.name == DECK:
                piles.bags[zone], start = [], 0
                for bag in self._own.zones[zone]:
                    inside = sorted(faces[start : (start := start + self._own.sizes[bag])])
                    piles.bags[zone].append(random.sample(inside, len(inside)))
        return piles


def _fits(seen: SecretListSeen, kinds: Sequence[int]) -> bool:
    if len(kinds) != seen.size or not seen.shown <= Counter(kinds):
        return False
    return not seen.rules.objection(seen.army, kinds)
