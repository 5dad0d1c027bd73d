"""What happens only in a match of Keeps, and how to say it."""

from facedown.engines.deckgames.events import Whose, owned
from facedown.engines.game import Event, Names, PlainEvent, event_class
from facedown.engines.questions import Seat


@event_class
class Attacked(Event):
    seat: Seat
    attacks: tuple[tuple[str, str], ...]  # each army, and its target

    def text(self, names: Names) -> str:
        by_target: dict[str, list[str]] = {}
        for army, target in self.attacks:
            by_target.setdefault(target, []).append(army)
        parts = [f"the {target} with {', '.join(armies)}" for target, armies in by_target.items()]
        return f"{names[self.seat]} attacks {', and '.join(parts)}."


@event_class
class Blocked(Event):
    seat: Seat
    blocks: tuple[tuple[str, str], ...]  # each attacker, and its blocker

    def text(self, names: Names) -> str:
        parts = ", and ".join(f"{army} with {blocker}" for army, blocker in self.blocks)
        return f"{names[self.seat]} {f'blocks {parts}' if parts else 'does not block'}."


@event_class
class Wounded(Event):
    piece: Whose
    amount: int
    counters: int  # how much of it Barkskin took
    left: int
    source: str = ""

    def text(self, names: Names) -> str:
        source = f" from {self.source}" * bool(self.source)
        bark = f" ({self.counters} on Barkskin)" * bool(self.counters)
        left = f", and has {self.left} left" * (self.left > 0)
        return f"{owned(self.piece, names)} takes {self.amount}{source}{bark}{left}."


class SpentToken(PlainEvent):
    phrase = "spends the token"


@event_class
class KeepFell(Event):
    seat: Seat
    lane: int

    def text(self, names: Names) -> str:
        return f"{names[self.seat]}'s Keep in lane {self.lane} falls!"
