"""Lays out the panel for a match as it stands, in the room that the terminal gives."""

import math
import os
import time

from facedown.cli.boards.board import Board
from facedown.cli.console import Panel
from facedown.p2p.match import Match

FRAME_ROWS = 4  # the status line, the prompt, and two for what is shown under it


def match_panel(
    match: Match, board: Board, question: int, size: os.terminal_size, sent: str = ""
) -> Panel:
    """`sent` is the player's last move, if nothing has come of it yet."""
    width, room = size.columns, size.lines - FRAME_ROWS
    decision = match.decision if match.decision and match.decision.moves else None
    drawn, menu = board.draw(match.secrets, width), []
    legend, seconds = "You can chat, or type help." + f" You chose: {sent}." * bool(sent), math.inf
    if decision:
        ready = 1 - match.seat in match.referee.half_step
        status = board.heading() + decision.prompt + " Opponent is ready." * ready
        menu = board.menu(decision, width, room - len(drawn) - 1)
        legend = board.legend(decision, width)
        seconds = match.clock.left if match.clock.running else math.inf
    elif match.progress and match.progress.is_long:
        status = match.progress.text
    elif match.passing and match.clock.left > 0:
        status = f"{board.heading()}You have nothing to play, so you pass."
    elif match.referee.result:
        status = "The match is over. Signing the result."
    else:
        status, seconds = f"{board.heading()}Waiting for {match.opponent}.", match.their_seconds
    if len(drawn) + len(menu) > room:
        drawn = board.brief(width)[: max(room + 1 - len(menu), 0)]
    elif drawn:
        story = size.lines // 4 if board.heading() else 2  # set-up has little to tell
        drawn += board.notes(match.secrets, decision, width, room - len(drawn) - len(menu) - story)
    absence = None if match.referee.result else match.absence
    if absence:
        seconds = absence.countdown.left
        stay = "wait to stay, or " if seconds != math.inf else ""
        legend = f"{absence.reason} Type {stay}leave to resume later."
    return Panel(
        board=drawn,
        status=status,
        menu=menu,
        legend=legend,
        question=question if decision else None,
        deadline=0 if seconds == math.inf else time.monotonic() + seconds,
        absence=absence is not None,
    )
