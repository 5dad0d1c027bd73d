"""A seat that signs anything, withholds what it likes and keeps other copies of the match.

tests/p2p/model/dishonest.pml and arbiter.pml search small games in full. This samples real code.
"""

import io
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from facedown.cli.logs.verify import findings
from facedown.cli.logs.verify.findings import Finding, compare
from facedown.engines.battlecon import rules
from facedown.engines.decision import Decision
from facedown.protocol.encoding import pack
from facedown.protocol.errors import BrokenRule, Misfit, OwnMistake
from facedown.protocol.records import Kind, Record
from facedown.protocol.referee import Referee
from facedown.protocol.signer import Signed, Signer, late_seat, sign_forfeit
from facedown.protocol.verify import compare_copies
from facedown.protocol.verify.verifier import examine, report_on

from support.forgery import ARBITER, forfeit_against, with_arbiter
from support.pair import Pair, log_of, verify_bytes
from support.thorough import THOROUGH


@pytest.fixture(autouse=True)
def _one_beat(monkeypatch):
    monkeypatch.setattr(rules, "BEATS", 1)  # so that the end of the match is never far away


class Trial(Pair):
    def __init__(self, seed, terms=None):
        super().__init__(seed, terms)
        self.honest = seed % 2
        self.cheat = 1 - self.honest
        self.signed = []  # everything that either seat has signed, all of which the cheat holds
        self.mischief = self.random.choice([0.02, 0.1])

    def send(self, seat, signed):
        self.signed.append(signed)
        return signed.record

    def another_copy(self):
        """The cheat goes through the match again, with what it holds and whatever it signs."""
        referee, random = Referee(self.header), self.random
        signer = Signer(referee, self.cheat, self.keys[self.cheat], random.randbytes)
        for _ in range(60):
            with suppress(Misfit, OwnMistake, BrokenRule):
                if not (signed := self._next(signer)):
                    break
                signer.adopt(signed) if self._is_cheats(signed) else referee.receive(signed.record)
                if signed not in self.signed:
                    self.signed.append(signed)
        return referee

    def _is_cheats(self, signed):
        return signed.record.signer == self.cheat

    def _next(self, signer):
        referee, random = signer.referee, self.random
        here = [each for each in self.signed if each.record.envelope.step == referee.kept_steps + 1]
        awaited = [each for each in here if referee.is_awaited(each.record)]
        endings = [each for each in here if each.record.kind is not Kind.ENTRY]
        if referee.foul or (referee.result and random.random() < 0.3):
            return None
        if referee.result:
            said = random.choice([referee.closing_contents()] * 2 + [pack({"winner": 2})])
            return random.choice([*endings, self._forged(referee, Kind.CLOSING, said)])
        if endings and random.random() < 0.3:
            return random.choice(endings)
        if random.random() < self.mischief / 10:
            return self._forged(referee, Kind.ENTRY, b"junk")
        if awaited and (not signer.owes_entry or random.random() > self.mischief):
            return random.choice(awaited)
        return signer.draft(self._any_answer(signer)) if signer.owes_entry else None

    def _any_answer(self, signer):
        if signer.question is None:
            return None
        decision = Decision(signer.question, signer.sealed)
        while decision.moves:
            decision.pick(self.random.choice(decision.moves))
        return decision.picks

    def _forged(self, referee, kind, contents):
        body = referee.envelope(self.cheat, contents).encode()
        return Signed(Record.sign(kind, body, self.keys[self.cheat], referee.tags), {})

    def resignation_dated(self, steps):
        referee = Referee(self.header)
        for step in self.referees[self.honest].steps[:steps]:
            for record in step.values():
                referee.receive(record, own=True)
        return self.send(self.cheat, self._forged(referee, Kind.RESIGNATION, b""))

    def play_live(self):
        """Returns each copy that the cheat made on the way, and after the end."""
        honest, random, kept = self.referees[self.honest], self.random, []
        while not honest.foul and not honest.closings and len(kept) < 20:
            while self.act(self.honest):
                pass
            kept.append(copy := self.another_copy())
            is_last = copy.lockstep.play.outcome is not None
            if random.random() < (0.25 if is_last else 0.02):
                self.resign(self.honest)
            sent = [each for each in [*copy.records()][2:] if each.kind is not Kind.EVIDENCE]
            if random.random() < (0.5 if is_last else 0.03):
                sent = [self.resignation_dated(max(0, len(honest.steps) - random.randrange(3)))]
            for record in sent:
                if record.signer == self.cheat:
                    with suppress(Misfit):
                        honest.receive_live(record)
                    while self.act(self.honest):
                        pass
        return [*kept[-2:], self.another_copy(), self.another_copy()]

    def won_by_moving_after_resigning(self):
        """Such a win waits for the other's signature: the two logs are also those of a cheat."""
        honest = self.referees[self.honest]
        dated = [s.record.envelope.step for s in self.signed if self._is_honest_resignation(s)]
        later = [step for at in dated for step in honest.steps[at - 1 :]]
        return any(self.honest in step for step in later) and self.cheat not in honest.closings

    def _is_honest_resignation(self, signed):
        return signed.record.kind is Kind.RESIGNATION and not self._is_cheats(signed)


class ArbitratedTrial(Trial):
    """The arbiter is honest, and the cheat gets every forfeit that it signs, and forges more."""

    def __init__(self, seed):
        super().__init__(seed, with_arbiter())
        self.may_be_slow = seed % 4 < 2
        self.forfeits = []  # the true ones
        self.rulings = []  # the arbiter's copy after each

    def play_live(self):
        copies = [*super().play_live()[-2:], *self.rulings[-2:]]
        for copy in (*copies, self.referees[self.honest]):
            if copy.forfeits:
                assert verify_bytes(log_of(copy.records())).reason == report_on(copy).reason
        return copies

    def act(self, seat):
        """The honest seat's turn, before which either seat may be ruled late."""
        honest, random = self.referees[seat], self.random
        if random.random() < 0.1:
            self._forge_a_forfeit()
        late = late_seat(honest, [])
        chance = {self.cheat: 0.03 if honest.game.state.beat else 0, seat: 0.8 * self.may_be_slow}
        if random.random() < chance.get(late, 0):
            self._rule_late()
        return super().act(seat)

    def another_copy(self):
        """A cheat that could end the match is often ruled late just before it does."""
        copy, honest = super().another_copy(), self.referees[self.honest]
        is_late = late_seat(honest, []) == self.cheat
        if copy.lockstep.play.outcome and is_late and self.random.random() < 0.5:
            self._rule_late()
        return copy

    def _forge_a_forfeit(self):
        honest, elsewhere = self.referees[self.honest], {"match": bytes(32)}
        key, changes = self.random.choice([(self.keys[self.cheat], {}), (ARBITER, elsewhere)])
        forged = self.send(
            self.cheat, Signed(forfeit_against(self.honest, honest, key, **changes), {})
        )
        with suppress(Misfit):
            honest.receive_live(forged)

    def _rule_late(self):
        arbiter, honest = Referee(self.header), self.referees[self.honest]
        for record in [*(each for _, _, each in honest.entries()), *self.forfeits]:
            arbiter.receive(record, own=True)
        if late_seat(arbiter, []) is not None:  # none stands
            self.forfeits.append(forfeit := sign_forfeit(arbiter, ARBITER, []))
            self.send(self.cheat, Signed(forfeit, {}))
            self.rulings.append(arbiter)
            if self.random.random() < 0.5:  # or else it is lost, or the claim was withdrawn
                honest.receive_live(forfeit)

    def was_late(self, log):
        """Whether a true forfeit is against the honest seat, and its log holds no answer to it."""
        ours = examine(io.BytesIO(log).read)[1]
        theirs = [each for each in [*ours.records()][2:] if each.signer == self.cheat]
        if any(each.kind is not Kind.ENTRY for each in theirs):
            return False
        last = max((each.envelope.step for each in theirs), default=0)
        return any(
            f.envelope.seat == self.honest and f.envelope.step >= last for f in self.forfeits
        )


def compared(*logs):
    """Each log's report alone, and then beside the others."""
    found = {}
    for number, log in enumerate(logs):
        report, referee = examine(io.BytesIO(log).read)
        found[Path(str(number))] = Finding(report, referee.header.match, bytes([number]), referee)
    amended = compare(found).amended
    return [each.report for each in found.values()], [amended[e.contents] for e in found.values()]


def try_seeds(seeds, kind=Trial):
    seen = Counter()
    for seed in seeds:
        trial = kind(seed)
        theirs = [*dict.fromkeys(log_of(copy.records()) for copy in trial.play_live())]
        ours = trial.log(trial.honest)
        for others in [*([log] for log in theirs), theirs]:
            logs = [ours, *others]
            at = Random(seed).randrange(len(logs))  # the order must not matter
            logs[0], logs[at] = logs[at], logs[0]
            alone, together = compared(*logs)
            assert all(r.offender != trial.honest for r in [*alone, *together]), seed
            if kind is ArbitratedTrial:
                ruled = {None, *(each.envelope.seat for each in trial.forfeits)}
                assert all(r.forfeit in ruled for r in [*alone, *together]), seed
                assert not any("against both" in r.reason for r in together), seed
                if alone[at].forfeit == trial.honest or trial.was_late(ours):
                    continue
                assert all(report.forfeit != trial.honest for report in together), seed
                seen["voided a forfeit"] += any(r.forfeit == trial.honest for r in alone)
            if alone[at].verdict == "unfinished" or alone[at].winner == trial.cheat:
                continue
            if trial.won_by_moving_after_resigning():
                continue
            assert together[at].winner in (trial.honest, alone[at].winner), seed
            assert all(report.winner != trial.cheat for report in together), seed
            if any(report.winner == trial.cheat for report in alone):
                seen[alone[at].reason.endswith("by resignation."), together[at].verdict.value] += 1
                if alone[at].forfeit is not None:
                    seen["kept a forfeit"] += 1
    return seen


def test_no_copies_take_a_win_from_the_honest_seat_or_blame_it():
    seen = try_seeds(range(40))
    # The cheat did show wins of its own, against a resignation and against other endings.
    assert seen[True, "valid"]
    assert seen[False, "valid"] + seen[False, "foul"]


@pytest.mark.slow
@pytest.mark.parametrize("start", range(1000, 1600, 150))
def test_the_same_over_many_more_matches(start):
    assert try_seeds(range(start, start + 150)).total() > 10


def test_the_trials_notice_an_ending_that_outranks_its_signers_resignation(monkeypatch):
    monkeypatch.setattr(compare_copies, "plays_on_after", lambda copy, resignation: False)
    with pytest.raises(AssertionError):
        try_seeds(range(40))


@pytest.mark.slow
def test_nor_do_any_with_true_forged_and_replayed_forfeits():
    seen = try_seeds(range(600 if THOROUGH else 20), ArbitratedTrial)
    assert seen["kept a forfeit"]
    assert seen["voided a forfeit"]


@pytest.mark.slow
def test_the_trials_notice_a_void_forfeit_that_still_counts(monkeypatch):
    monkeypatch.setattr(findings, "discard_forfeits", lambda copies: [])
    with pytest.raises(AssertionError):
        try_seeds(range(20), ArbitratedTrial)
