"""One player's sight of a game: the story above, the panel below, and pages on request."""

from collections.abc import Sequence
from dataclasses import replace

from facedown.cli.alerts import TurnBell
from facedown.cli.boards import BOARDS
from facedown.cli.console import Console, Panel
from facedown.cli.panels import FRAME_ROWS
from facedown.cli.shell_commands import COMMANDS, Pages
from facedown.cli.story import Story
from facedown.engines.decision import Decision
from facedown.engines.game import Event, Game, Names, Secrets
from facedown.engines.questions import Seat

ROOMY_ROWS = 36  # below this, the story is set in paragraphs so that a whole turn stays in view


class View:
    def __init__(self, console: Console, game: Game, seat: Seat, names: Names) -> None:
        self.board = BOARDS[game.name](game, seat, names)
        self._console, self._story, self._bell = console, Story(), TurnBell()
        self._page_rows = 0  # the height of a page that is being read, such as the help

    def tell(self, events: Sequence[Event], *, new_question: bool) -> None:
        width, height = self._console.size
        cramped = height < ROOMY_ROWS
        self._console.write(self._story.tell(events, self.board.names, width, cramped=cramped))
        if new_question:
            self._page_rows = 0
        if self._bell.is_due(events, asking=new_question):
            self._console.ring()

    def show(self, panel: Panel) -> None:
        rows = self._page_rows + len(panel.board) + len(panel.menu) + FRAME_ROWS
        if self._page_rows and rows > self._console.size.lines:
            panel = replace(panel, board=[], menu=[], legend="Enter brings back the board.")
        self._console.show(panel)

    def read(
        self,
        line: str,
        secrets: Secrets,
        decision: Decision | None,
        commands: dict[str, str] = COMMANDS,
    ) -> bool:
        """Prints the page that the line asks for, if any. Then the panel needs showing again."""
        pages = Pages(self.board, secrets, decision, self._console.size.columns)
        page = pages.page_for(line, commands) or []
        self._console.write(page)
        self._page_rows = len(page)
        return bool(page)
