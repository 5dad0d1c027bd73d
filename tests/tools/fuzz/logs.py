"""Logs: as anyone can alter them, and as a player with a real key can sign them."""

from contextlib import suppress
from itertools import combinations
from pathlib import Path
from random import Random

from tools.fuzz.checks import is_safe
from tools.fuzz.edits import Editor, scripts
from tools.fuzz.matches import unusual_pair
from tools.fuzz.playing import finish, table_at, wide_decisions

from facedown.engines.catalog import GAMES
from facedown.engines.decision import Decision
from facedown.engines.move_text import IllegalMove
from facedown.protocol.encoding import pack, unpack
from facedown.protocol.errors import BrokenRule, Malformed
from facedown.protocol.header import guest_hello
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.records import Kind, Record, evidence
from facedown.protocol.referee import Referee
from facedown.protocol.steps.base import read_answer
from facedown.protocol.verify.verifier import report_on

from support.fingerprints import (
    Proving,
    in_league,
    naming_both,
    stating,
    with_fighters,
    with_fingerprints,
)
from support.forgery import (
    ALICE,
    ARBITER,
    BOB,
    at_step,
    entry,
    forfeit_against,
    forge,
    with_arbiter,
)
from support.pair import NAMES, Pair, log_of, quick_terms, verify_bytes

KEPT = Path(__file__).parents[2] / "fixtures/logs"


class Files:
    """Raw bytes, from seeds in which only Bob has fouled."""

    longest = 8192

    def seeds(self):
        kept = [KEPT / f"{name}.fdlog" for name in ("resignation", "foul", "two-histories")]
        late = Pair(terms=with_arbiter()).play(at_step(3))
        late.act(ALICE)
        late.referees[ALICE].receive(forfeit_against(BOB, late.referees[ALICE]))
        return [FORMAT_1.preamble, *(path.read_bytes() for path in kept), late.log()]

    def run(self, data):
        report = verify_bytes(data)
        assert is_safe(report.reason)
        assert report.offender != 0, "an edit framed an honest player"
        assert report.forfeit != 0, "an edit ruled an honest player late"
        return report.verdict != "damaged"


class Splices:
    """Each byte picks a whole record: one of Alice's, or anything that Bob could have signed."""

    longest = 40

    def __init__(self, terms=None):
        self._pair = pair = Pair(terms=terms)
        forged = []
        for step in range(1, 6):
            pair.play(at_step(step))
            forged += self._more(pair)
            forged += [entry(pair, BOB, {}), forge(pair, BOB, b"", Kind.RESIGNATION)]
            forged += [forge(pair, BOB, pack({"winner": w}), Kind.CLOSING) for w in (ALICE, BOB)]
            if (signer := pair.signers[BOB]).question:
                answer = finish(Decision(signer.question, signer.sealed), pair.random)
                forged.append(signer.draft(answer).record)
        pair.resign(BOB)
        self._true = [*pair.play().referees[ALICE].records()][2:]
        signed = [*self._true, *forged]
        pairs = Random(0).sample([*combinations(signed, 2)], 150)
        self._records = [*signed, *(evidence(*two) for two in pairs)]

    def _more(self, pair):
        return []

    def seeds(self):
        return [bytes(range(count)) for count in range(len(self._true) + 1)]

    def run(self, data):
        records = [self._records[byte % len(self._records)] for byte in data]
        report = verify_bytes(log_of([*self._pair.header.records, *records]))
        assert is_safe(report.reason)
        assert report.offender != ALICE, "a splice framed an honest player"
        assert report.winner != BOB, "a splice won a match"
        return report.verdict != "damaged"


class Forfeits(Splices):
    """Also true forfeits against Bob, his closings over them, and false ones against Alice."""

    def __init__(self):
        super().__init__(with_arbiter())

    def _more(self, pair):
        referee = pair.referees[ALICE]
        true = forfeit_against(BOB, referee)
        over = referee.tags.hash("digest", true.envelope.digest, true.encode())
        said = [pack({"winner": winner}) for winner in (ALICE, BOB)]
        return [
            true,
            *(forge(pair, BOB, each, Kind.CLOSING, digest=over) for each in said),
            forge(pair, ALICE, said[ALICE], Kind.CLOSING, digest=over),
            forfeit_against(ALICE, referee, pair.keys[BOB]),
            forfeit_against(ALICE, referee, ARBITER, match=bytes(32)),
            forfeit_against(ALICE, referee, ARBITER, digest=bytes(32)),
        ]

    def seeds(self):
        """Each forfeit after each prefix, and then with the closings that follow it."""
        at = [n for n, record in enumerate(self._records) if record.kind is Kind.FORFEIT]
        endings = [bytes(each) for n in at[::4] for each in ([n], [n, n + 3, n + 1], [n, n + 2])]
        return [prefix + ending for prefix in super().seeds() for ending in endings]


class Hellos:
    """The first byte picks a game. The rest edits the host's hello, which is then signed."""

    longest = 48

    def __init__(self):
        optional = [with_arbiter(), with_fingerprints(quick_terms("cities"))]
        optional += map(in_league, [with_fighters(), naming_both(quick_terms("keeps"))])
        self._pairs = [Pair(terms=terms) for terms in (*map(quick_terms, GAMES), *optional)]
        self._hellos = [unpack(pair.header.records[0].body) for pair in self._pairs]
        self._editor = Editor(self._hellos)

    def seeds(self):
        return [bytes([n]) + script for n in range(len(self._pairs)) for script in scripts(4)]

    def run(self, data):
        number = sum(data[:1]) % len(self._pairs)
        keys, hello = self._pairs[number].keys, self._editor.edit(self._hellos[number], data[1:])
        first = Record.sign(Kind.HELLO, pack(hello), keys[0], FORMAT_1.tags)
        report = verify_bytes(log_of([first, guest_hello(keys[1], "Bob", first)]))
        assert is_safe(report.reason)
        assert report.verdict in ("unfinished", "unsupported", "damaged")
        return report.verdict == "unfinished"


class Entries:
    """The first byte picks an entry: the first of each kind in each game. The rest edits it."""

    longest = 64

    def __init__(self, depth=150):
        self._places = []  # (pair, a referee that awaits the entry, the entry)
        examples, kinds = [], set()
        pairs = [Pair(terms=quick_terms(game)) for game in GAMES]
        pairs += [stating("cities"), Proving(naming_both(quick_terms("keeps")))]
        pairs += [Pair(terms=with_fighters())]
        # The starter decks seldom search, or do anything rare.
        for pair in (*pairs, *map(unusual_pair, range(depth // 25))):
            pair.play(lambda referee: len(referee.steps) >= depth)
            records = list(pair.referees[0].records())[2:]
            referee = _replayed(pair, [])
            for number, record in enumerate(records):
                if record.kind is Kind.ENTRY:
                    examples.append(unpack(record.envelope.contents))
                    step, seat = referee.lockstep.current, record.envelope.seat
                    kind = *map(type, (referee.game, step, step.question(seat))), *examples[-1][1]
                    kind += (bool(pair.header.terms.registered and number < 4),)
                    if kind not in kinds:
                        kinds.add(kind)
                        self._places.append((pair, _replayed(pair, records[:number]), record))
                with referee.trusting_proofs():
                    referee.receive(record, own=True)
        self._editor = Editor(examples)

    def seeds(self):
        return [bytes([n]) + script for n in range(len(self._places)) for script in scripts(2)]

    def run(self, data):
        pair, referee, honest = self._places[sum(data[:1]) % len(self._places)]
        seat, (checkpoint, payload) = honest.envelope.seat, unpack(honest.envelope.contents)
        contents = pack([checkpoint, self._editor.edit(payload, data[1:])])
        try:
            referee.lockstep.judge(seat, contents)
        except BrokenRule:
            return False
        if contents != honest.envelope.contents:
            # It is another legal entry, so the rules must be able to go on from it.
            body = referee.envelope(seat, contents).encode()
            onward = _replayed(pair, list(referee.records())[2:])
            onward.receive(Record.sign(Kind.ENTRY, body, pair.keys[seat], FORMAT_1.tags))
            for record in pair.referees[0].steps[honest.envelope.step - 1].values():
                if onward.is_awaited(record):
                    onward.receive(record)
            assert report_on(onward).offender is None
        return True


class Answers:
    """The first byte picks a decision. The rest edits an answer, which may have been sealed."""

    longest = 48

    def __init__(self, depth=300):
        self._places, self._played, random = [], set(), Random(0)
        for game in GAMES.values():
            places, examples = [], []
            for number in wide_decisions(game, depth):
                table = table_at(game, number)
                question, moves = table.waiting[0], table.decision().moves
                answers = [finish(table.decision(), random) for _ in range(9)]
                examples += [*answers, moves, [move for move, _ in question.barred((), None)]]
                places.append((number, question, max(answers, key=lambda each: len(pack(each)))))
            editor = Editor(examples)
            self._places += [(game, editor, *place) for place in places]

    def seeds(self):
        return [bytes([n]) + script for n in range(len(self._places)) for script in scripts(3)]

    def run(self, data):
        game, editor, number, question, honest = self._places[sum(data[:1]) % len(self._places)]
        try:
            answer = read_answer(unpack(pack(editor.edit([honest], data[1:])))[0])
        except (Malformed, IndexError):
            return False
        if question.objection(answer):
            return False
        if answer != honest and (number, answer) not in self._played:
            self._played.add((number, answer))
            table = table_at(game, number)
            with suppress(IllegalMove):  # which a card that is face down may yet prove to be
                table.answer(question.seat, answer)
                for _ in range(5):
                    if table.waiting:
                        table.answer(table.waiting[0].seat, finish(table.decision(), Random(0)))
            assert all(is_safe(event.text(NAMES)) for event in table.game.events)
        return True


def _replayed(pair, records):
    referee = Referee(pair.header)
    with referee.trusting_proofs():  # they are honest, and slow to check
        for record in records:
            referee.receive(record, own=True)
    return referee
