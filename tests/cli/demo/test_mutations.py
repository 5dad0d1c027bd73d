"""Any field of any entry, changed and signed again, is legal play or its signer's foul."""

from collections import Counter
from dataclasses import astuple
from random import Random

import pytest

from facedown.cli.demo.cheats import staged
from facedown.engines.catalog import GAMES
from facedown.engines.decision import Decision
from facedown.protocol.encoding import pack, unpack
from facedown.protocol.errors import BrokenRule, Malformed, Misfit
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.proofs import group
from facedown.protocol.records import Kind, Record
from facedown.protocol.signer import Signed
from facedown.protocol.steps.base import read_answer
from facedown.protocol.steps.choices import OpenChoice, Opening, SealedChoice
from facedown.protocol.verify.verifier import report_on

from support.forgery import entry, forge
from support.gallery import errands, small_terms, terms_with
from support.mutations import mutated, parts_of
from support.pair import NAMES, Pair, terms_for, verify_bytes
from support.thorough import THOROUGH

pytestmark = pytest.mark.slow

STAGED = {"keeps": staged.KEEPS, "cities": staged.CITIES}
MOST_STEPS = 5000  # far more than any match takes


class Mutating(Pair):
    """One seat tries several changes to each of its entries, and keeps some that are accepted.

    A foul changes nothing but the referee's `foul`, so it is struck out and the match goes on.
    """

    def __init__(self, seed, terms, tries):
        super().__init__(seed, terms)
        self.cheat, self.tries, self.chance = 1 - seed % 2, tries, Random(f"changes {seed}")
        self.signer, self.victim = self.signers[self.cheat], self.referees[1 - self.cheat]
        self.lockstep = self.signer.referee.lockstep
        self.seen, self.outcomes = [0], Counter()

    def act(self, seat):
        if seat != self.cheat or not self.signer.owes_entry:
            return super().act(seat)
        self.deliver(1 - seat)
        if self.victim.result:
            return None
        payload = unpack(pack(self.signer.payload(self._answer())))
        self.seen += [part for _, part in parts_of(payload)]
        record = entry(self, seat, payload)
        for _ in range(self.tries * (3 if "cards" in payload else 1)):
            if (changed := self._mutant(payload, record)) and self._is_legal(changed):
                record = changed if self.chance.random() < 0.2 * self._harmless(payload) else record
        self._try_envelope(record)
        self._try_openings(payload)
        return self.send(seat, self.signer.adopt(Signed(record, self.signer.vault.fresh)))

    def _harmless(self, payload):
        """A changed seal ends the match when it is opened, so few are kept."""
        return 0.02 if {"seal", "coin"} & payload.keys() else 1

    def _answer(self):
        """Legal, unless it is to be sealed: a change to an opening only ever fails its hash."""
        if not (question := self.signer.question):
            return None
        if question.picks_deck and (cards := self.victim.game.card_set) and cards.name == "Staged":
            return errands(self.victim.game)
        decision = Decision(question, self.signer.sealed)
        while decision.moves:
            self.seen += [*decision.moves[:5], *(part for m in decision.moves[:5] for part in m)]
            decision.pick(self.random.choice(decision.moves))
        answer = decision.picks
        if isinstance(self.lockstep.current, SealedChoice) and not question.takes:
            for other in self._answers(answer, self.tries):
                if not question.objection(other) or self.chance.random() < 0.01:
                    answer = other
        return answer

    def _answers(self, answer, count):
        """Near misses that are at least made of words and numbers."""
        question, seen = self.signer.question, self.seen
        for _ in range(count):
            made = self.chance.randrange(len(answer) + 1)
            other = mutated(answer, self.chance, seen)
            if question and self.chance.random() < 0.5 and not question.objection(answer):
                tempting = [move for move, _ in question.barred(answer[:made], None)]
                move = self.chance.choice([*tempting, *question.moves(answer[:made]), ("pass",)])
                other = (*answer[:made], move, *answer[made + 1 :])
            try:
                yield read_answer(other)
            except Malformed:
                continue

    def _mutant(self, payload, record):
        if isinstance(self.lockstep.current, OpenChoice) and self.chance.random() < 0.6:
            choice = next(self._answers(payload["choice"], 1), None)
            return None if choice is None else entry(self, self.cheat, self._shown(payload, choice))
        contents = mutated(unpack(record.envelope.contents), self.chance, self.seen)
        return forge(self, self.cheat, pack(contents))

    def _shown(self, payload, choice):
        """With true openings for whatever it takes, so that the rules get to judge it."""
        question = self.signer.question
        if not question.shows:
            return payload | {"choice": choice}
        hand = self.lockstep.slots.piles.cards(question.zone)
        if "mix" in payload:
            hand = group.read_points(payload["mix"][: 32 * len(hand)], check=False)
        taken = [hand[at] for at in question.positions(choice) if 0 <= at < len(hand)]
        return payload | {"choice": choice, "cards": self.signer.vault.opened(taken)}

    def _is_legal(self, record):
        try:
            self.victim.lockstep.judge(self.cheat, record.envelope.contents)
        except BrokenRule:
            assert self.victim.receive(record)
            assert (self.victim.foul.seat, self.victim.foul.proof) == (self.cheat, record)
            assert report_on(self.victim).reason.isprintable()
            if self.chance.random() < 0.001:
                self.check_verdict()
            self.victim.foul = None
            self.outcomes["foul"] += 1
            return False
        self.outcomes["legal"] += 1
        return True

    def _try_envelope(self, record):
        """Out of its place it blames nobody, unless it then repeats one of its signer's steps."""
        *place, contents = astuple(record.envelope)
        body = pack([*self._misplaced(place), contents])
        try:
            assert self.victim.receive(
                Record.sign(Kind.ENTRY, body, self.keys[self.cheat], FORMAT_1.tags)
            )
        except Misfit:
            self.outcomes["misfit"] += 1
        else:
            assert (self.victim.foul.seat, self.victim.foul.proof.kind) == (self.cheat, "evidence")
            self.victim.foul = None

    def _misplaced(self, place):
        at = self.chance.randrange(len(place))
        return [*place[:at], mutated(place[at], self.chance, self.seen), *place[at + 1 :]]

    def _try_openings(self, payload):
        """What the rules would say, had it sealed something else."""
        if isinstance(self.lockstep.current, Opening):
            for answer in self._answers(payload["choice"], self.tries):
                refused = self.victim.lockstep.request.objection(self.cheat, answer)
                self.outcomes["foul" if refused else "legal"] += 1

    def check_verdict(self):
        report = verify_bytes(self.log(1 - self.cheat))
        assert report == report_on(self.victim)
        assert (report.verdict, report.offender) in [("valid", None), ("foul", self.cheat)]

    def play_out(self, steps):
        self.play(until=lambda referee: referee.lockstep.step > steps)
        assert self.victim.result or steps < MOST_STEPS, "the match never ends"
        self.resign(self.cheat)
        self.play().check_verdict()
        assert all(event.text(NAMES).isprintable() for event in self.victim.game.events)
        return self.outcomes


def matches(game):
    """Each seed, with its terms and how far to play."""
    if THOROUGH:
        for seed in range(200 if game == "muster" else 4):
            own = game in STAGED and seed % 4 == 3
            yield seed, terms_with(game, STAGED[game]) if own else terms_for(game), MOST_STEPS
    else:
        for seed in range(4 if game == "muster" else 1):
            yield seed, small_terms(game), 36


@pytest.mark.parametrize("game", GAMES)
def test_a_changed_entry_is_legal_or_its_signers_foul(game):
    outcomes = Counter()
    for seed, terms, steps in matches(game):
        outcomes += Mutating(seed, terms, 20 if THOROUGH else 4).play_out(steps)
    assert outcomes["foul"] > 30
    assert min(outcomes["legal"], outcomes["misfit"]) > 0
