"""What the tables of the games with decks share: hands, piles, and pointing at a card."""

import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar, cast

from facedown.cli.scene.parts import Box, Card, Columns, Key, Mark, Part, Zone
from facedown.cli.table.sight import Choice, Path
from facedown.cli.terminal.styled import Line
from facedown.cli.view import looked_cards
from facedown.cli.view.deck_board import looker, tallied
from facedown.cli.view.scene_builder import SceneBuilder
from facedown.engines.decision import Decision
from facedown.engines.deckgames import cards as data
from facedown.engines.deckgames.events import Affected
from facedown.engines.deckgames.game import DeckGame
from facedown.engines.deckgames.looking import LookChoice
from facedown.engines.deckgames.picks import MODE, X
from facedown.engines.deckgames.resolution import OptionChoice
from facedown.engines.deckgames.state import C, Piece, Side
from facedown.engines.game import Event, Secrets
from facedown.engines.questions import Move
from facedown.engines.zones import DECK, HAND, LOOKED, Face

S = TypeVar("S", bound=Side[Any, Any])


def held_key(face: Face) -> Key:
    return HAND, face


def piece_key(piece: Piece) -> Key:
    return "piece", piece.id


def subtype_marks(card: data.Card) -> tuple[Mark, ...]:
    return tuple([Mark(subtype, "", "brown") for subtype in card.subtypes])


def without_subtypes(text: str, card: data.Card) -> str:
    """They are among its marks."""
    return " ".join(text.replace("".join(card.subtype_text), "", 1).split())


def x_marks(said: str) -> list[Mark]:
    """From the words that say what was picked for a card."""
    return [Mark(f"X={x}", f"X={x}", "notice") for x in re.findall(r"^with X = (\d+)", said)]


def repriced(face: Card, cost: str) -> Card:
    """With what it costs now, if other cards have changed that."""
    if cost == face.cost:
        return face
    mark = Mark(f"usually {face.cost}", "$", "changed")
    return replace(face, cost=cost, marks=(mark, *face.marks))


class DeckSceneBuilder(SceneBuilder, Generic[C, S]):
    game: DeckGame

    @property
    def me(self) -> S:
        return cast(S, self.game.state.sides[self.seat])

    @abstractmethod
    def face(self, card: C, key: Key) -> Card:
        """The card as it is printed."""

    @abstractmethod
    def held(self, card: C, key: Key) -> Card:
        """The card with what it would cost the seat now."""

    def printed(self, name: str) -> Card | None:
        card_set = self.game.state.card_set
        if token := card_set.tokens.get(name):
            return self.face(token, ("printed", name))
        kind = card_set.kinds.get(name)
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
            replace(self.held(card_of(face), held_key(face)), count=held[face])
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

    def with_looked(
        self, hand: Zone | None, secrets: Secrets, decision: Decision | None
    ) -> tuple[Part | None, Part | None]:
        """The hand and any cards that are looked at, for a wide window and for a narrow one."""
        side, count = looker(self.game.state)
        if not side:
            return hand, hand
        card_of, known = self.game.state.card, secrets.cards.get(LOOKED, ())
        cards = looked_cards.fronts(
            known, lambda face: self.held(card_of(face), looked_cards.looked_key(face)), decision
        ) or looked_cards.backs(count, self.colour(side.seat))
        zone = Zone(LOOKED, cards, tallest=9, is_centred=True)
        box = Box(f"Top of {self.board.whose(side.seat)} deck", zone, style="notice")
        if not hand:
            return box, box
        both = Columns([hand, box], (1, 1) if known else (2, 1))
        return both, box if known else both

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
        # In a narrow window, the cards that one looks at take the hand's place.
        if is_mine and self.board.knows_hand and not secrets.cards.get(LOOKED):
            return piles
        held = map(self.game.state.card, secrets.cards.get(HAND, ()) if is_mine else ())
        return [self.pile(side, HAND, held, side.hand_size), *piles]

    def path(self, decision: Decision, move: Move) -> Path:
        question = decision.question
        if move[0] in question.takes and question.zone == self.me.hand:
            return (held_key(question.face(move)),)
        if isinstance(question, LookChoice):
            return (looked_cards.looked_key(question.face(move)),)
        return (("piece", move[1]),) if move[0] == "target" else ()

    def shortcuts(self, decision: Decision) -> Sequence[Choice]:
        question = decision.question
        is_ordering = isinstance(question, LookChoice) and len(decision.picks) >= question.take
        return [Choice("done", label="done: leave them in this order")] * is_ordering

    def options_of(self, decision: Decision) -> tuple[data.Card, data.Ability]:
        """The card and the ability whose X or option is picked next."""
        raise NotImplementedError

    def _option(self, decision: Decision, move: Move) -> tuple[data.Card, str]:
        if isinstance(question := decision.question, OptionChoice):
            return question.use.card, question.detail(move) or "The rest of the ability is skipped."
        card, ability = self.options_of(decision)
        return card, ability.modes[int(move[1]) - 1].text

    def label(self, decision: Decision, move: Move) -> str:
        if move[0] == MODE:
            return self._option(decision, move)[1].removesuffix(".")
        return f"X={move[1]}" if move[0] == X else super().label(decision, move)

    def about(self, decision: Decision | None) -> Card:
        """The card that the question is about, or else the goal."""
        if decision and isinstance(question := decision.question, OptionChoice):
            return self.face(cast(C, question.use.card), None)
        return self.goal_card()

    def card_for(self, decision: Decision, move: Move) -> Card | None:
        question = decision.question
        if move[0] == MODE or isinstance(question, OptionChoice):
            card, text = self._option(decision, move)
            return replace(self.face(cast(C, card), None), text=text)
        if move[0] != "take":
            return None
        # A card in the deck is named by its position, and one in the graveyard by its kind.
        kind = question.face(move).kind if question.zone else int(move[1])
        return self.face(self.game.state.cards[kind], ("printed", kind))

    def tone(self, event: Event) -> str:
        return "death" if isinstance(event, Affected) and event.how.startswith("dies") else ""
