"""Playing a card from the hand: whether it can be, and the picks that follow it."""

from collections.abc import Sequence

from facedown.engines.cities import cards as c
from facedown.engines.cities.cards import Card
from facedown.engines.cities.groups import cannot_enter, may_enter, open_to
from facedown.engines.cities.state import CardInPlay, City, shortfall
from facedown.engines.deckgames.counting import cost_changes
from facedown.engines.deckgames.picks import barred_picks, next_picks
from facedown.engines.deckgames.targets import lacks_target
from facedown.engines.questions import Answer, Barred, Move


def cannot_play(city: City, card: Card, in_window: bool) -> str | None:
    if in_window and not card.instant:
        return "only an instant spell can be played outside your own action phase"
    cost, treasury = city.cost_of(card) if city.repriced else card.cost, city.treasury
    for name in cost:  # not by `cannot_pay`, since this is asked of every card in every decision
        if cost[name] > treasury[name]:
            return shortfall(name, cost[name], treasury[name])
    if card.type == c.UNIT:
        for slot in city.grid:
            if not slot.corpses and (not slot.cards or may_enter(slot, (card,))):
                return None
        return "no slot is free, or holds units that it may join"
    if card.type in (c.STRUCTURE, c.ENVIRONMENT):
        return None if city.free_slots(c.ENVIRONMENT) else "all 8 Environment slots are taken"
    if card.type == c.EVENT and city.played_event:
        return "only one event may be played in a turn"
    if card.casters and not _can_cast(city, card):
        return f"it needs {card.cast_by}, unoccupied"
    return lacks_target(card.played, city, None) if card.played.asks else None


def _can_cast(city: City, card: Card) -> bool:
    for piece in city.cards:
        if piece.card.is_caster and not piece.occupied and piece.card.can_lead(card):
            return card.casters == 1 or len(_unoccupied(city)) >= card.casters
    return False


def _unoccupied(city: City) -> list[CardInPlay]:
    return [each for each in city.cards if not each.occupied and each.card.type == c.UNIT]


def after_card(city: City, card: Card, picks: Answer) -> Sequence[Move]:
    """A unit's slot, or else the casters and then the targets. `picks` follow the card's own."""
    if card.type == c.UNIT:
        return () if picks else [("to", slot.square) for slot in open_to(city.grid, [card])]
    if len(picks) >= card.casters:
        cost = city.changed_cost(card, cost_changes(city)) if card.played.x else card.cost
        spare = city.spare(card.played, cost)
        return next_picks(card.played, city, None, picks[card.casters :], spare)
    units = _unoccupied(city)
    if picks:
        units = [unit for unit in units if ("with", unit.id) not in picks]
    last = len(picks) == card.casters - 1
    if last and not any(city.state.piece(pick[1]).card.can_lead(card) for pick in picks):
        units = [unit for unit in units if unit.card.is_caster and unit.card.can_lead(card)]
    return [("with", unit.id) for unit in units]


def barred_after_card(city: City, card: Card, picks: Answer) -> Barred:
    if card.type == c.UNIT:
        for slot in city.slots.values():
            if slot.zone == c.ENVIRONMENT:
                yield ("to", slot.square), "a unit goes in Offense or Defense"
            elif rule := cannot_enter(slot, [card]):
                yield ("to", slot.square), rule
    elif len(picks) < card.casters:
        legal = after_card(city, card, picks)
        for piece in city.cards:
            if ("with", piece.id) not in legal:
                yield ("with", piece.id), f"it needs {card.cast_by}, unoccupied"
    else:
        legal = after_card(city, card, picks)
        yield from barred_picks(card.played, city, None, picks[card.casters :], legal)
