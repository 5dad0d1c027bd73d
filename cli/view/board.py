"""What every game's board must print for pipes and `--plain`, and where to find a game's own."""

from abc import ABC, abstractmethod
from importlib import import_module

from facedown.cli.terminal.styled import Line, clipped
from facedown.cli.view.menus import listed_menu
from facedown.engines.decision import Decision
from facedown.engines.game import Game, Names, Secrets
from facedown.engines.questions import Seat
from facedown.engines.words import Words


class Board(ABC):
    primer: str  # the game in a few sentences, for `help`
    usual_legend = "Type a move or its number. Stuck? Type hint or help."
    terse: frozenset[str] = frozenset()  # in a game with long menus, verbs that need no detail

    def __init__(
        self, game: Game, seat: Seat, names: Names, *, watching: bool = False, hand: bool = True
    ) -> None:
        """Someone `watching` stands behind the seat, and is nobody's "you"."""
        self.game, self.seat, self.names = game, seat, names
        self.watching, self.knows_hand = watching, hand

    def who(self, seat: Seat, you: str = "You") -> str:
        return you if seat == self.seat and not self.watching else clipped(self.names[seat], 12)

    def whose(self, seat: Seat) -> str:
        if self.watching:
            return f"{self.who(seat)}'s"
        return "your" if seat == self.seat else "their"

    def style(self, seat: Seat) -> str:
        return "mine" if seat == self.seat else "theirs"

    @abstractmethod
    def draw(self, secrets: Secrets, width: int) -> list[Line]: ...

    def whole(self, secrets: Secrets, width: int) -> list[Line]:
        """For the `board` command, which has room for more."""
        return self.draw(secrets, width)

    @abstractmethod
    def brief(self, width: int) -> list[Line]:
        """The main facts in a few rows."""

    def spoken(self, secrets: Secrets, width: int) -> list[Line]:
        """All that a player needs for a decision, in words and with nothing drawn."""
        return self.brief(width)

    def notes(self, secrets: Secrets, decision: Decision, width: int) -> list[Line]:
        """What the cards in view do."""
        return []

    def look(self, words: Words, secrets: Secrets, width: int) -> list[Line]:
        """One part of the board in full, or all of it where it has no parts to name."""
        return self.whole(secrets, width)

    def cards_in_view(self, secrets: Secrets) -> list[str]:
        """The names that a bare `card` reads. With none, it reads them all."""
        return []

    def heading(self) -> str:
        """Goes before the prompt, with a space after it."""
        return ""

    def legend(self, decision: Decision, width: int) -> str:
        if decision.question.picks_deck and self.game.card_set:
            return "Type a number. For a deck of your own, type deck NAME or file PATH."
        if decision.question.picks_deck:
            return f"Type a number. To read a {self.game.deck_word}'s cards, type card NAME."
        if decision.picks:
            return f"So far: {', '.join(map(decision.question.text, decision.picks))}. back undoes."
        if decision.question.window:
            return "Type a move or pass. pass turn passes until the next turn."
        return self.usual_legend if len(self.usual_legend) < width else Board.usual_legend

    def menu(self, decision: Decision, width: int) -> list[Line]:
        return listed_menu(decision, width, () if decision.question.picks_deck else self.terse)


def board_for(game: str) -> type[Board]:
    found: type[Board] = import_module(f"facedown.cli.games.{game}.board").BOARD
    return found
