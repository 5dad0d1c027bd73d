"""A card's printed text, generated from its data so that the two cannot drift."""

from dataclasses import replace

from facedown.engines.deckgames import vocabulary
from facedown.engines.deckgames.cards import Ability, Effect
from facedown.engines.deckgames.vocabulary import HAND_VERBS, Verb, sentence
from facedown.engines.soldiers import cards as c
from facedown.engines.soldiers.cards import Card, Do, When

_COSTS = {"supply": "spend {} supply", "pitch": "pitch {}"}
_OPENINGS: dict[str, str] = {
    When.FLIP: "On Flip",
    When.TRANSPOSE: "Transpose",
    When.YOU_DRAFT: "When your soldier flips",
    When.CLASH: "When a clash starts",
    When.YOU_WIN: "When you win a duel",
    When.YOU_LOSE: "When you lose a duel",
}
KEYWORDS = {c.BODYGUARD: "Bodyguard", c.FORCED_CLASH: "Forced Clash", c.ANTI_CLASH: "Anti-clash"}
_ANY = (c.SOLDIER, *c.STATICS, "static")
VERBS: dict[str, Verb] = {
    Do.RANK: Verb(
        "{target} gets {amount:+} rank",
        (-99, 99),
        [c.SOLDIER],
        always="{target} has {amount:+} rank",
    ),
    Do.VP: Verb("", (-9, 9), [c.SOLDIER], always="{target} earns {amount:+} VP if victorious"),
    **HAND_VERBS,
    Do.RECOVER: replace(
        HAND_VERBS[Do.RECOVER], text="return one {find} from your fallen pile to your hand"
    ),
    Do.DESTROY: Verb("destroy {target}", targets=_ANY),
    Do.SUPPLY: Verb("{target} gains {amount} supply", (1, 99), [c.ITEM]),
    Do.WITHDRAW: Verb("return {target} to its owner's hand", targets=[c.SOLDIER]),
    Do.FORCED_CLASH: Verb("this duel has Forced Clash"),
    Do.ANTI_CLASH: Verb("this duel has Anti-clash"),
}


def card_text(card: Card) -> str:
    parts = [f"Rank {card.rank}."] * card.is_soldier
    parts += [f"Supply {card.supply}."] * (c.ITEM in card.types)
    if c.EQUIPMENT in card.types:
        parts.append(f"Equip: pitch {card.price}." if card.price else "Equip: free.")
    for keyword, name in KEYWORDS.items():
        if keyword in card.keywords:
            parts.append(f"{name}." if card.is_soldier else f"Attached soldier has {name}.")
    return " ".join(parts + [ability_text(ability) for ability in card.abilities])


def ability_text(ability: Ability) -> str:
    text = ", then ".join(effect_text(effect, ability.when) for effect in ability.effects)
    if ability.condition:
        text = f"{condition_text(ability)}, {text}"
    costs = [_COSTS[what].format(amount) for what, amount in ability.costs.items() if amount]
    return sentence(_OPENINGS.get(ability.when) or " and ".join(costs), text)


def condition_text(ability: Ability) -> str:
    return "if you trail in VP" if ability.condition == c.TRAILING else f"if {ability.condition}"


def effect_text(effect: Effect, when: str) -> str:
    per = f" for each {effect.word}" if effect.word else ""
    return vocabulary.effect_text(effect, VERBS[effect.do], when) + per
