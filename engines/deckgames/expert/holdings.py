"""What anyone watching could know of one seat's hidden cards."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from facedown.engines import requests
from facedown.engines.questions import Seat
from facedown.engines.requests import FaceTest
from facedown.engines.secret_choices import ListRules
from facedown.engines.zones import DECK, End, Face, Zone

Bag = int  # names one of the bags in `Piles`
_GONE = "gone"  # the zone of cards that left the match unseen


@dataclass
class SecretListSeen:
    rules: ListRules
    army: str
    size: int
    bags: set[Bag]  # where the cards of it that were never shown may be
    shown: Counter[int] = field(default_factory=Counter)  # the copies that it must have had


class Holdings:
    """Every fact here is certain. What cannot be kept certain is forgotten."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.zones: dict[Zone, list[Bag]] = {}  # top first
        self.sizes: dict[Bag, int] = {}
        self.lists: list[SecretListSeen] = []
        self.known: list[tuple[Face, set[Bag]]] = []  # seen to go in, with where it may be now
        self.proved: list[tuple[FaceTest, set[Bag]]] = []  # those bags have a card that passes
        self.lacks: dict[Bag, list[FaceTest]] = {}  # no card of the bag passes
        self.copies: dict[Zone, tuple[Zone, int]] = {}  # out of play: its source, and its size
        self._bags_made = 0

    def follow(self, request: requests.Request, reply: Any) -> None:
        """Learn from a request of the rules, and the reply that it got."""
        seat = self.seat
        match request, reply:
            case requests.Choose(question), (answer, [*faces]) if question.seat == seat:
                if question.shows and question.zone:
                    self._show(question.zone, question.positions(answer), faces)
            case requests.Deal(orders), _:
                for source, target, count in orders:
                    if source.seat == seat:
                        self._shift(source, range(count), target, "bottom")
            case requests.Shift(source, positions, target, end, copy), _ if source.seat == seat:
                if copy and target:
                    size = self.copies.get(target, (source, 0))[1] + len(self._at(source, None))
                    self.copies[target] = source, size
                elif not self.copies.pop(source, None):
                    self._shift(source, positions, target or Zone(seat, _GONE), end)
            case requests.Show(cards), dict(shown):
                for zone, positions in cards.items():
                    if zone.seat == seat:
                        self._show(zone, positions, shown[zone])
            case requests.Hide(faces, target, end), _ if target.seat == seat:
                for face in faces:
                    self._hide(face, self._way_in(target, end))
            case requests.Shuffle(zone), _ if zone.seat == seat:
                self._shuffle(zone)
            case requests.FixLists(questions), list(declared):
                bag, (army, size) = self._way_in(questions[seat].fills, "bottom"), declared[seat]
                self.sizes[bag] = size
                self.lists.append(SecretListSeen(questions[seat].rules, army, size, {bag}))
            case requests.Claim(zone, counts), int(total) if zone.seat == seat:
                if bags := set(self._at(zone, None)):
                    self._counted(bags, counts, total)
            case requests.RevealUntil(zone, wanted), list(faces) if zone.seat == seat:
                self._turn_over(zone, wanted, faces)
            case requests.Search(question, wanted, target), _ if question.seat == seat:
                self._search(wanted, target, reply)

    def _counted(self, bags: set[Bag], test: FaceTest, total: int) -> None:
        if total:
            self.proved.append((test, bags))
        else:
            for bag in bags:
                self.lacks.setdefault(bag, []).append(test)

    def _turn_over(self, zone: Zone, wanted: FaceTest, faces: Sequence[Face]) -> None:
        self._shuffle(zone)
        self._show(zone, range(len(faces)), faces)
        for face in faces:
            if not wanted(face):
                self._hide(face, self._way_in(zone, "bottom"))
        self._shuffle(zone)

    def _search(self, wanted: FaceTest, target: Zone | None, found: object) -> None:
        self._shuffle(deck := Zone(self.seat, DECK))
        if isinstance(found, Face):
            self._show(deck, [0], [found])
        elif found and target:
            self._shift(deck, [0], target, "bottom")
            self._counted({self.zones[target][-1]}, wanted, 1)
        else:
            self._counted(set(self.zones[deck]), wanted, 0)

    def _at(self, zone: Zone, positions: Sequence[int] | None) -> list[Bag]:
        """The bag of each of those cards."""
        bags = [bag for bag in self.zones.get(zone, ()) for _ in range(self.sizes[bag])]
        return bags if positions is None else [bags[at] for at in positions]

    def _way_in(self, zone: Zone, end: End) -> Bag:
        """The bag that the next card goes to."""
        bags = self.zones.setdefault(zone, [])
        if bags and zone.name != DECK:
            return bags[0]
        self._bags_made = bag = self._bags_made + 1
        self.sizes[bag] = 0
        bags.insert(0 if end == "top" else len(bags), bag)
        return bag

    def _whereabouts(self) -> list[set[Bag]]:
        cards = [bags for _, bags in (*self.known, *self.proved)]
        return cards + [each.bags for each in self.lists]

    def _remove(self, bag: Bag, count: int) -> None:
        self.sizes[bag] -= count
        if not self.sizes[bag]:
            self.lacks.pop(bag, None)
            for bags in self._whereabouts():
                bags.discard(bag)

    def _move(self, source: Bag, target: Bag, count: int) -> None:
        theirs = self.lacks.get(source, [])
        ours = self.lacks.get(target, []) if self.sizes[target] else theirs
        self.lacks[target] = [test for test in ours if test in theirs]
        self.sizes[target] += count
        for bags in self._whereabouts():
            if source in bags:
                bags.add(target)
        self._remove(source, count)

    def _shift(self, source: Zone, positions: Sequence[int] | None, to: Zone, end: End) -> None:
        for bag in self._at(source, positions):
            self._move(bag, self._way_in(to, end), 1)

    def _shuffle(self, zone: Zone) -> None:
        old = self.zones.pop(zone, [])
        new = self._way_in(zone, "bottom")
        for bag in old:
            if self.sizes[bag]:
                self._move(bag, new, self.sizes[bag])
            del self.sizes[bag]

    def _hide(self, face: Face, bag: Bag) -> None:
        self.sizes[bag] += 1
        self.known.append((face, {bag}))
        self.lacks[bag] = [test for test in self.lacks.get(bag, ()) if not test(face)]

    def _show(self, zone: Zone, positions: Sequence[int] | None, faces: Sequence[Face]) -> None:
        for bag, face in zip(self._at(zone, positions), faces, strict=True):
            self.proved = [(t, bags) for t, bags in self.proved if not (bag in bags and t(face))]
            self._account_for(face, bag)
            self._remove(bag, 1)

    def _account_for(self, face: Face, bag: Bag) -> None:
        """A card that was seen to go in is taken to be the one that comes out."""
        alike = [each for each in self.known if each[0] == face and bag in each[1]]
        lists = [each for each in self.lists if face.kind in each.rules.pools[each.army]]
        if not alike:
            min(lists, key=lambda each: bag not in each.bags).shown[face.kind] += 1
            return
        taken = min(alike, key=lambda each: len(each[1]))
        self.known.remove(taken)
        # If it was another copy, then that one's stand-in is wherever this one could be.
        for bags in [bags for _, bags in alike] + [each.bags for each in lists]:
            if bag in bags:
                bags |= taken[1]
