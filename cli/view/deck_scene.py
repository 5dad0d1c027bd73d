"""What the tables of the games with decks share: hands, piles, and pointing at a card."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Generic, TypeVar, cast

from facedown.cli.scene.parts import Card, Key, Zone
from facedown.cli.table.sight import Path
from facedown.cli.terminal.styled import Line
from facedown.cli.view.deck_board import tallied
from facedown.cli.view.scene_builder import SceneBuilder
from facedown.engines.decision import Decision
from facedown.engines.deckgames.events import Affected
from facedown.engines.deckgames.game import DeckGame
from facedown.engines.deckgames.state import C, Piece, Side
from facedown.engines.game import Event, Secrets
from facedown.engines.questions import Move
from facedown.engines.zones import DECK, HAND, Face

S = TypeVar("S", bound=Side[Any, Any])


def held_key(face: Face) -> Key:
    return HAND, face


def piece_key(piece: Piece) -> Key:
    return "piece", piece.id


class DeckSceneBuilder(SceneBuilder, Generic[C, S]):
    game: DeckGame

    @property
    def me(self) -> S:
        return cast(S, self.game.state.sides[self.seat])

    @abstractmethod
    def face(self, card: C, key: Key) -> Card:
        """The card as it is printed."""

    def printed(self, name: str) -> Card | None:
        kind = self.game.card_set.kinds.get(name)
        return None if kind is None else self.face(self.game.state.cards[kind], ("printed", kind))

    def whose(self, side: S) -> str:
        """To begin a phrase. A player's name keeps its own case."""
        whose = self.board.whose(side.seat)
        return whose if self.board.watching else whose.capitalize()

    def name_line(self, side: S) -> Line:
        return [(f"on-{self.colour(side.seat)} move", f" {self.board.who(side.seat)} ")]

    def order(self, card: C) -> tuple[int, str]:
        """In the hand: the cheapest first, so that a card keeps its place from turn to turn."""
        return card.price, card.name

    def hand(self, secrets: Secrets, tallest: int = 9) -> Zone:
        held, card_of = Counter(secrets.cards.get(HAND, ())), self.game.state.card
        cards = [
            replace(self.face(card_of(face), held_key(face)), count=held[face])
            for face in sorted(held, key=lambda face: self.order(card_of(face)))
        ]
        return Zone(
            HAND,
            cards,
            slots=5,
            tallest=tallest,
            is_hand=True,
            empty=[("faint", "no cards in hand")],
        )

    def pile(self, side: S, name: str, cards: Iterable[C], count: int | None = None) -> Card:
        """A counter that lists the pile's known cards when it is pointed at."""
        names = sorted(card.name for card in cards)
        text = ", ".join(tallied(names)) or ("Hidden." if count else "Empty.")
        figures = str(len(names) if count is None else count)
        kind = f"{self.whose(side)} {name}"
        return Card((name, side.seat), name, kind=kind, figures=figures, text=text, is_counter=True)

    def piles(self, side: S, secrets: Secrets) -> list[Card]:
        is_mine = side is self.me
        deck = map(self.game.state.card, secrets.cards.get(DECK, ()) if is_mine else ())
        piles = [
            self.pile(side, DECK, deck, side.deck_size),
            self.pile(side, "graveyard", side.graveyard),
        ]
        is_shown = is_mine and self.board.knows_hand
        return piles if is_shown else [self.pile(side, HAND, (), side.hand_size), *piles]

    def path(self, decision: Decision, move: Move) -> Path:
        question = decision.question
        if move[0] in question.takes and question.zone == self.me.hand:
            return (held_key(question.face(move)),)
        return (("piece", move[1]),) if move[0] == "target" else ()

    def card_for(self, decision: Decision, move: Move) -> Card | None:
        if move[0] != "take":
            return None
        question = decision.question
        # A card in the deck is named by its position, and one in the graveyard by its kind.
        kind = question.face(move).kind if question.zone else int(move[1])
        return self.face(self.game.state.cards[kind], ("printed", kind))

    def tone(self, event: Event) -> str:
        return "death" if isinstance(event, Affected) and event.how.startswith("dies") else ""
