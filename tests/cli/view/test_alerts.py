"""When the bell calls a player back."""

import pytest

from facedown.cli.view.alerts import TurnBell
from facedown.engines.deckgames.events import Drew, TurnBegan


@pytest.mark.parametrize(
    ("events", "waited", "rings"),
    [([TurnBegan(2)], 0, True), ([Drew(0, 1)], 0.1, False), ([], 5, True)],
)
def test_the_bell_rings_for_a_new_turn_or_after_a_wait(monkeypatch, events, waited, rings):
    now = [100.0]
    monkeypatch.setattr("facedown.cli.view.alerts.time.monotonic", lambda: now[0])
    bell = TurnBell()
    bell.is_due([], asking=True)
    now[0] += 60  # the player's own thinking is no wait
    assert not bell.is_due(events, asking=False)
    now[0] += waited
    assert bell.is_due([], asking=True) == rings
    assert not bell.is_due([], asking=True)
