import pytest

from facedown.cli.terminal.display import DISPLAY

from support.small_set import deck_list, small_set


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir(exist_ok=True)
    return tmp_path / "home"


@pytest.fixture
def terminal(tmp_path):
    """Starts facedown in a pseudo-terminal, by default of 80 by 24."""
    from support.terminal import Terminal

    started = []

    def start(*arguments, home="home", **more):
        started.append(Terminal(arguments, tmp_path / home, **more))
        return started[-1]

    yield start
    for each in started:
        each.close()


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def small(write):
    return write("small.toml", small_set())


@pytest.fixture
def knights(write):
    return write("my knights.txt", deck_list("Knight"))


@pytest.fixture
def save(tmp_path):
    def save(data, name="match.fdlog"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return save


@pytest.fixture(autouse=True)
def usual_display():
    """A command run in this process leaves its --plain and its settings behind."""
    yield
    DISPLAY.begin(plain=False)
