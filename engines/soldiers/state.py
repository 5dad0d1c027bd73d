"""The public state of a match of Soldiers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from facedown.engines.deckgames import state as shared
from facedown.engines.deckgames.cards import THIS, CardFilter
from facedown.engines.deckgames.counting import cost_change, cost_changes
from facedown.engines.questions import SEATS, Seat
from facedown.engines.soldiers import cards as c
from facedown.engines.soldiers.cards import Card, Cards
from facedown.engines.zones import Face, Zone

FACE_DOWN = "face down"  # a drafted soldier, or new arsenal cards, until they flip
ALIBI = "alibi"  # a copy of the hands that a bluffer held, to prove later that they had no soldier


@dataclass(slots=True, eq=False)
class Piece(shared.Piece):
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
        return self.card.is_plain_equipment and not self.bearer


class Side(shared.Side[Card, Piece]):
    state: State

    def __init__(self, state: State, seat: Seat) -> None:
        super().__init__(state, seat)
        self.face_down, self.alibi = Zone(seat, FACE_DOWN), Zone(seat, ALIBI)
        self.vp = 0
        self.arsenal: list[Piece] = []
        self.front: list[Piece | None] = []  # one place for each duel of this turn
        self.survivors: list[Card] = []
        self.playing: Card | None = None  # a counter attack, while it resolves
        self.bluffed = False

    @property
    def fallen(self) -> list[Card]:
        """This game's name for the graveyard."""
        return self.graveyard

    @property
    def soldier(self) -> Piece | None:
        """The one in the active duel."""
        return self.front[-1] if self.front else None

    @property
    def in_play(self) -> list[Piece]:
        return [*filter(None, self.front), *self.arsenal]

    def working(self) -> Sequence[Piece]:
        return [piece for piece in self.in_play if not piece.idle]

    def face_up(self, pile: str) -> Sequence[Card]:
        return [piece.card for piece in self.arsenal] if pile == "arsenal" else self.fallen

    def count_in(self, pile: str, sort: CardFilter) -> int:
        if pile == c.PER_EARLIER:
            return max(len(self.front) - 1, 0)
        return super().count_in(pile, sort)

    def meets(self, condition: str) -> bool:
        match condition:
            case c.IN_A_CLASH:
                return len(self.front) > 1
            case c.TRAILING:
                return self.vp < self.enemy.vp
            case c.EQUIPPED:
                return any(p.bearer is self.soldier for p in self.arsenal if p.bearer)
        which, _, colour = condition.partition(" is ")
        soldier = self.meant_by(which, None)
        return soldier is not None and soldier.has(colour)

    def equip_cost(self, card: Card) -> int:
        change = cost_change(cost_changes(self), card) if self.repriced else 0
        return max(card.price + change, 0)

    def meant_by(self, name: str, source: Piece | None) -> Piece | None:
        if name == THIS:
            return source if source in self.front or source in self.arsenal else None
        if name == c.ATTACHED:
            return source.bearer if source else None
        front = self.front if name == c.YOUR_SOLDIER else self.enemy.front
        return front[-1] if front else None

    def new_piece(self, face: Face) -> Piece:
        card = self.state.card(face)
        return Piece(self.state.new_id(), self, card, card.supply)


class State(shared.State[Card, Piece]):
    most_actions = 200  # counting each duel as one
    sides: list[Side]
    card_set: Cards

    def __init__(self, card_set: Cards, target: int, rules_version: int) -> None:
        super().__init__(card_set)
        self.rules_version = rules_version
        self.set_sides(*(Side(self, seat) for seat in SEATS))
        self.target = target
        self.priority: Seat = 0
        self.quiet_turns = 0  # in a row, without a VP
        self.duel_keywords: list[str] = []  # paid for, in the active duel

    @property
    def in_order(self) -> list[Side]:
        """The priority player, then the other."""
        return self.sides[::-1] if self.priority else self.sides
