"""What the smart bot thinks cards are worth, judged from their data alone.

The unit is about half of a plain 2/2.
"""

from collections.abc import Sequence
from functools import lru_cache

from facedown.engines.cities import cards as c
from facedown.engines.cities import verbs
from facedown.engines.cities.cards import Card, When
from facedown.engines.cities.state import City
from facedown.engines.deckgames.bots import usual_effects
from facedown.engines.deckgames.cards import THIS, WATCHES, Ability

CARD, WALL = verbs.CARD, 0.9  # a card in hand, and a point of the city's defense
# How often an ability can be expected to pay. Passives count through the stats that they change.
_TIMES: dict[str, float] = {
    When.TURN_BEGINS: 4,
    When.TURN_ENDS: 4,
    When.ACTION: 1.6,
    When.INSTANT_ACTION: 1.2,
    When.ATTACKS: 0.8,
    When.KILLED: 0.3,
    When.DIES: 0.3,
    When.ALWAYS: 1.0,
    WATCHES: 1.6,
}


def body(attack: int, defense: int) -> float:
    """A big unit kills without dying, so it is worth more than its parts."""
    attack, defense = max(attack, 0), max(defense, 0)
    return 0.2 + 0.55 * attack + 0.4 * defense + 0.1 * min(attack, defense)


def _yield(ability: Ability) -> float:
    effects = usual_effects(ability)
    if any(e.do == "sacrifice" or (e.target == THIS and e.do != "boost") for e in effects):
        return 0.2  # it uses up a card
    gains = sum((e.verb.each or 0.8 / (e.amount or 1)) * (e.amount or 1) for e in effects)
    return max(gains - 0.5 * sum(ability.costs.values()), 0.2)


@lru_cache(4096)
def abilities_worth(card: Card) -> float:
    """What it adds to its stats while it stands on the battlefield."""
    if card.type == c.ENVIRONMENT:
        return 0.5  # it serves both players
    return sum(_TIMES.get(a.when, 0) * _yield(a) for a in card.abilities) + 0.2 * bool(card.rank)


def in_play(card: Card, attack: int, defense: int) -> float:
    if card.type == c.UNIT:
        return body(attack, defense) + abilities_worth(card)
    return WALL * defense * (card.type == c.STRUCTURE) + abilities_worth(card)


@lru_cache(4096)
def _unplayed(card: Card) -> float:
    if card.type not in (c.UNIT, c.STRUCTURE):
        return 1 + 1.2 * card.price
    entering = sum(map(_yield, card.by_trigger.get(When.ENTERS, ())))
    return in_play(card, card.attack, card.defense) + entering


def shortfall(card: Card, city: City) -> int:
    return sum(
        [max(amount - city.treasury[name], 0) for name, amount in city.cost_of(card).items()]
    )


def appeal(card: Card, city: City) -> float:
    """How much the player wants it in hand: its worth for its cost, less for any wait."""
    rate = (_unplayed(card) - CARD) / max(card.price, 1) / (1 + 0.08 * shortfall(card, city))
    uncast = card.casters and not any(each.card.can_lead(card) for each in city.cards)
    twin = card.unique and any(each.card is card for each in city.cards)
    return rate * (0.3 if uncast or twin else 1)


def prices(hand: Sequence[Card], city: City) -> dict[str, float]:
    """A resource is worth most of what the hand could buy with it instead."""
    found = dict.fromkeys(c.RESOURCES, 0.3)
    for name in found:
        wanted = [card for card in hand if name in card.cost]
        if sum(card.cost[name] for card in wanted) > city.treasury[name]:
            rates = [appeal(card, city) for card in wanted if card.type in (c.UNIT, c.STRUCTURE)]
            found[name] = max(0.8 * max(rates, default=0), 0.8)
    return found
