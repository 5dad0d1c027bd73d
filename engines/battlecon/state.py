"""The public state of a duel."""

from __future__ import annotations

from dataclasses import dataclass, field

from facedown.engines.battlecon.cards import Card, Effect, Kit
from facedown.engines.game import Event
from facedown.engines.questions import Seat

SPACES = range(1, 8)
CENTRE = 4
BEATS = 15
STARTING_LIFE = 20
STARTING_FORCE = 2
MAX_FORCE = 10
OVERLOAD_COST = 2


@dataclass(slots=True)
class Attack:
    """All that lasts for one beat."""

    cards: tuple[Card, ...] = ()  # once revealed: a style and a base, or a finisher
    antes: list[Card] = field(default_factory=list)
    clashed: list[Card] = field(default_factory=list)  # bases set aside until the clash ends
    power: int = 0  # gained from effects
    priority: int = 0
    damage_taken: int = 0
    soaked: int = 0
    stunned: bool = False
    dodging: bool = False
    unlimited_guard: bool = False
    switched_sides: bool = False

    @property
    def is_finisher(self) -> bool:
        return len(self.cards) == 1


@dataclass(slots=True, eq=False)
class Fighter:
    duel: Duel
    seat: Seat
    kit: Kit
    styles: tuple[Card, ...]  # all that the fighter owns, in the hand or not
    bases: tuple[Card, ...]
    tokens: list[Card]
    life: int = STARTING_LIFE
    force: int = STARTING_FORCE
    space: int = 0  # 0 is off the board
    marker: int = 0
    discard_1: tuple[Card, ...] = ()
    discard_2: tuple[Card, ...] = ()
    finisher: Card | None = None
    next_priority: int = 0
    attack: Attack = field(default_factory=Attack)

    @property
    def opponent(self) -> Fighter:
        return self.duel.fighters[1 - self.seat]

    @property
    def facing(self) -> int:
        """+1 if the opponent is to the right, else -1."""
        return 1 if self.opponent.space > self.space else -1

    def in_hand(self, cards: tuple[Card, ...]) -> list[Card]:
        out = (*self.discard_1, *self.discard_2, *self.attack.cards, *self.attack.clashed)
        return [card for card in cards if card not in out]

    def card(self, card_id: object) -> Card:
        for card in (*self.styles, *self.bases, *self.kit.finishers):
            if card.id == card_id:
                return card
        raise KeyError(card_id)

    def report(self, event: Event) -> None:
        self.duel.events.append(event)


@dataclass(slots=True, eq=False)
class Duel:
    kits: tuple[Kit, ...]  # those that the terms allow
    fighters: list[Fighter] = field(default_factory=list)
    beat: int = 0  # 0 during set-up
    active: Seat = 0
    resolving: tuple[Card, Effect] | None = None
    events: list[Event] = field(default_factory=list)

    @property
    def in_order(self) -> tuple[Fighter, Fighter]:
        """The active fighter, then the reactive one."""
        return self.fighters[self.active], self.fighters[1 - self.active]

    @property
    def source(self) -> str:
        """The name of the card whose effect is resolving."""
        assert self.resolving
        return self.resolving[0].name
