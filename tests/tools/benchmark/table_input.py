"""From a key or a click to its finished frame, on each game's fullest board in a real terminal."""

import os
import sys
import time
from pathlib import Path
from statistics import median

import pexpect
from figure import Figure

from support.keys import DOWN, ESCAPE, LEFT, RIGHT, UP
from support.pointing import keys_per_turn
from support.tables import PLAYED

COLUMNS, ROWS = 200, 55
ROUNDS = 3
FRAME_ENDS = b"\x1b[?25h"  # the cursor is hidden while a frame is drawn
TABLE = """
import sys
from facedown.cli.terminal.screen import Screen
from support.pointing import keys_per_turn
from support.tables import fullest
Screen(fullest(sys.argv[1]).table).run()
"""
# prompt-toolkit's own window, full of text, of which each key changes one row.
BARE = f"""
from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
keys, pressed = KeyBindings(), []
keys.add("right")(pressed.append)
text = lambda: str(len(pressed)) + ("\\n" + "word " * {COLUMNS // 5 - 1}) * {ROWS - 1}
Application(Layout(Window(FormattedTextControl(text))), key_bindings=keys, full_screen=True).run()
"""


def click(x, y):
    return f"\x1b[<0;{x};{y}M"


def timings(script, inputs, *arguments):
    """Milliseconds for each input: the median of a few rounds, each in a process of its own."""
    environment = os.environ | {"TERM": "xterm", "PYTHONPATH": str(Path(__file__).parents[2])}
    rounds = []
    for _ in range(ROUNDS):
        command = [sys.executable, ["-c", script, *arguments]]
        with pexpect.spawn(*command, env=environment, dimensions=(ROWS, COLUMNS)) as child:
            child.delaybeforesend = child.delayafterread = None
            child.expect_exact(FRAME_ENDS)
            time.sleep(0.5)  # for the second frame, which turns the mouse on
            rounds.append([])
            for keys in inputs:
                while child.expect_exact([FRAME_ENDS, pexpect.TIMEOUT], timeout=0.08) == 0:
                    pass
                started = time.perf_counter()
                child.send(keys)
                child.expect_exact(FRAME_ENDS)
                rounds[-1].append(1000 * (time.perf_counter() - started))
    # Escape waits, to see whether it begins another key. It only undoes the click before it.
    return [median(each) for keys, *each in zip(inputs, *rounds, strict=True) if keys != ESCAPE]


def table_input(folder):
    bare = median(timings(BARE, [RIGHT] * 10))
    clicks = [each for x in (20, 70, 120) for y in (10, 30, 47) for each in (click(x, y), ESCAPE)]
    inputs = [*[RIGHT] * 8, *[DOWN] * 3, *[LEFT] * 4, *[UP] * 3, *clicks, *"attack"]
    for game in PLAYED:
        times = timings(TABLE, inputs, game)
        yield Figure(
            f"A key or a click on the fullest table of {game}, at {COLUMNS} by {ROWS}",
            f"{median(times):.0f} ms, and {max(times):.0f} ms for the slowest of {len(times)}",
            "under 30 ms",
            max(times) < 30,
            f"{bare:.0f} ms for a bare prompt-toolkit window of text",
        )
    for game in ("keeps", "cities"):
        keys = keys_per_turn(game, range(10))
        yield Figure(
            f"A turn of {game} by pointing", f"{keys:g} keys, as the median", "under 20", keys < 20
        )
