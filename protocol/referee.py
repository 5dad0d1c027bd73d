"""Decides whether a record fits the match, and who is to blame when one is wrong.

A live match and the verifier both pass every record, from either seat, through `Referee.receive`.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from facedown.engines.game import Outcome
from facedown.engines.questions import SEATS, Seat
from facedown.protocol.encoding import array, pack, typed, unpack
from facedown.protocol.errors import BrokenRule, Malformed, Misfit
from facedown.protocol.forfeits import Forfeit, against_both, not_void
from facedown.protocol.header import Header
from facedown.protocol.lockstep import Judged, Lockstep
from facedown.protocol.proofs.batch_check import passes
from facedown.protocol.records import Envelope, Kind, Record, evidence
from facedown.protocol.steps.slots import Slots


class Foul(NamedTuple):
    seat: Seat
    step: int
    rule: str
    proof: Record


class Resignation(NamedTuple):
    steps: int  # the complete steps that its signer held
    seat: Seat
    record: Record


class Referee:
    def __init__(self, header: Header) -> None:
        self.header, self.tags = header, header.format.tags
        self.game = header.terms.new_game()
        self._digests = [self.tags.hash("digest", header.match)]  # after 0, 1, 2... steps
        kinds = len(self.game.card_set.names) if self.game.card_set else 0
        slots = Slots(self.tags.hash("cards", header.terms.cards or b""), kinds)
        self.lockstep = Lockstep(header, self._digests[0], self.game, slots)
        self.steps: list[dict[Seat, Record]] = []
        self.half_step: dict[Seat, Record] = {}
        self.resignation: Resignation | None = None  # the one that counts
        self.resigners: set[Seat] = set()
        self.plain_closings: dict[Seat, Record] = {}  # over an ending that is no forfeit
        # A forfeit changes none of the above, so that the match goes on if it becomes void.
        self.forfeits: list[Forfeit] = []  # void ones too
        self.forfeit: Forfeit | None = None  # the one that stands
        self.rival_forfeits: list[Forfeit] = []  # against both seats, so that none stands
        self.foul: Foul | None = None
        self._judged: dict[Seat, Judged] = {}
        self.last_entry = [0, 0]  # the step of each seat's latest

    @property
    def result(self) -> Outcome | None:
        """How the match ended: by its entries, or else by a foul, a forfeit or a resignation.

        Entries that came after a forfeit end nothing while it stands.
        """
        if self.lockstep.play.outcome and not self.forfeit and not self._may_be_rewritten:
            return self.lockstep.play.outcome
        if self.foul:
            return Outcome(1 - self.foul.seat, "by the opponent's foul")
        if self.forfeit:
            return Outcome(self.forfeit.winner, "by forfeit")
        if self.resignation:
            return Outcome(1 - self.resignation.seat, "by resignation")
        return None

    @property
    def _may_be_rewritten(self) -> bool:
        """Whoever signs two histories may have written this ending alone, after losing."""
        foul = self.foul
        return bool(
            foul and foul.proof.kind is Kind.EVIDENCE and 1 - foul.seat not in self.closings
        )

    @property
    def closings(self) -> dict[Seat, Record]:
        """Those over the ending that counts."""
        return self.forfeit.closings if self.forfeit else self.plain_closings

    @property
    def _is_forfeit_final(self) -> bool:
        """The late seat's closing alone must not stop a winner who is playing on."""
        return self.forfeit is not None and self.both_closed

    @property
    def ended_otherwise(self) -> set[Seat]:
        """The seats that have signed for an ending that is no forfeit."""
        return {*(self.resigners if self.resignation else ()), *self.plain_closings}

    @property
    def both_closed(self) -> bool:
        return len(self.closings) == len(SEATS)

    @property
    def countersigned(self) -> bool:
        """Whether both seats signed for the result, which a later foul can overturn."""
        signed = [record.envelope.contents for record in self.closings.values()]
        return self.both_closed and set(signed) == {self.closing_contents()}

    @property
    def waiting_for(self) -> list[Seat]:
        """The seats that owe an entry."""
        if self.result:
            return []
        return [seat for seat in self.lockstep.asked if seat not in self.half_step]

    @property
    def kept_steps(self) -> int:
        """How many complete steps the log holds. A resignation or a forfeit drops the rest."""
        if self.forfeit:
            return self.forfeit.step - 1
        return self.resignation.steps if self.resignation else len(self.steps)

    def entries(self) -> Iterator[tuple[int, Seat, Record]]:
        """Every entry that fitted its place, with its step and seat."""
        for number, step in enumerate([*self.steps, self.half_step], 1):
            yield from ((number, seat, record) for seat, record in step.items())
        if self.foul and self.foul.proof.kind is Kind.ENTRY:
            yield self.foul.step, self.foul.seat, self.foul.proof

    def latest_from(self, seat: Seat) -> Record | None:
        if seat in self.closings:
            return self.closings[seat]
        if self.resignation and self.resignation.seat == seat:
            return self.resignation.record
        return next((s[seat] for s in reversed([*self.steps, self.half_step]) if seat in s), None)

    def envelope(self, seat: Seat, contents: bytes) -> Envelope:
        """The envelope that fits the seat's next record."""
        forfeit = self.forfeit
        step, digest = (forfeit.step, forfeit.digest) if forfeit else self._plain_place()
        return Envelope(self.header.match, step, seat, digest, contents)

    def _plain_place(self) -> tuple[int, bytes]:
        """The step and digest of the next record, if there were no forfeit."""
        if self.resignation:
            return self.resignation.steps + 1, self._covering(self.resignation.record)
        return len(self.steps) + 1, self._digests[-1]

    def _covering(self, ending: Record) -> bytes:
        """So that an honest closing cannot be made to look false beside another ending."""
        return self.tags.hash("digest", ending.envelope.digest, ending.encode())

    def closing_contents(self) -> bytes:
        assert self.result
        return pack({"winner": self.result.winner})

    def records(self) -> Iterator[Record]:
        """The log, in its one valid order."""
        yield from self.header.records
        for step in self.steps[: self.kept_steps]:
            yield from step.values()
        yield from self.tail()

    def tail(self) -> list[Record]:
        """The records that follow the last complete step that is kept."""
        if forfeit := self.forfeit:
            # The winner's half of the step stays, to show that the late seat alone was awaited.
            half = self._entries_of(forfeit.step).get(forfeit.winner)
            tail = [half, forfeit.record] if half else [forfeit.record]
        else:
            tail = [self.resignation.record] if self.resignation else [*self.half_step.values()]
            tail += [each.record for each in self.rival_forfeits]
        tail += [self.closings[seat] for seat in sorted(self.closings)]
        return [*tail, self.foul.proof] if self.foul else tail

    def _entries_of(self, step: int) -> dict[Seat, Record]:
        return self.steps[step - 1] if step <= len(self.steps) else self.half_step

    @contextmanager
    def trusting_proofs(self) -> Iterator[None]:
        """Skips the slow proofs, for records that this client has checked before."""
        slots = self.lockstep.slots
        before, slots.trusted = slots.trusted, True
        try:
            yield
        finally:
            slots.trusted = before

    def receive(self, record: Record, *, own: bool = False) -> bool:
        """Take in a record. False if it changes nothing: it is held already, or it is void.

        Raises Misfit, with the match unchanged. A record that fits but is wrong sets `foul`.
        `own` skips only the check of a signature that this client made itself.
        """
        if self.foul:
            return False
        try:
            if record.kind is Kind.EVIDENCE:
                return self._evidence(record)
            envelope = record.envelope if own else self.authenticate(record)
        except Malformed as fault:
            raise Misfit(str(fault)) from None
        if record.kind is Kind.ENTRY:
            is_new = self._entry(record, envelope)
        elif record.kind is Kind.RESIGNATION:
            is_new = self._resignation(record, envelope)
        elif record.kind is Kind.FORFEIT:
            is_new = self._forfeit(record, envelope)
        else:
            is_new = self._closing(record, envelope)
        if is_new and self.forfeits:
            self._weigh_forfeits()
        return is_new

    def _weigh_forfeits(self) -> None:
        left = not_void(self.forfeits, self.last_entry, self.ended_otherwise)
        if self.foul and self.foul.proof.kind is Kind.ENTRY:
            left = []  # the log must keep the steps that lead to the foul
        self.rival_forfeits = left if against_both(left) else []
        self.forfeit = left[0] if left and not self.rival_forfeits else None

    def receive_live(self, record: Record) -> bool:
        """`receive`, for a record as it comes from the opponent. Also raises Malformed.

        A resignation is void if it is dated before a step that its signer completed alone. It
        would take that entry out of the log, and with it the proof against a second version.
        """
        if record.kind is Kind.RESIGNATION:
            seat, step = record.envelope.seat, record.envelope.step
            if step <= len(self.steps) and [*self.steps[step - 1]] == [seat]:
                return False
        return self.receive(record)

    def is_awaited(self, record: Record) -> bool:
        """Whether it claims to be an entry that this step still lacks. Raises Malformed."""
        if record.kind is not Kind.ENTRY:
            return False
        sent, place = record.envelope, self.lockstep.place(record.envelope.seat)
        owed = sent.seat in self.lockstep.asked and sent.seat not in self.half_step
        return owed and (sent.step, sent.digest) == (place.step, place.digest)

    def twin_of(self, record: Record) -> Record | None:
        """The entry held, if this is the same one under another signature. Raises Malformed.

        Two signatures of one entry are no evidence, and yet they fork the digests.
        """
        if record.kind is not Kind.ENTRY:
            return None
        held = self._entries_of(record.envelope.step).get(record.envelope.seat)
        return held if held and held.body == record.body and held != record else None

    def rehearse(self, record: Record) -> None:
        """Do the slow part of receiving an awaited entry, changing nothing, as in a thread."""
        with suppress(Malformed, BrokenRule):
            envelope = self.authenticate(record)
            self.lockstep.judge(envelope.seat, envelope.contents)

    def authenticate(self, record: Record) -> Envelope:
        """The record's envelope, if it was signed for this match. Raises Malformed.

        The signer is the seat that the envelope names, except that a forfeit's is the arbiter.
        """
        if record.kind in (Kind.HELLO, Kind.EVIDENCE):
            raise Malformed(f"a {record.kind} record is out of place")
        envelope = record.envelope
        key = self.header.hellos[envelope.seat].raw_key
        if record.kind is Kind.FORFEIT:
            if not (arbiter := self.header.terms.arbiter):
                raise Malformed("a forfeit has no place in a match with no arbiter")
            key = arbiter.key
        if not passes(partial(record.is_signed_by, key, self.tags)):
            raise Malformed("the signature is wrong")
        if envelope.match != self.header.match:
            raise Malformed("the record is from another match")
        return envelope

    def _entry(self, record: Record, envelope: Envelope) -> bool:
        seat, step = envelope.seat, envelope.step
        next_step = len(self.steps) + 1
        if step > next_step:
            raise Misfit(f"the entry is for step {step}, not step {next_step}")
        if held := self._entries_of(step).get(seat):
            return held.body != record.body and self._evidence(evidence(held, record))
        if self._is_forfeit_final:
            return False
        # After a resignation, only an entry that crossed it on the wire still has a place.
        if step < next_step or self.plain_closings or seat in self.resigners:
            raise Misfit(f"step {step} is over")
        if seat not in self.lockstep.asked:
            raise Misfit(f"step {step} does not ask seat {seat}")
        if envelope.digest != self._digests[-1]:
            raise Misfit("the entry follows different steps from the ones before it")
        try:
            self._judged[seat] = self.lockstep.judge(seat, envelope.contents)
        except BrokenRule as rule:
            self.foul = Foul(seat, step, str(rule), record)
            self.resignation = None
            return True
        self.last_entry[seat] = step
        self.half_step[seat] = record
        if len(self.half_step) == len(self.lockstep.asked):
            self._complete_step()
        return True

    def _complete_step(self) -> None:
        step = {seat: self.half_step[seat] for seat in SEATS if seat in self.half_step}
        self.steps.append(step)
        encoded = [record.encode() for record in step.values()]
        self._digests.append(self.tags.hash("digest", self._digests[-1], *encoded))
        self.lockstep.advance(self._judged, self._digests[-1])
        self.half_step, self._judged = {}, {}
        if self.lockstep.play.outcome:
            self.resignation = None

    def _resignation(self, record: Record, envelope: Envelope) -> bool:
        seat, steps = envelope.seat, envelope.step - 1
        if steps > len(self.steps) or envelope.digest != self._digests[steps] or envelope.contents:
            raise Misfit("the resignation does not follow this match's steps")
        built_on_later = self.last_entry[seat] > envelope.step
        is_over = self.lockstep.play.outcome or self.plain_closings or self._is_forfeit_final
        if built_on_later or is_over or seat in self.resigners:
            return False
        self.resigners.add(seat)
        standing = self.resignation
        if standing is None or (steps, seat) < (standing.steps, standing.seat):
            self.resignation = Resignation(steps, seat, record)
        return True

    def _forfeit(self, record: Record, envelope: Envelope) -> bool:
        seat, step = envelope.seat, envelope.step
        is_reached = step <= len(self.steps) + 1
        if not is_reached or envelope.digest != self._digests[step - 1] or envelope.contents:
            raise Misfit("the forfeit does not follow this match's steps")
        held = self._entries_of(step)
        asked = held if step <= len(self.steps) else self.lockstep.asked
        if seat not in asked or (1 - seat in asked and 1 - seat not in held):
            raise Misfit(f"step {step} was not waiting for seat {seat} alone")
        if self._is_forfeit_final or any(f.record.body == record.body for f in self.forfeits):
            return False
        self.forfeits.append(Forfeit(step, seat, record, self._covering(record)))
        return True

    def _closing(self, record: Record, envelope: Envelope) -> bool:
        seat, place = envelope.seat, (envelope.step, envelope.digest)
        covered = next((f for f in self.forfeits if (f.step, f.digest) == place), None)
        played, resignation = self.lockstep.play.outcome, self.resignation
        winner: Seat | None
        if covered:
            closings, winner = covered.closings, covered.winner
        elif played and place == self._plain_place():
            closings, winner = self.plain_closings, played.winner
        elif resignation and place == self._plain_place():
            closings, winner = self.plain_closings, 1 - resignation.seat
        else:
            raise Misfit("the closing does not follow the end of this match")
        counts = covered is self.forfeit  # or else the ending that it follows is not in the log
        if envelope.contents != pack({"winner": winner}):
            if counts:
                self.foul = Foul(seat, envelope.step, "the signed result is false", record)
            return counts
        if seat in closings or (self._is_forfeit_final and not counts):
            return False
        closings[seat] = record
        return True

    def _evidence(self, record: Record) -> bool:
        pair = array(unpack(record.body), 2, "the evidence")
        first, second = (Record.decode(typed(item, bytes, "the evidence")) for item in pair)
        a, b = self.authenticate(first), self.authenticate(second)
        if (
            {first.kind, second.kind} != {Kind.ENTRY}
            or (a.seat, a.step) != (b.seat, b.step)
            or a == b
            or record != evidence(first, second)
        ):
            raise Misfit("the evidence is not two different entries for one step")
        self.foul = Foul(a.seat, a.step, "two different entries were signed for one step", record)
        return True
