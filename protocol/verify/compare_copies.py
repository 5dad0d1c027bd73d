"""What several copies of one match prove together that none proves alone."""

from collections.abc import Sequence

from facedown.engines.questions import SEATS, Seat
from facedown.protocol.forfeits import against_both, not_void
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


def discard_forfeits(copies: Sequence[Referee]) -> list[Referee]:
    """Takes from each copy a forfeit that the others undo, and returns the copies that changed.

    This comes before `ruling`. The copies are then good only for a report.
    """
    left = not_void(
        [each for copy in copies for each in copy.forfeits],
        [max((copy.last_entry[seat] for copy in copies), default=0) for seat in SEATS],
        {seat for copy in copies for seat in copy.ended_otherwise},
    )
    rivals, changed = left if against_both(left) else [], []
    for copy in copies:
        if copy.foul:  # which outranks its forfeit, and may need it as proof
            continue
        own = [each for each in copy.forfeits if each in left and not rivals]
        stands = min(own, key=lambda each: each.step, default=None)
        if stands is not copy.forfeit or (copy.rival_forfeits and not rivals):
            changed.append(copy)
        copy.forfeit, copy.rival_forfeits = stands, rivals
    return changed


def ruling(copies: Sequence[Referee]) -> Referee:
    """The copy whose ending counts."""
    resignations = [copy.resignation for copy in copies if copy.resignation]
    first = min(resignations, key=lambda each: (each.steps, each.seat), default=None)
    return min(copies, key=lambda copy: _rank(copy, first))


def _rank(copy: Referee, first: Resignation | None) -> tuple[int, ...]:
    result = copy.result
    if result is None:
        return (6,)
    if copy.foul:
        # A foul that costs its signer nothing must not lift an ending that it wrote alone.
        other = 1 - copy.foul.seat
        if other in copy.closings or result.winner == other:
            return (0, other not in copy.closings)
    if all(seat in copy.closings for seat in SEATS if seat != result.winner):
        return (1, not copy.countersigned)  # conceded, so the loser cannot take it back
    if copy.forfeit:
        return (2, copy.forfeit.step)
    if copy.resignation:
        return (4, copy.resignation.steps, copy.resignation.seat)
    return (5,) if plays_on_after(copy, first) else (3,)


def plays_on_after(copy: Referee, resignation: Resignation | None) -> bool:
    """Whether the copy spares a resigner the loss, by an entry of theirs from after resigning."""
    if not (resignation and copy.result) or copy.result.winner == 1 - resignation.seat:
        return False
    if 1 - resignation.seat in copy.closings:  # so the entry was really sent
        return False
    return any(resignation.seat in step for step in copy.steps[resignation.steps :])


def ends_too_late(copy: Referee, by: Referee) -> bool:
    """Whether the copy's ending came after the ruling copy's forfeit or resignation."""
    if by.forfeit and by.result and copy.result:
        return not by.foul and copy.result.winner != by.result.winner
    return plays_on_after(copy, by.resignation)


def is_overruled(copy: Referee, by: Referee) -> bool:
    """Whether the ruling copy contradicts this one's ending. A prefix is no conflict."""
    if not (copy.result and by.result):
        return False
    if copy.foul and not (by.foul and by.foul.seat == copy.foul.seat):
        return False  # no other ending excuses a foul
    if by.foul and (copy.resignation or copy.forfeit) and not copy.foul:
        return True
    return copy.result.winner != by.result.winner
