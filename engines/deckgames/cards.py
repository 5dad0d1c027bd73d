"""The parts that every card is built from. Each game gives the words their meaning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from facedown.engines.cardsets.card_set import Constant
from facedown.engines.cardsets.fields import Fields
from facedown.engines.wording import counted
from facedown.engines.words import typed_name

PLAYED, ALWAYS = "played", "always"
THIS, IT = "this", "it"  # the card with the ability, and the target that was last chosen


@dataclass(frozen=True, slots=True)
class CardFilter:
    """Some of the cards, such as "red soldier" or "unit costing 2 or less"."""

    noun: str
    adjective: str | None = None
    most: int | None = None

    def fits(self, card: "Card") -> bool:
        described = self.adjective is None or self.adjective in card.traits
        return described and self.noun in card.traits and self.affords(card)

    def affords(self, card: "Card") -> bool:
        return self.most is None or card.price <= self.most

    def __str__(self) -> str:
        cost = f"costing {self.most} or less" * (self.most is not None)
        return " ".join(filter(None, [self.adjective, self.noun, cost]))


@dataclass(frozen=True, slots=True)
class Target:
    """Cards in play: one that the effect's player picks, or else every one that fits."""

    text: str
    chosen: bool
    sort: CardFilter
    friendly: bool | None = None  # None for either player's
    other: bool = False  # not the card that it is reckoned from
    near: str | None = None  # only in the lane or zone of THIS, or of IT

    def __str__(self) -> str:
        return self.text


class Verb(Constant):
    """One thing that an effect can do: its fields, its sentence, its rules and its worth to a bot.

    `use` is the `Use` of the ability. `ahead` is the copy of the table that a game's bot plays on.
    """

    name = ""  # what `do` holds
    text = ""  # its sentence, unless it is only ever passive
    always = ""  # its sentence as a passive effect, if it can be one
    amount: tuple[int, int] | None = None
    targets: Sequence[str] = ()  # the nouns that it can fall on
    finds = False
    word = ""  # the name of a field that holds one of the vocabulary's words
    stats = False
    hostile = False  # whether it harms what it falls on
    each = whole = 0.0  # its worth to a bot: for each point of its amount, or whatever that is

    def __init__(self, each: float = 0, whole: float = 0) -> None:
        """A game gives a verb that it shares a worth of its own."""
        self.each, self.whole = each or self.each, whole or self.whole

    def read(self, effect: "Effect", fields: Fields, when: str) -> "Effect":
        """The effect with any fields that only this verb has. Raises BadCardSet."""
        return effect

    def misuse(self, effect: "Effect", when: str, nouns: Sequence[str]) -> str | None:
        """Why a card that the nouns describe cannot have this effect."""
        return None

    def describe(self, effect: "Effect", passive: bool = False) -> str:
        return (self.always if passive else self.text).format(
            amount=effect.amount,
            s="s" * (effect.amount != 1),
            cards=counted(effect.amount, "card"),
            target=effect.target,
            find=effect.find,
            word=effect.word,
            stats=f"{effect.attack:+}/{effect.defense:+}",
            until="permanently" if effect.lasting else "until the end of the turn",
        )

    async def apply(self, effect: "Effect", use: Any) -> None:
        """For a verb with no target."""
        raise NotImplementedError

    async def apply_to(self, piece: Any, effect: "Effect", use: Any) -> None:
        raise NotImplementedError

    def is_hostile(self, effect: "Effect") -> bool:
        return self.hostile or effect.attack + effect.defense < 0

    def worth(self, effect: "Effect") -> float:
        """Of one use, with no table to try it on."""
        return self.whole or self.each * effect.amount

    def foresee(self, effect: "Effect", ahead: Any) -> None:
        """What `apply` would roughly do, for a bot that does not run the rules themselves."""

    def foresee_on(self, piece: Any, effect: "Effect", ahead: Any) -> None:
        """Likewise for `apply_to`."""


@dataclass(frozen=True, slots=True)
class Effect:
    do: str
    amount: int = 0
    target: str | Target | None = None
    find: CardFilter | None = None
    word: str | None = None  # a colour, keyword, resource or the like
    attack: int = 0
    defense: int = 0
    lasting: bool = False
    verb: Verb = field(default=Verb(), compare=False, repr=False)  # the one that `do` names


def add_boost(boosts: list[Effect], new: Effect) -> None:
    """Those that end together are summed, or a card set's loop would pile up thousands."""
    for at, old in enumerate(boosts):
        if (old.lasting, old.word) == (new.lasting, new.word):
            attack, defense = old.attack + new.attack, old.defense + new.defense
            boosts[at] = replace(old, attack=attack, defense=defense)
            return
    boosts.append(new)


@dataclass(frozen=True, slots=True)
class Ability(Constant):
    when: str
    effects: tuple[Effect, ...]
    condition: str | None = None
    costs: Mapping[str, int] = field(default_factory=dict)
    text: str = field(default="", compare=False)
    aims: tuple[Effect, ...] = field(init=False)  # the effects whose targets are picked

    def __post_init__(self) -> None:
        aims = [e for e in self.effects if isinstance(e.target, Target) and e.target.chosen]
        object.__setattr__(self, "aims", tuple(aims))


@dataclass(eq=False)
class Card(Constant):
    kind: int
    name: str
    traits: frozenset[str]  # every noun and adjective that describes it
    price: int  # its whole cost
    abilities: tuple[Ability, ...]

    def __post_init__(self) -> None:
        """Work out once what the rules ask of a card at every decision."""
        self.typed = typed_name(self.name)
        self.text = ""  # generated from the data when the set is read
        self.by_trigger: dict[str, list[Ability]] = {}
        for ability in self.abilities:
            self.by_trigger.setdefault(ability.when, []).append(ability)
        self.passives = [(a, e) for a in self.by_trigger.get(ALWAYS, ()) for e in a.effects]
