"""Logs: as anyone can alter them, and as a player with a real key can sign them."""

from pathlib import Path

from fuzz.checks import is_safe
from fuzz.edits import Editor, scripts

from facedown.engines.catalog import GAMES
from facedown.protocol.encoding import pack, unpack
from facedown.protocol.errors import BrokenRule
from facedown.protocol.header import guest_hello
from facedown.protocol.logfile import PREAMBLE
from facedown.protocol.records import Kind, Record
from facedown.protocol.referee import Referee
from facedown.protocol.verifier import report_on

from support.pair import Pair, log_of, quick_terms, verify_bytes

KEPT = Path(__file__).parents[1] / "fixtures/logs"


class Files:
    """Raw bytes, from seeds in which only Bob has fouled."""

    longest = 8192

    def seeds(self):
        kept = [KEPT / f"{name}.fdlog" for name in ("resignation", "foul", "two-histories")]
        return [PREAMBLE, *(path.read_bytes() for path in kept)]

    def run(self, data):
        report = verify_bytes(data)
        assert is_safe(report.reason)
        assert report.offender != 0, "an edit framed an honest player"
        return report.verdict != "damaged"


class Hellos:
    """The first byte picks a game. The rest edits the host's hello, which is then signed."""

    longest = 48

    def __init__(self):
        self._pairs = [Pair(terms=quick_terms(game)) for game in GAMES]
        self._hellos = [unpack(pair.header.records[0].body) for pair in self._pairs]
        self._editor = Editor(self._hellos)

    def seeds(self):
        return [bytes([n]) + script for n in range(len(self._pairs)) for script in scripts(4)]

    def run(self, data):
        number = sum(data[:1]) % len(self._pairs)
        keys, hello = self._pairs[number].keys, self._editor.edit(self._hellos[number], data[1:])
        first = Record.sign(Kind.HELLO, pack(hello), keys[0])
        report = verify_bytes(log_of([first, guest_hello(keys[1], "Bob", first)]))
        assert is_safe(report.reason)
        assert report.verdict in ("unfinished", "unsupported", "damaged")
        return report.verdict == "unfinished"


class Entries:
    """The first byte picks an entry: the first of each kind in each game. The rest edits it."""

    longest = 64

    def __init__(self, depth=150):
        self._places = []  # (pair, a referee that awaits the entry, the entry)
        examples = []
        for game in GAMES:
            pair = Pair(terms=quick_terms(game)).play(lambda referee: len(referee.steps) >= depth)
            records, kinds = list(pair.referees[0].records())[2:], set()
            referee = _replayed(pair, [])
            for number, record in enumerate(records):
                if record.kind is Kind.ENTRY:
                    examples.append(unpack(record.envelope.contents))
                    step, seat = referee.lockstep.current, record.envelope.seat
                    kind = type(step), type(step.question(seat)), *examples[-1][1]
                    if kind not in kinds:
                        kinds.add(kind)
                        self._places.append((pair, _replayed(pair, records[:number]), record))
                referee.receive(record, own=True)
        for _, referee, _ in self._places:
            referee.lockstep.slots.trusted = False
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
            onward.lockstep.slots.trusted = False
            onward.receive(Record.sign(Kind.ENTRY, body, pair.keys[seat]))
            for record in pair.referees[0].steps[honest.envelope.step - 1].values():
                if onward.is_awaited(record):
                    onward.receive(record)
            assert report_on(onward).offender is None
        return True


def _replayed(pair, records):
    referee = Referee(pair.header)
    referee.lockstep.slots.trusted = True  # the proofs are honest, and slow to check
    for record in records:
        referee.receive(record, own=True)
    return referee
