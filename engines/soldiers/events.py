"""What happens in a match of Soldiers, and how to say it."""

from facedown.engines.deckgames.events import Cards
from facedown.engines.game import Event, Names, PlainEvent, event_class
from facedown.engines.questions import Seat
from facedown.engines.wording import counted


@event_class
class DecksProved(Event):
    priority: Seat

    def first_player(self) -> Seat:
        return self.priority

    def text(self, names: Names) -> str:
        return f"Both decks are proved legal. The coin gives {names[self.priority]} priority."


class Mulliganed(PlainEvent):
    phrase = "takes a mulligan"


@event_class
class Kept(Event):
    seat: Seat
    bottomed: int

    def text(self, names: Names) -> str:
        under = f", and puts {counted(self.bottomed, 'card')} under the deck" * bool(self.bottomed)
        return f"{names[self.seat]} keeps the hand{under}."


@event_class
class Reshuffled(Event):
    seat: Seat
    count: int

    def text(self, names: Names) -> str:
        return f"{names[self.seat]} shuffles {counted(self.count, 'survivor')} into the deck."


class Bluffed(PlainEvent):
    phrase = "bluffs"


class TookBack(PlainEvent):
    phrase = "takes the card back unseen, and proves that it was a soldier"


@event_class
class AddedToArsenal(Event):
    seat: Seat
    cards: Cards

    def cards_played(self) -> Cards:
        return self.cards

    def text(self, names: Names) -> str:
        return f"{names[self.seat]} adds {', '.join(self.cards) or 'no cards'} to the arsenal."


@event_class
class Flipped(Event):
    seat: Seat
    card: str
    rank: int
    replaces: str | None = None

    def cards_played(self) -> Cards:
        return (self.card,)

    def text(self, names: Names) -> str:
        how = f"swaps {self.replaces} for the Bodyguard" if self.replaces else "flips"
        return f"{names[self.seat]} {how} {self.card} (rank {self.rank})."


@event_class
class Acted(Event):
    seat: Seat
    verb: str  # plays, uses or equips
    card: str
    pitched: Cards

    def cards_played(self) -> Cards:
        return (self.card,)

    def text(self, names: Names) -> str:
        paid = f", pitching {', '.join(self.pitched)}" * bool(self.pitched)
        return f"{names[self.seat]} {self.verb} {self.card}{paid}."


class Passed(PlainEvent):
    phrase = "passes"


@event_class
class DuelChanged(Event):
    source: str
    keyword: str

    def text(self, names: Names) -> str:
        return f"This duel has {self.keyword} ({self.source})."


@event_class
class Compared(Event):
    ranks: tuple[int | None, int | None]

    def text(self, names: Names) -> str:
        a, b = ("no soldier" if rank is None else f"rank {rank}" for rank in self.ranks)
        return f"{names[0]} has {a} and {names[1]} has {b}."


@event_class
class Clashed(Event):
    forced: bool

    def text(self, names: Names) -> str:
        return f"{'A Forced Clash' if self.forced else 'A clash'}! The next duel takes all."


@event_class
class Stalemate(Event):
    why: str

    def text(self, names: Names) -> str:
        return f"Stalemate: {self.why}."


@event_class
class Scored(Event):
    seat: Seat
    earned: int
    vp: tuple[int, int]

    def text(self, names: Names) -> str:
        score = f"{self.vp[self.seat]} to {self.vp[1 - self.seat]}"
        return f"{names[self.seat]} wins the duel and earns {self.earned} VP, making it {score}."
