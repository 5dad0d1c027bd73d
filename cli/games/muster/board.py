"""A muster has no table, so its board is the Format and the deck that is sealed."""

from facedown.cli.terminal.styled import Line, wrapped
from facedown.cli.view.board import Board
from facedown.engines.game import Secrets


class MusterBoard(Board):
    primer = (
        "A muster checks two decks against one Format. Both are sealed, then opened together, and "
        "each player's facedown checks the other's. The log records both lists and their Deck "
        "Power. Nobody wins, and a deck that fails the Format is a foul."
    )

    def draw(self, secrets: Secrets, width: int) -> list[Line]:
        name = self.game.view(self.seat, secrets)["sealed"]
        sealed = "" if name is None else f"Sealed: {name or 'your own deck'}."
        return self.brief(width) + wrapped(sealed, width, "mine")

    def brief(self, width: int) -> list[Line]:
        return wrapped(self.game.describe_options(), width, "heading", "  ")


BOARD = MusterBoard
