"""The lobby's banner: the program's name, dealt as eight cards."""

from typing import NamedTuple

from facedown.cli.terminal.canvas import Canvas, Rect
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.styled import cells

MOTTO = "Card games for two, with no server to run and no need to trust each other."
_COLOURS = ("red", "orange", "gold", "green", "teal", "blue", "purple", "pink")
_NAME = "FACEDOWN"
_DOTS = """\
##### .###. .#### ##### ####. .###. #...# #...#
#.... #...# #.... #.... #...# #...# #...# ##..#
####. #...# #.... ####. #...# #...# #...# #.#.#
#.... ##### #.... #.... #...# #...# #.#.# #..##
#.... #...# #.... #.... #...# #...# ##.## #...#
#.... #...# .#### ##### ####. .###. #...# #...#"""
_LETTERS = [*zip(*(row.split() for row in _DOTS.splitlines()), strict=True)]
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


class _Size(NamedTuple):
    width: int
    height: int
    scale: int  # columns to a dot. With none, the letter is an ordinary one
    gap: int


_SIZES = (_Size(18, 12, 2, 2), _Size(14, 10, 2, 1), _Size(11, 7, 1, 2), _Size(9, 5, 1, 1))
_SMALLEST = _Size(7, 3, 0, 1)
GOOD_ROWS, MOST_ROWS = _SIZES[-1].height + 1, _SIZES[0].height + 5


def _letter(at: int, scale: int) -> list[str]:
    dots = _LETTERS[at]
    if scale == 2:
        block = "█" if DISPLAY.fit("█") == "█" else "#"
        return [row.replace(".", "  ").replace("#", block * 2) for row in dots]
    if scale == 0 or DISPLAY.fit("▀▄█") != "▀▄█":
        return [_NAME[at]]
    pairs = zip(dots[::2], dots[1::2], strict=True)
    return ["".join(_HALVES[a + b] for a, b in zip(*rows, strict=True)) for rows in pairs]


def draw_banner(canvas: Canvas, where: Rect) -> None:
    """As large as fits. With rows to spare, "down" lies a little lower than "face"."""
    for size in (*_SIZES, _SMALLEST):
        step = size.width + size.gap
        if len(_NAME) * step - size.gap <= where.width and size.height < where.height:
            break
    else:
        return
    spare = where.height - size.height - 1
    drop, below = int(spare >= 2), int(spare >= 3)
    left = where.x + (where.width - len(_NAME) * step + size.gap) // 2
    top = where.y + (spare - drop - below) // 2
    for at, colour in enumerate(_COLOURS):
        card = Rect(left + at * step, top + drop * (at >= len("face")), size.width, size.height)
        canvas.frame(card, colour)
        rows = _letter(at, size.scale)
        for y, row in enumerate(rows, card.y + (card.height - len(rows)) // 2):
            canvas.text(card.x + (card.width - len(row)) // 2, y, row, f"{colour} move")
        if card.height - len(rows) >= 4:
            canvas.text(card.x + 2, card.y + 1, _NAME[at], colour)
            canvas.text(card.right - 3, card.bottom - 2, _NAME[at], colour)
    x = where.x + (where.width - cells(MOTTO)) // 2
    canvas.text(x, top + size.height + drop + below, MOTTO, "faint")
