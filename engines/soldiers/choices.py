"""The questions of a match, apart from those of the Reactions phase."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from string import ascii_lowercase

from facedown.engines.questions import DONE, PASS, Answer, Move, Question
from facedown.engines.soldiers.cards import BODYGUARD, Card
from facedown.engines.soldiers.state import Piece, Side
from facedown.engines.soldiers.texts import card_text, counted
from facedown.engines.zones import Face

Barred = Iterator[tuple[Move, str]]


def label(piece: Piece) -> str:
    """A letter that tells a piece from its side's others of that name, or nothing."""
    twins = [each for each in piece.side.in_play if each.card is piece.card]
    return f" ({ascii_lowercase[twins.index(piece)]})" if len(twins) > 1 else ""


def piece_text(piece: Piece, asked: Side) -> str:
    return f"{'their ' * (piece.side is not asked)}{piece.card.typed}{label(piece)}"


class Menu(Question):
    """One pick among public options, each with its text and its detail."""

    def __init__(
        self,
        side: Side,
        prompt: str,
        options: Sequence[Move],
        words: Callable[[Move], tuple[str, str]],
    ) -> None:
        self.seat = side.seat
        self._prompt, self._options, self._words = prompt, options, words

    def moves(self, picks: Answer) -> Sequence[Move]:
        return () if picks else self._options

    def prompt(self, picks: Answer) -> str:
        return self._prompt

    def text(self, move: Move) -> str:
        return self._words(move)[0]

    def detail(self, move: Move) -> str:
        return self._words(move)[1]


class HandChoice(Question):
    """A choice that may take cards from the hand."""

    seconds = 60
    details: Mapping[Move, str] = {}

    def __init__(self, side: Side) -> None:
        self.seat, self.side, self.zone = side.seat, side, side.hand
        self.hand = (None,) * side.hand_size

    def verb(self, picks: Answer) -> str | None:
        """The verb that takes a card next, if one may."""
        raise NotImplementedError

    def rule_against(self, verb: str, card: Card) -> str | None:
        return None

    def others(self, picks: Answer) -> Sequence[Move]:
        """The picks that take no card."""
        return ()

    def card(self, move: Move) -> Card:
        return self.side.battle.card(self.face(move))

    def is_complete(self, picks: Answer) -> bool:
        return not self.verb(picks) and not self.others(picks)

    def _free(self, picks: Answer) -> Iterable[tuple[int, Face | None]]:
        """The cards not yet picked, with their positions."""
        if not picks:
            return enumerate(self.hand)
        taken = self.positions(picks)
        return [(at, face) for at, face in enumerate(self.hand) if at not in taken]

    def moves(self, picks: Answer) -> Sequence[Move]:
        if not (verb := self.verb(picks)):
            return self.others(picks)
        # Any card may go face down. What it is gets checked when it is shown or tallied.
        cards = [
            (verb, at)
            for at, face in self._free(picks)
            if not self.shows or (face and not self.rule_against(verb, self.side.battle.card(face)))
        ]
        return [*cards, *self.others(picks)]

    def advised(self, picks: Answer, sealed: Answer | None) -> Sequence[Move]:
        """One of each kind. The driver picks among equal cards at random."""
        if not (verb := self.verb(picks)):
            return self.others(picks)
        cards, against = self.side.battle.card_set.cards, self.rule_against
        kinds = {
            face.kind: (verb, at)
            for at, face in self._free(picks)
            if face and not against(verb, cards[face.kind])
        }
        return [*map(kinds.__getitem__, sorted(kinds)), *self.others(picks)]

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        if verb := self.verb(picks):
            for at, face in self._free(picks):
                if face and (rule := self.rule_against(verb, self.side.battle.card(face))):
                    yield (verb, at), rule

    def text(self, move: Move) -> str:
        return f"{move[0]} {self.card(move).typed}" if move[0] in self.takes else str(move[0])

    def detail(self, move: Move) -> str:
        if move[0] not in self.takes:
            return self.details.get(move, "")
        card = self.card(move)
        return f"{card.colour.title()}. {card_text(card)}"


class MulliganChoice(HandChoice):
    """A mulligan, or a pass that keeps the hand and then names the cards for the bottom."""

    MULLIGAN: Move = ("mulligan",)

    def __init__(self, side: Side, taken: int, *, offered: bool) -> None:
        super().__init__(side)
        self._taken, self._offered = taken, offered
        self.takes = frozenset({"bottom"} if taken else ())
        self.details = {self.MULLIGAN: f"draw a new hand, and keep {len(self.hand) - taken - 1}"}

    def verb(self, picks: Answer) -> str | None:
        return "bottom" if picks[:1] == (PASS,) and len(picks) <= self._taken else None

    def others(self, picks: Answer) -> Sequence[Move]:
        return () if picks else [PASS, self.MULLIGAN] if self._offered else [PASS]

    def prompt(self, picks: Answer) -> str:
        if picks:
            return f"Put {counted(self._taken + 1 - len(picks), 'more card')} under your deck."
        return "Keep this hand?"

    def text(self, move: Move) -> str:
        return "keep" if move == PASS else super().text(move)


class ArsenalChoice(HandChoice):
    takes = frozenset({"add"})

    def __init__(self, side: Side) -> None:
        super().__init__(side)
        self.pieces: dict[Move, Piece] = {("destroy", piece.id): piece for piece in side.arsenal}

    def verb(self, picks: Answer) -> str | None:
        return None if picks and picks[-1] in (PASS, DONE) else "add"

    def rule_against(self, verb: str, card: Card) -> str | None:
        return (
            None if card.is_static else "the arsenal takes only equipment, items and enhancements"
        )

    def others(self, picks: Answer) -> Sequence[Move]:
        if not picks:
            return [*self.pieces, PASS]
        if picks[-1] in (PASS, DONE):
            return ()
        return [*[move for move in self.pieces if move not in picks], DONE]

    def prompt(self, picks: Answer) -> str:
        if picks:
            return "Add or destroy more, or say done."
        return f"Add to your arsenal{', destroy' * bool(self.pieces)}, or pass."

    def text(self, move: Move) -> str:
        piece = self.pieces.get(move)
        return f"destroy {piece_text(piece, self.side)}" if piece else super().text(move)


class DraftChoice(HandChoice):
    BLUFF: Move = ("bluff",)
    takes = frozenset({"draft"})
    details = {BLUFF: "draft nobody: the opponent earns 1 VP unless they bluff too"}  # noqa: RUF012

    def verb(self, picks: Answer) -> str | None:
        return None if picks else "draft"

    def rule_against(self, verb: str, card: Card) -> str | None:
        return None if card.is_soldier else "only a soldier can be drafted"

    def others(self, picks: Answer) -> Sequence[Move]:
        return () if picks else [self.BLUFF]

    def prompt(self, picks: Answer) -> str:
        return "Draft a soldier, or bluff."


class BodyguardChoice(HandChoice):
    seconds = 20
    takes = frozenset({"swap"})
    shows = True

    def verb(self, picks: Answer) -> str | None:
        return None if picks else "swap"

    def rule_against(self, verb: str, card: Card) -> str | None:
        return None if BODYGUARD in card.keywords else "only a Bodyguard can be swapped in"

    def others(self, picks: Answer) -> Sequence[Move]:
        return () if picks else [PASS]

    def prompt(self, picks: Answer) -> str:
        return "Swap in a Bodyguard, or pass."


class DiscardChoice(HandChoice):
    seconds = 20
    takes = frozenset({"discard"})
    shows = True

    def __init__(self, side: Side, count: int, source: str) -> None:
        super().__init__(side)
        self._count, self._source = min(count, len(self.hand)), source

    def verb(self, picks: Answer) -> str | None:
        return "discard" if len(picks) < self._count else None

    def prompt(self, picks: Answer) -> str:
        return f"{self._source}: discard {counted(self._count - len(picks), 'card')}."


class DigChoice(Question):
    """Whether to dig in place of the draw. Digging is a claim to have held no soldier."""

    DIG: Move = ("dig",)

    def __init__(self, side: Side) -> None:
        self.seat, self.zone, self._battle = side.seat, side.alibi, side.battle

    def moves(self, picks: Answer) -> Sequence[Move]:
        return () if picks else [self.DIG, PASS]

    def _held_soldier(self) -> bool:
        return any(face and self._battle.card(face).is_soldier for face in self.hand)

    def advised(self, picks: Answer, sealed: Answer | None) -> Sequence[Move]:
        return [PASS] if not picks and self._held_soldier() else self.moves(picks)

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        if self._held_soldier():
            yield self.DIG, "you may dig only if you had no soldier to draft, and still have none"

    def prompt(self, picks: Answer) -> str:
        return "You bluffed. Dig for a soldier, or pass and draw."

    def detail(self, move: Move) -> str:
        return "draw as usual" if move == PASS else "show your hand, and take the next soldier"
