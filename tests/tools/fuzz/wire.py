"""What comes over the network: messages, handshakes and STUN replies. No socket is opened."""

import io
import warnings
from contextlib import suppress
from ipaddress import ip_address

import trio
import trio.testing

from facedown.p2p.addresses import Address
from facedown.p2p.errors import NoRoute
from facedown.p2p.match.ledger import shows_rollback
from facedown.p2p.net import handshake, stun
from facedown.p2p.net.handshake import Status
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.message_kinds import MAX_PUNCHED, STAMPS, Chat, Punch, RecordMessage, Sync
from facedown.p2p.net.punchable import punchable
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import load_identity
from facedown.protocol.encoding import pack
from facedown.protocol.errors import Malformed, Misfit
from facedown.protocol.logfile import frame
from facedown.protocol.referee import Referee

from support.pair import Pair


class Recording(trio.abc.Stream):
    """Says its bytes and hangs up, whatever it is told."""

    def __init__(self, data):
        self._read = io.BytesIO(data).read

    async def receive_some(self, max_bytes=None):
        return self._read(max_bytes or 100)

    async def send_all(self, data):
        pass

    async def wait_send_all_might_not_block(self):
        pass

    async def aclose(self):
        pass


class Frames:
    """The first byte says whether the rest is a stream, or one message to be framed."""

    longest = 4096

    def __init__(self):
        self._pair = Pair().play(until=lambda referee: len(referee.steps) == 1)
        self._pair.resign(1)

    def seeds(self):
        referee = self._pair.referees[1]
        addresses = (Address("192.0.2.1", 4747), Address("fe80::1%eth0", 1))
        sync = Sync(len(referee.steps), referee.latest_from(0), addresses, punch=True).value()
        dialling = (Address("::ffff:198.51.100.7", 40000),)
        punch = Punch(bytes(32), dialling, (Address("2001:db8::7", 4747),)).value()
        messages = [("sync", sync), ("chat", "Hello, Zoë"), ("ping", None), ("bye", "closed")]
        messages += [("ping", [7, 65535]), ("punch", punch), ("go", None), ("moved", None)]
        messages += [("series", 3), ("hello", referee.header.records[0].encode())]
        messages += [("record", record.encode()) for record in list(referee.records())[2:]]
        packed = [*map(pack, messages)]
        return [b"\0" + b"".join(map(frame, packed)), *(b"\1" + each for each in packed)]

    def run(self, data):
        stream = frame(data[1:]) if data[:1] == b"\1" else data[1:]
        # A peer that says it has moved is waited for.
        return trio.run(self._listen, stream, clock=trio.testing.MockClock(autojump_threshold=0))

    async def _listen(self, data):
        link, referee = Link(Recording(data), None), Referee(self._pair.header)
        link.channel.meter.ping()  # so that an echo counts
        try:
            while True:
                message = await link.receive()
                if isinstance(sync := message, Sync):
                    shows_rollback(sync.yours, referee, 0, [])
                    assert all(Address.read(str(each)) == each for each in sync.addresses)
                    assert all(str(each).isprintable() for each in sync.addresses)
                elif isinstance(message, Chat):
                    assert "\x1b" not in message.text
                elif isinstance(message, RecordMessage):
                    referee.receive(message.record)
                    assert not referee.foul, "nobody without the key can cause a foul"
        except (Malformed, Misfit) as fault:
            assert str(fault).isprintable()  # noqa: PT017
            return False
        except LinkDown:
            return True
        finally:
            assert 0 <= (link.route.round_trip or 0) < STAMPS / 2000
            with suppress(trio.WouldBlock):
                while True:
                    if isinstance(punch := link.punch_messages.receive_nowait(), Punch):
                        _check_dialled([*punch.dialling, *punch.listening])


def _check_dialled(addresses):
    assert len(addresses) <= MAX_PUNCHED
    for host, port in filter(None, (punchable(each, ()) for each in addresses)):
        ip = ip_address(host)
        assert port > 1023
        assert not any([ip.is_loopback, ip.is_link_local, ip.is_multicast, ip.is_unspecified])
        assert ip.version == 4 or not (ip.ipv4_mapped or ip.sixtofour or ip.teredo or ip.scope_id)


class StunReplies:
    """The reply is to whichever request it names, as a server that lies would make it."""

    longest = stun.MAX_REPLY

    def seeds(self):
        attributes = (
            "8022 0003 616263 00  0020 0008 0001 a147 e112a643  802c 0008 0001 0d97 c6336404"
        )
        body = bytes.fromhex(attributes)
        return [b"\1\1" + len(body).to_bytes(2) + stun.new_request()[4:8] + bytes(12) + body]

    def run(self, data):
        try:
            reply = stun.read_reply(data, stun.new_request()[:8] + data[8:20].ljust(12))
        except NoRoute as fault:
            assert str(fault).isprintable()  # noqa: PT017
            return False
        for address in filter(None, [reply.outside, reply.other]):
            assert Address.read(str(address)) == address
        _check_dialled([reply.outside])
        return True


class Handshake:
    """The first byte picks our part. A recording can never finish one: it is accepted at TLS."""

    longest = 4096

    def __init__(self):
        self._me, self._peer = (
            load_identity(Home.default(), spare=spare) for spare in (False, True)
        )
        self._parts = [self._host, self._guest, self._answer_again, self._call_again]

    async def _host(self, stream, me):
        await handshake.read_request(stream)
        peer = await handshake.welcome(stream, me)
        await handshake.pair_as_host(stream, me, peer, b"words", lambda right: Status.WELCOME)
        return peer, True

    async def _guest(self, stream, me):
        peer = await handshake.request_game(stream, bytes(32))
        await handshake.pair_as_guest(stream, me, peer, b"words")
        return peer, False

    async def _answer_again(self, stream, me):
        await handshake.read_request(stream)
        return await handshake.welcome(stream, me), True

    async def _call_again(self, stream, me):
        peer = await handshake.request_game(stream, bytes(32))
        await handshake.introduce(stream, me)
        return peer, False

    def seeds(self):
        return [bytes([part]) + trio.run(self._overhear, part) for part in range(4)]

    async def _overhear(self, part):
        """All that an honest peer says to that part."""
        ours, theirs = trio.testing.memory_stream_pair()
        heard, send_all = bytearray(), theirs.send_all

        async def tapped(data):
            heard.extend(data)
            await send_all(data)

        async def shake(part, stream, me):
            peer, answerer = await self._parts[part](stream, me)
            await handshake.encrypt(stream, me, peer, answerer=answerer)

        theirs.send_all = tapped
        async with trio.open_nursery() as nursery:
            nursery.start_soon(shake, part, ours, self._me)
            nursery.start_soon(shake, part ^ 1, theirs, self._peer)
        return bytes(heard)

    def run(self, data):
        with warnings.catch_warnings(action="error"):  # a player would see one
            return trio.run(self._shake, sum(data[:1]) % 4, Recording(data[1:]))

    async def _shake(self, part, stream):
        peer = None
        with suppress(NoRoute):
            peer, answerer = await self._parts[part](stream, self._me)
            await handshake.encrypt(stream, self._me, peer, answerer=answerer)
            raise AssertionError("a recording got through TLS")
        return peer is not None
