"""The public state of a match of Keeps."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from operator import sub

from facedown.engines.deckgames import state as shared
from facedown.engines.deckgames.cards import Ability, Effect
from facedown.engines.deckgames.counting import cost_change, cost_changes
from facedown.engines.keeps import cards as c
from facedown.engines.keeps.cards import LANES, Card
from facedown.engines.keeps.mana import COLOURLESS, NO_MANA, TOKEN, Cost, Mana, plus
from facedown.engines.questions import SEATS
from facedown.engines.zones import Zone

KEEP_HEALTH = 15
LANE_ROOM = 4
FACE_DOWN_KEEPS = "keeps"  # a hidden zone, in the order of their lanes


class Piece(shared.Piece):
    side: Side
    card: Card

    def __init__(self, side: Side, card: Card, lane: int, id: int) -> None:  # noqa: A002
        self.side, self.card, self.lane, self.id = side, card, lane, id
        self.damage = 0
        self.gone = False

    def is_near(self, other: shared.Piece) -> bool:
        return isinstance(other, Piece) and other.lane == self.lane


class Army(Piece):
    def __init__(self, side: Side, card: Card, lane: int, id: int) -> None:  # noqa: A002
        super().__init__(side, card, lane, id)
        self.counters = card.barkskin
        self.exhausted = self.reborn = False
        self.has_hastened = False  # whether it has had its chance to attack in its first turn
        self.arrived = side.state.turn
        self.boosts: list[Effect] = []  # those of its equipment too
        self.equipment: list[tuple[str, Effect]] = []  # each with its Tactic's name
        # What it all adds up to, which `stats.refresh` keeps up.
        self.attack, self.health, self.keywords = card.attack, card.health, card.keywords

    def has(self, adjective: str) -> bool:
        match adjective:
            case c.EXHAUSTED | c.READY:
                return self.exhausted == (adjective == c.EXHAUSTED)
            case c.DAMAGED:
                return self.damage > 0
            case c.ATTACKING:
                return any(attack.army is self for attack in self.side.state.attacks)
        return adjective in self.keywords or adjective in self.card.traits

    @property
    def is_new(self) -> bool:
        """Whether it arrived in this turn, without Haste."""
        return self.arrived == self.side.state.turn and c.HASTE not in self.keywords

    def peers(self) -> Sequence[Army]:
        return self.side.armies

    @property
    def detail(self) -> str:
        damage = f" with {self.damage} damage" * bool(self.damage)
        return f"{self.attack}/{self.health}{damage}, in lane {self.lane}"


class Keep(Piece):
    """Its card is FACE_DOWN until it is activated or destroyed."""

    def has(self, adjective: str) -> bool:
        return self.damage > 0 if adjective == c.DAMAGED else super().has(adjective)

    @property
    def face_down(self) -> bool:
        return self.card is c.FACE_DOWN

    @property
    def left(self) -> int:
        return max(KEEP_HEALTH - self.damage, 0)

    @property
    def name(self) -> str:
        return f"Keep in lane {self.lane}"

    @property
    def typed(self) -> str:
        return f"keep {self.lane}"

    @property
    def detail(self) -> str:
        return f"{self.left} of {KEEP_HEALTH} health"


class Pending(Piece):
    """A card that has been played and has yet to resolve. Its lane is 0 unless it is an army."""

    targets: Sequence[Piece] = ()
    reborn = False
    picked: Ability | None = None  # its ability, with the X and the option that were picked
    said = ""  # those two, in words

    @property
    def ability(self) -> Ability:
        return self.picked or self.card.played

    def peers(self) -> Sequence[Piece]:
        return self.side.pieces(c.PENDING)

    @property
    def typed(self) -> str:
        return f"pending {super().typed}"


@dataclass(eq=False)
class Attack:
    army: Army
    target: Piece
    blocker: Army | None = None


class Side(shared.Side[Card, Piece]):
    state: State

    def __init__(self, state: State, seat: int) -> None:
        super().__init__(state, seat)
        self.face_down = Zone(seat, FACE_DOWN_KEEPS)
        self.keeps = [Keep(self, c.FACE_DOWN, lane, state.new_id()) for lane in LANES]
        self.armies: list[Army] = []
        self.resources: list[Card] = []
        self.spent: list[Card] = []  # those in the graveyard that have had their Rebirth
        self.mana: Mana = NO_MANA  # all that could be spent now
        self.temporary: Mana = NO_MANA  # the part of it that came from effects, and lasts the turn
        self.played_resource = False

    @property
    def standing(self) -> list[Keep]:
        return [keep for keep in self.keeps if not keep.gone]

    @property
    def in_play(self) -> list[Piece]:
        return [*self.standing, *self.armies, *self.pieces(c.PENDING)]

    def pieces(self, noun: str) -> Sequence[Piece]:
        if noun == c.ARMY:
            return self.armies
        if noun == c.PENDING:
            return [pending for pending in self.state.pending if pending.side is self]
        return self.standing if noun == c.KEEP else [*self.standing, *self.armies]

    def working(self) -> Sequence[Piece]:
        return [*self.standing, *self.armies]

    def face_up(self, pile: str) -> Sequence[Card]:
        return self.resources if pile == "resources" else self.graveyard

    def cost_of(self, card: Card) -> Cost:
        """Other cards change only the part of any colour, and never a Keep's."""
        if not self.repriced or card.type == c.KEEP:
            return card.cost
        change = cost_change(cost_changes(self), card)
        return plus(card.cost, COLOURLESS, max(change, -card.cost[COLOURLESS]))

    def unused_discount(self, card: Card) -> int:
        """What is left to come off its X."""
        return max(-cost_change(cost_changes(self), card) - card.cost[COLOURLESS], 0)

    def in_lane(self, lane: int) -> list[Army]:
        return [army for army in self.armies if army.lane == lane]

    def open_lanes(self) -> Sequence[int]:
        if len(self.armies) < LANE_ROOM:
            return LANES
        taken = [army.lane for army in self.armies]
        return [lane for lane in LANES if taken.count(lane) < LANE_ROOM]

    def awaiting_rebirth(self) -> list[Card]:
        """The cards in the graveyard that have yet to use their Rebirth."""
        cards = [card for card in self.graveyard if card.has_rebirth]
        for card in self.spent:
            cards.remove(card)
        return cards

    def bury(self, card: Card, *, spent: bool = False) -> None:
        if not card.is_token:
            self.graveyard.append(card)
        if spent:
            self.spent.append(card)

    def take_from_graveyard(self, card: Card) -> None:
        """Of several copies, a spent one is the best to take back."""
        super().take_from_graveyard(card)
        if card in self.spent:
            self.spent.remove(card)

    def gain(self, colour: int, amount: int, *, temporary: bool) -> None:
        self.mana = plus(self.mana, colour, amount)
        if temporary:
            self.temporary = plus(self.temporary, colour, amount)

    def pay(self, payment: Mana) -> None:
        """Mana that lasts only the turn goes first."""
        self.mana = tuple(map(sub, self.mana, payment))
        if self.temporary != NO_MANA:
            left = zip(self.temporary, payment, strict=True)
            self.temporary = tuple([max(held - paid, 0) for held, paid in left])

    def ready_resources(self) -> None:
        mana = [*self.temporary[:TOKEN], self.mana[TOKEN]]
        for card in self.resources:
            mana[card.colour] += 1
        self.mana = tuple(mana)


class State(shared.State[Card, Piece]):
    sides: list[Side]
    active: Side
    card_set: c.Cards

    def __init__(self, card_set: c.Cards, rules_version: int) -> None:
        super().__init__(card_set)
        self.rules_version = rules_version
        self.set_sides(*(Side(self, seat) for seat in SEATS))
        self.active = self.sides[0]
        self.attacks: list[Attack] = []
        self.pending: list[Pending] = []  # the last resolves first
        self.resolving: Pending | None = None

    @property
    def in_order(self) -> tuple[Side, Side]:
        return self.active, self.active.enemy
