"""What an arbiter holds of one match, and what each record from a seat adds to it. No I/O."""

from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from facedown.engines.questions import Seat
from facedown.protocol.errors import Malformed, Misfit
from facedown.protocol.header import Header
from facedown.protocol.records import Kind, Record
from facedown.protocol.referee import Referee
from facedown.protocol.signer import late_seat
from facedown.protocol.verify.compare_copies import ruling


class Use(StrEnum):
    TAKEN = "taken"  # by the referee
    FOUL = "foul"  # taken, and its proofs must not be trusted when it is read back
    ASIDE = "aside"  # a resignation that the referee refused, or a closing over one
    TWIN = "twin"  # an entry signed a second time, which takes the place of the first


class Kept(NamedTuple):
    record: Record
    use: Use
    sender: Seat | None  # None for the arbiter's own


class HeldMatch:
    def __init__(self, header: Header, kept: Sequence[Kept] = ()) -> None:
        """Slow for a long match. What is `kept` has been checked before."""
        self.header, self.referee = header, Referee(header)
        self.taken: list[Record] = []  # in the order received, which is the order to pass them on
        self.stored = {each.record.encode() for each in kept} | {r.encode() for r in header.records}
        self._resignations: list[Kept] = []
        self._side_copies: dict[Record, Referee | None] = {}  # by the resignation that ends each
        twins = {each.record.body: each.record for each in kept if each.use is Use.TWIN}
        for each in kept:
            if each.use is Use.ASIDE:
                self._set_aside(each)
            elif each.use is not Use.TWIN:
                self._read_back(each._replace(record=twins.get(each.record.body, each.record)))

    def _read_back(self, kept: Kept) -> None:
        with suppress(Misfit):  # it was built on an entry that a twin has replaced
            if kept.use is Use.FOUL:
                self.referee.receive(kept.record)
            else:
                with self.referee.trusting_proofs():
                    self.referee.receive(kept.record, own=True)
            self.taken.append(kept.record)
        if kept.record.kind is Kind.RESIGNATION:
            self._resignations.append(kept)

    @property
    def resignations(self) -> list[Record]:
        return [each.record for each in self._resignations]

    @property
    def late_seat(self) -> Seat | None:
        return late_seat(self.referee, self.resignations)

    @property
    def step(self) -> int:
        return len(self.referee.steps) + 1

    @property
    def side_copies(self) -> list[Referee]:
        """The match as it ended for a seat whose opponent resigned to it, and played on here."""
        return [copy for copy in self._side_copies.values() if copy]

    @property
    def ruling_copy(self) -> Referee:
        others, forfeit = self.side_copies, self.referee.forfeit
        is_void = forfeit and any(forfeit.winner in copy.resigners for copy in others)
        return ruling(others if is_void and not self.referee.foul else [self.referee, *others])

    @property
    def is_settled(self) -> bool:
        """Whether it has a result that no honest seat will change."""
        copy = self.ruling_copy
        if not copy.result:
            return False
        may_be_undone = (copy.forfeit or copy.resignation) and not copy.foul
        return not may_be_undone or copy.result.winner in copy.closings

    def take(self, record: Record, sender: Seat) -> Kept | None:
        """What to store, if the record adds anything. After a twin, build the match again."""
        try:
            if self._is_twin(record, sender):  # even one that was held before
                return self.keep(Kept(record, Use.TWIN, sender))
            if record.encode() in self.stored:
                return None
            with suppress(Misfit):
                if self.referee.receive_live(record):
                    foul = self.referee.foul
                    use = Use.FOUL if foul else Use.TAKEN
                    return self.keep(Kept(foul.proof if foul else record, use, sender))
            if record.kind in (Kind.RESIGNATION, Kind.CLOSING) and not self.referee.foul:
                self.referee.authenticate(record)
                if self._set_aside(kept := Kept(record, Use.ASIDE, sender)):
                    return self.keep(kept)
        except Malformed:
            pass
        return None

    def keep(self, kept: Kept) -> Kept:
        self.stored.add(kept.record.encode())
        if kept.use in (Use.TAKEN, Use.FOUL):
            self.taken.append(kept.record)
            if kept.record.kind is Kind.RESIGNATION:
                self._resignations.append(kept)
        return kept

    def _is_twin(self, record: Record, sender: Seat) -> bool:
        """Only its signer can make a twin, so the copy that the other seat sent last is followed.

        Otherwise that seat's next entry would not fit here, and it could be ruled late.
        """
        referee = self.referee
        if referee.foul or referee.both_closed or not referee.twin_of(record):
            return False
        sent = referee.authenticate(record)
        return sent.seat != sender and referee.last_entry[sender] <= sent.step

    def _set_aside(self, kept: Kept) -> bool:
        record = kept.record
        if record.kind is Kind.CLOSING:
            return any(self._closes(each, record) for each in self.resignations)
        # An honest seat holds at most one from each seat, so no sender can fill the disk.
        is_second = any(
            (each.sender, each.record.signer) == (kept.sender, record.signer)
            for each in self._resignations
        )
        if is_second or record.envelope.contents:
            return False
        self._resignations.append(kept)
        return True

    def _closes(self, resignation: Record, closing: Record) -> bool:
        covering = self.referee.tags.hash(
            "digest", resignation.envelope.digest, resignation.encode()
        )
        if closing.envelope.digest != covering:
            return False
        if resignation not in self._side_copies:
            self._side_copies[resignation] = self._ended_by(resignation)
        copy = self._side_copies[resignation]
        with suppress(Misfit):
            return bool(copy and copy.receive(closing))
        return False

    def _ended_by(self, resignation: Record) -> Referee | None:
        copy = Referee(self.header)
        with suppress(Misfit), copy.trusting_proofs():
            for step in self.referee.steps[: resignation.envelope.step - 1]:
                for entry in step.values():
                    copy.receive(entry, own=True)
            return copy if copy.receive(resignation) else None
        return None
