"""How the smart bot shares out its mana, and which card it gives up as a resource."""

from collections.abc import Sequence
from operator import add
from typing import NamedTuple

from facedown.engines.deckgames.cards import Ability
from facedown.engines.deckgames.targets import lacks_target
from facedown.engines.keeps.bot import values
from facedown.engines.keeps.cards import ARMY, KEEP, Card
from facedown.engines.keeps.mana import COLOURS, GOLD, NO_MANA, TOKEN, Cost, Mana, covers, plus
from facedown.engines.keeps.state import Side
from facedown.engines.questions import Answer

_MOST_WANTS = 8  # which bounds the search
_TOKEN = 3  # what spending it must gain


class Want(NamedTuple):
    gain: float
    cost: Cost
    answer: Answer = ()  # empty if the mana is only to be kept


def best_buy(pool: Mana, wants: Sequence[Want]) -> tuple[float, list[Want]]:
    """The wants that gain most together, among those that the pool pays for."""
    wants = sorted([w for w in wants if w.gain > 0 and covers(pool, w.cost)], reverse=True)
    baskets: list[tuple[float, Cost, list[Want]]] = [(0, NO_MANA, [])]
    for want in wants[:_MOST_WANTS]:
        for gain, cost, basket in baskets[:]:
            if covers(pool, total := tuple(map(add, cost, want.cost))):
                baskets.append((gain + want.gain, total, [*basket, want]))
    usual = (*pool[:TOKEN], 0)
    return max((gain - _TOKEN * (not covers(usual, cost)), each) for gain, cost, each in baskets)


def _rough(side: Side, cards: Sequence[Card]) -> list[Want]:
    """Without trying them on the table, where a spell often has nothing good to do."""
    return [
        Want(
            values.printed(card) * (0.6 if card.type in (ARMY, KEEP) else 0.25), side.cost_of(card)
        )
        for card in cards
        if not lacks_target(card.played, side, None)
    ]


def mana_gain(side: Side, ability: Ability, cost: Cost, others: Sequence[Card]) -> float:
    """What the mana that a card or an ability makes would buy."""
    pool = side.mana
    for effect in ability.effects:
        if effect.do == "mana" and effect.word:
            pool = plus(pool, COLOURS.index(effect.word), effect.amount)
    if pool == side.mana:
        return 0
    wants = _rough(side, others)
    with_it = best_buy(pool, [Want(100, cost), *wants])[0] - 100
    return 2 * (with_it - best_buy(side.mana, wants)[0])


def best_resource(side: Side, hand: Sequence[Card], elsewhere: Sequence[Card]) -> Card | None:
    """`elsewhere` has what else could be paid for: face-down Keeps, and cards with Rebirth."""
    count = len(side.resources)
    owned = [sum([card.colour == colour for card in side.resources]) for colour in range(TOKEN)]
    growth = values.resources(count + 1) - values.resources(count) + 0.4 * max(len(hand) - 3, 0)

    def value(card: Card) -> float:
        rest = [*hand, *elsewhere]
        rest.remove(card)
        now = best_buy(plus(side.mana, card.colour, 1), _rough(side, rest))[0]
        short = sum([other.cost[card.colour] > owned[card.colour] for other in rest])
        dear = any(other.price > count for other in rest)
        plain = 0.5 * (card.colour == GOLD and count < 3)
        spare = 0.4 * (hand.count(card) > 1)
        later = growth + 1.5 * dear + 0.7 * min(short, 3) - plain + spare
        return now + later - 0.8 * values.in_hand(card, side)

    best = max(list(dict.fromkeys(hand))[: 2 * _MOST_WANTS], key=value)
    return best if value(best) > best_buy(side.mana, _rough(side, [*hand, *elsewhere]))[0] else None
