import gc
import os
import signal
import sys
from itertools import count

import pytest

# Or every worker and process compiles the same code again. Before the imports that it speeds up.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

from support.commands import run  # noqa: E402, F401
from support.crypto_cache import remember_arithmetic  # noqa: E402
from support.internet import TOOLS, Internet  # noqa: E402
from support.namespaces import Lab, lacking  # noqa: E402
from support.processes import Process  # noqa: E402

_homes = count()

# A shell's background job starts with Ctrl-C ignored, and so would every process that we start.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_itemcollected(item):
    if "lab" in item.fixturenames:  # network namespaces
        item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    gc.freeze()  # what is loaded by now lives to the end, so no collection need look at it
    gc.set_threshold(50_000)


def _with_no_skip(report):
    must_run = os.environ.get("FACEDOWN_TESTS_MUST_RUN") == "1"
    if must_run and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"{report.longrepr[2]}, but FACEDOWN_TESTS_MUST_RUN=1 allows no skip"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _with_no_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _with_no_skip((yield))


@pytest.fixture(scope="session", autouse=True)
def _remembered():
    with pytest.MonkeyPatch.context() as patch:
        remember_arithmetic(patch)
        yield


@pytest.fixture(autouse=True)
def _stay_on_this_machine(request, tmp_path_factory, monkeypatch):
    if "tmp_path" in request.fixturenames:
        home = request.getfixturevalue("tmp_path") / "home"
    else:  # making a folder costs more than most tests do
        home = tmp_path_factory.getbasetemp() / "homes" / str(next(_homes))
    monkeypatch.setenv("FACEDOWN_BIND", "127.0.0.1")
    monkeypatch.setenv("FACEDOWN_HOME", str(home))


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
def internet(lab, needs, _no_upnp):
    needs(lacking(*TOOLS))
    return Internet(lab)


@pytest.fixture
def _no_upnp(lab):
    """As where miniupnpc is not installed. It saves each host a search for a router."""
    lab.before = "import sys; sys.modules['miniupnpc'] = None\n"
