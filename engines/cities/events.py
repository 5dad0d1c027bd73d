"""What happens only in a match of Cities, and how to say it."""

from facedown.engines.deckgames.events import Whose, owned
from facedown.engines.game import Event, Names, event_class
from facedown.engines.questions import Seat


@event_class
class ArmiesDeclared(Event):
    armies: tuple[str, ...]

    def text(self, names: Names) -> str:
        return f"{names[0]} plays {self.armies[0]}, and {names[1]} plays {self.armies[1]}."


@event_class
class Fought(Event):
    """One sentence for the whole fight, so that a turn of them fits above the board."""

    pieces: tuple[Whose, ...]
    figures: tuple[tuple[int, int], ...]

    def text(self, names: Names) -> str:
        first, second = (owned(piece, names) for piece in self.pieces)
        (attack, defense), (counter, guard) = self.figures
        if attack > guard and counter > defense:
            result = "both are killed"
        elif attack > guard or counter > defense:
            loser = self.pieces[1 if attack > guard else 0]
            same_name = self.pieces[0][1] == self.pieces[1][1]
            result = f"{owned(loser, names) if same_name else loser[1]} is killed"
        else:
            result = "neither is killed"
        return f"{first} ({attack}/{defense}) fights {second} ({counter}/{guard}): {result}."


@event_class
class CityHeld(Event):
    seat: Seat
    defense: int
    source: str = ""  # the card that lowered it, if no attack did

    def text(self, names: Names) -> str:
        if self.source:
            return f"{names[self.seat]}'s city is down to defense {self.defense} ({self.source})."
        return f"{names[self.seat]}'s city holds, with its defense at {self.defense}."


@event_class
class LivesChanged(Event):
    seat: Seat
    change: int
    lives: int

    def text(self, names: Names) -> str:
        how = "loses" if self.change < 0 else "regains"
        return f"{names[self.seat]}'s city {how} a life, and has {self.lives}."
