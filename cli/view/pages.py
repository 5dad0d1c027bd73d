"""The words that are not moves in the shell, and the pages that some of them print."""

from dataclasses import dataclass

from facedown.cli.terminal.styled import Line, wrapped
from facedown.cli.view.board import Board
from facedown.cli.view.card_list import describe_cards, describe_faces
from facedown.cli.view.glossary import goal
from facedown.cli.view.menus import listed_menu
from facedown.cli.view.story import last_turn, story_paragraphs
from facedown.engines.decision import Decision
from facedown.engines.deckgames.game import DeckGame
from facedown.engines.game import Secrets
from facedown.engines.words import words_of

READING = {
    "back": "back: take back a pick that has not been sent",
    "hint": "hint: ask the expert bot what it would do",
    "moves": "moves: list every move, with what it does",
    "card": "card NAME: read a card, or all that match; alone, those in view",
    "rules": "rules TOPIC: read a rule; alone, the list of topics",
    "look": "look PLACE: read the cards in a lane of Keeps or a slot of Cities",
    "board": "board: print the whole board, with any piles and what is left in your deck",
    "story": "story: tell the last turn again",
    "history": "history: tell the whole match, and list the cards that have been seen",
    "help": "help: how to play, and this list",
}
COMMANDS = {
    **READING,
    "stops": "stops all, stops usual: be stopped at every window, or only to answer",
    "chat": "chat TEXT: talk to your opponent. mute, unmute: hide their chat, or show it",
    "mute": "mute, unmute: hide your opponent's chat, or show it again",
    "watchers": "watchers, watchers off: get a code that lets others watch, or withdraw it",
    "resign": "resign: lose the match now",
    "claim": "claim, claim off: ask the arbiter to rule a late opponent out, or withdraw that",
    "leave": "leave: stop, and keep the match for `facedown resume` (Ctrl-C does the same)",
    "wait": "wait: stop the countdown, and wait for an absent opponent without limit",
    "at": "at ADDRESS: look for an absent opponent at the address that they were shown",
}
_POINTING = (
    "Point with the arrows or the mouse, and the pane reads out whatever you point at. Enter or a "
    "click picks it, and Esc goes back. A whole move waits on the line until Enter sends it, or a "
    "second click. F2 fills in end, pass or done. PgUp and the wheel scroll the story.",
    "► can be played   » has another use   ✓ is picked   * changed   † is gone",
    "Or type a move. Tab completes, commas join picks, and Ctrl-P recalls a line.",
)
_IN_THE_LEGEND = ("help", "back", "wait", "at", "claim", "mute")  # the last shares chat's line
_OTHER_NAMES = {"?": "help", "cards": "card", "rule": "rules", "say": "chat", "unmute": "mute"}
_OTHER_NAMES |= {"quit": "leave", "exit": "leave"}


def command_in(line: str) -> str | None:
    """The command that the line begins with, if any."""
    word = line.strip().partition(" ")[0].lower()
    return word if word in COMMANDS else _OTHER_NAMES.get(word)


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
