"""A match for a person: the story, the board, the open question and their commands."""

import math
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from facedown.cli import hints
from facedown.cli.boards import BOARDS
from facedown.cli.boards.board import Board
from facedown.cli.card_list import describe_cards
from facedown.cli.console import Console, Panel, has_terminal
from facedown.cli.front import COMMANDS, Front
from facedown.cli.output import say
from facedown.cli.stdin import STDIN
from facedown.cli.story import Story
from facedown.cli.styled import Line, clipped, wrapped
from facedown.cli.verdicts import describe
from facedown.engines.game import Event
from facedown.engines.move_text import BadMove, read_picks
from facedown.p2p.addresses import Address
from facedown.p2p.invite import Invite
from facedown.p2p.match import Match
from facedown.p2p.reach import Reach
from facedown.protocol.header import Terms
from facedown.protocol.text import printable
from facedown.protocol.verifier import Report, Verdict

if TYPE_CHECKING:
    from facedown.cli.screen import Screen

SHELL_COMMANDS = {
    "back": "back: take back a pick that has not been sent",
    "card": "card NAME: read a card, or all of a fighter's",
    "board": "board: print the board",
    "help": "help: this list",
    **COMMANDS,
}
ROOMY_ROWS = 36  # below this, the story is set in paragraphs so that a whole turn stays in view
SPILL_SECONDS = 0.7  # after the clock takes a half-typed line, the rest of it is still coming
_TOO_LATE = "That was typed for an earlier question, so it was not used."


class Shell(Front):
    def __init__(self, bot: str | None) -> None:
        super().__init__(bot)
        self._console = Console()
        self._screen: Screen | None = None
        self._match: Match | None = None
        self._board: Board
        self._story = Story()
        self._distrust_until = 0.0

    @asynccontextmanager
    async def opened(self, interrupt: Callable[[], None]) -> AsyncIterator[None]:
        if self.bot or not has_terminal():
            yield
            return
        from facedown.cli.screen import Screen

        self._console = self._screen = Screen(self._hint, self._complete, interrupt)
        async with self._screen.running():
            self._console.show(Panel(status="Connecting.", legend="Ctrl-C stops."))
            yield

    def _write(self, text: str, style: str = "") -> None:
        self._console.write(wrapped(text, self._console.size.columns, style, "  "))

    # Before the match.

    def invited(self, invite: Invite, reach: Reach) -> None:
        # The command is left unwrapped, so that it can be copied whole.
        lines = ["Send your opponent this command:", "", f"  facedown join {invite}", ""]
        if reach.announced:
            lines += [f"On this LAN the code alone is enough: {invite.code}"]
        self._console.write([[("", line)] for line in lines])
        self._write(reach.text)
        self._console.show(Panel(status="Waiting for your opponent.", legend="Ctrl-C stops."))

    async def accepts(self, host: str, terms: Terms, *, unasked: bool) -> bool:
        game = terms.new_game()
        clock = terms.clock if isinstance(terms.clock, str) else f"{terms.clock / 1000:g} s a move"
        self._write(
            f"{printable(host)} offers {game.title}, rules version {terms.rules}. Clock: {clock}. "
            f"{game.deck_word.title()}s: {', '.join(game.decks())}."
        )
        while not unasked:
            self.question += 1
            panel = Panel(status="Accept these terms?", legend="Type yes or no.")
            self._console.show(replace(panel, question=self.question))
            reply = (await self._reply()).lower()
            if reply in ("y", "yes", "n", "no"):
                return reply.startswith("y")
        return True

    async def _reply(self) -> str:
        if self._screen:
            typed = await self._screen.lines.receive()
            return typed.text.strip() if typed.question == self.question else ""
        line = await STDIN.peek()
        STDIN.take()
        return "no" if line is None else line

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
        size = self._console.size
        cramped = self._screen is not None and size.lines < ROOMY_ROWS
        self._console.write(self._story.tell(events, match.names, size.columns, cramped=cramped))
        self.is_new_question(match)
        self.ask(match)

    def ask(self, match: Match) -> None:
        if self.bot:
            return
        board, (width, height) = self._board, self._console.size
        decision = match.decision if match.decision and match.decision.moves else None
        panel = Panel(board.draw(match.sealed, width), legend="You can chat, or type help.")
        seconds = math.inf
        if decision:
            ready = 1 - match.seat in match.referee.half_step
            panel = replace(
                panel,
                status=board.heading() + decision.prompt + " Opponent is ready." * ready,
                menu=board.menu(decision, width, height - len(panel.board) - 5),
                legend=board.legend(decision),
                question=self.question,
                countdown="{} s left",
            )
            seconds = match.clock.left if match.clock.running else math.inf
        elif match.referee.result:
            panel = replace(panel, status="The match is over. Signing the result.")
        else:
            panel = replace(panel, status=f"{board.heading()}Waiting for {match.opponent}.")
            panel, seconds = replace(panel, countdown="{} s left"), match.their_seconds
        if match.absence and not match.referee.result:
            seconds = match.absence.countdown.left
            legend = f"{match.absence.reason} Type wait to stay, or leave to resume later."
            panel = replace(panel, countdown="leaving in {} s", legend=legend)
        if seconds == math.inf:
            self._console.show(panel)
        else:
            self._console.show(replace(panel, deadline=time.monotonic() + seconds), round(seconds))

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
        word = typed.text.strip().partition(" ")[0].lower()
        if word and word not in SHELL_COMMANDS:
            with suppress(BadMove):
                if decision and typed.question == self.question:
                    decision.set_picks(read_picks(decision, typed.text))
            self._screen.clear_typing()
            self._distrust_until = time.monotonic() + SPILL_SECONDS

    # What the player types.

    async def take_lines(self, match: Match) -> None:
        if not self._screen:
            await super().take_lines(match)
            return
        async for typed in self._screen.lines:
            if await self.obey(match, typed.text):
                continue
            if not (match.decision and match.decision.moves):
                self.refuse(match, "Nothing is asked of you now. Type help for the commands.")
            elif typed.question != self.question:
                self.refuse(match, _TOO_LATE)
            else:
                await self.answer(match, typed.text)

    async def answer(self, match: Match, line: str) -> None:
        late, self._distrust_until = time.monotonic() < self._distrust_until, 0
        if late:
            self.refuse(match, _TOO_LATE)
        else:
            await super().answer(match, line)

    async def obey(self, match: Match, line: str) -> bool:
        word, _, rest = line.strip().partition(" ")
        width = self._console.size.columns
        match word.lower():
            case "":
                pass
            case "help" | "?":
                self._write(self._board.primer)
                self._write("Type a move or its number. Tab completes, and commas join picks.")
                self._console.write([[("", f"  {text}")] for text in SHELL_COMMANDS.values()])
            case "card" | "cards":
                lines = describe_cards(type(match.game), rest, width)
                self._console.write([[("", text)] for text in lines])
            case "board":
                self._console.write(self._board.draw(match.sealed, width))
            case _:
                return await super().obey(match, line)
        return True

    def _complete(self, line: str) -> list[str]:
        decision = self._match.decision if self._match else None
        return hints.completions(decision, line, SHELL_COMMANDS)

    def _hint(self, line: str) -> list[Line]:
        match, width = self._match, self._console.size.columns
        word = line.strip().partition(" ")[0].lower()
        if word in SHELL_COMMANDS:
            return [[("detail", SHELL_COMMANDS[word])]]
        if match and match.decision and (text := hints.preview(match.decision, line)):
            return wrapped(text, width, "mine", "  ")
        options = self._complete(line)
        return [[("detail", clipped(" | ".join(options), width - 1))]] if options else []
