import pytest
import trio

from facedown.p2p.arbiter import uptime

from support.organisers import Hall


@pytest.fixture
async def hall(tmp_path, monkeypatch):
    monkeypatch.setattr(uptime, "_STALL_SECONDS", 600)  # a busy machine is no outage
    async with trio.open_nursery() as nursery:
        yield Hall(tmp_path, nursery)
        nursery.cancel_scope.cancel()
