"""A card's printed text, generated from its data so that the two cannot drift."""

from collections.abc import Mapping

from facedown.engines.cities import cards as c
from facedown.engines.cities.cards import Card, When
from facedown.engines.deckgames.cards import Ability

_OPENINGS: dict[str, str] = {
    When.ENTERS: "When this enters",
    When.ACTION: "Action",
    When.INSTANT_ACTION: "Instant action",
    When.ATTACKS: "When this attacks",
    When.KILLED: "When this is killed",
    When.DIES: "When this dies",
    When.TURN_BEGINS: "As your turn begins",
    When.TURN_ENDS: "As your turn ends",
}
_KEYWORDS = {c.UNIQUE: "Unique.", c.INSTANT: "Instant.", c.HARDY: "Ignores environments."}


def cost_text(cost: Mapping[str, int], x: str = "") -> str:
    parts = [f"{'X' if name == x else amount} {name}" for name, amount in cost.items()]
    return " and ".join(parts) or "nothing"


def opening_text(ability: Ability, noun: str) -> str:
    when, costs = ability.when, ability.costs
    opening = _OPENINGS.get(when, "")
    if noun == c.ENVIRONMENT and when in (When.TURN_BEGINS, When.TURN_ENDS):
        opening = f"For both players, {opening.lower()}"
    return f"{opening}, for {cost_text(costs, ability.x)}" if costs else opening


def describe(card: Card) -> None:
    parts = []
    if card.type == c.UNIT:
        titles = " ".join(filter(None, [*card.classes, card.rank]))
        parts.append(f"{card.attack}/{card.defense} {titles}.")
    if card.type == c.STRUCTURE:
        parts.append(f"Defense {card.defense}.")
    parts += card.subtype_text
    parts += [text for keyword, text in _KEYWORDS.items() if keyword in card.traits]
    if card.casters:
        parts.append(f"Cast by {card.cast_by}.")
    if card.type == c.MODIFICATION:
        parts.append(f"Goes on {card.played.aims[0].target}.")
    card.does = " ".join([*parts, *(ability.text for ability in card.abilities)])
    cost = cost_text(card.cost, card.played.x)
    card.text = card.does if card.is_token else f"Costs {cost}. {card.does}"
