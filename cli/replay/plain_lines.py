"""A replay in plain lines, for pipes, screen readers and terminals that we cannot draw on."""

import sys

from facedown.cli.replay.slides import Slides
from facedown.cli.replay.stepping import NoSuchTurn
from facedown.cli.terminal.console import Console
from facedown.cli.terminal.output import say, warn
from facedown.cli.terminal.stdin import STDIN

PROMPT = "replay> "
LEGEND = "Enter steps forward. Also: back, turn, turn N, start, end, all, quit."


def _print(slides: Slides) -> None:
    Console().write([[], [("", slides.heading())], *slides.now.story, *slides.now.board])


def print_rest(slides: Slides) -> None:
    """All the story, with the board as each turn begins and as the match ends."""
    while not slides.at_end:
        turn = slides.now.turn
        slides.move(1)
        now = slides.now
        if slides.at_end:
            Console().write([[], *now.board, [], *now.story])
        else:
            Console().write([*now.story, [], *now.board, []] if now.turn != turn else now.story)


def print_whole(slides: Slides) -> None:
    _print(slides)
    print_rest(slides)


def step_by_lines(slides: Slides) -> None:
    """With no line to read, or nobody to see the steps, it prints the whole."""
    if STDIN.is_terminal and not sys.stdout.isatty():
        print_whole(slides)
        return
    _print(slides)
    if STDIN.is_terminal:
        say(LEGEND)
    line = STDIN.ask(PROMPT)
    if line is None and not STDIN.is_terminal:
        print_rest(slides)
    while line is not None and _obey(slides, line):
        line = STDIN.ask(PROMPT)


def _obey(slides: Slides, line: str) -> bool:
    """False once the viewer is done."""
    words = line.lower().split()
    if words in (["quit"], ["q"], ["exit"]) or (slides.at_end and words in ([], ["next"], ["n"])):
        return False
    try:
        if words == ["all"]:
            print_rest(slides)
        elif slides.obey(line):
            _print(slides)
        else:
            warn(LEGEND)
    except NoSuchTurn as refusal:
        warn(str(refusal))
    return True
