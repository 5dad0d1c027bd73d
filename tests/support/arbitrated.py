"""Live matches with an arbiter, all in one process, where either line can be cut."""

from dataclasses import replace

import trio

from facedown.p2p.arbiter.awake_match import AwakeMatch
from facedown.p2p.match import arbitration
from facedown.p2p.match.arbiter_connection import ArbiterConnection
from facedown.p2p.match.reconnector import Reconnector
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import load_identity
from facedown.protocol import header
from facedown.protocol.records import Kind, Record

from support.arbiters import open_arbiter
from support.live import Person, Room, until
from support.pair import NAMES
from support.processes import PATIENCE

SHORT = 50  # milliseconds: a limit, and so a grace, that is over at once
LONG = PATIENCE * 1000


def allow_short_limits(monkeypatch):
    monkeypatch.setattr(header, "MIN_TIME_LIMIT", 1)
    monkeypatch.setattr(arbitration, "UNTIMED_SECONDS", 0.1)


class Party(Person):
    code = None
    link = ledger = line = arbiters_link = None  # for a test to misuse, as a modified program would

    @property
    def profile(self):
        return replace(super().profile, arbiter=self.code)

    @property
    def state(self):
        return self.match.arbitration.state if self.match else arbitration.ArbiterState()

    async def claim(self):
        await until(lambda: self.state.may_claim)
        assert await self.match.arbitration.claim()


class Court(Room):
    """Bob has only the code that Alice's invite brings him."""

    def __init__(self, folder, nursery, monkeypatch, person=Party):
        self.alice, self.bob = self.both = [person(name, folder) for name in NAMES]
        self.nursery, self.folder, self.is_cut = nursery, folder, False
        self.arbiter = self._closing = self._limit = None
        connect, attach = Reconnector.connect, AwakeMatch.attach

        async def connect_unless_cut(reconnector, stop, *rest):
            if self.is_cut and not reconnector.is_up:
                return await stop()
            link = await connect(reconnector, stop, *rest)
            for person in self.both:
                if person.match and person.match.reconnector is reconnector:
                    person.link = link
            return link

        def watched_line(saved, listener, ledger, *rest):
            person = self.both[saved.info.seat]
            person.ledger, person.line = ledger, ArbiterConnection(saved, listener, ledger, *rest)
            return person.line

        def watched_attach(match, line):
            self.both[line.seat].arbiters_link = line.link
            attach(match, line)

        monkeypatch.setattr(AwakeMatch, "attach", watched_attach)
        monkeypatch.setattr(arbitration, "ArbiterConnection", watched_line)
        monkeypatch.setattr(Reconnector, "connect", connect_unless_cut)

    async def open(self, limit=None):
        async def serve(task_status):
            with trio.CancelScope() as self._closing:
                async with open_arbiter(self.folder / "arbiter", self._limit) as self.arbiter:
                    task_status.started()
                    await trio.sleep_forever()
            self.arbiter = None

        self._limit = limit or self._limit or LONG
        await self.nursery.start(serve)
        self.alice.code = self.arbiter.code
        return self

    async def close(self):
        self._closing.cancel()
        await until(lambda: not self.arbiter)

    async def cut(self):
        """The line between the players, for good."""
        self.is_cut = True
        await self.alice.link.close()
        await until(lambda: not any(person.match.route for person in self.both))

    async def alice_has_moved(self):
        """So that Bob alone owes an entry."""
        await self.begin()
        await self.alice.move()
        await until(lambda: self.alice.state.timed == self.bob.state.timed == 1)
        return self.both

    def forfeit(self, against, key=None, **changes):
        """At the step where that player stands, as the arbiter would sign it."""
        referee = against.match.referee
        envelope = replace(referee.envelope(against.match.seat, b""), **changes)
        return Record.sign(Kind.FORFEIT, envelope.encode(), key or self.key, referee.tags)

    @property
    def key(self):
        return load_identity(Home(self.folder / "arbiter")).key

    @property
    def log(self):
        (path,) = (self.folder / "arbiter").rglob("*.fdlog")
        return path.read_bytes()
