"""Pictures of the table, to look at: .venv/bin/python tests/tools/screenshots.py FOLDER GAME

It draws the game's opening, a crowded middle and the ending, at three sizes, dark and light.
With no arguments, it draws the README's picture.
"""

import sys
from functools import cache
from itertools import product
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

sys.path.insert(1, str(Path(__file__).parents[1]))

from facedown.cli.terminal.prompt import STYLE, classes

from support.tables import Seated

SIZES = ((80, 24), (120, 36), (200, 55))
GROUNDS = {"dark": ("#1a1b20", "#dcdcdc"), "light": ("#ffffff", "#1c1c1c")}
README_PICTURE, README_SEED = Path(__file__).parents[2] / "docs" / "table.png", 6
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
    Seated(game, seed=seed).play_until(lambda s: counts.append(len(s.table.sight.scene.cards)))
    seated = Seated(game, seed=seed)
    yield "choosing", seated.press("down")
    yield (
        "opening",
        seated.play_until(lambda s: any(e.heading for e in s.game.events)).press("right"),
    )
    crowded = max(range(len(counts)), key=lambda at: (counts[at], -abs(at - len(counts) // 2)))
    yield "middle", seated.play_until(lambda s: len(s.sent) >= crowded).press("right")
    yield "ending", seated.play_until()


def readme_moment(seed=README_SEED):
    """A crowded match of Keeps, with a card pointed at the army that it would kill."""

    def is_worth_seeing(seated):
        armies = [len(side.armies) for side in seated.game.state.sides]
        if min(armies) < 2 or sum(armies) < 5 or len(set(seated.secrets.cards.get("hand", ()))) < 3:
            return False
        answer = seated.advised()
        return len(answer) == 2 and answer[1][0] == "target" and answer

    seated = Seated("keeps", (150, 44), seed)
    seated.take((seated.decision.moves[seed % 5],))
    answer = is_worth_seeing(seated.play_until(is_worth_seeing))
    seated.table.suggest(", ".join(map(seated.decision.question.text, answer)))
    return seated


def save_all(folder, game, seed=1):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for moment, seated in moments(game, int(seed)):
        for seated.size, ground in product(SIZES, GROUNDS):
            name = f"{game}-{moment}-{seated.size[0]}-{ground}.png"
            picture(seated.draw(), ground).save(Path(folder) / name)


if __name__ == "__main__":
    if sys.argv[1:]:
        save_all(*sys.argv[1:])
    else:
        picture(readme_moment().draw()).quantize(256).save(README_PICTURE, optimize=True)
