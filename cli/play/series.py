"""Plays a match, and any games that follow it on the same connection."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, closing
from functools import partial
from pathlib import Path

import trio

from facedown.cli.logs.verdict_cache import KnownVerdicts
from facedown.cli.logs.verdicts import worst_exit_code
from facedown.cli.play.arbiter_news import parting_words
from facedown.cli.play.frontend import Frontend
from facedown.cli.play.leaving import Leaving
from facedown.cli.terminal.output import warn
from facedown.cli.terminal.signals import run_interruptibly
from facedown.p2p.errors import UserError
from facedown.p2p.match.clock import Timeouts
from facedown.p2p.match.live import Match
from facedown.p2p.match.reconnector import Seated
from facedown.p2p.match.rematch import Rematch
from facedown.p2p.storage.saved_match import write_arbiters_log
from facedown.protocol.verify.verifier import Report, Verdict

Seating = AbstractAsyncContextManager[Seated]


class Series:
    """A signal or Ctrl-C can cut it short."""

    def __init__(self, frontend: Frontend, timeouts: Timeouts) -> None:
        self._frontend, self._timeouts = frontend, timeouts
        self._unreported: Match | None = None
        self._verdicts: list[Verdict] = []
        self._leaving, self._has_result = Leaving(), False

    def play(self, seating: Seating) -> int:
        """Returns the exit code of the worst log."""
        run_interruptibly(partial(self._play_games, seating), self._leaving.request, self._finish)
        return worst_exit_code(self._verdicts)

    async def _play_games(self, seating: Seating) -> None:
        async with self._frontend.opened(self._leaving.request):
            with trio.CancelScope() as before_match:
                self._leaving.stops_with(before_match.cancel)
                seated: Seated | None
                async with seating as seated:
                    try:
                        while seated:
                            seated = await self._play_game(seated)
                    finally:
                        await self._frontend.watchers.close()
            if self._frontend.lingers and self._has_result and not self._leaving.is_requested:
                await self._linger()

    async def _linger(self) -> None:
        with trio.CancelScope() as scope:
            self._leaving.stops_with(scope.cancel)
            if match := self._unreported:
                self._report(
                    match,
                    *await trio.to_thread.run_sync(verified_log, match),
                    self._frontend.lasting_notice,
                )
            await self._frontend.after_games()

    def _finish(self) -> None:
        if match := self._unreported:
            self._report(match, *verified_log(match), warn)
        if not self._verdicts:
            raise UserError("Stopped before a match began.")

    async def _play_game(self, seated: Seated) -> Seated | None:
        """Returns the next game, if both players want one."""
        frontend = self._frontend
        with closing(seated.saved):
            match = self._unreported = Match(seated, frontend, self._timeouts, self._stays)
            self._leaving.stops_with(match.leave)
            frontend.score = match.score_before
            frontend.begin_game(match)
            await match.play()
            frontend.watchers.end_game()
            if news := parting_words(match):
                frontend.lasting_notice(news)
        self._has_result = bool(match.result or match.referee.foul)
        if not match.kept:
            return None
        rematch = Rematch(match, match.kept, frontend)
        self._leaving.stops_with(rematch.leave)
        return await rematch.run(self._between)

    def _stays(self, match: Match) -> bool:
        wants_more = self._frontend.is_person or not match.score.is_final
        return match.game.has_play and wants_more

    async def _between(self, rematch: Rematch) -> None:
        # In a thread, since the opponent is still listening for our heartbeats.
        log, report = await trio.to_thread.run_sync(verified_log, rematch.match)
        self._report(rematch.match, log, report, self._frontend.lasting_notice)
        await trio.lowlevel.checkpoint()
        if self._verdicts[-1] is Verdict.VALID:
            await self._frontend.between_games(rematch)
        else:
            rematch.leave()

    def _report(self, match: Match, log: Path, report: Report, tell: Callable[[str], None]) -> None:
        self._unreported = None
        self._verdicts.append(report.verdict)
        self._frontend.score = match.score
        if news := match.log_news():
            tell(news)
        self._frontend.ended(log, report)


def verified_log(match: Match) -> tuple[Path, Report]:
    """Anything can happen to the file meanwhile, so it is looked at last."""
    arbiter = match.saved.info.arbiter
    report = KnownVerdicts(match.home).verify((arbiter and arbiter.copy) or match.log_data)
    own = match.check_log()
    return write_arbiters_log(match.saved.info) or own, report
