"""An Enter that is held down never sends the move that it picked."""

import asyncio
from types import SimpleNamespace

import pytest

from facedown.cli.terminal.held_enter import HeldEnter


def sent_at(times, monkeypatch):
    """The first Enter picks, and each later one would send."""
    loop, timers, sent, held = SimpleNamespace(now=0), {}, [], HeldEnter()

    def call_later(delay, act):
        timers[due := round(loop.now + delay, 2)] = act
        return SimpleNamespace(cancel=lambda: timers.pop(due, None))

    loop.time, loop.call_later = lambda: loop.now, call_later
    monkeypatch.setattr(asyncio, "get_running_loop", lambda: loop)
    held.press(lambda: None, is_doubtful=False)
    for tick in range(1, 300):
        loop.now = tick / 100
        timers.pop(loop.now, lambda: None)()
        if loop.now in times:
            held.press(lambda: sent.append(loop.now), is_doubtful=True)
    return sent


@pytest.mark.parametrize(
    ("times", "sent"),
    [
        ([0.5, 0.53, 0.56, 0.59], []),
        ([0.66, 0.75, 0.84], []),
        ([0.5, 0.53, 0.56, 1.0], [1.1]),
        ([0.2], [0.3]),
        ([1.5], [1.5]),
    ],
    ids=["held", "held, repeating slowly", "held, then pressed", "pressed twice", "after a look"],
)
def test_only_a_press_that_stands_clear_sends(monkeypatch, times, sent):
    assert sent_at(times, monkeypatch) == sent


@pytest.mark.slow
def test_a_run_of_enters_leaves_the_move_on_the_line(terminal):
    slow_keys = "from facedown.cli.terminal import held_enter; held_enter.REPEAT_SECONDS = 60; "
    pupil = terminal("learn", "soldiers", before=f"{slow_keys}held_enter.PAUSE_SECONDS = 60")
    pupil.sees("Press Enter to begin")
    pupil.press("\r" * 6 + ", x")
    pupil.sees("^ > draft raider, x$")
