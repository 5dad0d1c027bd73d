"""One player's sight of a game: the story above, the panel below, and pages on request."""

from collections.abc import Sequence
from dataclasses import replace

from facedown.cli.terminal.console import Console, Panel
from facedown.cli.view.alerts import TurnBell
from facedown.cli.view.board import board_for
from facedown.cli.view.pages import COMMANDS, Pages
from facedown.cli.view.story import Story
from facedown.engines.decision import Decision
from facedown.engines.game import Event, Game, Names, Secrets
from facedown.engines.questions import Seat

ROOMY_ROWS = 36  # below this, the story is set in paragraphs so that a whole turn stays in view
_SCROLLED = "More above: type story. Or make a move."


class View:
    def __init__(self, console: Console, game: Game, seat: Seat, names: Names) -> None:
        self.board = board_for(game.name)(game, seat, names)
        self._console, self._story, self._bell = console, Story(), TurnBell()
        self._page_rows = 0  # the height of a page that is being read, such as the help
        self.news_rows = 0  # of story, since the player's last move
        self._has_typed = False  # since the last of them was told

    def tell(self, events: Sequence[Event], *, new_question: bool) -> None:
        console, (width, height) = self._console, self._console.size
        if self._has_typed and (events or new_question):
            self.news_rows, self._has_typed = 0, False
        if events:
            # A turn comes a move at a time, and a row for each would push its start out of view.
            cramped, after = height < ROOMY_ROWS, console.reopen()
            rows = self._story.tell(events, self.board.names, width, cramped=cramped, after=after)
            (console.write_open if cramped else console.write)(rows)
            self.news_rows += len(rows) - bool(after)
        if new_question:
            console.write([])  # what comes of the answer begins a row of its own
            self._page_rows = 0
        if self._bell.is_due(events, asking=new_question):
            self._console.ring()

    def show(self, panel: Panel) -> None:
        width, height = self._console.size
        spare = height - panel.height(width)
        if self._page_rows and self._page_rows >= spare:
            panel = replace(panel, board=[], menu=[], legend="Enter brings back the board.")
        elif self.news_rows > spare and panel.menu and not (self._has_typed or panel.absence):
            panel = replace(panel, legend=_SCROLLED)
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
        self._page_rows, self._has_typed = len(page), True
        return bool(page)
