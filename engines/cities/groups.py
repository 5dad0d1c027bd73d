"""Which units may share a slot."""

from collections.abc import Sequence

from facedown.engines.cities.cards import Card
from facedown.engines.cities.state import Slot


def cannot_enter(slot: Slot, newcomers: Sequence[Card]) -> str | None:
    if slot.corpses:
        return f"a corpse blocks {slot.square}"
    if not slot.cards:
        return None
    cards = [*[unit.card for unit in slot.cards], *newcomers]
    if not any(card.rank for card in cards):
        return f"{slot.square} is taken, and a group needs an officer, a general or a ruler"
    if not any(all(name in card.classes for card in cards) for name in cards[-1].classes):
        return f"{slot.square} is taken, and a group's members must share a class"
    if len({card.army for card in cards if card.army}) > 1:
        return f"{slot.square} is taken, and a group's members must be of one army"
    return None


def lacks_guide(slot: Slot) -> bool:
    return len(slot.cards) > 1 and not any(unit.card.rank for unit in slot.cards)
