"""The shell from one game to the next: the score, and the offer of another."""

import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from facedown.cli.logs.verdicts import describe
from facedown.cli.play.shell import Shell
from facedown.cli.terminal.output import say
from facedown.cli.terminal.stdin import STDIN
from facedown.cli.view.pages import command_in
from facedown.p2p.match.live import Match
from facedown.p2p.match.rematch import Rematch
from facedown.p2p.match.score import Score
from facedown.p2p.storage.match_info import SHORT_ID
from facedown.protocol.verify.verifier import Report, Verdict


class SeriesShell(Shell):
    def __init__(self, bot: str | None) -> None:
        super().__init__(bot)
        self._names: list[str] = []
        self._is_open = False

    @property
    def is_person(self) -> bool:
        return not self.bot and STDIN.is_terminal and bool(sys.stdout and sys.stdout.isatty())

    @asynccontextmanager
    async def opened(self, interrupt: Callable[[], None]) -> AsyncIterator[None]:
        async with super().opened(interrupt):
            self._is_open = True
            yield
            self._is_open = False

    def started(self, match: Match) -> None:
        self._names, self._distrust_until = match.names, 0
        if self.score.best_of > 1:
            self._write(f"Game {self.score.played + 1}, best of {self.score.best_of}.", "move")
        super().started(match)
        if match.may_not_have_begun:
            self.notice(
                f"Nothing of this game has come from {match.opponent}, so it may never have begun "
                "for them. If their `facedown matches` does not list "
                f"{match.header.match.hex()[:SHORT_ID]}, type leave and start a new match. "
                "This one then counts for nothing."
            )

    def ended(self, log: Path, report: Report) -> None:
        tell = self._print if self._is_open else say
        if self._is_open:
            self._wait("The game is over.")  # the board would push the last turn out of view
            tell(f"\n{describe(log, report)}")
        else:
            super().ended(log, report)
        if self.is_person and report.match and report.turn and report.verdict is Verdict.VALID:
            tell(f"To watch it again: facedown replay {report.match[:SHORT_ID]}")
        if self.score.best_of > 1 or self.score.played > 1:
            tell(_score_text(self.score, self._names))
        if not (self._is_open or self.score.is_final) and report.countersigned:
            tell("The series stops there.")

    def _print(self, text: str) -> None:
        """Unwrapped, so that a path can be copied whole."""
        self._console.write([[("", line)] for line in text.split("\n")])

    async def between_games(self, rematch: Rematch) -> None:
        if not self.is_person:
            await super().between_games(rematch)
            return
        self._match = None
        while not (rematch.agreed and rematch.they_agreed):
            reply = await self._ask_line(*_question(rematch)) or "no"
            if reply.lower() in ("n", "no") or command_in(reply) == "leave":
                rematch.leave()
                return
            if command_in(reply) == "chat":
                self._chat(rematch.match, reply.partition(" ")[2].strip())
            elif reply.lower() in ("y", "yes", "rematch"):
                rematch.agree()
            else:
                self._write(f"That game is over. {_question(rematch)[1]}", "refusal")


def _question(rematch: Rematch) -> tuple[str, str]:
    score, opponent = rematch.score, rematch.match.opponent
    if rematch.agreed:
        return f"Waiting for {opponent} to agree.", "Type no to stop waiting. You can chat."
    if not score.is_final:
        return f"Ready for game {score.played + 1}?", "Type yes, or no to abandon the series."
    length = f", best of {score.best_of}" * (score.best_of > 1)
    return f"Play a rematch{length}?", "Type yes or no. You can chat."


def _score_text(score: Score, names: list[str]) -> str:
    tally = ", ".join(f"{name} {wins}" for name, wins in zip(names, score.wins, strict=True))
    tally += f", drawn {score.draws}" * bool(score.draws)
    if score.best_of == 1:
        return f"Score: {tally}."
    if not score.is_final:
        return f"Best of {score.best_of}, so far: {tally}."
    if score.winner is None:
        return f"The best of {score.best_of} is drawn: {tally}."
    how = " by the opponent's foul" * (score.offender is not None)
    return f"{names[score.winner]} wins the best of {score.best_of}{how}: {tally}."
