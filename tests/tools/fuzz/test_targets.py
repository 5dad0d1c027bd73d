"""Keeps the fuzz targets working, without atheris: each must get past its parser and be stopped."""

import inspect

import pytest
from tools.fuzz.matches import play
from tools.fuzz.targets import TARGETS

from facedown.engines.catalog import GAMES

SMALL = {"depth": 1, "games": [GAMES["muster"]]}


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_accepts_a_seed_and_refuses_junk(name):
    taken = inspect.signature(TARGETS[name]).parameters
    target = TARGETS[name](**{key: value for key, value in SMALL.items() if key in taken})
    assert any(map(target.run, target.seeds()))
    assert not target.run(b"\1" + b"\0\0\0!!" * 20)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_each_game_starts_a_match_with_unusual_cards(seed):
    assert len(play(seed, most_steps=12).steps) == 12
