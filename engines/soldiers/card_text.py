"""A card's printed text, generated from its data so that the two cannot drift."""

from collections.abc import Mapping

from facedown.engines.deckgames.cards import Ability
from facedown.engines.soldiers import cards as c
from facedown.engines.soldiers.cards import Card, When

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


def card_text(card: Card) -> str:
    parts = [f"Rank {card.rank}."] * card.is_soldier
    parts += [f"Supply {card.supply}."] * (c.ITEM in card.types)
    if c.EQUIPMENT in card.types:
        parts.append(f"Equip: pitch {card.price}." if card.price else "Equip: free.")
    for keyword, name in KEYWORDS.items():
        if keyword in card.keywords:
            parts.append(f"{name}." if card.is_soldier else f"Attached soldier has {name}.")
    return " ".join(parts + [ability.text for ability in card.abilities])


def opening_text(when: str, costs: Mapping[str, int]) -> str:
    paid = [_COSTS[what].format(amount) for what, amount in costs.items() if amount]
    return _OPENINGS.get(when) or " and ".join(paid)


def condition_text(ability: Ability) -> str:
    return "if you trail in VP" if ability.condition == c.TRAILING else f"if {ability.condition}"
