import json
from dataclasses import dataclass

import pytest

from facedown.cli import main
from facedown.cli.terminal.stdin import STDIN, Lines

from support.small_set import deck_list, small_set


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def events(self, kind):
        return [event for event in self.objects if event["event"] == kind]

    @property
    def told(self):
        """Standard output, however it was wrapped."""
        return " ".join(self.out.split())


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir(exist_ok=True)
    return tmp_path / "home"


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    """Runs a command in this process: run("practice", "battlecon", lines=["resign"])."""
    monkeypatch.setenv("COLUMNS", "80")

    def run(*arguments, lines=()):
        script = tmp_path / "input"
        text = lines if isinstance(lines, bytes) else "".join(f"{x}\n" for x in lines).encode()
        script.write_bytes(text)
        with script.open("rb") as file, monkeypatch.context() as patch:
            for name, value in vars(Lines(file.fileno())).items():
                patch.setattr(STDIN, name, value)
            code = main.run([str(argument) for argument in arguments])
        result = Result(code, *capsys.readouterr())
        assert "Traceback" not in result.out + result.err
        return result

    return run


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
