"""What a player may send a league's organiser, given to a real one over streams in memory."""

import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random
from unittest.mock import patch

import trio
import trio.testing
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from tools.fuzz.arbiter import framed

from facedown.p2p.addresses import Address
from facedown.p2p.arbiter.service import ArbiterService
from facedown.p2p.league.folder import LeagueFolder, own_home
from facedown.p2p.league.league_access import LeagueAccess
from facedown.p2p.league.league_code import LeagueCode
from facedown.p2p.league.messages import Attend, Enter, HelloFor, Leave, Listening, WatchTable
from facedown.p2p.league.organiser import Organiser, Report
from facedown.p2p.league.stored_file import FILE_NAME, file_of, read_league
from facedown.p2p.net.arbiter_messages import TurnedAway
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.message_kinds import Bye, Ping
from facedown.p2p.net.network import Network
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import load_identity
from facedown.p2p.watch.messages import Follow
from facedown.protocol.header import guest_hello, host_hello

from support.leagues import PaperLeague, private_key


class CallerMessages:
    """The first byte says who sends the rest: a table's host, its guest, a stranger with the
    league's code, or the host with the watch code. The host's hello is in when the guest sends."""

    longest = 4096

    def __init__(self):
        self._cup = cup = PaperLeague(3, registered_decks=False).pair()
        table = cup.league.open_tables[0]
        self._place, (host, guest) = table.place, cup.names_at(table)
        self._senders = [host, guest, "Eve", host]
        entropy = Random(0).randbytes
        first = host_hello(private_key(host), host, cup.league.terms(table.place), entropy)
        self._hellos = [first, guest_hello(private_key(guest), guest, first, entropy)]

    def seeds(self):
        place, found = self._place, []
        for number, name in enumerate(self._senders):
            enter, hello = Enter(self._cup.registration(name)), self._hellos[number % 2]
            at = Listening(place, (Address("127.0.0.1", 9),))
            said = framed(
                Attend(2), enter, Ping(), HelloFor(place, hello), at, Leave(), enter, Bye()
            )
            found += [bytes([number]) + said]
        return [*found, b"\3" + framed(WatchTable(1, place.table), Follow())]

    def run(self, data):
        with tempfile.TemporaryDirectory() as name:
            root, league = Path(name), self._cup.league
            (root / FILE_NAME).write_bytes(file_of(league.records))
            home = Home(root / "home")
            with patch.object(Ed25519PrivateKey, "generate", lambda: self._cup.key):
                load_identity(own_home(home, league.rules.nonce))
            with LeagueFolder(home, root) as stored:
                return trio.run(self._serve, stored, sum(data[:1]) % 4, data[1:])

    async def _serve(self, stored, sender, data):
        before, key = self._cup.league, private_key(self._senders[sender]).public_key()
        organiser, is_heard = Organiser(stored, Report()), True
        service = ArbiterService(self._cup.key, stored.own_home.folder("a"), 120_000, organiser)
        async with service.running(), trio.open_nursery() as nursery:
            organiser.attach(service)
            code, listener = LeagueCode("", (), ""), Listener(Network(), nursery, 0)
            league_access = LeagueAccess(organiser, listener, code, code)
            await organiser.attend()
            if sender == 1:
                host = organiser.notes.calls[self._place].keys[0]
                organiser.take_hello(host, self._place, self._hellos[0])
            ours, theirs = trio.testing.memory_stream_pair()
            league_access.take(Link(theirs, key), may_play=sender != 3)
            await ours.send_all(data)
            await ours.send_eof()
            with suppress(LinkDown):
                link = Link(ours, None)
                while True:
                    message = await link.receive(60, only=(TurnedAway,))
                    is_heard = is_heard and not isinstance(message, TurnedAway)
            await organiser.attend()
            nursery.cancel_scope.cancel()
        after, own = stored.league, key.public_bytes_raw()
        assert read_league(stored.path).records == after.records
        assert after.players.keys() - {own} == before.players.keys() - {own}
        assert after.dropped.keys() <= {own}
        assert sender != 3 or after.records == before.records
        for call in organiser.notes.calls.values():
            assert call.place != self._place or call.hellos == self._hellos[: len(call.hellos)]
        return is_heard
