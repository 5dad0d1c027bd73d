from contextlib import closing
from dataclasses import replace

import pytest

from facedown.p2p.match import clock, connection
from facedown.p2p.match.live import Match
from facedown.p2p.match.rematch import Rematch

from support.live import Person, Room, until
from support.pair import NAMES
from support.processes import PATIENCE


class Regular(Person):
    """Stays after every game, and waits there until the test says what to do."""

    def __init__(self, name, folder):
        super().__init__(name, folder)
        self.best_of, self.games, self.rematch = 1, [], None

    @property
    def profile(self):
        return replace(super().profile, best_of=self.best_of)

    def started(self, game):
        pass

    async def sit(self, seating):
        async def between(rematch):
            self.rematch = rematch

        async with seating as seated:
            while seated:
                self.match = game = Match(seated, self, self.timeouts, stays=lambda _: True)
                self.games.append(game)
                self.started(game)
                with closing(seated.saved):
                    await game.play()
                seated = game.kept and await Rematch(game, game.kept, self).run(between)
                self.rematch = None
        self.playing = False


class Club(Room):
    def __init__(self, folder, nursery):
        self.alice, self.bob = self.both = [Regular(name, folder) for name in NAMES]
        self.nursery = nursery

    async def end_game(self, loser):
        await loser.match.resign()
        await until(lambda: all(person.rematch for person in self.both))

    async def next_game(self):
        for person in self.both:
            person.rematch.agree()
        await until(lambda: all(person.asked for person in self.both))


@pytest.fixture
def _unhurried(monkeypatch):
    monkeypatch.setattr(clock, "GRACE_SECONDS", PATIENCE)
    monkeypatch.setattr(connection, "OVER_SECONDS", PATIENCE)


@pytest.fixture
async def club(tmp_path, nursery, _time_to_countersign):
    return Club(tmp_path, nursery)
