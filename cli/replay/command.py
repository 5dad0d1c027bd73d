"""Verifies the log, and hands it to the way of replaying that was asked for."""

import shutil
from pathlib import Path

import click

from facedown.cli.logs.verdicts import EXIT_CODES, describe, examine_file, json_fields
from facedown.cli.replay.json_events import start_event, step_event
from facedown.cli.replay.page import write_page
from facedown.cli.replay.plain_lines import print_whole, step_by_lines
from facedown.cli.replay.recording import Recording, own_hand
from facedown.cli.replay.slides import Slides
from facedown.cli.replay.stepping import NoSuchTurn
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.output import emit, say, warn
from facedown.p2p.storage.home import Home


def replay_file(
    log: Path, *, turn: int, hand: bool, whole: bool, page: Path | None, as_json: bool
) -> int:
    report, match = examine_file(log)
    told = False
    if match is None:
        warn(f"There is nothing to replay{f', so {page} was not written' if page else ''}.")
    else:
        own = own_hand(Home.default(), log, match) if hand else None
        recording = Recording(log, report, match, own)
        if turn > recording.last_turn:
            raise click.UsageError(str(NoSuchTurn(recording)))
        if page:
            write_page(recording, turn, page)
            secret = " It shows your hand, so mind who gets it." * hand
            (warn if as_json else say)(f"Wrote {page}.{secret}")
        elif as_json:
            _emit_steps(recording, turn)
        else:
            told = _show(recording, turn, whole)
    if as_json:
        emit({"event": "end", **json_fields(log, report)})
    elif not told:
        say(describe(log, report))
    return EXIT_CODES[report.verdict]


def _emit_steps(recording: Recording, turn: int) -> None:
    emit(start_event(recording))
    for moment in recording.moments():
        if moment.turn >= turn:
            emit(step_event(recording, moment))


def _show(recording: Recording, turn: int, whole: bool) -> bool:
    """True if the verdict is the last thing printed."""
    reached = None
    if DISPLAY.draws and not whole:
        from facedown.cli.replay.viewer import Viewer

        viewer = Viewer(recording)
        viewer.to_turn(turn)
        viewer.run()
        if DISPLAY.draws:
            return False
        reached = viewer.at  # its window was too small
    slides = Slides(recording, shutil.get_terminal_size().columns)
    slides.to_turn(turn)
    slides.at = slides.at if reached is None else reached
    (print_whole if whole else step_by_lines)(slides)
    return slides.at_end
