"""Text stays in its columns, and every colour and sign can be read on any terminal."""

from pathlib import Path
from random import Random

import pytest
from prompt_toolkit.utils import get_cwidth

from facedown.cli.terminal import canvas as canvas_module
from facedown.cli.terminal import theme
from facedown.cli.terminal.canvas import Canvas, Rect
from facedown.cli.terminal.display import NEAREST
from facedown.cli.terminal.styled import plain

ODD = ["a", "漢", "e\u0301", "\u200b", "😀", "\x1b[2J", "\n", "\u202e", "ก\u0e34", " "]


def test_whatever_is_written_over_whatever_each_row_keeps_its_width():
    random, canvas = Random(1), Canvas(12, 1)
    for _ in range(2000):
        text = "".join(random.choices(ODD, k=random.randrange(8)))
        canvas.text(random.randrange(14), 0, text, right=random.choice([None, 7, 11]))
        row = "".join(canvas.characters[0])
        assert (get_cwidth(row), len(canvas.characters[0])) == (12, 12), ascii(row)
        assert not {*row} & {"\x1b", "\n", "\u202e"}


def test_a_line_that_is_too_long_says_so():
    canvas = Canvas(10, 2)
    canvas.lines(Rect(0, 0, 6, 2), [[("", "abc"), ("", "def")], [("", "ab漢字漢")]])
    assert [*map(plain, canvas.as_lines())] == ["abcdef", "ab漢 …"]


def contrast(*colours):
    """As WCAG reckons it."""

    def light(colour):
        parts = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(map(light, colours)) / min(map(light, colours))


@pytest.mark.parametrize("ground", ["#000000", "#1e1e1e", "#ffffff", "#fdf6e3"])
def test_every_colour_reads_on_dark_and_on_light(ground):
    inks = [word for style in theme.STYLES.values() if "bg:" not in style for word in style.split()]
    assert min(contrast(ink, ground) for ink in inks if ink.startswith("#")) >= 3
    assert min(contrast(band, "#ffffff") for band in theme.BANDS.values()) >= 3.5


def test_every_sign_in_the_source_has_one_ascii_character_to_stand_for_it():
    cli = Path(canvas_module.__file__).parents[1]
    signs = {c for path in cli.rglob("*.py") for c in path.read_text("utf-8") if c > "\u2000"}
    assert len(signs) > 30
    assert [sign for sign in signs if sign.encode("ascii", NEAREST)[:1] in (b"?", b"")] == []
