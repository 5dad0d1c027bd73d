"""Plays a real match over loopback TLS in one process, and crashes one side at a chosen point.

The product has no hooks for this. We stand in for the system: `os.write`, `os.fsync` and sending.
"""

import math
import os
import socket
import stat
from contextlib import suppress
from contextvars import ContextVar
from random import Random
from typing import NamedTuple

import trio

from facedown.p2p.match import clock
from facedown.p2p.match.clock import Timeouts
from facedown.p2p.match.live import Match, Player
from facedown.p2p.net.network import Network
from facedown.p2p.start.host import hosting
from facedown.p2p.start.join import joining
from facedown.p2p.start.profile import Profile
from facedown.p2p.start.resume import resuming
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.journal import journals
from facedown.p2p.storage.journal_frames import Framing
from facedown.protocol.encoding import unpack
from facedown.protocol.records import Envelope, Kind, Record

from support.live import by_relay_if_any
from support.pair import NAMES, quick_terms, verify_bytes
from support.processes import PATIENCE
from support.same_game import Luck, chooser, play_the_same_game, short_match

LIFE = ContextVar("life", default=None)  # trio carries it into child tasks and threads
_write, _fsync = os.write, os.fsync
_send_tls, _send_tcp = trio.SSLStream.send_all, trio.SocketStream.send_all


class Crash(BaseException):
    pass


class Point(NamedTuple):
    """Named by what is carried, as timing decides which records share a write or a send."""

    seat: int
    when: str  # before, during or after
    action: str
    what: str


def name_of(data):
    record = Record.decode(data)
    envelope = Envelope.decode(record.body)
    step = f" {envelope.step}" if record.kind is Kind.ENTRY else ""
    return f"seat {envelope.seat}'s {record.kind}{step}"


def name_of_note(note):
    if "record" in note:
        return name_of(note["record"])
    return "claim" if note.keys() == {"arbiter"} and note["arbiter"]["claim"] else min(note)


def messages_in(burst):
    while burst:
        end = 4 + int.from_bytes(burst[:4])
        yield unpack(burst[4:end])
        burst = burst[end:]


class Life:
    """One run of one side's program."""

    def __init__(self, side):
        self.side = side
        self.dead = False
        self.stored = ["the hellos"]  # what the journal's last write carried
        self.syncs = 0

    def reach(self, when, action, names):
        """True if the crash is here. The dead do nothing more."""
        if self.dead:
            raise Crash
        run = self.side.run
        points = [Point(self.side.seat, when, action, name) for name in names]
        run.reached += points[:1]
        if run.point in points and not run.crashed:
            self.dead = run.crashed = True
            run.resigns_after = min(run.resigns_after, run.step + run.plays_on)
        return self.dead

    def crash_at(self, when, action, names):
        if self.reach(when, action, names):
            raise Crash

    def write(self, descriptor, data):
        file = self.side.kind_of(descriptor)
        if file is None:
            return _write(descriptor, data)
        if file == "journal":
            notes = unpack(Framing(data[:16]).frame_at(data, 0).body)
            self.stored = [*map(name_of_note, notes)]
        self.crash_at("before", f"write {file}", self.stored)
        if self.reach("during", f"write {file}", self.stored):
            _write(descriptor, data[: self.side.run.random.randrange(1, max(len(data), 2))])
            raise Crash
        written = _write(descriptor, data)
        self.crash_at("after", f"write {file}", self.stored)
        return written

    def fsync(self, descriptor):
        file, names = self.side.kind_of(descriptor), self.stored
        if file is None:
            self.syncs += 1
            file, names = "other", [f"number {self.syncs}"]
        if self.reach("before", f"sync {file}", names):
            self.side.lost_power = True
            raise Crash
        self.side.note_synced(descriptor)
        self.crash_at("after", f"sync {file}", names)

    async def send(self, stream, burst):
        messages = list(messages_in(burst))
        names = [name_of(value) if kind == "record" else kind for kind, value in messages]
        names = [name for name in names if name != "ping"]
        if "chosen" in names and self.side.routes:
            names[names.index("chosen")] = "chosen again"
        self.side.run.strike(self, stream, "before", names)
        self.crash_at("before", "send", names)
        self.side.note_sent(messages)
        if self.reach("during", "send", names):
            LIFE.set(None)  # its last act
            with suppress(trio.BrokenResourceError):
                await _send_tls(stream, burst[: self.side.run.random.randrange(1, len(burst))])
            LIFE.set(self)
            raise Crash
        await _send_tls(stream, burst)
        self.side.said_hello |= "hello" in names
        self.side.run.strike(self, stream, "after", names)
        self.crash_at("after", "send", names)


class Side(Player):
    def __init__(self, run, seat, folder):
        self.run, self.seat, self.home = run, seat, Home(folder / NAMES[seat])
        self.said_hello = self.lost_power = self.finished = False
        self.sent = {}  # by name
        self.luck, self.routes = Luck(seat), set()
        self.last_choice = 0  # its step
        self._synced_sizes = {}  # by inode
        self._synced_names = set()

    def journals(self):
        return journals(self.home)

    def logs(self):
        return sorted(self.home.root.glob("logs/*"))

    def kind_of(self, descriptor):
        found = os.fstat(descriptor)
        for kind, paths in (("journal", self.journals()), ("log", self.logs())):
            if any(os.path.samestat(found, path.stat()) for path in paths):
                return kind
        return None

    def note_synced(self, descriptor):
        found = os.fstat(descriptor)
        self._synced_sizes[found.st_ino] = found.st_size
        if stat.S_ISDIR(found.st_mode):
            inside = [p for p in self.journals() if os.path.samestat(found, p.parent.stat())]
            self._synced_names.update(inside)

    def synced(self, path):
        return path.read_bytes()[: self._synced_sizes.get(path.stat().st_ino, 0)]

    def note_sent(self, messages):
        safe = b"".join(map(self.synced, self._synced_names))
        for kind, value in messages:
            # The host's hello is only an offer, and binds it to nothing.
            if kind == "record" or (kind == "hello" and self.seat == 1):
                assert value in safe, f"a {kind} was sent before it was synced"
            if kind == "record":
                assert self.sent.setdefault(name_of(value), value) == value, "signed twice"

    def forget_unsynced(self):
        for path in self.journals():
            path.write_bytes(self.synced(path))
            if path not in self._synced_names:
                path.unlink()
        for path in self.logs():
            path.write_bytes(self.synced(path).ljust(path.stat().st_size, b"\0"))

    def route_changed(self, match):
        self.routes.add(match.route and match.route.kind)

    async def attend(self, match):
        while not match.referee.both_closed:
            decision, step = match.decision, match.referee.lockstep.step
            self.run.step = max(self.run.step, step)
            if not (decision and decision.moves):
                await match.changed()
            elif self.run.holds_back(self, step):
                await trio.sleep(0.005)
            elif self.run.resigner == self.seat and step > self.run.resigns_after:
                self.run.resigned = True
                await match.resign()
            else:
                # Asked again for a move that it has sent, it answers differently.
                again = f"seat {self.seat}'s entry {step}" in self.sent
                random = Random() if again else chooser(self.run.seed, self.seat, step)
                while decision.moves:
                    decision.pick(random.choice(decision.moves))
                self.last_choice = step
                await match.submit(decision)
        while not self.run.sides[1 - self.seat].finished:  # noqa: ASYNC110
            await trio.sleep(0.01)
        match.leave()  # rather than wait out the grace for a "done" that was lost

    async def live(self, seating):
        """False if it crashed."""
        LIFE.set(Life(self))
        try:
            async with seating as seated:
                await Match(seated, self, Timeouts()).play()
            self.finished = True
        except* Crash:
            pass
        LIFE.set(None)
        if self.lost_power:
            self.forget_unsynced()
        self.lost_power = False
        return self.finished


class Run:
    relay = None

    def __init__(
        self, folder, game, point=None, resigner=0, resigns_after=math.inf, plays_on=math.inf
    ):
        """`resigner` gives up once past that step, or `plays_on` steps past the crash."""
        self.game, self.point, self.resigner = game, point, resigner
        self.resigns_after, self.plays_on = resigns_after, plays_on
        self.step, self.resigned = 0, False
        self.seed, self.random = short_match(game), Random(str(point))
        self.reached, self.crashed = [], False
        self.sides = [Side(self, seat, folder) for seat in (0, 1)]

    def holds_back(self, side, step):
        return False

    def strike(self, life, stream, when, names):
        """Does whatever else befalls a send at that point, short of a crash."""

    async def play(self):
        with trio.fail_after(PATIENCE):
            await self._host_and_join()
            if not all(side.finished for side in self.sides):
                assert not any(side.sent for side in self.sides), "a match that had begun was lost"
                await self._host_and_join()
        return self

    async def _host_and_join(self):
        host, guest = self.sides
        profiles = [
            Profile(side.home, NAMES[side.seat], Network("127.0.0.1", 0, self.relay), print)
            for side in self.sides
        ]

        async def accept(name, terms):
            return None

        async def sit(side, seating):
            if await side.live(seating):
                return
            if guest.said_hello if side is guest else journals(host.home):
                path = journals(side.home)[0]
                assert await side.live(resuming(side.home, path, Network("127.0.0.1")))
            else:
                nursery.cancel_scope.cancel()  # the host never saved it: there is no match yet

        def invited(invite, reachability):
            nursery.start_soon(sit, guest, joining(profiles[1], by_relay_if_any(invite), accept))

        async with trio.open_nursery() as nursery:
            nursery.start_soon(sit, host, hosting(profiles[0], quick_terms(self.game), invited))


class MovingRun(Run):
    """Begins at a relay, and plays on while it moves to a direct connection.

    At a point whose action is "drop", the connection that is being written to breaks instead.
    """

    STEPS = 6  # so far and no further, until the move or its failure

    def __init__(self, folder, relay, point=None):
        super().__init__(folder, "battlecon", point, resigns_after=self.STEPS + 4)
        self.relay = relay

    def holds_back(self, side, step):
        return step > self.STEPS and "lan" not in side.routes and not self.crashed

    def strike(self, life, stream, when, names):
        points = [Point(life.side.seat, when, "drop", name) for name in names]
        # Each message of the move is a point, whatever shares its write.
        self.reached += points + [point._replace(action="send") for point in points]
        if self.point in points and not self.crashed:
            self.crashed = True
            stream.transport_stream.socket.shutdown(socket.SHUT_RDWR)


def check_logs(run):
    (log,) = run.sides[0].logs()
    theirs = run.sides[1].home.root / "logs" / log.name.replace("-host", "-guest")
    assert log.read_bytes() == theirs.read_bytes()
    report = verify_bytes(log.read_bytes())
    assert (report.verdict, report.countersigned) == ("valid", True)
    if run.resigned:
        assert report.winner == 1 - run.resigner


def stand_in_for_the_system(monkeypatch):
    def write(descriptor, data):
        return life.write(descriptor, data) if (life := LIFE.get()) else _write(descriptor, data)

    def fsync(descriptor):
        return life.fsync(descriptor) if (life := LIFE.get()) else _fsync(descriptor)

    async def send_tls(stream, data):
        await (life.send(stream, data) if (life := LIFE.get()) else _send_tls(stream, data))

    async def send_tcp(stream, data):
        if (life := LIFE.get()) and life.dead:
            raise Crash
        await _send_tcp(stream, data)

    monkeypatch.setattr(os, "write", write)
    monkeypatch.setattr(os, "fsync", fsync)
    monkeypatch.setattr(trio.SSLStream, "send_all", send_tls)
    monkeypatch.setattr(trio.SocketStream, "send_all", send_tcp)
    monkeypatch.setattr(clock, "GRACE_SECONDS", PATIENCE)
    play_the_same_game(monkeypatch, lambda: LIFE.get().side.luck)
