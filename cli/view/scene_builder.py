"""What a game must say about its table, and where to find a game's own."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib import import_module
from itertools import cycle
from typing import NamedTuple

from facedown.cli.scene.parts import Card, Scene
from facedown.cli.table.sight import Choice, Path
from facedown.cli.terminal import theme
from facedown.cli.view.board import Board
from facedown.cli.view.glossary import goal
from facedown.engines.cardsets.card_set import Deck
from facedown.engines.decision import Decision
from facedown.engines.game import Event, Secrets
from facedown.engines.questions import Move, Seat


class Trying(NamedTuple):
    """A move in the making."""

    decision: Decision  # with the picks of the typed line added, which may complete it
    pointed: Path = ()  # the things pointed at towards the next pick, up to the focus


class SceneBuilder(ABC):
    """It reads only public state and the secrets that it is handed."""

    def __init__(self, board: Board) -> None:
        self.board, self.game, self.seat = board, board.game, board.seat

    @abstractmethod
    def scene(self, secrets: Secrets, trying: Trying | None = None) -> Scene: ...

    def path(self, decision: Decision, move: Move) -> Path:
        """What is pointed at for a pick that is offered or barred. Nothing makes it a button."""
        return ()

    def label(self, decision: Decision, move: Move) -> str:
        """For its button."""
        return decision.question.text(move)

    def legend(self, decision: Decision) -> str:
        """Goes under the question, if no buttons do."""
        return ""

    def steps(self, events: Sequence[Event], secrets: Secrets) -> list[tuple[int, Scene]]:
        """The scenes that play these latest events out, each with how many of them it adds."""
        return [(len(events), self.scene(secrets))]

    def shortcuts(self, decision: Decision) -> Sequence[Choice]:
        """Lines worth pointing at that are not one listed move, such as "attack all".

        One whose path goes on from a listed move's takes that move's place.
        """
        return ()

    def preview(self, secrets: Secrets, decision: Decision) -> Sequence[str]:
        """What the picks would do, as far as the seat can know. There is at least one."""
        return [decision.question.detail(decision.picks[-1])]

    def card_for(self, decision: Decision, move: Move) -> Card | None:
        """What the inspector shows for a pick that has no path, such as a card in a deck."""
        return None

    def printed(self, name: str) -> Card | None:
        """A card of the game as it is printed."""
        face = next((face for face in self.game.cards() if face.name == name), None)
        if face is None:
            return None
        return Card(("printed", name), name, kind=face.type.title(), text=face.text)

    def deck_cards(self) -> dict[Move, Card]:
        """What a player may bring, by the pick that chooses it."""
        cards, card_set = {}, self.game.card_set
        for (name, (pick, *_)), colour in zip(self.game.decks().items(), cycle(theme.COLOURS)):
            deck = card_set.decks[name] if card_set else Deck("", {})
            listed = ", ".join(f"{count} {card}" for card, count in deck.counts.items())
            cards[pick] = Card(pick, name, colour, text=deck.about, facts=(listed,))
        return cards

    def played(self, event: Event) -> Card | None:
        """The card that the event shows being played, which the inspector then reads out."""
        names = event.cards_played()
        return self.printed(names[-1]) if names else None

    def tone(self, event: Event) -> str:
        """The style of its line in the story: "death", "damage" or none."""
        return ""

    def colour(self, seat: Seat) -> str:
        return theme.MINE if seat == self.seat else theme.THEIRS

    def goal_card(self) -> Card:
        return Card("goal", self.game.title, text=goal(self.game))


def builder_for(board: Board) -> SceneBuilder:
    found: type[SceneBuilder] = import_module(f"facedown.cli.games.{board.game.name}.scene").BUILDER
    return found(board)
