"""An arbiter on loopback, in this process or its own, and seats that do only what a test says."""

from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import trio

from facedown.engines.decision import Decision
from facedown.p2p.arbiter.overseer import Overseer
from facedown.p2p.arbiter.serving import serving
from facedown.p2p.net.arbiter_calls import dial_arbiter, present
from facedown.p2p.net.arbiter_code import ArbiterCode
from facedown.p2p.net.arbiter_messages import FROM_ARBITER, Holds, Stored, Timer
from facedown.p2p.net.link import LinkDown
from facedown.p2p.net.message_kinds import RecordMessage
from facedown.p2p.net.network import Network
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import load_identity
from facedown.protocol.errors import Misfit
from facedown.protocol.header import Header, guest_hello, host_hello
from facedown.protocol.referee import Referee
from facedown.protocol.signer import Signer

from support.pair import NAMES, terms_for
from support.processes import PATIENCE

LOOPBACK = Network("127.0.0.1", 0)


class Operator(Overseer):
    def __init__(self):
        self.notices, self.states, self.endings = [], [], []

    def notice(self, text):
        self.notices.append(text)

    def changed(self, state):
        self.states.append(state)

    async def ended(self, state):
        self.endings.append(state.copy.result)


@asynccontextmanager
async def open_arbiter(home, limit=120_000, network=LOOPBACK, overseer=None, **options):
    """Yields a `Serving`, with `.code` and `.service`. `limit` is in milliseconds.

    Opened again on the same folder, it has the same code, port and matches.
    """
    me, folder = load_identity(Home(home)), home / "arbiter"
    async with serving(me, folder, network, limit, overseer or Operator(), **options) as up:
        yield up


def start_arbiter(facedown, home, limit="2m", *more, **options):
    """A real process, given the `facedown` fixture. Its `code` lasts across restarts."""
    process = facedown(
        "arbiter", "--json", "--port", 0, "--limit", limit, *more, home=home, **options
    )
    process.code = process.next("listening")["arbiter"]
    return process


class ScriptedSeat:
    """It talks only to the arbiter."""

    def __init__(self, header, seat, me, nursery, network=LOOPBACK):
        self.header, self.seat, self.me, self.network = header, seat, me, network
        self.referee = Referee(header)
        self.signer = Signer(self.referee, seat, me.key)
        self.held, self.heard = [], []
        self.token = self.link = self.timer = None
        self._nursery = nursery

    async def dial(self, code):
        code = ArbiterCode.read(code) if isinstance(code, str) else code
        self.link = (
            await dial_arbiter(self.network, code, self.me, self._nursery, self.token)
        ).link
        self._sent = 0
        self._nursery.start_soon(keep_open, self.link)

    async def connect(self, code, waiting=lambda: None):
        """Until each side has all that the other holds."""
        await self.dial(code)
        self.token, self.theirs = await present(
            self.link, self.header, Holds.of(self.referee), waiting
        )
        lacking = self.theirs.lacks(self.referee, self.held)
        await self.next(Timer)
        await self.send(*lacking)

    async def leave(self):
        await self.link.close()

    def take(self, record):
        with suppress(Misfit):
            if self.referee.receive(record):
                self.held.append(record)

    async def next(self, kind, where=lambda message: True):
        with trio.fail_after(PATIENCE):
            while True:
                message = await self.link.receive(PATIENCE, only=FROM_ARBITER)
                self.heard.append(message)
                if type(message) is RecordMessage:
                    self.take(message.record)
                self.timer = message if isinstance(message, Timer) else self.timer
                if isinstance(message, kind) and where(message):
                    return message

    async def send(self, *records):
        """Until the arbiter has dealt with them."""
        for record in records:
            self.link.post(RecordMessage(record))
        self._sent += len(records)
        if records:
            await self.next(Stored, lambda stored: stored.count == self._sent)

    async def sync(self):
        """Until it has heard all that the arbiter has done so far."""
        await self.send(self.header.records[1])
        await self.send(self.header.records[1])  # a timer follows the answer to the first

    def sign(self, choose=lambda moves: moves[0]):
        """Its next record, if it owes one."""
        if question := self.signer.question:
            decision = Decision(question, self.signer.sealed)
            while decision.moves:
                decision.pick(choose(decision.moves))
            return self._own(self.signer.answer(decision.picks))
        return self._own(self.signer.due())

    def resign(self):
        return self._own(self.signer.resign())

    def _own(self, signed):
        if signed:
            self.held.append(signed.record)
        return signed and signed.record

    async def move(self, choose=lambda moves: moves[0]):
        if record := self.sign(choose):
            await self.send(record)
        return record


async def keep_open(link):
    try:
        with suppress(LinkDown):
            await link.keep_sending()
    finally:
        await link.close()


def scripted_seats(folder, term, nursery, terms=None, network=LOOPBACK, header=None):
    """Two seats of a new match that names the arbiter, or of the one with that header."""
    people = [load_identity(Home(folder / name)) for name in NAMES]
    if not header:
        first = host_hello(people[0].key, NAMES[0], replace(terms or terms_for(), arbiter=term))
        header = Header.read(first, guest_hello(people[1].key, NAMES[1], first))
    return [ScriptedSeat(header, seat, me, nursery, network) for seat, me in enumerate(people)]


async def connect_all(code, seats):
    async with trio.open_nursery() as nursery:
        for seat in seats:
            nursery.start_soon(seat.connect, code)
    return seats


async def play(seats, choose=lambda moves: moves[0], until=lambda referee: False):
    """Through the arbiter alone, to the closings or until both seats stand at `until`."""
    while True:
        for seat in seats:
            await seat.send(seat.header.records[1])
        if until(seats[0].referee) or not any([await seat.move(choose) for seat in seats]):
            return
