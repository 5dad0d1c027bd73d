"""Live matches between two homes in one process, over loopback TLS, with a link that can fail."""

import errno
import os
import socket
import threading
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from random import Random
from unittest.mock import patch

import trio

from facedown.p2p.addresses import Address
from facedown.p2p.errors import UserError
from facedown.p2p.match.clock import Timeouts
from facedown.p2p.match.live import Match, Player
from facedown.p2p.net import punch
from facedown.p2p.net.network import Network
from facedown.p2p.start.host import hosting
from facedown.p2p.start.join import joining
from facedown.p2p.start.profile import Profile
from facedown.p2p.start.resume import resuming
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.journal import journals
from facedown.p2p.storage.match_info import match_info_in

from support.pair import NAMES, terms_for, verify_bytes
from support.processes import PATIENCE

LOOPBACK = Network("127.0.0.1")


async def until(condition):
    with trio.fail_after(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await trio.sleep(0.002)


def by_relay_if_any(invite):
    """With no address at all, the guest would keep its own private."""
    if not (invite.relay and invite.addresses):
        return invite
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        return replace(invite, addresses=(Address(*unused.getsockname()),))


def punch_on_loopback(monkeypatch):
    """Turns the guard inside out: loopback may be punched, and nothing else."""
    monkeypatch.setattr(punch, "may_punch", lambda network: not network.relay_only)
    monkeypatch.setattr(punch, "punchable", lambda at, _: at if at.host == "127.0.0.1" else None)


class Person(Player):
    """Does nothing until a test tells it to, and keeps all that it is told."""

    def __init__(self, name, folder):
        self.name, self.home = name, Home(folder / name)
        self.timeouts, self.network = Timeouts(), Network("127.0.0.1", 0)
        self.match = self.error = self.named_log = None
        self.notices, self.heard, self.addresses, self.routes = [], [], [], []
        self.playing = self.automatic = self.stays = False
        self.random = Random(name)

    @property
    def profile(self):
        return Profile(self.home, self.name, self.network, self.notice, self.named_log)

    @property
    def journal(self):
        return journals(self.home)[0]

    @property
    def log(self):
        return match_info_in(self.journal).log_path

    @property
    def report(self):
        return verify_bytes(self.log.read_bytes())

    @property
    def asked(self):
        return bool(self.match and self.match.decision and self.match.decision.moves)

    @property
    def steps(self):
        return len(self.match.referee.steps)

    def was_told(self, text):
        return any(text in notice for notice in self.notices)

    def notice(self, text):
        self.notices.append(text)

    def hear(self, match, text):
        self.heard.append(text)

    def findable(self, match):
        self.addresses = match.addresses

    def route_changed(self, match):
        if (kind := match.route and match.route.kind) not in self.routes[-1:]:
            self.routes.append(kind)

    async def attend(self, match):
        while True:
            if self.automatic and self.asked:
                await self.move()
            else:
                with trio.move_on_after(0.02):
                    await match.changed()

    async def move(self):
        await until(lambda: self.asked)
        decision = self.match.decision
        while decision.moves:
            decision.pick(self.random.choice(decision.moves))
        await self.match.submit(decision)

    async def sit(self, seating):
        try:
            async with seating as seated:
                self.match = Match(seated, self, self.timeouts, lambda _: self.stays)
                await self.match.play()
        except* UserError as group:
            while isinstance(group, ExceptionGroup):
                group = group.exceptions[0]
            self.error = str(group)
        self.playing = False

    async def stopped(self):
        await until(lambda: not self.playing)

    async def leave(self):
        self.match.leave()
        await self.stopped()


class Room:
    """Alice hosts and Bob joins, through her relay if she has one."""

    def __init__(self, folder, nursery):
        self.alice, self.bob = self.both = [Person(name, folder) for name in NAMES]
        self.nursery = nursery

    def seat(self, person, seating):
        person.playing, person.match, person.error = True, None, None
        self.nursery.start_soon(person.sit, seating)

    async def host(self, clock="off", terms=None):
        """Returns the way for Bob to take his seat."""
        invites = []
        terms = terms or terms_for(clock=clock)
        self.seat(self.alice, hosting(self.alice.profile, terms, lambda i, _: invites.append(i)))
        await until(lambda: invites)

        async def accept(name, terms):
            return None

        return joining(self.bob.profile, by_relay_if_any(invites[0]), accept)

    async def begin(self, clock="off", terms=None):
        self.seat(self.bob, await self.host(clock, terms))
        await until(lambda: self.alice.asked and self.bob.asked)
        return self.both

    def resume(self, *people):
        for person in people:
            self.seat(person, resuming(person.home, person.journal, LOOPBACK))

    async def at_rest(self):
        """Until both stand at one step, and someone is asked for each entry that it lacks."""

        def resting():
            owed = [person.match and person.match.referee.waiting_for for person in self.both]
            asked = [seat for seat, person in enumerate(self.both) if person.asked]
            return asked and owed == [asked, asked] and self.alice.steps == self.bob.steps

        await until(resting)

    async def play_until(self, condition):
        await self.at_rest()
        while not condition():
            await (self.alice if self.alice.asked else self.bob).move()
            await self.at_rest()

    async def play_a_little(self):
        await self.play_until(lambda: self.alice.steps > 3 and self.alice.asked and self.bob.asked)

    async def leave(self):
        for person in self.both:
            await person.leave()

    async def agreed_end(self):
        """The report on the log, once both have stopped with the same countersigned one."""
        for person in self.both:
            await person.stopped()
            assert person.error is None
        assert self.alice.log.read_bytes() == self.bob.log.read_bytes()
        report = self.alice.report
        assert (report.verdict, report.countersigned) == ("valid", True)
        return report

    async def play_out(self):
        self.alice.automatic = self.bob.automatic = True
        return await self.agreed_end()


@asynccontextmanager
async def open_room(folder):
    async with trio.open_nursery() as nursery:
        yield Room(folder, nursery)
        nursery.cancel_scope.cancel()


@contextmanager
def slow_disk(path):
    """Holds up each sync of that file until the block ends. Yields whether one has begun."""
    fsync, begun, free = os.fsync, threading.Event(), threading.Event()

    def slow_fsync(descriptor):
        if os.path.samestat(os.fstat(descriptor), path.stat()):
            begun.set()
            free.wait(PATIENCE)
        fsync(descriptor)

    with patch.object(os, "fsync", slow_fsync):
        try:
            yield begun.is_set
        finally:
            free.set()


class RawMessage:
    """Any kind with any value, to post as a modified client would."""

    def __init__(self, kind, value=None):
        self.kind, self.value = kind, lambda: value


class Wire:
    """All connections in this process."""

    def __init__(self, monkeypatch):
        self.up, self.silent = True, False
        self.connections = []
        connect, send_all = trio.open_tcp_stream, trio.SocketStream.send_all

        async def connect_if_up(*arguments, **options):
            if not self.up:
                raise OSError(errno.ENETUNREACH, "unreachable")
            self.connections.append(await connect(*arguments, **options))
            return self.connections[-1]

        async def send_unless_silent(stream, data):
            if not self.silent:
                await send_all(stream, data)

        monkeypatch.setattr(trio, "open_tcp_stream", connect_if_up)
        monkeypatch.setattr(trio.SocketStream, "send_all", send_unless_silent)

    def cut(self):
        self.up = False
        for stream in self.connections:
            with suppress(OSError):
                stream.socket.shutdown(socket.SHUT_RDWR)

    def go_silent(self):
        self.up, self.silent = False, True

    def mend(self):
        self.up, self.silent = True, False
