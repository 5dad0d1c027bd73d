import pytest

from support.addresses import closed_port, relay  # noqa: F401
from support.handshakes import Person
from support.namespaces import Lab, lacking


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
