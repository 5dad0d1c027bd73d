"""The words that are not moves in the shell, and the pages that some of them print."""

from facedown.cli.boards.board import Board
from facedown.cli.boards.menus import listed_menu
from facedown.cli.card_list import describe_cards, describe_faces
from facedown.cli.story import last_turn
from facedown.cli.styled import Line, wrapped
from facedown.engines.words import words_of
from facedown.p2p.match import Match

COMMANDS = {
    "back": "back: take back a pick that has not been sent",
    "card": "card NAME: read a card, or all that match; alone, those in view",
    "story": "story: tell the last turn again",
    "board": "board: print the whole board, with any piles and what is left in your deck",
    "look": "look PLACE: read the cards in a lane of Keeps or a slot of Cities",
    "moves": "moves: list every move with what it does",
    "stops": "stops all, stops usual: be stopped at every window, or only to answer something",
    "help": "help: how to play, and this list",
    "chat": "chat TEXT: say something to your opponent",
    "resign": "resign: lose the match now",
    "leave": "leave: stop, and keep the match for `facedown resume` (Ctrl-C does the same)",
    "wait": "wait: stop the countdown, and wait for an absent opponent without limit",
    "at": "at ADDRESS: look for an absent opponent at the address that they were shown",
}
_NO_BOARD: list[Line] = [[("", "There is no board yet.")]]
_OTHER_NAMES = {"?": "help", "cards": "card", "say": "chat", "quit": "leave", "exit": "leave"}


def command_in(line: str) -> str | None:
    """The command that the line begins with, if any."""
    word = line.strip().partition(" ")[0].lower()
    return word if word in COMMANDS else _OTHER_NAMES.get(word)


def page_for(line: str, match: Match, board: Board, width: int) -> list[Line] | None:
    """What the line asks to read. None if it asks for something else."""
    match command_in(line):
        case "help":
            typing = "Type a move or its number. Tab completes, and commas join picks."
            texts = [board.primer, typing, *(f"  {text}" for text in COMMANDS.values())]
            return [row for text in texts for row in wrapped(text, width)]
        case "card":
            query = line.strip().partition(" ")[2]
            if not query and (names := board.cards_in_view(match.secrets)):
                faces = {face.name: face for face in match.game.cards()}
                texts = describe_faces([faces[name] for name in names], width)
            else:
                texts = describe_cards(match.game, query, width)
            return [[("", text)] for text in texts]
        case "story":
            text = " ".join(event.text(match.names) for event in last_turn(match.game.events))
            return wrapped(text or "Nothing has happened yet.", width, "", "  ")
        case "look":
            return board.look(words_of(line)[1:], match.secrets, width) or _NO_BOARD
        case "moves" if match.decision and match.is_asking:
            return listed_menu(match.decision, width, 10**6)
        case "board":
            return board.whole(match.secrets, width) or _NO_BOARD
    return None
