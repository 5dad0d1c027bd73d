"""What a card, a token and a fighter's kit are made of."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

if TYPE_CHECKING:
    from facedown.engines.battlecon.state import Fighter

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


class Printed:
    """Something fixed by the rules, which every copy of a duel shares."""

    def __deepcopy__(self, memo: object) -> Self:
        return self


@dataclass(frozen=True, eq=False)
class Effect(Printed):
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
class Card(Printed):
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
class Kit(Printed):
    ability: Card  # bears the fighter's name and is always in play
    styles: tuple[Card, ...]
    base: Card
    finishers: tuple[Card, Card]
    pitch: str = ""  # for a newcomer who is choosing; short enough for one row of the menu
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
