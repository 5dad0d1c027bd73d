"""The closed vocabulary that a Keeps card is made of, and the text that it prints."""

import re
from dataclasses import dataclass
from enum import StrEnum

from facedown.engines.deckgames import cards
from facedown.engines.deckgames.cards import ALWAYS, PLAYED, Ability, Effect
from facedown.engines.deckgames.vocabulary import (
    HAND_VERBS,
    Verb,
    Vocabulary,
    effects_text,
    sentence,
)
from facedown.engines.keeps.mana import COLOURS, NO_MANA, Cost, cost_text

ARMY, TACTIC, REACTION, KEEP = "army", "tactic", "reaction", "keep"
TYPES = (ARMY, TACTIC, REACTION, KEEP)
ARMY_OR_KEEP, PENDING = "army or keep", "pending card"
FLYING, REACH, WALL, HASTE, REBIRTH = KEYWORDS = ("flying", "reach", "wall", "haste", "rebirth")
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


class Do(StrEnum):
    DAMAGE = "damage"
    HEAL = "heal"
    BOOST = "boost"
    GRANT = "grant"
    EQUIP = "equip"
    BARKSKIN = "barkskin"
    DESTROY = "destroy"
    EXHAUST = "exhaust"
    READY = "ready"
    WITHDRAW = "withdraw"
    COUNTER = "counter"
    CULTIVATE = "cultivate"
    MANA = "mana"


_HURT = (ARMY, KEEP, ARMY_OR_KEEP)
VERBS: dict[str, Verb] = {
    Do.DAMAGE: Verb("deal {amount} damage to {target}", (1, 99), _HURT),
    Do.HEAL: Verb("heal {target} for {amount}", (1, 99), _HURT),
    Do.BOOST: Verb(
        "{target} gets {stats} {until}", targets=[ARMY], stats=True, always="{target} has {stats}"
    ),
    Do.GRANT: Verb(
        "{target} gains {word} {until}",
        targets=[ARMY],
        word="keyword",
        always="{target} has {word}",
    ),
    Do.EQUIP: Verb("equip {target} with {stats}", targets=[ARMY], stats=True),
    Do.BARKSKIN: Verb("{target} gains Barkskin {amount}", (1, 99), [ARMY]),
    Do.DESTROY: Verb("destroy {target}", targets=[ARMY]),
    Do.EXHAUST: Verb("exhaust {target}", targets=[ARMY]),
    Do.READY: Verb("ready {target}", targets=[ARMY]),
    Do.WITHDRAW: Verb("return {target} to its owner's hand", targets=[ARMY]),
    Do.COUNTER: Verb("counter {target}", targets=[PENDING]),
    Do.CULTIVATE: Verb("Cultivate {amount}", (1, 9)),
    Do.MANA: Verb("gain {amount} {word} mana this turn", (1, 9), word="colour"),
    **HAND_VERBS,
}
COLOUR_WORDS = {colour.lower(): colour for colour in COLOURS}
VOCABULARY = Vocabulary(
    VERBS,
    card_nouns=(ARMY, TACTIC, REACTION, "card"),
    adjectives=(*COLOUR_WORDS, ARMY, TACTIC, REACTION),
    states=(*STATES, *KEYWORDS),
    words={"colour": COLOUR_WORDS, "keyword": {k: k.title() for k in (FLYING, REACH, WALL)}},
    place="lane",
    toughness="health",
)
_OPENINGS: dict[str, str] = {
    When.ARRIVES: "When this arrives",
    When.ATTACKS: "When this attacks",
    When.DIES: "When this dies",
    When.ACTIVATED: "When activated",
    When.UPKEEP: "In your Upkeep",
    When.END: "In your End phase",
}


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
        stats = [f"{self.attack}/{self.health}."] if self.type == ARMY else []
        stats += [f"{keyword.title()}." for keyword in KEYWORDS if keyword in self.keywords]
        if self.barkskin:
            stats.append(f"Barkskin {self.barkskin}.")
        self.does = " ".join([*stats, *map(ability_text, self.abilities)])
        self.text = f"Cost {cost_text(self.cost)}. {self.does}".strip()


def is_hostile(effect: Effect) -> bool:
    harms = (Do.DAMAGE, Do.DESTROY, Do.EXHAUST, Do.WITHDRAW, Do.COUNTER)
    return effect.do in harms or effect.attack + effect.defense < 0 or effect.word == "Wall"


def ability_text(ability: Ability) -> str:
    effects = effects_text(ability.effects, VERBS, ability.when)
    return re.sub(r"\bkeep\b", "Keep", sentence(_OPENINGS.get(ability.when, ""), effects))


NO_ABILITY = Ability(PLAYED, ())
FACE_DOWN = Card(-1, "Keep", frozenset({KEEP}), 0, (), KEEP, 0, NO_MANA)
