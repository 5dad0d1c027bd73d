import json
from contextlib import ExitStack

import pytest

from facedown.cli import main
from facedown.cli.station.dispatch import perform
from facedown.cli.station.parsing import glued
from facedown.cli.station.saved_decks import open_station
from facedown.engines.muster.card_set import MusterSet
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home


class Desk:
    """An open station: desk("new Mine", "fill") gives what the last command printed."""

    def __init__(self, station, capsys):
        self.station, self._capsys = station, capsys
        station.in_shell = True
        station.database.sql.execute("PRAGMA synchronous = OFF")

    def raw(self, *lines, ask=None):
        for line in lines:
            self._capsys.readouterr()
            self.code = perform(self.station, glued(line), ask)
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
def open_desk(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.chdir(tmp_path)
    with ExitStack() as stack:

        def open_desk(card_set=None, home="home"):
            opening = open_station(Home(tmp_path / home), card_set or MusterSet.built_in())
            return Desk(stack.enter_context(opening), capsys)

        yield open_desk


@pytest.fixture
def desk(open_desk):
    return open_desk()


@pytest.fixture
def raiders(desk):
    """With the starter cards, and Brine Raiders open as the saved deck Mine."""
    desk("starter", "new Mine from brine raiders", "save")
    return desk


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capsys.readouterr()
        return main.run(list(map(str, arguments))), "".join(capsys.readouterr())

    return run
