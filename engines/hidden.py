"""How the rules handle cards that they cannot see. They know each hidden zone only by its size."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from types import coroutine

from facedown.engines import requests
from facedown.engines.questions import SEATS, Answer, Question, Seat
from facedown.engines.requests import Asking, FaceRule, FaceTest, ask
from facedown.engines.secret_choices import SearchChoice, SecretList
from facedown.engines.zones import DECK, HAND, End, Face, Zone

Positions = Sequence[int] | None  # None for the whole zone


class Hidden:
    """Part of a game's public state. Each method keeps the sizes in step with the driver."""

    def __init__(self) -> None:
        self.sizes = defaultdict[Zone, int](int)  # for others to read, and never to change
        self.seen: list[Face] = []  # each time that a card was shown

    def copy(self) -> "Hidden":
        twin = Hidden()
        twin.sizes = self.sizes.copy()
        return twin

    def size(self, zone: Zone) -> int:
        return self.sizes[zone]

    async def fix_lists(self, first: SecretList, second: SecretList) -> list[str]:
        """Each seat fills a zone in secret and proves it legal. Returns the declared armies."""
        declared: list[tuple[str, int]] = await ask(requests.FixLists((first, second)))
        for question, (_, size) in zip((first, second), declared, strict=True):
            self.sizes[question.fills] = size
        return [army for army, _ in declared]

    @coroutine  # these yield for themselves, because `ask` would add a frame to most requests
    def choose(self, question: Question) -> Asking[tuple[Answer, list[Face]]]:
        """An open choice whose cards leave their zone face up. Returns them in the order picked."""
        if not question.hand and (answer := question.only_answer()) is not None:
            return answer, []
        reply: tuple[Answer, list[Face]] = yield requests.Choose(question)
        if taken := len(reply[1]):
            assert question.zone
            self.sizes[question.zone] -= taken
            self.seen += reply[1]
        return reply

    async def draw(self, counts: Mapping[Seat, int]) -> dict[Seat, int]:
        """Both seats draw on one coin. Returns how many each drew: a short deck gives its all."""
        drawn = {seat: min(counts.get(seat, 0), self.size(Zone(seat, DECK))) for seat in SEATS}
        await self.deal([(Zone(seat, DECK), Zone(seat, HAND), n) for seat, n in drawn.items() if n])
        return drawn

    @coroutine
    def deal(self, orders: Sequence[tuple[Zone, Zone, int]]) -> Asking[None]:
        """For each (from, to, count), move cards that one coin picks."""
        # A card that had just arrived would be picked from a zone with no mix in between.
        for source, target, _ in orders:
            assert source.seat == target.seat
            for other in orders:
                assert target != other[0]
        if orders:
            yield requests.Deal(orders)
        for source, target, count in orders:
            self.sizes[source] -= count
            self.sizes[target] += count

    @coroutine
    def move(
        self, source: Zone, positions: Positions, to: Zone, end: End = "bottom"
    ) -> Asking[None]:
        """Move cards, unseen, between one seat's zones."""
        assert source.seat == to.seat
        if count := self.sizes[source] if positions is None else len(positions):
            yield requests.Shift(source, positions, to, end, copy=False)
            self.sizes[source] -= count
            self.sizes[to] += count

    @coroutine
    def remember(self, source: Zone, to: Zone) -> Asking[None]:
        """Copy a zone into one that is out of play, to make a claim about it later."""
        yield requests.Shift(source, None, to, "bottom", copy=True)
        self.sizes[to] += self.sizes[source]

    async def forget(self, zone: Zone) -> None:
        if self.sizes.pop(zone, 0):
            await ask(requests.Shift(zone, None, None, "bottom", copy=False))

    async def hide(self, faces: Sequence[Face], to: Zone, end: End = "bottom") -> None:
        """Put public cards into a hidden zone. Another owner's card in a hand is a gift."""
        if faces:
            await ask(requests.Hide(faces, to, end))
            self.sizes[to] += len(faces)

    async def shuffle(self, zone: Zone) -> None:
        await ask(requests.Shuffle(zone))

    @coroutine
    def show(
        self, cards: Mapping[Zone, Positions], rule: FaceRule | None = None, deed: str = "showed {}"
    ) -> Asking[dict[Zone, list[Face]]]:
        """Take cards out face up, from one zone of either seat or of each.

        `rule` names what a card breaks by being among them, which is then a foul. A whole hand
        comes in no particular order. `deed` words the act for a verdict, with {} for the cards.
        """
        assert len({zone.seat for zone in cards}) == len(cards)
        wanted = {}
        shown: dict[Zone, list[Face]] = {}
        for zone, at in cards.items():
            shown[zone] = []
            if self.sizes[zone] if at is None else at:
                wanted[zone] = at
        if wanted:
            for zone, faces in (yield requests.Show(wanted, rule, deed)).items():
                shown[zone] = faces
                self.sizes[zone] -= len(faces)
                self.seen += faces
        return shown

    async def claim(
        self,
        zone: Zone,
        counts: FaceTest,
        must_be: int | None = None,
        rule: str = "",
        deed: str = "claimed something about their hidden cards that they could not prove",
    ) -> int:
        """How many of the zone's cards count, proved without showing them.

        Any number other than `must_be` breaks `rule`. `deed` words a false claim for a verdict.
        """
        if not self.size(zone):
            assert not must_be
            return 0
        total: int = await ask(requests.Claim(zone, counts, must_be, rule, deed))
        return total

    async def reveal_until(
        self, seat: Seat, wanted: FaceTest, what: str = "card that is wanted"
    ) -> tuple[list[Face], Face | None]:
        """Show cards off the deck until one is wanted, which leaves it. The rest are shuffled back.

        Returns the cards passed over, and the one found.
        """
        deck = Zone(seat, DECK)
        if not self.size(deck):
            return [], None
        faces: list[Face] = await ask(requests.RevealUntil(deck, wanted, what))
        self.seen += faces
        if not wanted(faces[-1]):
            return faces, None
        self.sizes[deck] -= 1
        return faces[:-1], faces[-1]

    async def search(self, question: SearchChoice, to: Zone | None) -> Face | bool:
        """The seat takes a wanted card from its deck, if it holds one, and shuffles the rest.

        With `to`, the card goes there unseen and the result is True. Without, it is shown and
        returned. The result is False when the seat has proved that there is none.
        """
        assert question.zone
        if not self.size(question.zone):
            return False
        found: Face | bool = await ask(requests.Search(question, question.wanted, to))
        if isinstance(found, Face):
            self.seen.append(found)
        if found is not False:
            self.sizes[question.zone] -= 1
            if to:
                self.sizes[to] += 1
        return found
