from contextlib import closing
from dataclasses import replace

import pytest
import trio
import trio.testing
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from facedown.engines.decision import Decision
from facedown.p2p.match import connection, live
from facedown.p2p.match.live import Match
from facedown.p2p.match.rematch import Rematch
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import load_identity
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.header import Header, guest_hello, host_hello
from facedown.protocol.referee import Referee
from facedown.protocol.signer import Signer

from support.live import Person, Room, Wire, open_room, until
from support.pair import NAMES, terms_for
from support.processes import PATIENCE


@pytest.fixture(autouse=True)
def _time_to_countersign(request, monkeypatch):
    """Only a test that moves the clock itself may depend on how long the grace is."""
    if "clock" not in request.fixturenames:
        monkeypatch.setattr(live, "GRACE_SECONDS", PATIENCE)


@pytest.fixture
async def room(tmp_path):
    async with open_room(tmp_path) as room:
        yield room


@pytest.fixture
def wire(monkeypatch):
    return Wire(monkeypatch)


@pytest.fixture
def clock():
    """Runs at the usual speed, and can jump."""
    return trio.testing.MockClock(rate=1)


@pytest.fixture
def home():
    return Home.default()


@pytest.fixture
def keys(home):
    return load_identity(home).key, Ed25519PrivateKey.generate()


@pytest.fixture
def header(keys):
    hello = host_hello(keys[0], "Alice", terms_for())
    return Header.read(hello, guest_hello(keys[1], "Bob", hello))


@pytest.fixture
def saved(home, header):
    """A new match in the host's seat, with no connection."""
    with closing(SavedMatch.create(home, header, 0, bytes(32), None)) as saved:
        yield saved


@pytest.fixture
def guest(header, keys):
    """The other seat of `saved`."""
    return Signer(Referee(header), 1, keys[1])


@pytest.fixture
def move(guest):
    """A legal answer to the first question, which is the same for both seats."""
    decision = Decision(guest.question, None)
    while decision.moves:
        decision.pick(decision.moves[0])
    return decision.picks


class Regular(Person):
    """Stays after every game, and waits there until the test says what to do."""

    def __init__(self, name, folder):
        super().__init__(name, folder)
        self.best_of, self.games, self.rematch = 1, [], None

    @property
    def profile(self):
        return replace(super().profile, best_of=self.best_of)

    def started(self, game):
        pass

    async def sit(self, seating):
        async def between(rematch):
            self.rematch = rematch

        async with seating as seated:
            while seated:
                self.match = game = Match(seated, self, self.timeouts)
                self.games.append(game)
                game.stays = lambda: True
                self.started(game)
                with closing(seated.saved):
                    await game.play()
                seated = game.kept and await Rematch(game, game.kept, self).run(between)
                self.rematch = None
        self.playing = False


class Club(Room):
    def __init__(self, folder, nursery):
        self.alice, self.bob = self.both = [Regular(name, folder) for name in NAMES]
        self.nursery = nursery

    async def end_game(self, loser):
        await loser.match.resign()
        await until(lambda: all(person.rematch for person in self.both))

    async def next_game(self):
        for person in self.both:
            person.rematch.agree()
        await until(lambda: all(person.asked for person in self.both))


@pytest.fixture
def _unhurried(monkeypatch):
    monkeypatch.setattr(live, "GRACE_SECONDS", PATIENCE)
    monkeypatch.setattr(connection, "OVER_SECONDS", PATIENCE)


@pytest.fixture
async def club(tmp_path, nursery):
    return Club(tmp_path, nursery)
