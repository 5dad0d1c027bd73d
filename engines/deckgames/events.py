"""What happens in any game with decks, and how to say it."""

from collections.abc import Iterable

from facedown.engines.deckgames.state import Piece
from facedown.engines.game import Event, Names, event_class
from facedown.engines.questions import Seat
from facedown.engines.wording import counted

Cards = tuple[str, ...]
Whose = tuple[Seat, str]  # a piece: its player and its name


def whose(pieces: Iterable[Piece]) -> tuple[Whose, ...]:
    return tuple([(piece.side.seat, piece.name) for piece in pieces])


def owned(piece: Whose, names: Names) -> str:
    return f"{names[piece[0]]}'s {piece[1]}"


def _credited(source: str) -> str:
    return f" ({source})" if source else ""


@event_class
class TurnBegan(Event):
    heading = True
    turn: int
    seat: Seat | None = None  # None where both players share the turn

    def text(self, names: Names) -> str:
        return f"Turn {self.turn}{'' if self.seat is None else f', {names[self.seat]}'}."


@event_class
class GoesFirst(Event):
    seat: Seat

    def first_player(self) -> Seat:
        return self.seat

    def text(self, names: Names) -> str:
        return f"Both decks are proved legal. By the coin, {names[self.seat]} goes first."


@event_class
class Drew(Event):
    seat: Seat
    count: int
    source: str = ""

    def text(self, names: Names) -> str:
        count = self.count or "nothing, with no cards left to draw"
        return f"{names[self.seat]} draws {count}{_credited(self.source)}."


@event_class
class Searched(Event):
    seat: Seat
    sort: str

    def text(self, names: Names) -> str:
        return f"{names[self.seat]} takes one {self.sort} from the deck, unseen, and shuffles."


@event_class
class Looks(Event):
    seat: Seat
    count: int
    source: str

    def text(self, names: Names) -> str:
        cards = f"the top {counted(self.count, 'card')} of the deck"
        return f"{names[self.seat]} looks at {cards}{_credited(self.source)}."


@event_class
class Looked(Event):
    seat: Seat
    taken: int
    rest: str  # where they go, if there are any

    def text(self, names: Names) -> str:
        took = [f"takes {self.taken} unseen"] * bool(self.taken)
        rest = [f"puts {'the rest' if self.taken else 'them'} {self.rest}"] * bool(self.rest)
        return f"{names[self.seat]} {' and '.join(took + rest) or 'finds nothing there'}."


@event_class
class CardsMoved(Event):
    """Public cards go somewhere. `how` is a phrase with {} for the cards."""

    seat: Seat
    how: str
    cards: Cards

    def text(self, names: Names) -> str:
        return f"{names[self.seat]} {self.how.format(', '.join(self.cards) or 'no cards')}."


@event_class
class Played(Event):
    """`how` is the verb, and `where` follows the card's name."""

    seat: Seat
    how: str
    card: str
    where: str = ""
    targets: tuple[Whose, ...] = ()

    def cards_played(self) -> Cards:
        return (self.card,)

    def text(self, names: Names) -> str:
        aim = " and ".join(owned(target, names) for target in self.targets)
        what = f"{self.card} {self.where}" if self.where else self.card
        return f"{names[self.seat]} {self.how} {what}{f', targeting {aim}' if aim else ''}."


@event_class
class Chose(Event):
    seat: Seat
    card: str
    option: str  # its sentence, or nothing for an effect that is declined

    def text(self, names: Names) -> str:
        if not self.option:
            return f"{names[self.seat]} declines the effect of {self.card}."
        return f"{names[self.seat]} chooses for {self.card}: {self.option}"


@event_class
class Gained(Event):
    seat: Seat
    amount: int
    what: str
    source: str = ""

    def text(self, names: Names) -> str:
        how = f"{'loses' if self.amount < 0 else 'gains'} {abs(self.amount)} {self.what}"
        return f"{names[self.seat]} {how}{_credited(self.source)}."


@event_class
class Affected(Event):
    """Something befalls a card in play. `how` completes "Alice's Pikeman ..."."""

    seat: Seat
    card: str
    how: str
    source: str = ""

    @classmethod
    def tell(cls, piece: Piece, how: str, source: str = "") -> None:
        piece.side.report(cls(piece.side.seat, piece.name, how, source))

    def text(self, names: Names) -> str:
        return f"{names[self.seat]}'s {self.card} {self.how}{_credited(self.source)}."


@event_class
class Fizzled(Event):
    source: str
    why: str

    def text(self, names: Names) -> str:
        return f"{self.source} does nothing: {self.why}."
