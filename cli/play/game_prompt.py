"""The terminal as a person meets it in a match or a lesson: text goes out, and lines come in.

Only this module chooses between the full-screen table and printed lines.
"""

import math
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Protocol

import trio

from facedown.cli.scene.parts import Scene
from facedown.cli.table.page import Copyable, Page
from facedown.cli.table.sight import Asked, Choice, Hotkey, Note
from facedown.cli.table.story import Entry
from facedown.cli.table.table import Table
from facedown.cli.terminal.console import Console, Panel, Typed
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.stdin import STDIN
from facedown.cli.terminal.styled import Line
from facedown.cli.view.board import Board
from facedown.cli.view.commands import command_in
from facedown.cli.view.lines_view import LinesView
from facedown.cli.view.table_view import TableView

if TYPE_CHECKING:
    from facedown.cli.terminal.screen import Screen

TOO_EARLY = "That was typed before this question was shown, so it was not used."
YES_OR_NO = (Choice("yes"), Choice("no"))
LEAVE = Hotkey(("c-c",), "leave", "leave")
View = LinesView | TableView


class Borrower(Protocol):
    def show(self, table: Table, question: int) -> None: ...

    def take(self, table: Table, typed: Typed) -> bool:
        """False once it has finished."""


class GamePrompt:
    def __init__(self) -> None:
        self.console = Console()
        self.table: Table | None = None  # while it is on screen
        self.is_open = False
        self.is_in_game = False  # false before a match and between two
        self.went_plain: Callable[[], None] = lambda: None  # the game then needs a new view
        self.note: Note | None = None  # beside the questions that are put outside a game
        self._screen: Screen | None = None
        self._send_line, self._lines = trio.open_memory_channel[Typed | None](math.inf)
        self._question = 0  # `ask` counts down, so its questions are never taken for a game's
        self._asking: Panel | None = None
        self.borrower: Borrower | None = None  # of the table, until it has finished with it
        self._is_lent = False
        self._invite: list[Callable[[], None]] = []  # prints it, while it is on offer
        self._held: list[Entry] = []  # told while the table is lent
        self._parting: list[Callable[[], None]] = []  # what is printed when the table has gone
        self._unread: list[Callable[[], None]] = []  # notices since the player last did anything

    @asynccontextmanager
    async def opened(self, interrupt: Callable[[], None], *, draws: bool) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            if draws:
                from facedown.cli.terminal.screen_thread import screen_beside_trio

                self.table = Table(partial(self._entered, interrupt), self._go_plain)
                running = screen_beside_trio(self.table, interrupt, self._table_closed)
                self._screen = await stack.enter_async_context(running)
            self.is_open = True
            yield
            self.is_open = False

    def _go_plain(self) -> None:
        assert self._screen
        DISPLAY.asked_plain = True
        self._screen.close()

    def _table_closed(self) -> None:
        """The other screen takes its text with it, so what still matters is printed again."""
        table, self.table = self.table, None
        if table and self.is_open and DISPLAY.plain:
            table.playback.skip()
            for entry in table.story.entries:
                self.console.tell(entry.text)
            self.console.write(table.page.rows(self.console.width - 1) if table.page else [])
            self._unread = self._invite
        for tell in (*self._unread, *self._parting):
            tell()
        if self.is_open and DISPLAY.plain:
            if self._asking:
                self.console.show(self._asking)
            self.went_plain()
            self._send_line.send_nowait(None)

    def view_of(self, board: Board, commands: dict[str, str]) -> View:
        if not self.table:
            return LinesView(self.console, board, commands)
        self.note, self.borrower, self._unread, self._invite = None, None, [], []
        self.table.offer_for_copying(None)
        self.table.story.begin_again()
        return TableView(self.table, board, commands)

    def tell(self, text: str, style: str = "") -> None:
        """On the table, a refusal is shown once and stays out of the story."""
        if not self.table:
            self.console.tell(text, style)
        elif style == "refusal":
            self.table.open(Page.refusal(text))
        else:
            self.table.tell(Entry(text, style))
            self._held += [Entry(text, style)] * self._is_lent
            if style == "notice":
                self._unread = [*self._unread[-9:], partial(self.console.tell, text)]

    def show_page(self, title: str, text: str) -> None:
        if self.table:
            self.table.open(Page.of_text(title, text))
        else:
            self.console.tell(text)

    def ring(self) -> None:
        (self.table or self.console).ring()

    def tell_unwrapped(self, text: str) -> None:
        self.console.write([[("", line)] for line in text.split("\n")])

    def tell_for_copying(self, lead: str, command: str, *, is_invite: bool = False) -> None:
        """The command is never broken. On the table, an invite comes before all else."""
        gap = "\n" * is_invite
        lead_in = partial(self.console.tell, lead)
        printing: list[Callable[[], None]] = [
            lead_in,
            partial(self.tell_unwrapped, f"{gap}  {command}{gap}"),
        ]
        if not self.table:
            for tell in printing:
                tell()
            return
        self.table.offer_for_copying(Copyable(lead, command), at_once=is_invite)
        self._unread += printing
        if is_invite:
            self.table.story.begin_again()
            self._invite = printing
        else:
            self.table.tell(Entry(f"{lead} {command} (F5 copies it)", "notice"))

    def show_for_copying(self, lead: str, command: str) -> None:
        """For a command that the player has just asked for, which may cover the table."""
        if self.table:
            self.table.offer_for_copying(Copyable(lead, command), at_once=True)
        else:
            self.tell_for_copying(lead, command)

    def tell_for_good(self, text: str) -> None:
        """It is on the normal screen after leaving."""
        if self.table:
            self._parting.append(partial(self.tell_unwrapped, text))
        else:
            self.tell_unwrapped(text)

    def show_status(self, status: str) -> None:
        self._show(Panel(status=status, legend="Ctrl-C stops."), Asked(hotkeys=[LEAVE]))

    def _show(self, panel: Panel, asked: Asked) -> None:
        if not self.table:
            self.console.show(panel)
            return
        now = self.table.sight
        scene = now.scene if self.note else Scene()
        self.table.show(replace(now, scene=scene, panel=panel, asked=asked, note=self.note))

    async def ask(
        self,
        status: str,
        legend: str,
        menu: Sequence[Line] = (),
        asked: Asked | None = None,
    ) -> str | None:
        """A line that is not empty, outside a game. None at the end of input.

        `menu` is for printed lines. The table offers `asked`, or else yes and no.
        """
        if self.table:
            self.table.offer_for_copying(None)
        self._question -= 1
        self._asking = Panel([], status, [*menu], legend, self._question)
        self._show(self._asking, asked or Asked(YES_OR_NO, [LEAVE]))
        try:
            while typed := await self.next_line(self._question):
                if command_in(typed.text) or (
                    typed.question == self._question and typed.text.strip()
                ):
                    break
                if typed.text.strip():
                    self.tell(TOO_EARLY, "refusal")
        finally:
            self._asking = None
        self.show_status("Starting.")
        return typed.text.strip() if typed else None

    async def lend_table(self) -> None:
        """To `borrower`, which stays set if this is cancelled. Then the table is as it was."""
        if not ((table := self.table) and (borrower := self.borrower)):
            return
        sight, story, table.story.entries = table.sight, table.story.entries, []
        self._question -= 1
        self._is_lent, self._held = True, []
        try:
            borrower.show(table, self._question)
            while (typed := await self.next_line(self._question)) and self.table:
                if not borrower.take(table, typed):
                    break
            self.borrower = None
        finally:
            self._is_lent, table.story.entries = False, story + self._held
            table.mark_move(sight.scene)
            table.show(sight)

    async def next_line(self, question: int) -> Typed | None:
        """None at the end of input. A printed line is taken to answer the given question."""
        if self.table:
            return await self._lines.receive() or Typed("", question)
        line = await STDIN.peek()
        STDIN.take()
        return None if line is None else Typed(line, question)

    def take_typing(self) -> Typed | None:
        """What is on the line, unless it is a command. The line is then cleared."""
        typed = self._screen.typed if self._screen and self.table else None
        if not (self.table and typed and typed.text.strip()) or command_in(typed.text):
            return None
        self.table.fill("")
        return typed

    def _entered(self, interrupt: Callable[[], None], typed: Typed) -> None:
        self._unread = []
        is_read = self.is_in_game or self._is_lent
        if not is_read and command_in(typed.text) == "leave":
            interrupt()
        elif is_read or self._asking:
            self._send_line.send_nowait(typed)
        elif typed.text.strip():
            state = "That game is over." if self.note else "The match has not begun."
            self.tell(f"{state} Type leave to stop waiting.", "refusal")
