"""One player's sight of a game in printed lines: the story, then the board with each question."""

from collections.abc import Sequence
from dataclasses import replace

from facedown.cli.terminal.console import Console, Panel
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.styled import Line, wrapped
from facedown.cli.view.alerts import TurnBell
from facedown.cli.view.board import Board
from facedown.cli.view.menus import listed_menu
from facedown.cli.view.pages import Advice, Pages
from facedown.cli.view.story import story_lines
from facedown.engines.decision import Decision
from facedown.engines.game import Event, Secrets


def board_and_menu(
    board: Board, secrets: Secrets, decision: Decision, width: int
) -> tuple[list[Line], list[Line]]:
    drawn = board.draw(secrets, width)
    if DISPLAY.plain:  # read aloud, a drawing or a grid of moves is only noise
        return board.spoken(secrets, width) if drawn else [], listed_menu(decision, width)
    notes = board.notes(secrets, decision, width) if drawn else []
    return drawn + notes, board.menu(decision, width)


class LinesView:
    def __init__(self, console: Console, board: Board, commands: dict[str, str]) -> None:
        self.board = board
        self._console, self._commands, self._bell = console, commands, TurnBell()

    def tell(self, events: Sequence[Event], secrets: Secrets, *, new_question: bool) -> None:
        self._console.write(story_lines(events, self.board.names, self._console.width))
        if self._bell.is_due(events, asking=new_question):
            self._console.ring()

    def moved(self) -> None:
        """Printed lines mark no changes."""

    def show(
        self,
        panel: Panel,
        secrets: Secrets,
        decision: Decision | None,
        advice: Advice | None = None,
    ) -> None:
        if decision:
            board, width = self.board, self._console.width
            drawn, menu = board_and_menu(board, secrets, decision, width)
            if advice:
                menu += wrapped(f"Tip: {advice.tip}" * bool(advice.tip), width)
                menu += wrapped(f"Try: {advice.line}", width)
            legend = panel.legend if panel.absence else board.legend(decision, width)
            status = board.heading() + panel.status
            panel = replace(panel, board=drawn, status=status, menu=menu, legend=legend)
        self._console.show(panel)

    def suggest(self, line: str, why: str = "") -> None:
        for text in filter(None, [f"Hint: {line}", why]):
            self._console.write(wrapped(text, self._console.width, "", "  "))

    def read(self, line: str, secrets: Secrets, decision: Decision | None) -> bool:
        """Prints the page that the line asks for, if any."""
        pages = Pages(self.board, secrets, decision, self._console.width)
        page = pages.page_for(line, self._commands) or []
        self._console.write(page)
        return bool(page)
