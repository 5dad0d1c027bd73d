"""A league's organiser on loopback, in this process or its own, and players who follow a script."""

import json
from contextlib import asynccontextmanager, redirect_stdout
from io import StringIO

import trio

from facedown.cli.league.verify import verify_league
from facedown.p2p.league.folder import LeagueFolder, create_league
from facedown.p2p.league.messages import (
    FROM_ORGANISER,
    Attend,
    Board,
    Called,
    Declined,
    Enter,
    Entered,
    Filed,
    HelloFor,
    Matched,
)
from facedown.p2p.league.organiser import Report
from facedown.p2p.league.running import running_league
from facedown.p2p.net.arbiter_calls import dial_arbiter
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import load_identity
from facedown.protocol.header import Header, guest_hello, host_hello
from facedown.protocol.league.events import Registration
from facedown.protocol.league.file_format import key_of
from facedown.protocol.league.state import League

from support.arbiters import LOOPBACK, ScriptedSeat, connect_all, keep_open, play
from support.leagues import rules_for
from support.processes import PATIENCE


def start_league(facedown, folder, *more, home="organiser", **options):
    """A real `league run --json`, given the `facedown` fixture. It has `code` and `watch_code`."""
    process = facedown("league", "run", folder, "--json", "--port", 0, *more, home=home, **options)
    listening = process.next("listening")
    process.code, process.watch_code = listening["league"], listening["watch"]
    return process


def verdict_on(folder):
    with redirect_stdout(StringIO()) as out:
        verify_league(folder, [], as_json=True)
    found = json.loads(out.getvalue())
    return found["problems"] or found["verdict"]


class Hall(Report):
    """A league that can be restarted, and whose clock can be put forward."""

    network = LOOPBACK

    def __init__(self, root, nursery):
        self.root, self.nursery, self.notices = root, nursery, []
        self.home, self.folder = Home(root / "organiser"), root / "cup"

    def notice(self, text):
        self.notices.append(text)

    @asynccontextmanager
    async def open(self, new_words=False, **rules):
        if not self.folder.exists():
            rules = {"registered_decks": False} | rules
            create_league(self.home, self.folder, lambda key: rules_for(key, **rules))
        with LeagueFolder(self.home, self.folder) as stored:
            async with running_league(stored, self.network, self, new_words=new_words) as running:
                self.running, self.organiser, self.league = (
                    running,
                    running.organiser,
                    stored.league,
                )
                self.code, self.watch_code = running.code, running.watch_code
                yield self

    def player(self, name):
        return ScriptedPlayer(self, name)

    async def entered(self, *names):
        return [await self.player(name).enter() for name in names]

    def seated(self, players, number=1):
        """The host and the guest of that table's next game."""
        table = self.league.rounds[-1][number - 1]
        return [next(p for p in players if p.key == key) for key in table.seats(table.place.game)]

    async def begin(self, players, number=1):
        """Two `ScriptedSeat`s at an admitted game."""
        pair = self.seated(players, number)
        for player in pair:
            await player.answer_call()
        return await connect_all(self.code.arbiter, [await player.seat() for player in pair])

    async def game(self, players, number=1, loser=1):
        table, seats = self.league.rounds[-1][number - 1], await self.begin(players, number)
        await seats[loser].send(seats[loser].resign())
        await play(seats)
        for seat in seats:
            await seat.leave()
        await self.until(lambda: not table.live_match)
        return seats

    async def until(self, condition):
        with trio.fail_after(PATIENCE):
            while not condition():  # noqa: ASYNC110
                await trio.sleep(0.002)

    async def pass_time(self, seconds):
        """Only the organiser's clock moves. It returns once all that is then due has been done."""
        await self.settle()
        self.organiser.service.uptime._seconds += seconds  # noqa: SLF001
        self.organiser.service._wake_all()  # noqa: SLF001
        await self.settle()

    async def settle(self):
        await self.organiser.attend()
        self.organiser.wake()


class ScriptedPlayer:
    def __init__(self, hall, name):
        self.hall, self.name, self.network = hall, name, hall.network
        self.me = load_identity(Home(hall.root / f"home of {name}"))
        self.key = key_of(self.me.key)
        self.league = self.token = self.link = self.board = None
        self.heard = []

    async def dial(self, code=None):
        code, nursery = code or self.hall.code, self.hall.nursery
        self.link = (await dial_arbiter(self.network, code, self.me, nursery, self.token)).link
        return self.link

    async def connect(self, code=None):
        await self.dial(code)
        self.link.post(Attend(len(self.league.records) if self.league else 0))
        self.hall.nursery.start_soon(keep_open, self.link)
        await self.next(Board)
        return self

    async def leave(self):
        await self.link.close()
        await self.hall.until(lambda: self.key not in self.hall.organiser.connected)

    async def next(self, kind, where=lambda message: True):
        with trio.fail_after(PATIENCE):
            while True:
                self.heard.append(message := await self.link.receive(PATIENCE, only=FROM_ORGANISER))
                match message:
                    case Filed(record) if self.league:
                        self.league.receive(record)
                    case Filed(record):
                        self.league = League(record)
                    case Board():
                        self.board = message
                    case Entered(token):
                        self.token = token
                if isinstance(message, kind) and where(message):
                    return message

    async def ask_to_enter(self, name=None, deck=None):
        self.link.post(
            Enter(Registration.sign(self.league.id, self.me.key, name or self.name, deck))
        )
        return await self.next((Entered, Declined))

    async def enter(self):
        await self.connect()
        assert isinstance(answer := await self.ask_to_enter(), Entered), answer
        return self

    def hello(self, call):
        if call.host:
            return guest_hello(self.me.key, self.name, call.host)
        return host_hello(self.me.key, self.name, self.league.terms(call.place))

    async def answer_call(self):
        call = await self.next(Called)
        held = self.hall.organiser.notes.calls[call.place].hellos
        self.link.post(HelloFor(call.place, hello := self.hello(call)))
        await self.hall.until(lambda: hello in held)

    async def seat(self):
        matched = await self.next(Matched)
        header = Header.read(matched.host, matched.guest)
        number = header.terms.league.keys.index(self.key)
        seat = ScriptedSeat(header, number, self.me, self.hall.nursery, self.network)
        seat.token = matched.token
        return seat
