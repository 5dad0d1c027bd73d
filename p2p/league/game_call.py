"""A game from when it is due until it is admitted: whose step is next, and since when. No I/O."""

from dataclasses import dataclass, field

from facedown.engines.questions import SEATS, Seat
from facedown.protocol.league.events import Place
from facedown.protocol.league.file_format import Key
from facedown.protocol.records import Record

_LEAST_EXTRA, _MOST_EXTRA = 15, 300  # seconds


def seconds_to_sit(limit: float) -> float:
    """More than for a move: a player cannot know when the other tables will finish."""
    return limit + min(max(limit, _LEAST_EXTRA), _MOST_EXTRA)


@dataclass
class GameCall:
    """The host signs a hello, the guest answers it, and each presents the match to the arbiter.

    A seat is timed only while the next step is its own, and afresh for each step. So the two need
    never be online together. Until the host's hello, the guest's step is only to connect.
    """

    place: Place
    keys: tuple[Key, Key]
    since: list[float | None]  # on the uptime, for each seat that owes a step
    hellos: list[Record] = field(default_factory=list)
    came: set[Seat] = field(default_factory=set)
    presented: set[Seat] = field(default_factory=set)

    def owes(self, seat: Seat) -> bool:
        if len(self.hellos) == len(SEATS):
            return seat not in self.presented
        return seat == len(self.hellos) or seat not in self.came

    def saw(self, seat: Seat, now: float) -> None:
        self.came.add(seat)
        self._retime(now)

    def add_hello(self, hello: Record, now: float) -> None:
        seat = len(self.hellos)
        self.hellos.append(hello)
        self.since[seat] = None
        self.saw(seat, now)

    def note_presented(self, seat: Seat, now: float) -> None:
        self.presented.add(seat)
        self.saw(seat, now)

    def _retime(self, now: float) -> None:
        for seat, since in enumerate(self.since):
            self.since[seat] = (now if since is None else since) if self.owes(seat) else None
