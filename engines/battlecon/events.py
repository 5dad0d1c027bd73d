"""What happens in a duel, and how to say it."""

from facedown.engines.battlecon.state import BEATS
from facedown.engines.battlecon.stats import Figures
from facedown.engines.game import Event, Names, PlainEvent, event_class
from facedown.engines.questions import Seat


@event_class
class FighterChosen(Event):
    seat: Seat
    fighter: str

    def text(self, names: Names) -> str:
        return f"{names[self.seat]} fights as {self.fighter}."


@event_class
class SetUp(Event):
    seat: Seat
    discard_1: str
    discard_2: str
    finisher: str

    def text(self, names: Names) -> str:
        return (
            f"{names[self.seat]} puts {self.discard_1} in discard 1 and {self.discard_2} "
            f"in discard 2, and readies {self.finisher}."
        )


@event_class
class SidesTaken(Event):
    left: Seat

    def first_player(self) -> Seat:
        return self.left

    def text(self, names: Names) -> str:
        return f"The coin puts {names[self.left]} on the left, as the first active player."


@event_class
class BeatBegan(Event):
    heading = True
    beat: int

    def text(self, names: Names) -> str:
        return f"Beat {self.beat} of {BEATS}."


@event_class
class Anted(Event):
    seat: Seat
    tokens: tuple[str, ...]

    def text(self, names: Names) -> str:
        if not self.tokens:
            return f"{names[self.seat]} passes."
        return f"{names[self.seat]} antes {' and '.join(self.tokens)}."


@event_class
class Revealed(Event):
    seat: Seat
    cards: tuple[str, ...]  # a style and a base, or a finisher
    figures: Figures

    def cards_played(self) -> tuple[str, ...]:
        return self.cards

    def text(self, names: Names) -> str:
        return f"{names[self.seat]} reveals {' '.join(self.cards)} ({self.figures.text})."


@event_class
class FinisherPaid(Event):
    seat: Seat
    force: int

    def text(self, names: Names) -> str:
        return f"{names[self.seat]} spends {self.force} Force on the finisher."


@event_class
class Clashed(Event):
    priority: int
    out_of_bases: bool

    def text(self, names: Names) -> str:
        then = "No bases are left, so nobody attacks" if self.out_of_bases else "Both change base"
        return f"Clash at priority {self.priority}! {then}."


@event_class
class WentFirst(Event):
    seat: Seat
    priority: int
    against: int

    def text(self, names: Names) -> str:
        if self.priority == self.against:
            return f"{names[self.seat]} goes first: the finisher wins the tie at {self.priority}."
        return f"{names[self.seat]} goes first, priority {self.priority} to {self.against}."


@event_class
class SeizedTheBeat(Event):
    seat: Seat
    ante: str

    def text(self, names: Names) -> str:
        return f"{names[self.seat]} goes first, whatever the priorities ({self.ante})."


@event_class
class Moved(Event):
    seat: Seat
    card: str
    verb: str  # advance, close, retreat, push or pull
    steps: int
    space: int

    def text(self, names: Names) -> str:
        other = names[1 - self.seat]
        did = {"push": f"pushes {other}", "pull": f"pulls {other}"}.get(self.verb, f"{self.verb}s")
        return f"{names[self.seat]} {did} {self.steps} to space {self.space} ({self.card})."


@event_class
class NoRoom(Event):
    seat: Seat
    card: str

    def text(self, names: Names) -> str:
        return f"{names[self.seat]} stays put: there is no room for {self.card}'s move."


@event_class
class Stopped(Event):
    seat: Seat
    card: str
    by: str

    def text(self, names: Names) -> str:
        return f"{self.by} stops {self.card} from moving {names[self.seat]}."


@event_class
class CutShort(Event):
    seat: Seat
    marker: str

    def text(self, names: Names) -> str:
        return f"The {self.marker} stops {names[self.seat]} there."


@event_class
class MarkerMoved(Event):
    seat: Seat
    card: str
    marker: str
    space: int

    def text(self, names: Names) -> str:
        return f"{names[self.seat]}'s {self.marker} moves to space {self.space} ({self.card})."


@event_class
class Placed(Event):
    """A fighter moved directly, without crossing the spaces between."""

    seat: Seat
    card: str
    space: int

    def text(self, names: Names) -> str:
        return f"{names[self.seat]} lands on space {self.space} ({self.card})."


@event_class
class Gained(Event):
    seat: Seat
    card: str
    amount: int
    what: str

    def text(self, names: Names) -> str:
        return f"{names[self.seat]} gains {self.amount} {self.what} ({self.card})."


@event_class
class TokenSpent(Event):
    seat: Seat
    token: str
    benefit: str

    def text(self, names: Names) -> str:
        return f"{names[self.seat]} spends {self.token} for {self.benefit}."


@event_class
class TokensGained(Event):
    seat: Seat
    card: str
    tokens: str

    def text(self, names: Names) -> str:
        return f"{names[self.seat]} gains {self.tokens} ({self.card})."


@event_class
class EffectsLost(Event):
    seat: Seat
    card: str
    attack: str
    count: int

    def text(self, names: Names) -> str:
        effects = "1 effect" if self.count == 1 else f"{self.count} effects"
        return f"{names[self.seat]}'s {self.attack} loses {effects} ({self.card})."


@event_class
class LifeLost(Event):
    seat: Seat
    card: str
    lost: int
    life: int

    def text(self, names: Names) -> str:
        return f"{names[self.seat]} loses {self.lost} life and has {self.life} ({self.card})."


@event_class
class Hit(Event):
    seat: Seat
    attack: str

    def text(self, names: Names) -> str:
        return f"{names[self.seat]}'s {self.attack} hits."


@event_class
class Missed(Event):
    seat: Seat
    attack: str
    why: str

    def text(self, names: Names) -> str:
        return f"{names[self.seat]}'s {self.attack} misses: {self.why}."


@event_class
class Damaged(Event):
    seat: Seat
    damage: int
    soaked: int
    life: int

    def text(self, names: Names) -> str:
        soaks = f"soaks {self.soaked}, " if self.soaked else ""
        return f"{names[self.seat]} {soaks}takes {self.damage} damage and has {self.life} life."


class Stunned(PlainEvent):
    phrase = "is stunned"


@event_class
class Withstood(Event):
    seat: Seat
    defence: str

    def text(self, names: Names) -> str:
        return f"{names[self.seat]} is not stunned, thanks to {self.defence}."


@event_class
class AttackLost(Event):
    seat: Seat
    attack: str

    def text(self, names: Names) -> str:
        return f"{names[self.seat]}'s {self.attack} is lost to the stun."


@event_class
class FinisherFlipped(Event):
    seat: Seat
    finisher: str

    def text(self, names: Names) -> str:
        return f"{names[self.seat]} flips the finisher to {self.finisher}."


@event_class
class Recycled(Event):
    force: tuple[int, int]

    def text(self, names: Names) -> str:
        return f"Recycle: {names[0]} has {self.force[0]} Force and {names[1]} {self.force[1]}."
