"""`simulate` hashes each event's `repr`, so renaming an event or a field changes what it prints."""

import json

import pytest

from facedown.cli import main

RELEASED = {
    "battlecon": "09c55e177e0f79bb",
    "soldiers": "8661b1739489f769",
    "keeps": "b1206ad09772863f",
    "cities": "1b81f32a47415e0e",
}


@pytest.mark.parametrize("game", RELEASED)
def test_a_seed_gives_the_digest_that_it_was_released_with(game, capsys):
    assert not main.run(["simulate", game, "--games", "20", "--seed", "1", "--json"])
    assert json.loads(capsys.readouterr().out)["digest"][:16] == RELEASED[game]
