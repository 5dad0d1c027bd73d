"""Runs a command in the tests' own process."""

import json
from dataclasses import dataclass

import pytest

from facedown.cli import main
from facedown.cli.terminal.stdin import STDIN, LineReader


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
def run(tmp_path, capsys, monkeypatch):
    """Runs a command in this process: run("practice", "battlecon", lines=["resign"])."""
    monkeypatch.setenv("COLUMNS", "80")

    def run(*arguments, lines=()):
        script = tmp_path / "input"
        text = lines if isinstance(lines, bytes) else "".join(f"{x}\n" for x in lines).encode()
        script.write_bytes(text)
        with script.open("rb") as file, monkeypatch.context() as patch:
            for name, value in vars(LineReader(file.fileno())).items():
                patch.setattr(STDIN, name, value)
            code = main.run([str(argument) for argument in arguments])
        result = Result(code, *capsys.readouterr())
        assert "Traceback" not in result.out + result.err
        return result

    return run
