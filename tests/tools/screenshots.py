"""Pictures of the table, to look at: .venv/bin/python tests/tools/screenshots.py FOLDER GAME

It draws the game's opening, a crowded middle and the ending, at three sizes, dark and light.
"""

import sys
from functools import cache
from itertools import product
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

sys.path.insert(1, str(Path(__file__).parents[1]))

from facedown.cli.scene.changes import cards_of
from facedown.cli.terminal.prompt import STYLE, classes

from support.tables import Seated

SIZES = ((80, 24), (120, 36), (200, 55))
GROUNDS = {"dark": ("#1a1b20", "#dcdcdc"), "light": ("#ffffff", "#1c1c1c")}
CELL, ROW = 9, 18  # in pixels


@cache
def _font(bold, italic):
    ending = f"-{'Bold' * bold}{'Oblique' * italic}".rstrip("-")
    return ImageFont.truetype(f"DejaVuSansMono{ending}.ttf", 15)


def picture(canvas, ground="dark"):
    paper, ink = GROUNDS[ground]
    image = Image.new("RGB", (canvas.width * CELL, canvas.height * ROW), paper)
    draw = ImageDraw.Draw(image)
    for y, x in product(range(canvas.height), range(canvas.width)):
        character, look = (
            canvas.characters[y][x],
            STYLE.get_attrs_for_style_str(classes(canvas.styles[y][x])),
        )
        fore, back = (
            f"#{look.color}" if look.color else ink,
            f"#{look.bgcolor}" if look.bgcolor else paper,
        )
        fore, back = (back, fore) if look.reverse else (fore, back)
        left, top = x * CELL, y * ROW
        if back != paper:
            draw.rectangle((left, top, left + CELL - 1, top + ROW - 1), back)
        # The bold font has no lines to draw boxes with.
        draw.text((left, top), character, fore, _font(look.bold and character < "─", look.italic))
        if look.underline:
            draw.line((left, top + ROW - 2, left + CELL, top + ROW - 2), fore)
    return image


def moments(game, seed):
    """Each is the same Seated, further on."""
    counts = []
    Seated(game, seed=seed).play_until(lambda s: counts.append(len(cards_of(s.table.sight.scene))))
    seated = Seated(game, seed=seed)
    yield "choosing", seated.press("down")
    yield (
        "opening",
        seated.play_until(lambda s: any(e.heading for e in s.game.events)).press("right"),
    )
    crowded = max(range(len(counts)), key=lambda at: (counts[at], -abs(at - len(counts) // 2)))
    yield "middle", seated.play_until(lambda s: len(s.sent) >= crowded).press("right")
    yield "ending", seated.play_until()


if __name__ == "__main__":
    folder, game, *seed = sys.argv[1:]
    Path(folder).mkdir(parents=True, exist_ok=True)
    for moment, seated in moments(game, int(seed[0]) if seed else 1):
        for seated.size, ground in product(SIZES, GROUNDS):
            name = f"{game}-{moment}-{seated.size[0]}-{ground}.png"
            picture(seated.draw(), ground).save(Path(folder) / name)
