"""Runs some of the rules on a copy of the state, for as long as their course is certain."""

from collections.abc import Coroutine, Sequence
from typing import Any, NamedTuple

from facedown.engines import requests
from facedown.engines.game import GameOver, Outcome
from facedown.engines.zones import Face


class Rehearsal(NamedTuple):
    outcome: Outcome | None = None
    chooser: int | None = None  # the seat at whose choice it stopped


def rehearse(rules: Coroutine[Any, Any, object], replies: Sequence[object] = ()) -> Rehearsal:
    """`replies` answer its first requests. Any card stands in for one that is turned up later."""
    known, reply = [*replies], None
    try:
        while True:
            request, reply = rules.send(reply), None
            if known:
                reply = known.pop(0)
            elif isinstance(request, requests.Choose | requests.Search):
                rules.close()
                return Rehearsal(chooser=request.question.seat)
            elif isinstance(request, requests.Show):
                reply = {zone: [Face(zone.seat, 0)] for zone in request.cards}
    except StopIteration:
        return Rehearsal()
    except GameOver as over:
        return Rehearsal(over.outcome)
