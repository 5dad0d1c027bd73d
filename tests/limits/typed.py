"""Lines that a player or a program types."""

import os
import threading

from limits.capped import MEGABYTES, case, refusal
from tools.fuzz.playing import table_at

from facedown.cli.terminal.stdin import LineReader
from facedown.engines.catalog import GAMES
from facedown.engines.move_text import BadMove, read_picks


@case("engines.move_text.MAX_LINE")
def a_move(most):
    for game in GAMES.values():
        decision = table_at(game, 0).decision()
        assert read_picks(decision, "1".ljust(most))
        for line in ("1".ljust(most + 1), "a" * 10**7):
            assert f"over {most} characters" in refusal(BadMove, read_picks, decision, line)
        for line in ("9" * most, "a " * (most // 2)):
            refusal(BadMove, read_picks, decision, line)


@case("engines.move_text.MAX_LINE")
def a_line_of_input_without_end(most):
    ours, theirs = os.pipe()

    def write():
        with os.fdopen(theirs, "wb") as file:
            file.writelines(b"x" * 2**20 for _ in range(MEGABYTES + 1))
            file.write(b"\npass\n")

    threading.Thread(target=write, daemon=True).start()
    lines = LineReader(ours)
    lines.wait()
    assert most < len(lines.next_line()) < 10 * most
    lines.take()
    lines.wait()
    assert lines.next_line() == "pass"
