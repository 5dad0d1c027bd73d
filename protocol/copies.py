"""What several copies of one match prove together that none proves alone."""

from collections.abc import Sequence

from facedown.engines.questions import SEATS, Seat
from facedown.protocol.records import Kind, Record, evidence
from facedown.protocol.referee import Referee


def two_histories(copies: Sequence[Referee]) -> Record | None:
    """Evidence, if the copies hold different entries from one seat for one step."""
    seen: dict[tuple[int, Seat], Record] = {}
    for copy in copies:
        if copy.foul and copy.foul.proof.kind is Kind.EVIDENCE:
            return copy.foul.proof
        for step, seat, record in copy.entries():
            if (first := seen.setdefault((step, seat), record)).body != record.body:
                return evidence(first, record)
    return None


def ruling(copies: Sequence[Referee]) -> Referee:
    """The copy whose ending counts."""
    return min(copies, key=_rank)


def _rank(copy: Referee) -> tuple[int, ...]:
    result = copy.result
    if result is None:
        return (4,)
    if copy.foul:
        # An offender keeps a win only where the other seat signed for it.
        return (0, 1 - copy.foul.seat not in copy.closings, result.winner == copy.foul.seat)
    if all(seat in copy.closings for seat in SEATS if seat != result.winner):
        return (1,)  # conceded, so the loser cannot take it back by playing on alone
    if copy.resignation:
        return (3, copy.resignation.steps, copy.resignation.seat)
    return (2,)


def is_overruled(copy: Referee, by: Referee) -> bool:
    """Whether the ruling copy contradicts this one's ending. A prefix is no conflict."""
    if not (copy.result and by.result):
        return False
    if copy.foul and by.foul and copy.foul.seat != by.foul.seat:
        return False  # each seat has fouled, and neither proof excuses the other
    if by.foul and copy.resignation and not copy.foul:
        return True
    return copy.result.winner != by.result.winner
