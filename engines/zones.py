"""Hidden zones, and the moves between them that every driver makes in the same way."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, Literal, NamedTuple, TypeVar

HAND = "hand"
DECK = "deck"
LOOKED = "looked"  # the top of a deck, while its player looks at it
PICKED_FROM = (HAND, LOOKED)  # mixed before a choice, or a position could tell which card it is

End = Literal["top", "bottom"]
T = TypeVar("T")


class Face(NamedTuple):
    """What a hidden card is. A card keeps its owner when it changes hands."""

    owner: int
    kind: int  # its place in the card set


class Zone(NamedTuple):
    seat: int  # the holder, who alone knows its faces
    name: str


class Piles(Generic[T]):
    """The contents of every hidden zone: faces at the open table, and slots in a real match.

    A zone is a list of bags, top first. A deck's bags have no order inside, since a coin picks
    from one. Any other zone is a single bag, whose cards are named by position.
    """

    def __init__(self) -> None:
        self.bags: dict[Zone, list[list[T]]] = {}
        self.stale: set[Zone] = set()  # where the slots would give something away until mixed

    def cards(self, zone: Zone) -> list[T]:
        bags = self.bags.get(zone, ())
        return bags[0][:] if len(bags) == 1 else [card for bag in bags for card in bag]

    def fill(self, zone: Zone, cards: Iterable[T]) -> None:
        """Replace the zone with one bag of freshly mixed cards."""
        self.bags[zone] = [list(cards)]
        self.stale.discard(zone)

    def take(self, zone: Zone, positions: Sequence[int] | None) -> list[T]:
        """Remove the cards at those positions, or all of them."""
        if positions is None:
            cards = self.cards(zone)
            self.bags[zone] = [[]]
            self.stale.discard(zone)
            return cards
        if not positions:
            return []
        bags = self.bags[zone]
        if len(positions) == len(bags) == 1:  # by far the commonest
            return [bags[0].pop(positions[0])]
        cards = self.cards(zone)
        start = 0
        for bag in bags:
            kept = [card for at, card in enumerate(bag, start) if at not in positions]
            start += len(bag)
            bag[:] = kept
        return [cards[position] for position in positions]

    def put(self, zone: Zone, cards: Sequence[T], end: End = "bottom") -> None:
        """Add cards one by one, so that the last ends up outermost."""
        bags = self.bags.get(zone) or self.bags.setdefault(zone, [[]])
        if zone.name != DECK:
            bags[0] += cards
            if zone.name in PICKED_FROM and cards:
                self.stale.add(zone)
        elif end == "top":
            bags[:0] = [[card] for card in reversed(cards)]
        else:
            bags += [[card] for card in cards]

    def shuffle(self, zone: Zone) -> None:
        self.bags[zone] = [self.cards(zone)]
        self.stale.add(zone)

    def deal(self, zone: Zone, count: int, below: Callable[[int], int]) -> list[T]:
        """Remove cards as chance picks them from the first bag, and then from the next."""
        dealt: list[T] = []
        for bag in self.bags.get(zone, ()):
            while bag and len(dealt) < count:
                dealt.append(bag.pop(below(len(bag))))
        return dealt
