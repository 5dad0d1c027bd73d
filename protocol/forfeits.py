"""Which of an arbiter's forfeits count. One log and several copies are judged by the same rules."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from facedown.engines.questions import Seat
from facedown.protocol.records import Record


@dataclass(frozen=True)
class Forfeit:
    step: int  # whose entry did not come in time
    seat: Seat  # the late one
    record: Record
    digest: bytes  # of a closing that covers it
    closings: dict[Seat, Record] = field(default_factory=dict, compare=False)

    @property
    def winner(self) -> Seat:
        return 1 - self.seat


def not_void(
    forfeits: Collection[Forfeit], last_entry: Sequence[int], ended_otherwise: Collection[Seat]
) -> list[Forfeit]:
    """The earliest first. Only its winner's own signature makes a forfeit void.

    `last_entry` is the step of each seat's latest entry. The seats in `ended_otherwise` have
    resigned, or closed over an ending that is no forfeit.
    """
    left = [
        each
        for each in forfeits
        if last_entry[each.winner] <= each.step and each.winner not in ended_otherwise
    ]
    # A closing over a forfeit that is already void has gone with it.
    left = [
        each
        for each in left
        if not any(each.winner in other.closings for other in left if other.digest != each.digest)
    ]
    return sorted(left, key=lambda each: (each.step, each.seat))


def against_both(forfeits: Iterable[Forfeit]) -> bool:
    """Of forfeits that are not void, this proves that the arbiter broke its rules."""
    return len({each.seat for each in forfeits}) > 1
