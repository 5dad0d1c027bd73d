"""Whoever sits in our seat: a person at the shell, a program, or a bot."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from facedown.engines.bots import Bot
from facedown.engines.decision import Decision
from facedown.engines.game import Event
from facedown.p2p.addresses import Address

if TYPE_CHECKING:
    from facedown.p2p.match.live import Match


class Player:
    """The match calls these. Only `attend` may wait."""

    async def attend(self, match: Match) -> None:
        """Answer each `match.decision` with `match.submit`. Cancelled when the match stops."""
        raise NotImplementedError

    def update(self, match: Match, events: Sequence[Event]) -> None:
        """The game, the decision or the state of the line has changed."""

    def hear(self, match: Match, text: str) -> None:
        """Chat from the opponent, already printable."""

    def notice(self, text: str) -> None:
        """News that is not part of the game."""

    def findable_at(self, addresses: Sequence[Address]) -> None:
        """The line is down, and the opponent can pass these to `resume --at`."""

    def progressed(self, match: Match) -> None:
        """A long proof is under way: see `match.progress`."""

    def passes(self, match: Match, decision: Decision) -> bool:
        """Whether the new decision is a pass that needs no asking, which is then made."""
        return decision.pass_if_idle()

    def pause(self, match: Match) -> float:
        """Seconds to wait before such a pass is sent."""
        return 0

    def time_up(self, match: Match) -> None:
        """The clock is at zero: add any picks being typed. The match completes the rest."""


class BotPlayer(Player):
    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    async def attend(self, match: Match) -> None:
        while True:
            decision = await match.next_decision()
            while decision.moves:
                decision.pick(self._bot.pick(match.game, decision))
            await match.submit(decision)
