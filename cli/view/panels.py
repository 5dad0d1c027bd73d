"""Lays out the panel for a game as it stands, in the room that the terminal gives."""

import math
import os
import time
from dataclasses import replace

from facedown.cli.terminal.console import Panel
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.view.board import Board
from facedown.cli.view.menus import listed_menu
from facedown.engines.decision import Decision
from facedown.engines.game import Secrets
from facedown.p2p.match.live import Match

FRAME_ROWS = 4  # the status line, the prompt, and two for what is shown under it


def game_panel(
    board: Board,
    secrets: Secrets,
    decision: Decision | None,
    question: int,
    size: os.terminal_size,
    news: int = 0,
) -> Panel:
    """`news` is how many rows of story have come since the player's last move."""
    width, asked = size.columns, Panel()
    if decision:
        status, legend = board.heading() + decision.prompt, board.legend(decision, width)
        asked = Panel(status=status, legend=legend, question=question)
    wraps = len(asked.status) >= width - 1 and len(asked.legend) >= width  # in a narrow window
    room = size.lines - FRAME_ROWS - wraps
    drawn, menu = board.draw(secrets, width), []
    if DISPLAY.plain:  # read aloud, a drawing or a grid of moves is only noise
        drawn = board.spoken(secrets, width) if drawn else []
        menu = listed_menu(decision, width, room) if decision else []
    else:
        menu = board.menu(decision, width, room - len(drawn) - 1) if decision else []
        if len(drawn) + len(menu) > room:
            drawn = board.brief(width)
            menu = board.menu(decision, width, room - len(drawn) - 1) if decision else []
            drawn = drawn[: max(room + 1 - len(menu), 0)]
        elif drawn:
            story = max(size.lines // 4 if board.heading() else 2, news)  # set-up tells little
            drawn += board.notes(secrets, decision, width, room - len(drawn) - len(menu) - story)
    return replace(asked, board=drawn, menu=menu)


def match_panel(
    match: Match, board: Board, question: int, size: os.terminal_size, sent: str = "", news: int = 0
) -> Panel:
    """`sent` is the player's last move, if nothing has come of it yet."""
    decision = match.decision if match.decision and match.decision.moves else None
    panel = game_panel(board, match.secrets, decision, question, size, news)
    legend, seconds = "You can chat, or type help." + f" You chose: {sent}." * bool(sent), math.inf
    if decision:
        status = panel.status + " Opponent is ready." * match.is_opponent_ready
        legend = panel.legend
        seconds = match.clock.left if match.clock.running else math.inf
    elif match.progress and match.progress.is_long:
        status = match.progress.text
    elif match.passing and match.clock.left > 0:
        status = f"{board.heading()}You have nothing to play, so you pass."
    elif match.result:
        status = "The match is over. Signing the result."
    else:
        status, seconds = f"{board.heading()}Waiting for {match.opponent}.", match.their_seconds
    absence = None if match.result else match.absence
    if absence:
        seconds = absence.countdown.left
        stay = "wait to stay, or " if seconds != math.inf else ""
        legend = f"{absence.reason} Type {stay}leave to resume later."
    deadline = 0 if seconds == math.inf else time.monotonic() + seconds
    return replace(panel, status=status, legend=legend, deadline=deadline, absence=bool(absence))
