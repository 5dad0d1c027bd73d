import sys
from pathlib import Path

import pytest
from compatibility.programs import Program
from compatibility.releases import RELEASES, installed


@pytest.fixture
def started():
    processes = []
    yield processes
    for process in processes:
        process.kill()


@pytest.fixture(params=RELEASES)
def release(request, started):
    python, source = installed(RELEASES[request.param])
    return Program(python, started, source / "tests/fixtures")


@pytest.fixture
def today(started):
    return Program(Path(sys.executable), started)


@pytest.fixture(params=["release hosts", "today hosts"])
def seats(request, release, today):
    """The host's program and the guest's."""
    return (release, today) if request.param == "release hosts" else (today, release)
