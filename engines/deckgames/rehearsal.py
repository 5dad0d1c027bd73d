"""Runs some of the rules on a copy of the state, for as long as their course is certain."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any, NamedTuple

from facedown.engines import requests
from facedown.engines.game import GameOver, Outcome
from facedown.engines.questions import Question
from facedown.engines.zones import Face


class Rehearsal(NamedTuple):
    outcome: Outcome | None = None
    asks: Question | None = None  # the choice at which it stopped
    turns_up: bool = False  # whether it stopped at a card that is not yet known

    @property
    def chooser(self) -> int | None:
        return self.asks.seat if self.asks else None


def rehearse(
    rules: Coroutine[Any, Any, object],
    replies: Sequence[object] = (),
    supposing: Callable[[Question], object] = lambda question: None,
    *,
    any_card_will_do: bool = True,
) -> Rehearsal:
    """`replies` answer its first requests, and `supposing` any later choice that it can.

    A card that is turned up later gets a stand-in, if any card will do.
    """
    known, reply = [*replies], None
    try:
        while True:
            request, reply = rules.send(reply), None
            if known:
                reply = known.pop(0)
            elif isinstance(request, requests.Choose | requests.Search):
                if (reply := supposing(request.question)) is None:
                    return Rehearsal(asks=request.question)
            elif isinstance(request, requests.Show):
                if not any_card_will_do:
                    return Rehearsal(turns_up=True)
                reply = {zone: [Face(zone.seat, 0)] for zone in request.cards}
    except StopIteration:
        return Rehearsal()
    except GameOver as over:
        return Rehearsal(over.outcome)
    finally:
        rules.close()
