"""The parts that every card is built from. Each game gives the words their meaning."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from facedown.engines.cardsets.card_set import Constant
from facedown.engines.cardsets.fields import Fields
from facedown.engines.wording import counted
from facedown.engines.words import typed_name

PLAYED, ALWAYS = "played", "always"
WATCHES = "watches"  # the `when` of an ability that other cards' events set off
THIS, IT = "this", "it"  # the card with the ability, and the one last picked or that set it off
CARD, TOKEN = "card", "token"
HIGHEST_X = 20
HIGHEST_AMOUNT = 99  # however much is counted
_THIRD_PERSON = re.compile(r"\b(get|gain|discard|gift|fight|flee|lose|regain)s\b|\bhas\b")


@dataclass(frozen=True, slots=True)
class CardFilter:
    """Some of the cards, such as "red soldier" or "Goblin unit costing 2 or less"."""

    noun: str
    adjective: str | None = None
    most: int | None = None
    subtype: str | None = None

    def fits(self, card: "Card") -> bool:
        traits = card.traits
        return (
            (self.noun in traits or self.noun == CARD)
            and (self.adjective is None or self.adjective in traits)
            and (self.subtype is None or self.subtype in traits)
            and (self.most is None or card.price <= self.most)
        )

    def affords(self, card: "Card") -> bool:
        return self.most is None or card.price <= self.most

    def __str__(self) -> str:
        cost = f"costing {self.most} or less" * (self.most is not None)
        return " ".join(filter(None, [self.adjective, self.subtype, self.noun, cost]))

    @property
    def plural(self) -> str:
        nouns = self.noun if self.noun == "equipment" else counted(2, self.noun).removeprefix("2 ")
        return str(replace(self, noun=nouns))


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


@dataclass(frozen=True, slots=True)
class Count:
    """A number that both players can see: of cards in play, or else of those in a pile."""

    text: str  # completes "for each ..."
    plural: str  # completes "if ...", with {} for how many
    in_play: Target | None = None
    pile: str = ""
    sort: CardFilter = CardFilter(CARD)
    theirs: bool = False

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Bound:
    """A condition on a count."""

    count: Count
    least: int = 0
    most: int | None = None

    def __str__(self) -> str:
        few = f"{self.most} or fewer" if self.most else "no"
        return self.count.plural.format(f"{self.least} or more" if self.least else few)


Condition = Bound | str  # or one of a game's own phrases


def condition_text(condition: Condition) -> str:
    return f"if {condition}".replace("trail in vp", "trail in VP")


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
    since = 1  # the first version of the rules that has it
    counts_itself = False  # if so, it is given its `per` as it stands, with no limit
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

    def template(self, effect: "Effect", passive: bool) -> str:
        return self.always if passive else self.text

    def describe(self, effect: "Effect", passive: bool = False) -> str:
        def signed(key: str) -> str:
            number = f"{getattr(effect, key):+}"
            return f"{number[0]}X" if key in effect.x else number

        text, amount = self.template(effect, passive), "X" if effect.x else effect.amount
        if effect.optional:
            plain, has_subject = _THIRD_PERSON.subn(lambda verb: verb[1] or "have", text, 1)
            text = f"you may {'have ' * has_subject}{plain}"
        text = (text if "{per}" in text else text + "{per}").format(
            amount=amount,
            signed=signed("amount"),
            s="s" * (amount != 1),
            cards=f"{amount} card{'s' * (amount != 1)}",
            target=effect.target,
            find=effect.find,
            word=effect.word,
            stats=f"{signed('attack')}/{signed('defense')}",
            until="permanently" if effect.lasting else "until the end of the turn",
            per=f" for each {effect.per}" * bool(effect.per),
        )
        return f"{text} {condition_text(effect.condition)}" if effect.condition else text

    def is_possible(self, effect: "Effect", use: Any) -> bool:
        """Whether an optional effect with no target would do anything, by public facts.

        One that is a price for what follows must be possible in full.
        """
        return True

    def can_fall_on(self, piece: Any, use: Any) -> bool:
        """Whether an optional effect would do anything to that piece."""
        return piece in piece.side.in_play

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
    take: int = 0  # of the cards that are looked at
    theirs: bool = False  # whether it is the opponent's costs that change
    near: bool = False  # whether tokens are made beside the card with the ability
    per: Count | None = None
    x: tuple[str, ...] = ()  # the fields that are multiples of X
    condition: Condition | None = None
    optional: bool = False  # the effects after it happen only if it does
    verb: Verb = field(default=Verb(), compare=False, repr=False)  # the one that `do` names

    def times(self, count: int) -> "Effect":
        """With its `per` counted."""
        amount, attack, defense = (
            max(-HIGHEST_AMOUNT, min(each * count, HIGHEST_AMOUNT))
            for each in (self.amount, self.attack, self.defense)
        )
        return replace(self, amount=amount, attack=attack, defense=defense, per=None)

    def with_x(self, x: int) -> "Effect":
        known: dict[str, Any] = {key: getattr(self, key) * x for key in self.x}
        return replace(self, x=(), **known)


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
    condition: Condition | None = None
    costs: Mapping[str, int] = field(default_factory=dict)
    x: str = ""  # the part of its cost, or its card's, that is X. That cost holds 1 for it
    modes: tuple["Ability", ...] = ()  # one is picked, in place of effects of its own
    event: str = ""  # for one that WATCHES: what must happen,
    of: Target | None = None  # and to which cards
    it: int = field(default=0, compare=False)  # the id of the piece that IT starts as
    text: str = field(default="", compare=False)
    aims: tuple[Effect, ...] = field(init=False)  # the effects whose targets are picked
    asks: bool = field(init=False)  # whether anything is picked as it is played

    def __post_init__(self) -> None:
        aims = [e for e in self.effects if isinstance(e.target, Target) and e.target.chosen]
        object.__setattr__(self, "aims", tuple(aims))
        object.__setattr__(self, "asks", bool(aims or self.modes or self.x))

    def with_x(self, x: int) -> "Ability":
        effects = tuple([effect.with_x(x) for effect in self.effects])
        return replace(self, effects=effects, x="", modes=tuple([m.with_x(x) for m in self.modes]))

    @property
    def every_effect(self) -> Sequence[Effect]:
        """Of all its modes."""
        return self.effects or [effect for mode in self.modes for effect in mode.effects]


@dataclass(eq=False)
class Card(Constant):
    kind: int  # below 0 for a token, which is in no deck
    name: str
    traits: frozenset[str]  # every noun and adjective that describes it
    price: int  # its whole cost
    abilities: tuple[Ability, ...]
    subtypes: tuple[str, ...] = field(default=(), kw_only=True)

    def __post_init__(self) -> None:
        """Work out once what the rules ask of a card at every decision."""
        self.typed = typed_name(self.name)
        self.is_token = self.kind < 0
        self.traits |= {*self.subtypes, *[TOKEN] * self.is_token}
        self.text = ""  # generated from the data when the set is read
        self.by_trigger: dict[str, list[Ability]] = {}
        for ability in self.abilities:
            self.by_trigger.setdefault(ability.when, []).append(ability)
        always = [(a, e) for a in self.by_trigger.get(ALWAYS, ()) for e in a.effects]
        self.passives = [(a, e) for a, e in always if e.target]
        self.cost_changes = [(a, e) for a, e in always if not e.target]

    @property
    def subtype_text(self) -> list[str]:
        return [f"Subtype: {' '.join(self.subtypes)}."] * bool(self.subtypes)
