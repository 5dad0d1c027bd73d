"""The public state of a match of Soldiers."""

from __future__ import annotations

from dataclasses import dataclass

from facedown.engines.game import Event
from facedown.engines.hidden import Hidden
from facedown.engines.questions import SEATS, Seat
from facedown.engines.soldiers.card_set import SoldiersSet
from facedown.engines.soldiers.cards import EQUIPMENT, Card
from facedown.engines.zones import DECK, HAND, Face, Zone

FACE_DOWN = "face down"  # a drafted soldier, or new arsenal cards, until they flip
ALIBI = "alibi"  # a copy of the hands that a bluffer held, to prove later that they had no soldier


@dataclass(slots=True, eq=False)
class Piece:
    """A card in play."""

    id: int
    side: Side
    card: Card
    supply: int = 0
    bonus: int = 0  # rank, until clean-up
    marked: bool = False  # for destruction at clean-up
    bearer: Piece | None = None  # the soldier that this equipment is on

    @property
    def idle(self) -> bool:
        """Plain equipment has only its On Flip until it is on a soldier."""
        return not self.bearer and self.card.types == (EQUIPMENT,)


class Side:
    def __init__(self, battle: Battle, seat: Seat) -> None:
        self.battle, self.seat = battle, seat
        self.hand, self.deck = Zone(seat, HAND), Zone(seat, DECK)
        self.face_down, self.alibi = Zone(seat, FACE_DOWN), Zone(seat, ALIBI)
        self.vp = 0
        self.arsenal: list[Piece] = []
        self.front: list[Piece | None] = []  # one place for each duel of this turn
        self.survivors: list[Card] = []
        self.fallen: list[Card] = []
        self.playing: Card | None = None  # a counter attack, while it resolves
        self.bluffed = False

    @property
    def enemy(self) -> Side:
        return self.battle.sides[1 - self.seat]

    @property
    def soldier(self) -> Piece | None:
        """The one in the active duel."""
        return self.front[-1] if self.front else None

    @property
    def in_play(self) -> list[Piece]:
        return [*filter(None, self.front), *self.arsenal]

    @property
    def hand_size(self) -> int:
        return self.battle.hidden.size(self.hand)

    def faces(self, cards: list[Card]) -> list[Face]:
        return [Face(self.seat, card.kind) for card in cards]

    def bring(self, face: Face) -> Piece:
        self.battle.pieces += 1
        card = self.battle.card(face)
        return Piece(self.battle.pieces, self, card, card.supply)

    def report(self, event: Event) -> None:
        self.battle.events.append(event)


class Battle:
    def __init__(self, card_set: SoldiersSet, target: int) -> None:
        self.card_set = card_set
        self.target = target
        self.hidden = Hidden()
        self.sides = [Side(self, seat) for seat in SEATS]
        self.priority: Seat = 0
        self.turn = 0  # 0 during set-up
        self.phase = "Set-up"
        self.quiet_turns = 0  # in a row, without a VP
        self.pieces = 0  # how many have been in play, which gives each its id
        self.actions = 0  # this turn
        self.duel_keywords: list[str] = []  # paid for, in the active duel
        self.events: list[Event] = []

    @property
    def in_order(self) -> list[Side]:
        """The priority player, then the other."""
        return self.sides[::-1] if self.priority else self.sides

    def card(self, face: Face) -> Card:
        return self.card_set.cards[face.kind]
