"""What a card, a token and a fighter's kit are made of."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

if TYPE_CHECKING:
    from facedown.engines.battlecon.state import Fighter

# A span of spaces, "X" for a card that says what it hits, or None for one that never hits.
Range = tuple[int, int] | Literal["X"] | None


class Trigger(Enum):
    REVEAL = "Reveal"
    START = "Start"
    BEFORE = "Before"
    HIT = "Hit"
    WHEN_HIT = "When hit"
    DAMAGE = "Damage"
    AFTER = "After"
    END = "End"
    RECYCLE = "Recycle"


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
    passive_text: str = ""  # says what the three functions below do
    passive: Callable[[Fighter], Bonus] | None = None
    hits_if: Callable[[Fighter], bool] | None = None
    range_from: Callable[[Fighter], int] | None = None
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
    tokens: tuple[Card, ...] = ()  # the supply at the start; one may be anted each beat
    marker: str | None = None  # starts on the centre space
    # What the kit's owner gives to either fighter while the owner has the given cards in play.
    aura: Callable[[Fighter, Fighter, tuple[Card, ...]], Bonus] | None = None

    @property
    def name(self) -> str:
        return self.ability.name

    @property
    def id(self) -> str:
        return self.ability.id
