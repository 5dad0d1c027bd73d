"""The closed vocabulary that a Soldiers card is made of. Data never executes."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

SOLDIER, COUNTER_ATTACK = "soldier", "counter attack"
EQUIPMENT, ITEM, ENHANCEMENT = "equipment", "item", "enhancement"
STATICS = (ITEM, EQUIPMENT, ENHANCEMENT)
TYPES = (SOLDIER, COUNTER_ATTACK, *STATICS)
TRIBELESS = "tribeless"
BODYGUARD, FORCED_CLASH, ANTI_CLASH = "bodyguard", "forced clash", "anti-clash"


class When(StrEnum):
    FLIP = "flip"
    PLAYED = "played"  # a counter attack's effect
    TRANSPOSE = "transpose"
    ACTIVATED = "activated"
    ALWAYS = "always"
    YOU_DRAFT = "you draft"
    CLASH = "clash"
    YOU_WIN = "you win"
    YOU_LOSE = "you lose"


class Do(StrEnum):
    RANK = "rank"
    VP = "vp"
    DRAW = "draw"
    DISCARD = "discard"
    DESTROY = "destroy"
    SUPPLY = "supply"
    WITHDRAW = "withdraw"
    RECOVER = "recover"
    SEARCH = "search"
    FORCED_CLASH = FORCED_CLASH
    ANTI_CLASH = ANTI_CLASH


class Per(StrEnum):
    ARSENAL = "card in your arsenal"
    FALLEN = "soldier in your fallen pile"
    HAND = "card in your hand"
    EARLIER = "earlier duel this turn"


# Targets that need no choice.
THIS, ATTACHED = "this", "attached soldier"
YOUR_SOLDIER, ENEMY_SOLDIER = "your soldier", "enemy soldier"

# Conditions that name no colour.
IN_A_CLASH, TRAILING, EQUIPPED = "in a clash", "you trail in vp", "your soldier is equipped"


@dataclass(frozen=True, slots=True)
class Sort:
    """Some of the cards, such as "red soldier". "static" stands for the three arsenal types."""

    type: str
    colour: str | None = None

    def fits(self, card: "Card") -> bool:
        typed = card.is_static if self.type == "static" else self.type in card.types
        return typed and (self.colour is None or card.has_colour(self.colour))

    def __str__(self) -> str:
        return f"{self.colour} {self.type}" if self.colour else self.type


@dataclass(frozen=True, slots=True)
class Chosen:
    """A card in play that the effect's player picks."""

    whose: str | None  # "your", "enemy", or None for either
    sort: Sort

    def __str__(self) -> str:
        return " ".join(filter(None, ["target", self.whose, str(self.sort)]))


@dataclass(frozen=True, slots=True)
class HasColour:
    soldier: str  # YOUR_SOLDIER or ENEMY_SOLDIER
    colour: str

    def __str__(self) -> str:
        return f"{self.soldier} is {self.colour}"


@dataclass(frozen=True, slots=True)
class Effect:
    do: Do
    amount: int = 0
    target: str | Chosen | None = None
    per: Per | None = None
    find: Sort | None = None


@dataclass(frozen=True, slots=True)
class Ability:
    when: When
    effects: tuple[Effect, ...]
    condition: str | HasColour | None = None
    supply: int = 0  # the two costs of an activated ability
    pitch: int = 0


@dataclass(eq=False)
class Card:
    """Never changed once read, so every copy of a game shares one."""

    kind: int
    name: str
    typed: str  # the name as it is typed in a move
    types: tuple[str, ...]
    colour: str
    rank: int
    cost: int  # cards pitched to equip it
    supply: int
    keywords: frozenset[str]
    abilities: tuple[Ability, ...]

    def __post_init__(self) -> None:
        """Work out once what the rules ask of a card at every decision."""
        self.is_soldier = SOLDIER in self.types
        self.is_static = self.types[0] in STATICS
        self.by_trigger: dict[When, list[Ability]] = {}
        for ability in self.abilities:
            self.by_trigger.setdefault(ability.when, []).append(ability)
        having = self.by_trigger.get
        self.activated = having(When.ACTIVATED, [])
        self.from_hand = having(When.PLAYED) or having(When.TRANSPOSE, [])
        self.passives = [(a, effect) for a in having(When.ALWAYS, []) for effect in a.effects]

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def has_colour(self, colour: str) -> bool:
        return self.colour in (colour, TRIBELESS)
