"""The public state of a match of Cities."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from facedown.engines.cities import cards as c
from facedown.engines.cities.cards import Card
from facedown.engines.cities.squares import GRID, NEIGHBOURS, SQUARES, ZONES
from facedown.engines.deckgames import state as shared
from facedown.engines.deckgames.card_set import DeckSet
from facedown.engines.deckgames.cards import WATCHES, Ability, Effect
from facedown.engines.deckgames.counting import cost_change, cost_changes
from facedown.engines.questions import SEATS, Move

LIVES = 5


@lru_cache(maxsize=2**10)
def shortfall(resource: str, needed: int, held: int) -> str:
    return f"this needs {needed} {resource} and you have {held}"


def owed(cost: Mapping[str, int], ability: Ability | None = None, x: int = 1) -> dict[str, int]:
    """The cost, which holds 1 for the ability's X, with all of X."""
    if ability and ability.x:
        cost = {**cost, ability.x: cost[ability.x] + x - 1}
    return {name: amount for name, amount in cost.items() if amount > 0}


class Piece(shared.Piece):
    """Whatever an effect can fall on: a card on the battlefield, or all the units of a slot."""

    side: City
    card: Card
    slot: Slot
    members: Sequence[CardInPlay]
    bearer: CardInPlay | None = None  # the card that this modification is on
    lowered = 0  # how far its defense is down, until the end of the turn

    def is_near(self, other: shared.Piece) -> bool:
        assert isinstance(other, Piece)
        return self.slot.side is other.slot.side and self.slot.zone == other.slot.zone

    def overlaps(self, other: shared.Piece | None) -> bool:
        """A unit overlaps its own group."""
        return isinstance(other, Piece) and not set(self.members).isdisjoint(other.members)


class CardInPlay(Piece):
    """A card on the battlefield. A gift changes its side, and never its owner."""

    def __init__(self, side: City, owner: City, card: Card, slot: Slot) -> None:
        self.side, self.owner, self.card, self.slot = side, owner, card, slot
        self.id = side.state.register(self)
        self.members = (self,)
        self.occupied = self.dead = self.gone = False
        self.new = True  # it cannot attack until its controller's next turn
        self.boosts: list[Effect] = []
        self.modifications: list[CardInPlay] = []
        self.bearer = None

    @property
    def idle(self) -> bool:
        return self.bearer is not None and self.bearer.dead

    @property
    def works(self) -> bool:
        return not (self.gone or self.dead or self.idle)

    def has(self, adjective: str) -> bool:
        if adjective not in c.STATES:
            return adjective in self.card.traits
        if adjective == c.FIGHTING:
            attack = self.side.state.attack
            return attack is not None and attack.involves(self)
        return adjective in (self.slot.zone, c.OCCUPIED if self.occupied else c.UNOCCUPIED)

    def player_of(self, ability: Ability) -> City:
        """As a turn begins or ends, an environment serves whoever's turn it is."""
        shared = self.card.type == c.ENVIRONMENT and ability.when not in (c.When.ENTERS, WATCHES)
        return self.side.state.active if shared else self.side

    def peers(self) -> Sequence[Piece]:
        return self.side.modifications if self.bearer else [*self.slot.cards, *self.slot.corpses]

    @property
    def name(self) -> str:
        where = f"on {self.bearer.name}" if self.bearer else f"at {self.slot.square}"
        return f"{'corpse of ' * self.dead}{self.card.name} {where}"

    @property
    def typed(self) -> str:
        return f"{self.slot.square} {super().typed}"

    @property
    def detail(self) -> str:
        return "a corpse" if self.dead else self.card.does


class Slot(Piece):
    """As a piece, it stands for the unit or the group in it."""

    def __init__(self, side: City, square: str) -> None:
        self.side, self.square, self.zone, self.slot = side, square, ZONES[square], self
        self.id = side.state.register(self)
        self.order: Move = ("order", square)  # the pick that starts an order to it
        self.cards: list[CardInPlay] = []
        self.members = self.cards
        self.corpses: list[CardInPlay] = []
        self.neighbours: Sequence[Slot] = ()

    @property
    def card(self) -> Card:  # type: ignore[override]  # a group is as dear as its dearest member
        return max([unit.card for unit in self.cards], key=lambda card: card.price)

    @property
    def free(self) -> bool:
        return not (self.cards or self.corpses)

    @property
    def is_ready(self) -> bool:
        """Whether every member is unoccupied."""
        return not [unit for unit in self.cards if unit.occupied]

    def has(self, adjective: str) -> bool:
        return all(unit.has(adjective) for unit in self.cards)

    @property
    def name(self) -> str:
        if len(self.cards) == 1:
            return self.cards[0].name
        return f"{'group at' if self.cards else 'empty slot'} {self.square}"

    @property
    def typed(self) -> str:
        return self.cards[0].typed if len(self.cards) == 1 else f"{self.square} group"

    @property
    def detail(self) -> str:
        cards = self.cards
        return cards[0].detail if len(cards) == 1 else ", ".join(each.card.name for each in cards)


@dataclass(eq=False)
class Attack:
    slot: Slot
    attackers: Sequence[CardInPlay]
    defending: Slot | None = None
    defenders: Sequence[CardInPlay] = ()

    def involves(self, unit: CardInPlay) -> bool:
        """Not one that has since been moved out of the slot, or has changed sides."""
        if unit.slot is self.slot:
            return unit in self.attackers
        return unit.slot is self.defending and unit in self.defenders


@dataclass(eq=False)
class Announced:
    """A spell, ritual or event that has been paid for and has yet to finish."""

    side: City
    card: Card
    targets: Sequence[Piece]
    ability: Ability  # with the X and the option that were picked
    said: str = ""  # those two, in words


class City(shared.Side[Card, Piece]):
    state: State

    def __init__(self, state: State, seat: int) -> None:
        super().__init__(state, seat)
        self.army = ""
        self.lives = LIVES
        self.lowered = 0
        self.treasury = dict.fromkeys(c.RESOURCES, 0)
        self.slots = {square: Slot(self, square) for square in SQUARES}
        self.grid = [self.slots[square] for square in GRID]
        for slot in self.grid:
            slot.neighbours = [self.slots[square] for square in NEIGHBOURS[slot.square]]
        self.zones = {
            zone: [slot for slot in self.slots.values() if slot.zone == zone]
            for zone in (c.DEFENSE, c.OFFENSE, c.ENVIRONMENT)
        }
        self.corpses: list[CardInPlay] = []
        self.cards: list[CardInPlay] = []  # in its slots and alive, in the order that they came
        self.modifications: list[CardInPlay] = []  # those that it played, wherever they are
        self.banished: list[Card] = []
        self.played_event = False

    @property
    def in_play(self) -> list[CardInPlay]:
        return [*self.cards, *self.modifications, *self.corpses]

    def pieces(self, noun: str) -> Sequence[Piece]:
        if noun == c.GROUP:
            return [slot for slot in self.grid if slot.cards]
        if noun == c.CORPSE:
            return self.corpses
        if noun == c.MODIFICATION:
            return self.modifications
        return [piece for piece in self.cards if piece.card.type == noun]

    def working(self) -> Sequence[Piece]:
        return [piece for piece in (*self.cards, *self.modifications) if piece.works]

    def cost_of(self, card: Card) -> Mapping[str, int]:
        """With 1 for any X."""
        return owed(self.changed_cost(card, cost_changes(self))) if self.repriced else card.cost

    def changed_cost(self, card: Card, changes: Sequence[Effect]) -> Mapping[str, int]:
        """A part may be below 0, since the rest of a discount comes off X."""
        if not changes:
            return card.cost
        return {n: card.cost.get(n, 0) + cost_change(changes, card, n) for n in c.RESOURCES}

    def spare(self, ability: Ability, cost: Mapping[str, int]) -> int:
        """What could go on its X, once that cost is paid."""
        return self.treasury[ability.x] - cost[ability.x] if ability.x else 0

    def meant_by(self, name: str, source: Piece | None) -> Piece | None:
        return source.bearer if source and name == c.MODIFIED else super().meant_by(name, source)

    def free_slots(self, zone: str | None = None) -> list[Slot]:
        """In one zone, or else in Offense and Defense."""
        slots = self.zones[zone] if zone else self.grid
        return [slot for slot in slots if not (slot.cards or slot.corpses)]

    def cannot_pay(self, cost: Mapping[str, int]) -> str | None:
        for name in cost:
            if cost[name] > self.treasury[name]:
                return shortfall(name, cost[name], self.treasury[name])
        return None

    def pay(self, cost: Mapping[str, int]) -> None:
        for name in cost:
            self.treasury[name] -= cost[name]


class State(shared.State[Card, Piece]):
    shows_searches = False
    sides: list[City]
    active: City

    def __init__(self, card_set: DeckSet[Card], rules_version: int) -> None:
        super().__init__(card_set)
        self.rules_version = rules_version
        self.bounds_tokens = rules_version >= 2
        self.by_id: dict[object, Piece] = {}
        self.set_sides(*(City(self, seat) for seat in SEATS))
        self.active = self.sides[0]
        self.auras: list[CardInPlay] = []  # every card on the battlefield that has one
        self.unguided: list[Slot] = []  # groups that may have to break up
        self.attack: Attack | None = None
        self.announced: list[Announced] = []  # an instant spell may lie on top of another card

    def register(self, piece: Piece) -> int:
        self.by_id[number := self.new_id()] = piece
        return number

    def piece(self, wanted: object) -> Piece:
        return self.by_id[wanted]
