"""The closed vocabulary that a Soldiers card is made of. Data never executes."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from facedown.engines.deckgames import cards
from facedown.engines.deckgames.card_set import DeckSet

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


# Targets that need no choice.
ATTACHED = "attached soldier"
YOUR_SOLDIER, ENEMY_SOLDIER = "your soldier", "enemy soldier"

# What version 1 can count, and only for rank.
PER_ARSENAL, PER_FALLEN = "card in your arsenal", "soldier in your fallen pile"
PER_HAND, PER_EARLIER = "card in your hand", "earlier duel this turn"
FALLS = "falls"  # an event that other cards can watch for

# Conditions that name no colour.
IN_A_CLASH, TRAILING, EQUIPPED = "in a clash", "you trail in vp", "your soldier is equipped"


@dataclass(eq=False)
class Card(cards.Card):
    """Its price is the number of cards pitched to equip it."""

    types: tuple[str, ...]
    colour: str
    rank: int
    supply: int
    keywords: frozenset[str]

    def __post_init__(self) -> None:
        super().__post_init__()
        self.is_soldier = SOLDIER in self.types
        self.is_static = self.types[0] in STATICS
        self.is_plain_equipment = self.types == (EQUIPMENT,)
        self.changes: dict[str, list[tuple[cards.Ability, cards.Effect]]] = {}  # rank, or VP
        for ability, effect in self.passives:
            self.changes.setdefault(effect.do, []).append((ability, effect))
        having = self.by_trigger.get
        self.activated = having(When.ACTIVATED, [])
        self.from_hand = having(When.PLAYED) or having(When.TRANSPOSE, [])


class Cards(DeckSet[Card]):
    """What the rules ask of a card set: the kinds that each question offers, with their places."""

    places: Mapping[int, int]
    soldiers: Mapping[int, int]
    statics: Mapping[int, int]
    bodyguards: Mapping[int, int]
    playable: Mapping[int, int]
