"""What has changed on the table between two scenes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from facedown.cli.scene.parts import Card, Key, Scene, Zone


class Changes(NamedTuple):
    cards: Mapping[Key, Card | None] = {}  # each as it was, or None if it is new
    lost: Mapping[Key, Sequence[Card]] = {}  # by the zone that they were in


def _differs(was: Card | None, now: Card) -> bool:
    """Marks come and go with every turn, and speak for themselves."""
    if was is None or now.count > was.count:
        return True
    return (was.name, was.figures, was.bar) != (now.name, now.figures, now.bar)


def changes_between(before: Scene, after: Scene) -> Changes:
    was, now = before.cards, after.cards
    if was.keys().isdisjoint(now) or before.phase == "Set-up":  # a table that has just been laid
        return Changes()
    changed = [key for key, card in now.items() if _differs(was.get(key), card)]
    kept = {*now, *(key for card in now.values() for key in card.holds)}
    zones = [part for part in before.parts if isinstance(part, Zone) and part.shows_lost]
    return Changes(
        {key: was.get(key) for key in changed if not now[key].is_counter},
        {zone.key: [card for card in zone.cards if card.key not in kept] for zone in zones},
    )
