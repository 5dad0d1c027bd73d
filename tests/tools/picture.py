"""Draws docs/match.svg, the README's picture: .venv/bin/python tests/tools/picture.py [SEED]

It plays a real practice match in a pseudo-terminal. The smart bot takes the player's part until a
crowded attack, and the screen is then read as it stands, with a block typed but not sent.
"""

import os
import sys
from contextlib import closing
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

import pyte

sys.path.insert(1, str(Path(__file__).parents[1]))

from support.terminal import Terminal

PICTURE = Path(__file__).parents[2] / "docs" / "match.svg"
SEED, ARMIES = 2, 7
COLUMNS, ROWS = 80, 24
CELL, ROW, MARGIN = 9, 20, 18  # in pixels
BACKGROUND, INK = "#161b22", "#d7dde5"
COLOURS = {"cyan": "#56d4dd", "brown": "#e3b341", "green": "#56d364", "red": "#ff7b72"}
MATCH = ["keeps", "--name", "Ada", "--deck", "crusade", "--opponent-deck", "warhost"]

# Run by the match's own process. It seeds every secret, and plays up to the moment.
DIRECTIONS = """
from functools import partial
from random import Random
from facedown.cli.play.shell import Shell
from facedown.engines.bots import BOTS
from facedown.engines.keeps.choices.combat import BlockChoice
from facedown.p2p.start import host, join, practice
from facedown.p2p.storage import identity, saved_match

def entropy(use):
    return Random(f"{{use}} {seed}").randbytes

Key, keys, Signer = identity.Ed25519PrivateKey, entropy("keys"), saved_match.Signer
Key.generate = lambda: Key.from_private_bytes(keys(32))
host.host_hello = partial(host.host_hello, entropy=entropy("host"))
join.guest_hello = partial(join.guest_hello, entropy=entropy("guest"))
saved_match.Signer = lambda referee, seat, key: Signer(referee, seat, key, entropy(seat))
practice.Random = partial(Random, {seed})
bot = BOTS["smart"](Random({seed}))

def passes(shell, match, decision):
    armies = sum(len(side.armies) for side in match.game.state.sides)
    if isinstance(decision.question, BlockChoice) and armies >= {armies}:
        return False
    while decision.moves:
        decision.pick(bot.pick(match.game, decision))
    return True

Shell.passes = passes
"""


def photograph(seed, armies):
    """The screen at the first chance to block with that many armies in play."""
    before = DIRECTIONS.format(seed=seed, armies=armies)
    arguments = ["practice", *MATCH, "--opponent", "smart"]
    with (
        TemporaryDirectory() as home,
        closing(Terminal(arguments, home, COLUMNS, ROWS, before=before)) as terminal,
    ):
        if not terminal.sees(r"(Block, or say done)|Play a rematch")[1]:
            sys.exit("That match ended before the moment. Try another seed.")
        terminal.press("1")
        terminal.sees(r"^> 1\nblock .* against ")
        screen = pyte.Screen(COLUMNS, ROWS)
        pyte.ByteStream(screen).feed(terminal.output)
        return screen


def _run(column, row, text, colour, bold, reverse):
    x, y, width = MARGIN + column * CELL, MARGIN + row * ROW, len(text) * CELL
    fill = COLOURS.get(colour, INK)
    if reverse:
        yield f'<rect x="{x}" y="{y}" width="{width}" height="{ROW}" fill="{fill}"/>'
    if words := text.strip():
        # Stretched to its cells, so that columns line up in whichever font the reader has.
        x += (len(text) - len(text.lstrip())) * CELL
        weight = ' font-weight="bold"' * bold
        yield (
            f'<text x="{x}" y="{y + 15}" textLength="{len(words) * CELL}" xml:space="preserve" '
            f'fill="{BACKGROUND if reverse else fill}"{weight}>{escape(words)}</text>'
        )


def drawing(screen):
    width, height = COLUMNS * CELL + 2 * MARGIN, ROWS * ROW + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-size="15" '
        'font-family="Menlo, Consolas, DejaVu Sans Mono, monospace">',
        "<title>A match of Keeps in a terminal</title>",
        f'<rect width="{width}" height="{height}" rx="10" fill="{BACKGROUND}"/>',
    ]
    for row in range(ROWS):
        cells, column = [screen.buffer[row][at] for at in range(COLUMNS)], 0
        for style, run in groupby(cells, lambda cell: (cell.fg, cell.bold, cell.reverse)):
            text = "".join(cell.data for cell in run)
            parts += _run(column, row, text, *style)
            column += len(text)
    parts += _run(screen.cursor.x, screen.cursor.y, " ", "default", False, True)
    return "\n".join([*parts, "</svg>\n"])


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    shot = photograph(int(sys.argv[1]) if sys.argv[1:] else SEED, ARMIES)
    PICTURE.write_text(drawing(shot), encoding="utf-8")
    print("\n".join(shot.display))
