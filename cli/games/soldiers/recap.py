"""The latest turns, read back from the story, since clean-up takes their cards off the table."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from facedown.engines.game import Event
from facedown.engines.questions import Seat
from facedown.engines.soldiers import events

BLUFF, UNSEEN, GONE = "Bluff", "Taken back", "Nobody"


class Fighter(NamedTuple):
    name: str  # a card's if it has a rank, or else BLUFF, UNSEEN or GONE
    rank: int | None = None


@dataclass
class Recap:
    duels: list[dict[Seat, Fighter]] = field(default_factory=lambda: [{}])
    played: list[tuple[Seat, str]] = field(default_factory=list)  # from the hand
    scored: events.Scored | None = None


def recaps(story: Sequence[Event]) -> tuple[Recap, Recap]:
    """Of the turn before this one, and of this one so far."""
    turns: list[list[Event]] = [[]]
    for event in reversed(story):
        if not event.heading:
            turns[0].append(event)
        elif len(turns) == 2:
            break
        else:
            turns.insert(0, [])
    return _recap(turns[0] if turns[1:] else []), _recap(turns[-1])


def _recap(backwards: list[Event]) -> Recap:
    recap = Recap()
    for event in reversed(backwards):
        duel = recap.duels[-1]
        match event:
            case events.Flipped(seat, card, rank):
                duel[seat] = Fighter(card, rank)
            case events.Bluffed() | events.TookBack():
                duel[event.seat] = Fighter(BLUFF if isinstance(event, events.Bluffed) else UNSEEN)
            case events.Compared(ranks):
                for seat, last in enumerate(ranks):
                    duel[seat] = Fighter(GONE if last is None else duel[seat].name, last)
            case events.Clashed():
                recap.duels.append({})
            case events.Acted(seat, "plays", card):
                recap.played.append((seat, card))
            case events.Scored():
                recap.scored = event
    return recap
