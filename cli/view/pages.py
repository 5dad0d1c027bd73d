"""The pages that the shell's reading commands print, such as help, card and history."""

from dataclasses import dataclass

from facedown.cli.terminal.styled import Line, wrapped
from facedown.cli.view.board import Board
from facedown.cli.view.card_search import describe_cards, describe_faces
from facedown.cli.view.commands import COMMANDS, command_in
from facedown.cli.view.glossary import goal
from facedown.cli.view.menus import listed_menu
from facedown.cli.view.story import last_turn, story_paragraphs
from facedown.engines.decision import Decision
from facedown.engines.deckgames.game import DeckGame
from facedown.engines.game import Secrets
from facedown.engines.words import words_of

_POINTING = (
    "Point with the arrows or the mouse, and the pane reads out whatever you point at. Enter or a "
    "click picks it, and Esc goes back. A whole move waits on the line until Enter sends it, or a "
    "second click. F2 fills in end, pass or done. PgUp and the wheel scroll the story.",
    "► can be played   » has another use   ✓ is picked   * changed   † is gone",
    "Or type a move. Tab completes, commas join picks, and Ctrl-P recalls a line.",
)
_IN_THE_LEGEND = ("help", "back", "wait", "at", "claim", "mute")  # the last shares chat's line


@dataclass(frozen=True)
class Advice:
    """A lesson's, for one question."""

    tip: str
    line: str  # the move to try


@dataclass(frozen=True)
class Pages:
    """What a player can ask to read, as things stand."""

    board: Board
    secrets: Secrets
    decision: Decision | None  # the open one
    width: int
    is_table: bool = False

    def page_for(self, line: str, commands: dict[str, str] = COMMANDS) -> list[Line] | None:
        """None if the line asks for something else."""
        board, width, rest = self.board, self.width, line.strip().partition(" ")[2]
        match command_in(line):
            case "help" | "rules" if rest or command_in(line) == "rules":
                from facedown.cli.view.rules_page import RulesPage

                return RulesPage(board.game.name).about(rest, width)
            case "help":
                return self._help(commands)
            case "card":
                return self._cards(rest)
            case "story":
                text = " ".join(event.text(board.names) for event in last_turn(board.game.events))
                return self._said(text or "Nothing has happened yet.")
            case "history":
                return self._history()
            case "board" | "look" as command:
                whole = board.whole(self.secrets, width)
                if whole and command == "look":
                    return board.look(words_of(rest), self.secrets, width)
                return whole or self._said("There is no board yet.")
            case "moves" | "hint" if not self.decision:
                return self._said("Nothing is asked of you now.")
            case "moves" if self.decision:
                return listed_menu(self.decision, width)
        return None

    def _said(self, text: str) -> list[Line]:
        return wrapped(text, self.width, "", "  ")

    def _help(self, commands: dict[str, str]) -> list[Line]:
        """It leaves out the commands that are offered when they are needed."""
        typing = "Type a move or its number. Tab completes, and commas join picks."
        unused = () if self.board.game.has_windows else ("stops", "look")
        listed = [text for name, text in commands.items() if name not in (*unused, *_IN_THE_LEGEND)]
        opening = (
            [goal(self.board.game), *_POINTING] if self.is_table else [self.board.primer, typing]
        )
        texts = [*opening, *(f"  {text}" for text in listed)]
        return [row for text in texts for row in wrapped(text, self.width)]

    def _cards(self, query: str) -> list[Line]:
        game = self.board.game
        if not query and (names := self.board.cards_in_view(self.secrets)):
            faces = {face.name: face for face in game.cards()}
            texts = describe_faces([faces[name] for name in names], self.width)
        else:
            texts = describe_cards(game, query, self.width)
        return [[("", text)] for text in texts]

    def _history(self) -> list[Line]:
        game, names = self.board.game, self.board.names
        lines = story_paragraphs(game.events, names, self.width)
        lines = lines or self._said("Nothing has happened yet.")
        if not isinstance(game, DeckGame):
            return lines + self._said(f"Every card is open in {game.title}.")
        for seat in (self.board.seat, 1 - self.board.seat):
            seen = ", ".join(game.cards_seen(seat)) or "none"
            lines += self._said(f"Cards seen of {names[seat]}'s: {seen}.")
        return lines
