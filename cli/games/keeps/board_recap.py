"""The opponent's latest turn of Keeps in a few words, for when a full board hides the story."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from facedown.engines.deckgames.events import Affected, Played, TurnBegan
from facedown.engines.game import Event
from facedown.engines.keeps.events import Wounded
from facedown.engines.questions import Seat


def recap(events: Sequence[Event], them: Seat) -> list[str]:
    """What the lanes show least comes first."""
    turn: list[Event] = []
    for event in reversed(events):
        if not isinstance(event, TurnBegan):
            turn.insert(0, event)
        elif event.seat == them:
            break
        else:
            turn = []
    plays, killed, hits, summoned = [], [], Counter[str](), []
    for event in turn:
        match event:
            case Played(seat, "summons" | "brings back", card) if seat == them:
                summoned.append(f"summoned {card}")
            case Played(seat, how, card, _, targets) if seat == them:
                aim = f" on {' and '.join(name for _, name in targets)}" * bool(targets)
                plays.append(f"{'played' if how == 'plays' else 'activated'} {card}{aim}")
            case Affected(seat, card, "dies"):
                killed.append(f"{'lost' if seat == them else 'killed'} {card}")
            case Affected(seat, card, "is countered") if seat == them:
                with suppress(ValueError):
                    summoned.remove(f"summoned {card}")
                plays.append(f"had {card} countered")
            case Wounded((seat, name), amount) if seat != them and name.startswith("Keep in lane"):
                hits[name.replace(" in lane", "")] += amount
    return plays + killed + [f"hit {keep} for {amount}" for keep, amount in hits.items()] + summoned
