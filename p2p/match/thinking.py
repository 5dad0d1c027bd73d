"""Gives the expert its own thread, which keeps the shell, the clocks and the heartbeats live."""

from collections.abc import Callable

import trio

from facedown.engines.bots import Expert
from facedown.engines.decision import Decision, Plan
from facedown.engines.game import Game


async def think(
    expert: Expert, game: Game, decision: Decision, is_open: Callable[[], bool]
) -> Plan | None:
    """None if the decision was closed or changed meanwhile, as by the clock or a resignation.

    The rules stand still for as long as a decision is open, so the thread needs no copy of them.
    """
    secrets = decision.secrets() if decision.secrets else None
    own = Decision(
        decision.question, decision.sealed, decision.picks, (lambda: secrets) if secrets else None
    )

    def is_unchanged() -> bool:
        return is_open() and decision.picks == own.picks

    try:
        # Leaving does not wait for it. Its work is bounded, and changes nothing.
        plan = await trio.to_thread.run_sync(expert.plan, game, own, abandon_on_cancel=True)
    except Exception:
        if is_unchanged():
            raise
        return None  # it may have read the game in the middle of a step
    return plan if is_unchanged() else None
