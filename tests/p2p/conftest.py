from contextlib import closing

import pytest
import trio
import trio.testing
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from facedown.engines.decision import Decision
from facedown.p2p.match import clock as clock_module
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import load_identity
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.header import Header, guest_hello, host_hello
from facedown.protocol.referee import Referee
from facedown.protocol.signer import Signer

from support.addresses import closed_port, relay  # noqa: F401
from support.handshakes import Person
from support.live import Wire, open_room
from support.outside import outside  # noqa: F401
from support.pair import terms_for
from support.processes import PATIENCE


@pytest.fixture
def alice(tmp_path):
    return Person(tmp_path / "alice", "Alice")


@pytest.fixture
def bob(tmp_path):
    return Person(tmp_path / "bob", "Bob")


@pytest.fixture
def carol(tmp_path):
    return Person(tmp_path / "carol", "Carol")


@pytest.fixture
def _time_to_countersign(request, monkeypatch):
    """Only a test that moves the clock itself may depend on how long the grace is."""
    if "clock" not in request.fixturenames:
        monkeypatch.setattr(clock_module, "GRACE_SECONDS", PATIENCE)


@pytest.fixture
async def room(tmp_path, _time_to_countersign):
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
