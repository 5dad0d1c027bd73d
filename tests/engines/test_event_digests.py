"""`simulate` hashes each event's `repr`, so renaming an event or a field changes what it prints."""

import json
import sys

import pytest

from facedown.cli import main

RELEASED = {
    "battlecon": "09c55e177e0f79bb",
    "soldiers": "8661b1739489f769",
    "keeps": "b1206ad09772863f",
    "cities": "1b81f32a47415e0e",
}
SMART = [
    ("soldiers", "1", "73774155df1bf73f"),
    ("keeps", "1", "2566342c1257badc"),
    ("cities", "5", "76bff47ea98254c3"),
]


@pytest.mark.parametrize("game", RELEASED)
def test_a_seed_gives_the_digest_that_it_was_released_with(game, capsys):
    assert not main.run(["simulate", game, "--games", "20", "--seed", "1", "--json"])
    assert json.loads(capsys.readouterr().out)["digest"][:16] == RELEASED[game]


@pytest.mark.slow
@pytest.mark.skipif(sys.version_info >= (3, 12), reason="`sum` rounds floats in another way")
@pytest.mark.parametrize(("game", "seed", "digest"), SMART)
def test_the_smart_bots_make_the_moves_that_they_were_released_with(game, seed, digest, capsys):
    bots = ["--bots", "smart,smart"]
    assert not main.run(["simulate", game, "--games", "12", "--seed", seed, *bots, "--json"])
    assert json.loads(capsys.readouterr().out)["digest"][:16] == digest
