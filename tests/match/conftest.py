import pytest
import trio.testing

from facedown.p2p import match

from support.live import Wire, open_room
from support.processes import PATIENCE


@pytest.fixture(autouse=True)
def _time_to_countersign(request, monkeypatch):
    """Only a test that moves the clock itself may depend on how long the grace is."""
    if "clock" not in request.fixturenames:
        monkeypatch.setattr(match, "GRACE_SECONDS", PATIENCE)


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
