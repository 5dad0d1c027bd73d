"""Which units may share a slot."""

from collections.abc import Sequence
from functools import lru_cache

from facedown.engines.cities.cards import Card
from facedown.engines.cities.state import Slot


@lru_cache(maxsize=2**12)
def cannot_group(*cards: Card) -> str | None:
    guided, classes, army = False, cards[0].class_set, None
    for card in cards:
        classes &= card.class_set
        if not classes:
            return "a group's members must share a class"
        if army and card.army and card.army != army:
            return "a group's members must be of one army"
        guided, army = guided or card.rank is not None, army or card.army
    return None if guided else "a group needs an officer, a general or a ruler"


def may_enter(slot: Slot, newcomers: Sequence[Card]) -> bool:
    if slot.corpses or not slot.cards:
        return not slot.corpses
    if slot.cards[0].card.class_set.isdisjoint(newcomers[0].class_set):
        return False  # the usual case on a full board, and a quick one
    return not cannot_group(*[unit.card for unit in slot.cards], *newcomers)


def open_to(slots: Sequence[Slot], newcomers: Sequence[Card]) -> list[Slot]:
    return [s for s in slots if not (s.cards or s.corpses) or may_enter(s, newcomers)]


def cannot_enter(slot: Slot, newcomers: Sequence[Card]) -> str | None:
    if may_enter(slot, newcomers):
        return None
    if slot.corpses:
        return f"a corpse blocks {slot.square}"
    rule = cannot_group(*[unit.card for unit in slot.cards], *newcomers)
    return f"{slot.square} is taken, and {rule}"


def lacks_guide(slot: Slot) -> bool:
    return len(slot.cards) > 1 and not any(unit.card.rank for unit in slot.cards)
