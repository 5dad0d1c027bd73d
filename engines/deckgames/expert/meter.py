"""Counts the actions of a copied state, and of every copy that a smart bot makes of it.

A card set's loop can run for a thousand actions inside each of a policy's looks ahead, which no
charge for the size of the board foresees.
"""

from functools import cache
from typing import Any

from facedown.engines.deckgames.state import State


class OutOfWork(Exception):
    pass


class Meter:
    def __init__(self, actions: float) -> None:
        self.left = actions

    def attach(self, state: State[Any, Any]) -> None:
        """The state then raises OutOfWork once the actions are used up."""
        kind: Any = type(state)
        state.__class__ = _metered(kind)
        vars(state)["meter"] = self


@cache
def _metered(kind: Any) -> Any:
    def count_action(state: Any, count: int = 1) -> None:
        state.meter.left -= count
        if state.meter.left < 0:
            raise OutOfWork
        kind.count_action(state, count)

    return type(kind.__name__, (kind,), {"count_action": count_action})
