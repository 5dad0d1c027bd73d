"""A card's printed text, generated from its data so that the two cannot drift."""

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
    parts += card.subtype_text
    for keyword, name in KEYWORDS.items():
        if keyword in card.keywords:
            parts.append(f"{name}." if card.is_soldier else f"Attached soldier has {name}.")
    return " ".join(parts + [ability.text for ability in card.abilities])


def opening_text(ability: Ability) -> str:
    costs = [(what, "X" if what == ability.x else n) for what, n in ability.costs.items() if n]
    return _OPENINGS.get(ability.when) or " and ".join(_COSTS[k].format(n) for k, n in costs)
