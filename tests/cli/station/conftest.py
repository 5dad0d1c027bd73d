import json
from contextlib import ExitStack

import pytest

from facedown.cli import main
from facedown.cli.station.dispatch import perform, session_for
from facedown.cli.station.parsing import tokenize
from facedown.cli.station.saved_decks import open_station
from facedown.engines.muster.card_set import MusterSet
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home


class Shell:
    """An open station: shell("new Mine", "fill") gives what the last command printed."""

    def __init__(self, station, capsys):
        self.station, self._capsys = station, capsys
        self.session = session_for(station)
        self.session.in_shell = True
        station.database.sql.execute("PRAGMA synchronous = OFF")

    def raw(self, *lines, ask=None):
        for line in lines:
            self._capsys.readouterr()
            self.reply = perform(self.session, tokenize(line), ask)
        return self._capsys.readouterr().out

    def __call__(self, *lines, ask=None):
        return " ".join(self.raw(*lines, ask=ask).replace("│", " ").split())

    def data(self, line):
        return [json.loads(row) for row in self.raw(f"{line} --json").splitlines()]

    def names(self, line):
        return [each["name"] for each in self.data(line)]

    def show(self, name=""):
        return self.data(f"show {name}")[0]

    def stored(self):
        self.station.set_store.refresh()
        kinds = ("card", "platoon", "deck", "format")
        return {(k, n): e for k in kinds for n, e in self.station.set_store.all(k).items()}

    def refuses(self, line):
        before = self.stored()
        with pytest.raises(UserError) as refusal:
            self(line)
        assert self.stored() == before
        return str(refusal.value)


@pytest.fixture
def open_shell(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.chdir(tmp_path)
    with ExitStack() as stack:

        def open_shell(card_set=None, home="home"):
            opening = open_station(Home(tmp_path / home), card_set or MusterSet.built_in())
            return Shell(stack.enter_context(opening), capsys)

        yield open_shell


@pytest.fixture
def shell(open_shell):
    return open_shell()


@pytest.fixture
def raiders(shell):
    """With the starter cards, and Brine Raiders open as the saved deck Mine."""
    shell("starter", "new Mine from brine raiders", "save")
    return shell


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capsys.readouterr()
        return main.run(list(map(str, arguments))), "".join(capsys.readouterr())

    return run
