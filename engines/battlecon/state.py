"""What cards and kits are made of, and the public state of a duel.

They share a module because a card's effects act on a fighter, who holds cards.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cached_property
from operator import attrgetter
from typing import Literal, NamedTuple

from facedown.engines.cardsets.card_set import Constant
from facedown.engines.game import Event
from facedown.engines.questions import Move, Seat

SPACES = range(1, 8)
CENTRE = 4
BEATS = 15
STARTING_LIFE = 20
STARTING_FORCE = 2
MAX_FORCE = 10
OVERLOAD_COST = 2


# A span of spaces, "X" for a card that says what it hits, or None for one that never hits.
Range = tuple[int, int] | Literal["X"] | None


class Trigger(StrEnum):
    REVEAL = "Reveal"
    START = "Start"
    BEFORE = "Before"
    HIT = "Hit"
    WHEN_HIT = "When hit"
    DAMAGE = "Damage"
    AFTER = "After"
    END = "End"
    RECYCLE = "Recycle"


class Trait(StrEnum):
    """An exception to the rules that holds while its card is in play."""

    IGNORES_SOAK = "Ignores soak."
    IGNORES_GUARD = "Ignores guard."
    IMMOVABLE = "The opponent cannot move you."
    PINS = "An adjacent opponent cannot retreat."
    GOES_FIRST = "You go first, whatever the priorities."


class Bonus(NamedTuple):
    power: int = 0
    soak: int = 0


NO_BONUS = Bonus()


@dataclass(frozen=True, eq=False)
class Effect(Constant):
    trigger: Trigger
    words: str
    act: Callable[[Fighter], Awaitable[object]]
    # Checked once, as the step begins, so only for what no effect of that step can change.
    only_if: Callable[[Fighter], bool] | None = None
    # True if it neither reads nor changes a position, so that nobody is asked when it resolves.
    any_order: bool = False

    @property
    def text(self) -> str:
        return f"{self.trigger.value}: {self.words}."


@dataclass(frozen=True, eq=False)
class Card(Constant):
    """A style, base, finisher, token or ability. The figures of those in play add up."""

    name: str
    range: Range = (0, 0)
    power: int | None = 0
    priority: int = 0
    guard: int = 0
    soak: int = 0
    stun_immunity: bool = False
    traits: tuple[Trait, ...] = ()
    passive_text: str = ""  # says what the functions below do
    passive: Callable[[Fighter], Bonus] | None = None
    hits_if: Callable[[Fighter], bool] | None = None
    miss_text: str = ""  # why `hits_if` failed, where the board does not show it
    range_from: Callable[[Fighter], int] | None = None
    dodges: Callable[[Fighter, int], bool] | None = None  # given the attack's distance
    # True if the card does nothing at all beside this style and base, or this finisher.
    blank_if: Callable[[Fighter, tuple[Card, ...]], bool] | None = None
    costs: tuple[Card, ...] = ()  # for an ante that is not itself a token
    effects: tuple[Effect, ...] = ()

    @cached_property
    def id(self) -> str:
        """The card's name in logs, so renaming a card needs a new rules version."""
        return self.name.lower().replace("'", "").replace(" ", "-")

    @property
    def text(self) -> str:
        parts = [
            "Stun immunity." if self.stun_immunity else "",
            f"Soak {self.soak}." if self.soak else "",
            *self.traits,
            self.passive_text,
            *(effect.text for effect in self.effects),
        ]
        return " ".join(filter(None, parts))


@dataclass(frozen=True, eq=False)
class Kit(Constant):
    ability: Card  # bears the fighter's name and is always in play
    styles: tuple[Card, ...]
    base: Card
    finishers: tuple[Card, Card]
    blurb: str = ""  # for a newcomer who is choosing; short enough for one row of the menu
    tokens: tuple[Card, ...] = ()  # the supply at the start; one may be anted each beat
    antes: tuple[Card, ...] = ()  # what the tokens buy, if they are not anted themselves
    gives: tuple[Card, ...] = ()  # the opponent's at the start; any number may be anted
    warning: str = ""  # what comes of anteing no token, for a fighter who depends on one
    marker: str | None = None
    marker_space: int = 4  # at the start; 0 is off the board
    marker_stops: bool = False  # whether it halts an opponent who steps onto it
    # What the kit's owner gives to either fighter while the owner has the given cards in play.
    aura: Callable[[Fighter, Fighter, tuple[Card, ...]], Bonus] | None = None

    @property
    def name(self) -> str:
        return self.ability.name

    @property
    def id(self) -> str:
        return self.ability.id


class Totals(NamedTuple):
    """What is printed on some cards, added up."""

    low: int = 0
    high: int = 0
    power: int = 0
    priority: int = 0
    guard: int = 0
    soak: int = 0
    stun_immunity: bool = False
    passives: Sequence[Callable[[Fighter], Bonus]] = ()


NO_TOTALS = Totals()


@dataclass(slots=True)
class Attack:
    """All that lasts for one beat."""

    cards: tuple[Card, ...] = ()  # once revealed: a style and a base, or a finisher
    antes: list[Card] = field(default_factory=list)
    clashed: list[Card] = field(default_factory=list)  # bases set aside until the clash ends
    power: int = 0  # gained from effects
    priority: int = 0
    soak: int = 0
    reach: int = 0  # widens the range at both ends
    lost_effects: tuple[tuple[Card, Effect], ...] = ()
    damage_taken: int = 0
    soaked: int = 0
    stunned: bool = False
    dodging: bool = False
    unlimited_guard: bool = False
    switched_sides: bool = False
    # What the cards, the antes and the ability come to. Only `bring_into_play` sets these.
    in_play: Sequence[Card] = ()
    printed: Totals = NO_TOTALS
    effects: Mapping[Trigger, Sequence[tuple[Card, Effect]]] = field(default_factory=dict)
    traits: Mapping[Trait, Card] = field(default_factory=dict)

    @property
    def is_finisher(self) -> bool:
        return len(self.cards) == 1


@dataclass(slots=True, eq=False)
class Fighter:
    state: State
    seat: Seat
    kit: Kit
    styles: tuple[Card, ...]  # all that the fighter owns, in the hand or not
    bases: tuple[Card, ...]
    cards: Mapping[object, Card]  # those and the finishers, by id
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
    opponent: Fighter = field(init=False)

    @property
    def distance(self) -> int:
        return abs(self.opponent.space - self.space)

    @property
    def token_kinds(self) -> list[Card]:
        """The fighter's own, then any that the opponent gives."""
        return list(dict.fromkeys(self.kit.tokens + self.opponent.kit.gives))

    @property
    def own_tokens(self) -> list[Card]:
        return [token for token in self.tokens if token in self.kit.tokens]

    @property
    def facing(self) -> int:
        """+1 if the opponent is to the right, else -1."""
        return 1 if self.opponent.space > self.space else -1

    def in_hand(self, cards: tuple[Card, ...]) -> list[Card]:
        out = (*self.discard_1, *self.discard_2, *self.attack.cards, *self.attack.clashed)
        return [card for card in cards if card not in out]

    def card(self, card_id: object) -> Card:
        return self.cards[card_id]

    def report(self, event: Event) -> None:
        self.state.events.append(event)


@dataclass(slots=True, eq=False)
class State:
    kits: tuple[Kit, ...]  # those that the terms allow
    rules_version: int
    fighters: list[Fighter] = field(default_factory=list)
    beat: int = 0  # 0 during set-up
    active: Seat = 0
    resolving: tuple[Card, Effect] | None = None
    events: list[Event] = field(default_factory=list)
    # A coroutine cannot be copied, so to look ahead from the middle of a beat is to replay it:
    # from the state as it stood before the Start effects, with the choices made since.
    before_start: State | None = None
    choices: list[Move] = field(default_factory=list)

    def set_fighters(self, first: Fighter, second: Fighter) -> None:
        self.fighters = [first, second]
        first.opponent, second.opponent = second, first

    def copy(self) -> State:
        """The position without its history, far faster than a deep copy."""
        twin = State(self.kits, self.rules_version, [], self.beat, self.active)
        twin.set_fighters(_copy(self.fighters[0], twin), _copy(self.fighters[1], twin))
        return twin

    @property
    def in_order(self) -> tuple[Fighter, Fighter]:
        """The active fighter, then the reactive one."""
        return self.fighters[self.active], self.fighters[1 - self.active]

    @property
    def source(self) -> str:
        """The name of the card whose effect is resolving."""
        assert self.resolving
        return self.resolving[0].name


_attack_fields = attrgetter(*[each.name for each in fields(Attack)])
_fighter_fields = attrgetter(*[each.name for each in fields(Fighter) if each.init])


def _copy(me: Fighter, state: State) -> Fighter:
    twin = Fighter(*_fighter_fields(me))
    twin.state, twin.tokens = state, me.tokens.copy()
    twin.attack = attack = Attack(*_attack_fields(me.attack))
    attack.antes, attack.clashed = attack.antes.copy(), attack.clashed.copy()
    return twin
