from contextlib import closing
from dataclasses import replace

import pytest
import trio

from facedown.p2p.match import connection, live
from facedown.p2p.match.live import Match
from facedown.p2p.match.rematch import Interval

from support.live import Person, Room, Wire, until
from support.pair import NAMES
from support.processes import PATIENCE


class Regular(Person):
    """Stays after every game, and waits there until the test says what to do."""

    def __init__(self, name, folder):
        super().__init__(name, folder)
        self.best_of, self.games, self.interval = 1, [], None

    @property
    def profile(self):
        return replace(super().profile, best_of=self.best_of)

    def started(self, game):
        pass

    async def sit(self, seating):
        async def between(interval):
            self.interval = interval

        async with seating as seated:
            while seated:
                self.match = game = Match(seated, self, self.patience)
                self.games.append(game)
                game.stays = lambda: True
                self.started(game)
                with closing(seated.saved):
                    await game.play()
                seated = game.kept and await Interval(game, game.kept, self).run(between)
                self.interval = None
        self.playing = False


class Club(Room):
    def __init__(self, folder, nursery):
        self.alice, self.bob = self.both = [Regular(name, folder) for name in NAMES]
        self.nursery = nursery

    async def end_game(self, loser):
        await loser.match.resign()
        await until(lambda: all(person.interval for person in self.both))

    async def next_game(self):
        for person in self.both:
            person.interval.agree()
        await until(lambda: all(person.asked for person in self.both))


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch):
    monkeypatch.setattr(live, "GRACE_SECONDS", PATIENCE)
    monkeypatch.setattr(connection, "OVER_SECONDS", PATIENCE)


@pytest.fixture
async def club(tmp_path, nursery):
    return Club(tmp_path, nursery)


@pytest.fixture
def wire(monkeypatch):
    return Wire(monkeypatch)


@pytest.fixture
def clock():
    return trio.testing.MockClock(rate=1)
