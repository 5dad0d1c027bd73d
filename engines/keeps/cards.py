"""The closed vocabulary that a Keeps card is made of, and the text that it prints."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from facedown.engines.deckgames import cards
from facedown.engines.deckgames.card_set import DeckSet
from facedown.engines.deckgames.cards import ALWAYS, PLAYED, Ability, Effect
from facedown.engines.keeps.mana import COLOURS, NO_MANA, Cost, Mana, cost_text
from facedown.engines.secret_choices import ListRules
from facedown.engines.zones import Face

LANES = (1, 2, 3)
COLOUR_WORDS = {colour.lower(): colour for colour in COLOURS}
ARMY, TACTIC, REACTION, KEEP = "army", "tactic", "reaction", "keep"
TYPES = (ARMY, TACTIC, REACTION, KEEP)
ARMY_OR_KEEP, PENDING = "army or keep", "pending card"
FLYING, REACH, WALL, HASTE, REBIRTH = KEYWORDS = ("flying", "reach", "wall", "haste", "rebirth")
COST_KEYS = (*COLOUR_WORDS, "any")
EXHAUST, SACRIFICE = "exhaust", "sacrifice"  # the other costs of a paid ability
EXHAUSTED, READY, DAMAGED, ATTACKING = STATES = ("exhausted", "ready", "damaged", "attacking")


class When(StrEnum):
    PLAYED = PLAYED
    ALWAYS = ALWAYS
    ARRIVES = "arrives"
    ATTACKS = "attacks"
    DIES = "dies"
    ACTIVATED = "activated"
    UPKEEP = "upkeep"
    END = "end"
    PAID = "paid"
    BLOCKS = "blocks"


@dataclass(eq=False)
class Card(cards.Card):
    type: str
    colour: int  # its place in COLOURS
    cost: Cost
    attack: int = 0
    health: int = 0
    keywords: frozenset[str] = frozenset()
    barkskin: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        self.played = self.by_trigger.get(PLAYED, [NO_ABILITY])[0]
        self.has_rebirth = REBIRTH in self.keywords
        self.paid = self.by_trigger.get(When.PAID, [])
        stats = [f"{self.attack}/{self.health}."] if self.type == ARMY else []
        stats += self.subtype_text
        stats += [f"{keyword.title()}." for keyword in KEYWORDS if keyword in self.keywords]
        if self.barkskin:
            stats.append(f"Barkskin {self.barkskin}.")
        self.does = " ".join([*stats, *(ability.text for ability in self.abilities)])
        self.cost_text = cost_text(self.cost, bool(self.played.x))
        self.text = self.does if self.is_token else f"Cost {self.cost_text}. {self.does}".strip()


class Cards(DeckSet[Card]):
    """What the rules ask of a card set."""

    keep_rules: ListRules
    reactions: frozenset[Face]
    could_react: Callable[[Mana], bool]  # at the printed costs
    has_paid: bool


def mana_cost(ability: Ability) -> Cost:
    return tuple([ability.costs.get(key, 0) for key in COST_KEYS])


def is_hostile(effect: Effect) -> bool:
    return effect.verb.is_hostile(effect)


NO_ABILITY = Ability(PLAYED, ())
FACE_DOWN = Card(-1, "Keep", frozenset({KEEP}), 0, (), KEEP, 0, NO_MANA)
FACE_DOWN.traits = frozenset({KEEP})  # though it has a token's kind
