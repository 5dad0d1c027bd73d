"""What several copies of one match prove together that none proves alone."""

from collections.abc import Sequence

from facedown.engines.questions import SEATS, Seat
from facedown.protocol.records import Kind, Record, evidence
from facedown.protocol.referee import Referee, Resignation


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
    resignations = [copy.resignation for copy in copies if copy.resignation]
    first = min(resignations, key=lambda each: (each.steps, each.seat), default=None)
    return min(copies, key=lambda copy: _rank(copy, first))


def _rank(copy: Referee, first: Resignation | None) -> tuple[int, ...]:
    result = copy.result
    if result is None:
        return (5,)
    if copy.foul:
        # A foul that costs its signer nothing must not lift an ending that it wrote alone.
        other = 1 - copy.foul.seat
        if other in copy.closings or result.winner == other:
            return (0, other not in copy.closings)
    if all(seat in copy.closings for seat in SEATS if seat != result.winner):
        return (1, not copy.countersigned)  # conceded, so the loser cannot take it back
    if copy.resignation:
        return (3, copy.resignation.steps, copy.resignation.seat)
    return (4,) if plays_on_after(copy, first) else (2,)


def plays_on_after(copy: Referee, resignation: Resignation | None) -> bool:
    """Whether the copy spares a resigner the loss, by an entry of theirs from after resigning."""
    if not (resignation and copy.result) or copy.result.winner == 1 - resignation.seat:
        return False
    if 1 - resignation.seat in copy.closings:  # so the entry was really sent
        return False
    return any(resignation.seat in step for step in copy.steps[resignation.steps :])


def is_overruled(copy: Referee, by: Referee) -> bool:
    """Whether the ruling copy contradicts this one's ending. A prefix is no conflict."""
    if not (copy.result and by.result):
        return False
    if copy.foul and not (by.foul and by.foul.seat == copy.foul.seat):
        return False  # no other ending excuses a foul
    if by.foul and copy.resignation and not copy.foul:
        return True
    return copy.result.winner != by.result.winner
