"""What a seat may send an arbiter, given to a real one over streams in memory."""

import tempfile
from contextlib import suppress
from pathlib import Path

import trio
import trio.testing

from facedown.p2p.arbiter.service import ArbiterService
from facedown.p2p.net.arbiter_messages import (
    FROM_ARBITER,
    Claim,
    Holds,
    Stored,
    TurnedAway,
    Withdraw,
)
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.message_kinds import Bye, HelloMessage, Ping, RecordMessage
from facedown.protocol.encoding import pack
from facedown.protocol.logfile import frame
from facedown.protocol.records import Kind, Record
from facedown.protocol.referee import Referee

from support.arbiters import Operator
from support.forgery import ARBITER, at_step, twin_of, with_arbiter
from support.pair import Pair, verify_bytes

_SIGNED = (Kind.ENTRY, Kind.RESIGNATION, Kind.CLOSING, Kind.FORFEIT)


def framed(*messages):
    return b"".join(frame(pack([each.kind, each.value()])) for each in messages)


class SeatMessages:
    """The guest's bytes. The first says whether the rest is the whole stream (0), the stream once
    it is admitted (1), or a record's kind and a body that it signs after two steps (2)."""

    longest = 8192

    def __init__(self):
        self._pair = pair = Pair(terms=with_arbiter()).play(until=at_step(3))
        self._holds = Holds.of(Referee(pair.header))
        self._opening = framed(*map(HelloMessage, pair.header.records), self._holds)
        self._steps = [*pair.referees[1].records()][2:]

    def seeds(self):
        pair, steps = self._pair, [*map(RecordMessage, self._steps)]
        twin = RecordMessage(twin_of(pair, self._steps[1]))
        rest = framed(steps[1], Claim(1), Ping(), Withdraw(), *steps, Claim(1), twin, Claim(3))
        body = pair.referees[1].envelope(1, b"").encode()
        signed = [bytes([2, kind]) + body for kind in range(len(_SIGNED))]
        return [b"\0" + self._opening + rest, b"\1" + rest, b"\1" + framed(Bye()), *signed]

    def run(self, data):
        mode, rest = sum(data[:1]) % 3, data[1:]
        if mode == 2:
            kind, tags = _SIGNED[sum(rest[:1]) % len(_SIGNED)], self._pair.header.format.tags
            signed = Record.sign(kind, rest[1:], self._pair.keys[1], tags)
            rest = framed(*map(RecordMessage, [*self._steps, signed]), Claim(3))
        with tempfile.TemporaryDirectory() as folder:
            return trio.run(self._serve, Path(folder), self._opening * (mode > 0), rest)

    async def _serve(self, folder, opening, rest):
        def connect(seat):
            ours, theirs = trio.testing.memory_stream_pair()
            service.take(Link(theirs, self._pair.keys[seat].public_key()))
            return ours, Link(ours, None)

        async def until_stored(stream, link):
            await stream.send_all(framed(RecordMessage(self._pair.header.records[0])))
            while not isinstance(message := await link.receive(60, only=FROM_ARBITER), Stored):
                assert not isinstance(message, TurnedAway), "the host was thrown out"

        service, refusal = ArbiterService(ARBITER, folder, 120_000, operator := Operator()), None
        async with service.running():
            service.uptime.start()
            host, (stream, link) = connect(0), connect(1)
            await host[0].send_all(self._opening)
            await trio.testing.wait_all_tasks_blocked(0.002)
            await stream.send_all(opening + rest)
            await stream.send_eof()
            with suppress(LinkDown):
                while True:
                    if isinstance(message := await link.receive(60, only=FROM_ARBITER), TurnedAway):
                        refusal = message
            for match in service.store.matches:
                await until_stored(*host)
                report = verify_bytes(service.store.log(match).read_bytes())
                assert report.verdict != "damaged"
                assert report.offender != 0
                assert report.forfeit is None
        assert operator.notices == []
        return refusal is None
