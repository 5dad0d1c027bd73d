import socket

import pytest

from facedown.p2p.addresses import Address

from support.handshakes import Person
from support.namespaces import Lab, lacking
from support.processes import Process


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
def closed_port():
    """A loopback address at which nothing listens."""
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        return Address(*unused.getsockname())


@pytest.fixture(scope="session")
def relay(tmp_path_factory):
    """The address of the real relay, started as a player would start it."""
    arguments = ["relay", "--bind", "127.0.0.1", "--port", 0, "--json"]
    process = Process(arguments, tmp_path_factory.mktemp("relay"))
    try:
        yield Address.read(process.next("listening")["address"])
    finally:
        process.kill()


@pytest.fixture
def needs():
    """needs(reason) skips the test if there is a reason."""

    def check(reason):
        if reason:
            pytest.skip(reason)

    return check


@pytest.fixture
def lab(needs):
    needs(lacking())
    with Lab() as lab:
        yield lab


@pytest.fixture
def _no_upnp(lab):
    """As where miniupnpc is not installed. It saves each host a search for a router."""
    lab.before = "import sys; sys.modules['miniupnpc'] = None\n"
