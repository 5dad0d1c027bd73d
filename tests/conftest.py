import os
import sys

import pytest

# Or every worker and process compiles the same code again. Before the imports that it speeds up.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

from support.processes import Process  # noqa: E402
from support.remembered import remember_arithmetic  # noqa: E402


@pytest.fixture(scope="session", autouse=True)
def _remembered():
    with pytest.MonkeyPatch.context() as patch:
        remember_arithmetic(patch)
        yield


@pytest.fixture(autouse=True)
def _stay_on_this_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("FACEDOWN_BIND", "127.0.0.1")
    monkeypatch.setenv("FACEDOWN_HOME", str(tmp_path / "home"))


@pytest.fixture
def facedown(tmp_path):
    """Starts a process: facedown("host", "battlecon", "--json", home="alice")."""
    started = []

    def start(*arguments, home="home", **more):
        started.append(Process(arguments, tmp_path / home, **more))
        return started[-1]

    yield start
    for process in started:
        process.kill()
