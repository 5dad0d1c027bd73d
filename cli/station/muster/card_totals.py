"""What can be said of some cards, leaving out any that the set has lost."""

from collections.abc import Iterable

from facedown.engines.muster.cards import Card
from facedown.engines.muster.chain import Roster


def known(names: Iterable[str], roster: Roster) -> list[Card]:
    return [roster.cards[name] for name in names if name in roster.cards]


def verse_of(names: Iterable[str], roster: Roster) -> str:
    verses = {card.verse for card in known(names, roster)}
    return "mixed" if len(verses) > 1 else "".join(verses)


def power_of(names: Iterable[str], roster: Roster) -> int:
    return sum(card.power for card in known(names, roster))
