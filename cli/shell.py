"""A match for a person: the story, the board, the open question and their commands."""

import math
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING

import trio

from facedown.cli import hints
from facedown.cli.boards import BOARDS
from facedown.cli.boards.board import Board
from facedown.cli.console import Console, Panel, Typed, has_terminal
from facedown.cli.front import Front
from facedown.cli.output import say
from facedown.cli.panels import FRAME_ROWS, match_panel
from facedown.cli.shell_commands import command_in, page_for
from facedown.cli.stdin import STDIN
from facedown.cli.story import Story
from facedown.cli.styled import Line, wrapped
from facedown.cli.verdicts import describe
from facedown.engines.decision import Decision
from facedown.engines.game import Event, Game
from facedown.p2p.addresses import Address
from facedown.p2p.invite import Invite
from facedown.p2p.match import Match
from facedown.p2p.proving import Progress
from facedown.p2p.reach import Reach
from facedown.protocol.header import Terms
from facedown.protocol.text import printable
from facedown.protocol.verifier import Report, Verdict

if TYPE_CHECKING:
    from facedown.cli.screen import Screen

ROOMY_ROWS = 36  # below this, the story is set in paragraphs so that a whole turn stays in view
SPILL_SECONDS = 0.7  # after the clock takes a half-typed line, the rest of it is still coming
PROGRESS_SECONDS = 3  # between the plain lines that follow a proof
_NOT_ASKED = "Nothing is asked of you now. Type help for the commands."
_TOO_EARLY = "That was typed before this question was shown, so it was not used."
_TOO_LATE = "That may have been meant for the question that ran out of time, so it was not used."


class Shell(Front):
    def __init__(self, bot: str | None) -> None:
        super().__init__(bot)
        self._console = Console()
        self._screen: Screen | None = None
        self._send_line, self._lines = trio.open_memory_channel[Typed](math.inf)
        self._interrupt: Callable[[], None]
        self._match: Match | None = None
        self._board: Board
        self._story = Story()
        self._reviewing = False  # the host's terms
        self._page_rows = 0  # the height of a page that is being read, such as the help
        self._distrust_until = 0.0
        self._sent = ""  # the last move, until something comes of it
        self._senders: trio.Nursery | None = None
        self._progress_told: tuple[Progress | None, float] = (None, 0)  # in plain lines, and when

    @asynccontextmanager
    async def opened(self, interrupt: Callable[[], None]) -> AsyncIterator[None]:
        if self.bot or not has_terminal():
            yield
            return
        from facedown.cli.screen import Screen

        self._interrupt = interrupt
        self._console = self._screen = Screen(self, interrupt)
        async with self._screen.running():
            self._wait("Connecting.")
            yield

    def _wait(self, status: str) -> None:
        self._console.show(Panel(status=status, legend="Ctrl-C stops."))

    def _write(self, text: str, style: str = "") -> None:
        width = self._console.size.columns
        self._console.write(
            [r for line in text.split("\n") for r in wrapped(line, width, style, "  ")]
        )

    # Before the match.

    def invited(self, invite: Invite, reach: Reach) -> None:
        # The command is left unwrapped, so that it can be copied whole.
        lines = ["Send your opponent this command:", "", f"  facedown join {invite}", ""]
        if reach.announced:
            lines += [f"On this LAN the code alone is enough: {invite.code}"]
        self._console.write([[("", line)] for line in lines])
        self._write(reach.text)
        self._wait("Waiting for your opponent.")

    async def accepts(self, host: str, terms: Terms, changes: list[str], *, unasked: bool) -> bool:
        game = terms.new_game()
        clock = terms.clock if isinstance(terms.clock, str) else f"{terms.clock / 1000:g} s a move"
        if changes:  # first, since a long list would push the terms out of view
            self._write("\n".join(["How the host's cards differ from yours:", *changes]))
        self._write(
            f"{printable(host)} offers {game.title}, rules version {terms.rules}. Clock: {clock}. "
            f"{f'Best of {self.score.best_of} games. ' * (self.score.best_of > 1)}"
            f"{game.describe_options()}"
        )
        if game.card_set:
            ways = f"{len(changes)} way{'s' * (len(changes) > 1)}"
            same = f"which differs from yours in {ways}, above" if changes else "the same as yours"
            self._write(f'The card set is "{game.card_set.name}", {same}.')
        reply = "yes" if unasked else ""
        while reply.lower() not in ("y", "yes", "n", "no"):
            if reply:
                self._write("Type yes to play, or no to decline.", "refusal")
            reply = await self._ask_line("Accept these terms?", "Type yes or no.") or "no"
        return reply.lower().startswith("y")

    async def pick_again(self, problem: str, game: Game) -> str | None:
        if self.bot:
            return None
        self._write(problem, "refusal")
        choices = ", ".join(game.decks()) + ", or file PATH" * bool(game.card_set)
        return await self._ask_line(f"Pick another {game.deck_word}.", f"Type one of: {choices}.")

    async def _ask_line(self, status: str, legend: str) -> str | None:
        """A line that is not empty, before the match. None at the end of input."""
        self._reviewing = True
        self.question += 1
        self._console.show(Panel([], status, legend=legend, question=self.question))
        while (reply := await self._reply()) == "":
            pass
        self._reviewing = False
        self._wait("Starting.")
        return reply

    async def _reply(self) -> str | None:
        if self._screen:
            typed = await self._lines.receive()
            return typed.text.strip() if typed.question == self.question else ""
        line = await STDIN.peek()
        STDIN.take()
        return line

    def started(self, match: Match) -> None:
        self._match = match
        self._board = BOARDS[match.game.name](match.game, match.seat, match.names)
        tip = "" if self.bot else " Type help at any time."
        self._write(f"{match.game.title}: {' against '.join(match.names)}.{tip}", "move")

    def ended(self, log: Path, report: Report) -> None:
        say(f"\n{describe(log, report)}")
        if report.verdict is Verdict.UNFINISHED and report.match:
            say(f"The match is saved. To continue it: facedown resume {report.match[:12]}")
        elif report.verdict is Verdict.VALID and not report.countersigned:
            say("The result stands. If you both run `facedown resume`, it will be countersigned.")

    # What the match tells us.

    def update(self, match: Match, events: Sequence[Event]) -> None:
        width, height = self._console.size
        self._console.write(
            self._story.tell(events, match.names, width, cramped=height < ROOMY_ROWS)
        )
        if self.is_new_question(match):
            self._page_rows, self._sent = 0, ""
        if events:
            self._sent = ""
        self.ask(match)

    def ask(self, match: Match) -> None:
        if self.bot:
            return
        size = self._console.size
        panel = match_panel(match, self._board, self.question, size, self._sent)
        rows = self._page_rows + len(panel.board) + len(panel.menu) + FRAME_ROWS
        if self._screen and self._page_rows and rows > size.lines:
            panel = replace(panel, board=[], menu=[], legend="Enter brings back the board.")
        self._console.show(panel)

    def progressed(self, match: Match) -> None:
        if self._screen:
            self.ask(match)
        elif progress := match.progress:
            told, when = self._progress_told
            if progress is not told or time.monotonic() > when + PROGRESS_SECONDS:
                self._progress_told = (progress, time.monotonic())
                self._write(progress.text)

    def pause(self, match: Match) -> float:
        """An instant pass would tell a person that the hand has nothing to play."""
        window = match.decision.question.window if match.decision else None
        if self.bot or match.saved.facts.practice or (window and not window.urgent):
            return 0
        return SystemRandom().uniform(0.4, 1.4)

    def hear(self, match: Match, text: str) -> None:
        self._write(f"<{match.opponent}> {text}", "chat")

    def said(self, match: Match, text: str) -> None:
        self._write(f"<{match.names[match.seat]}> {text}", "chat")

    def notice(self, text: str) -> None:
        self._write(text, "notice")

    def findable_at(self, addresses: Sequence[Address]) -> None:
        self.notice("If your opponent cannot find you again, they can run:")
        at = " --at ".join(map(str, addresses))
        self._console.write([[("", f"  facedown resume --at {at}")]])

    def refuse(self, match: Match, reason: str) -> None:
        self._write(reason, "refusal")

    def time_up(self, match: Match) -> None:
        if not self._screen:
            self._distrust_until = math.inf  # whatever is being typed is out of our sight
            return
        typed, decision = self._screen.typing, match.decision
        if typed.text.strip() and not command_in(typed.text):
            if decision and typed.question == self.question:
                decision.set_picks(hints.picks_so_far(decision, typed.text))
            self._screen.clear_typing()
            self._distrust_until = time.monotonic() + SPILL_SECONDS

    # What the screen asks of us.

    def entered(self, typed: Typed) -> None:
        if self._match:
            self._send_line.send_nowait(typed)
        elif command_in(typed.text) == "leave":
            self._interrupt()
        elif self._reviewing:
            self._send_line.send_nowait(typed)
        elif typed.text.strip():
            self._write("The match has not begun. Type leave to stop waiting.", "refusal")

    def hint(self, typed: Typed) -> list[Line]:
        if not self._match:
            return []
        decision = self._match.decision if typed.question == self.question else None
        return hints.hint(decision, typed.text, self._console.size.columns)

    def complete(self, line: str) -> list[str]:
        return hints.completions(self._match.decision, line) if self._match else []

    def redraw(self) -> None:
        if self._match:
            self.ask(self._match)

    # What the player types.

    async def take_lines(self, match: Match) -> None:
        if not self._screen:
            await super().take_lines(match)
            return
        async with trio.open_nursery() as self._senders:
            async for typed in self._lines:
                if await self.obey(match, typed.text):
                    continue
                if typed.question != self.question:
                    self.refuse(match, _TOO_EARLY)
                else:
                    await self.answer(match, typed.text)

    async def send(self, match: Match, decision: Decision) -> None:
        """A move can set off a long proof, and the lines typed meanwhile must not wait for it."""

        async def submit(task_status: trio.TaskStatus[None]) -> None:
            task_status.started()  # so the move is ahead of a `leave` typed straight after it
            await match.submit(decision)

        self._sent = ", ".join(map(decision.question.text, decision.picks))
        await (self._senders.start(submit) if self._senders else match.submit(decision))

    async def answer(self, match: Match, line: str) -> None:
        late, self._distrust_until = time.monotonic() < self._distrust_until, 0
        if late:
            self.refuse(match, _TOO_LATE)
        else:
            await super().answer(match, line)

    async def obey(self, match: Match, line: str) -> bool:
        page = page_for(line, match, self._board, self._console.size.columns) or []
        self._console.write(page)
        if page or self._page_rows:
            self._page_rows = len(page)
            self.ask(match)
        if page or not line.strip() or await super().obey(match, line):
            return True
        # A script's lines wait for their questions, but a person's must not.
        if STDIN.is_terminal and not match.is_asking:
            self.refuse(match, _NOT_ASKED)
            return True
        return False
