"""The lobby on the full-screen table. It goes from list to list until it has a command to run."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import click
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from facedown.cli.lobby import codes, home, menu, player_name
from facedown.cli.lobby.asked import AskedRow
from facedown.cli.lobby.rows import RowList
from facedown.cli.lobby.your_move import WHOSE_MOVE
from facedown.cli.table.page import Page
from facedown.cli.table.sight import Hotkey, Sight
from facedown.cli.table.table import Table
from facedown.cli.terminal.console import Panel, Typed
from facedown.cli.terminal.frame import Frame
from facedown.cli.terminal.line_editor import LONGEST_KEPT
from facedown.cli.terminal.pasting import first_pasted_line
from facedown.cli.terminal.screen import Screen
from facedown.cli.terminal.styled import Line
from facedown.p2p.errors import UserError
from facedown.protocol.safe_text import printable

_HELP, _QUIT = Hotkey(("f1",), "help", "help"), Hotkey(("c-c",), "quit", "quit")
_OUTPUT = Hotkey(("f2",), "last output", "output")
_AROUND_A_PAGE = 7  # rows
_LOOK_SECONDS = 0.2  # between looks for the arbiters' answers


@dataclass
class _Opened:
    make: Callable[[], RowList]  # afresh, after a command has changed things
    shown: RowList
    at: int  # the row to point at on coming back to it


class LobbyTable(Table):
    def __init__(self, group: click.Group) -> None:
        super().__init__(self._take, self._leave_for_lines)
        self.wants_lines = self._is_fresh = False
        self._group, self._is_new = group, player_name.is_to_be_asked()
        self._waiting, self._frames, self._question = 0, 0, 0
        self._summary = ("", "")  # of the arbiters' answers, as last shown
        self._command: str | None = None
        self._history: list[str] = []
        self._recalled = 0  # how far back in it
        self._output: tuple[str, list[Line]] | None = None
        self._screen: Screen | None = None
        self._trail: list[_Opened] = []
        self._open(self._home)
        if self._is_new:
            self._open(partial(home.name_question, self._home))

    def command(self) -> str | None:
        """None when the player has finished."""
        self._command, self._screen = (
            None,
            Screen(self, partial(self._run, None), more_keys=self._keys_too()),
        )
        self._is_fresh = True
        self._screen.run()
        return self._command

    def came_back(
        self, line: str, printed: list[Line], *, has_led_away: bool, taught: Sequence[str] = ()
    ) -> None:
        """`taught` is what followed `learn`, if that was the command."""
        self._history = [*(each for each in self._history if each != line), line]
        self._waiting = menu.count_waiting()
        self._is_new &= not has_led_away
        if has_led_away:
            del self._trail[1:]
        if printed:
            self._output = line, printed
        self._guarded(self._refresh)
        if taught:
            self._guarded(partial(self._offer_practice, taught))
        if printed:
            self._show_output()

    # From list to list.

    def _home(self) -> RowList:
        return home.home(self._waiting, is_new=self._is_new)

    def _open(self, make: Callable[[], RowList], shown: RowList | None = None) -> None:
        shown = shown or make()
        titles = [each.shown.title for each in self._trail]
        if shown.title in titles:
            del self._trail[titles.index(shown.title) :]
        self._trail.append(_Opened(make, shown, shown.start))
        self._show()

    def _offer_practice(self, words: Sequence[str]) -> None:
        from facedown.cli.lobby.game_lists import games, practice_after_lesson

        if make := practice_after_lesson(words):
            self._open(partial(games, "practice"))
            self._open(make)

    def _refresh(self) -> None:
        opened = self._trail[-1]
        opened.shown = opened.make()
        if len(self._trail) == 1:
            opened.at = opened.shown.start
        self._show()

    def _show(self) -> None:
        shown, trail = self._trail[-1].shown, [each.shown.title for each in self._trail]
        hotkeys = [_HELP, *[_OUTPUT] * bool(self._output), _QUIT]
        self._asked = AskedRow(self._group, shown, trail, hotkeys)
        self._question += 1
        panel = Panel(status=shown.question, legend=shown.legend, question=self._question)
        self.show(Sight(self._asked.scene_at(None), panel, self._asked))
        self._point_as_before()

    def _point_as_before(self) -> None:
        opened = self._trail[-1]
        if 0 <= opened.at < len(opened.shown.rows) and not self.is_too_small:
            self.point_at(opened.at)

    def _show_output(self) -> None:
        if self._output:
            self.suggest("")
            self.open(Page(*self._output))

    def _guarded(self, act: Callable[[], None]) -> None:
        try:
            act()
        except UserError as fault:
            self.open(Page.refusal(str(fault)))

    def _take(self, typed: Typed) -> None:
        self._guarded(partial(self._follow, typed))

    def _is_command(self, line: str) -> bool:
        """Anywhere else, a bare code is taken for an invite."""
        if codes.league_command_for(line):
            return self._trail[-1].shown.title != home.WATCH_A_LEAGUE
        is_answer = self._trail[-1].shown.reads_code and codes.is_invite(line)
        return menu.is_command(self._group, line) and (not is_answer or codes.names_its_use(line))

    def _follow(self, typed: Typed) -> None:
        opened, line = self._trail[-1], typed.text.strip()
        rows, reads = opened.shown.rows, opened.shown.reads
        word = line.removeprefix("facedown ").strip().lower()
        at = self._asked.row_called(line)
        if typed.is_pointed and not self._recalled:
            at = next((at for at, row in enumerate(rows) if row.line == line), None)
        begun = self._asked.rows_begun(line) if at is None else []
        if len(begun) == 1:
            at = begun[0]
        self._recalled = 0
        if line == "back":
            self._go_back()
        elif line == _OUTPUT.line and self._output:
            self._show_output()
        elif reads and (at == opened.shown.start or not self._is_command(line)):
            self._go_on_to(reads(line))
        elif at is not None:
            opened.at = at
            if opens := rows[at].opens:
                self._open(opens)
            else:
                self._run(rows[at].line)
        elif word == "menu":
            self._open(self._home)
        elif word != "settings" and (opens := home.list_for(word)):
            del self._trail[1:]
            self._open(opens)
        elif begun:
            raise UserError(f"That could be {' or '.join(rows[at].name for at in begun)}.")
        elif word.isdecimal():
            raise UserError(f"This list runs from 1 to {len(rows)}.")
        elif line:
            self._run(line)

    def _go_on_to(self, following: RowList | str) -> None:
        if isinstance(following, str):
            self._run(following)
        else:
            make = next(each.make for each in self._trail if each.shown.title == following.title)
            self._open(make, following)

    def _go_back(self) -> None:
        if len(self._trail) > 1:
            self._trail.pop()
            self._show()

    def _run(self, line: str | None) -> None:
        self._command = line
        if self._screen:
            self._screen.close_now()

    def _leave_for_lines(self) -> None:
        self.wants_lines = True
        self._run("")

    # What it adds to the table's own behaviour.

    def draw(self, width: int, height: int, typed: Typed) -> Frame:
        """The saved matches are slow to read, so they wait until the first screen is up."""
        self._keep_typed_ahead(typed)
        self._frames += 1
        if self._frames == 2:
            self._waiting = menu.count_waiting()
        is_asking = WHOSE_MOVE.is_asking
        summary = (WHOSE_MOVE.summary, WHOSE_MOVE.league_summary)
        if (self._frames == 2 and self._waiting) or self._summary != summary:
            self._summary, first = summary, self._trail[0]
            is_untouched = len(self._trail) == 1 and self.focus == first.at and typed.is_pointed
            first.shown = first.make()
            if is_untouched and not self.page:
                self._refresh()
        frame = super().draw(width, height, typed)
        if is_asking or self._frames == 1:
            soon = time.monotonic() + _LOOK_SECONDS * is_asking
            return replace(frame, redraw_at=min(frame.redraw_at, soon))
        return frame

    def press(self, key: str, typed: Typed) -> None:
        self._keep_typed_ahead(typed)
        page = self.page
        is_long = page and self._output and len(self._output[1]) > self.height - _AROUND_A_PAGE
        is_free = self._recalled or not (typed.text or is_long)
        if self._history and is_free and (key == "up" or (key == "down" and self._recalled)):
            self._recall(1 if key == "up" else -1)
        elif self._recalled and key in ("left", "right", "home", "end"):
            self._recalled = 0
            self.fill(typed.text, is_pointed=False)
        else:
            if page and not is_long and key == "down":
                self.page = None
            self._recalled *= key == "enter"
            super().press(key, typed)
            if page and not (self.page or typed.text) and key in ("enter", "escape"):
                self._point_as_before()

    def _recall(self, step: int) -> None:
        self._recalled, self.page = min(max(self._recalled + step, 0), len(self._history)), None
        self.suggest(self._history[-self._recalled] if self._recalled else "")

    @property
    def _is_line_free(self) -> bool:
        return not (self._screen and self._screen.typed.text and not self._screen.typed.is_pointed)

    def _keep_typed_ahead(self, typed: Typed) -> None:
        """Keys can reach a new screen before the line that was filled in for it does."""
        if self._is_fresh and typed.text:
            self.take_filled()
        self._is_fresh = False

    def _keys_too(self) -> KeyBindings:
        keys = KeyBindings()
        is_typing = Condition(lambda: not self._is_line_free)
        keys.add("c-c", filter=is_typing)(lambda event: event.current_buffer.reset())
        keys.add("c-p")(lambda _: self._recall(1))
        keys.add("c-n")(lambda _: self._recall(-1))

        @keys.add(Keys.BracketedPaste)
        def _paste(event: KeyPressEvent) -> None:
            """An invite that a mail program has wrapped is still one line."""
            is_code = codes.is_invite(event.data) or codes.league_command_for(event.data)
            text = event.data if is_code else first_pasted_line(event)
            if self._is_line_free:
                event.current_buffer.reset()
            event.current_buffer.insert_text(printable(re.sub(r"\s", " ", text[:LONGEST_KEPT])))

        return keys
