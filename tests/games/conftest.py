import pytest

from facedown.engines.catalog import GAMES

from support import crashes


@pytest.fixture(autouse=True)
def _resign_in_time(request, monkeypatch):
    """A game with no play asks only its first question, so that is when a player resigns."""
    game = "game" in request.fixturenames and GAMES[request.getfixturevalue("game")]
    if game and not game.has_play:
        monkeypatch.setattr(crashes, "RESIGNS_AFTER", 0)
