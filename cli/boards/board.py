"""What a board draws, and the numbered list of moves that suits most decisions."""

from abc import ABC, abstractmethod

from facedown.cli.styled import NARROWEST, Line, clipped, wrapped
from facedown.engines.decision import Decision
from facedown.engines.game import Game, Names, Secrets
from facedown.engines.questions import Seat


class Board(ABC):
    primer: str  # the game in a few sentences, for `help`
    usual_legend = "Type a move or its number, or type help."

    def __init__(self, game: Game, seat: Seat, names: Names) -> None:
        self.game, self.seat, self.names = game, seat, names

    @abstractmethod
    def draw(self, secrets: Secrets, width: int) -> list[Line]: ...

    def whole(self, secrets: Secrets, width: int) -> list[Line]:
        """For the `board` command, which has room for more."""
        return self.draw(secrets, width)

    @abstractmethod
    def brief(self, width: int) -> list[Line]:
        """The main facts in a few rows, for a terminal that cannot hold the whole board."""

    def notes(
        self, secrets: Secrets, decision: Decision | None, width: int, room: int
    ) -> list[Line]:
        """What the cards in view do, as far as that fits in rows that are spare."""
        return []

    def cards_in_view(self, secrets: Secrets) -> list[str]:
        """The names that a bare `card` reads. With none, it reads them all."""
        return []

    def heading(self) -> str:
        """Goes before the prompt, with a space after it."""
        return ""

    def legend(self, decision: Decision, width: int) -> str:
        if decision.question.picks_deck and self.game.card_set:
            return "Type a deck or its number. For a list of your own, type: file PATH"
        if decision.picks:
            return f"So far: {', '.join(map(decision.question.text, decision.picks))}. back undoes."
        return self.usual_legend

    def menu(self, decision: Decision, width: int, height: int) -> list[Line]:
        texts = decision.texts
        column = max(map(len, texts))
        rows = [
            (f"{number:2}) {text:{column}}  ", decision.question.detail(move))
            for number, (text, move) in enumerate(zip(texts, decision.moves, strict=True), 1)
        ]
        whole: list[Line] = []
        for label, detail in rows:
            fits = width - len(label) > NARROWEST
            first, *rest = wrapped(detail * fits, width - len(label), "detail") or [[]]
            whole += [[("move", label), *first], *([("", " " * len(label)), *r] for r in rest)]
        if len(whole) <= height:
            return whole
        # Typing a move or its number shows its detail in full.
        if len(rows) > height and (across := (width - 1) // len(rows[0][0])) > 1:
            down = -(-len(rows) // across)
            return [[("move", label) for label, _ in rows[at::down]] for at in range(down)]
        return [
            [("move", label), ("detail", clipped(detail, width - 1 - len(label)))]
            for label, detail in rows
        ]
