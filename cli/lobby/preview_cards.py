"""Draws the cards of a preview below a list: whole where they fit, and else a line each."""

from collections.abc import Sequence
from dataclasses import replace

from facedown.cli.lobby.rows import Preview
from facedown.cli.scene.card_faces import Look, draw_card, draw_line
from facedown.cli.scene.card_lines import title_of
from facedown.cli.scene.parts import Card
from facedown.cli.terminal.canvas import Canvas, Rect
from facedown.cli.terminal.styled import cells

_NARROWEST, _WIDEST, _LOWEST, _TALLEST = 19, 28, 5, 9  # a card
_SAMPLE_WIDTH, _SAMPLE_HEIGHT, _SAMPLE_ROWS = 23, 7, 4
GOOD_ROWS = _SAMPLE_HEIGHT + 1


def draw_preview(preview: Preview, canvas: Canvas, where: Rect) -> None:
    cards = preview.cards
    if not cards or where.height < (_LOWEST if preview.is_sample else 2):
        return
    title = f" {preview.title} "
    canvas.fill(where.row(0), "┄", "faint")
    canvas.line(where.row(0).inset(max(where.width - cells(title), 0) // 2, 0), [("faint", title)])
    where = where._replace(y=where.y + 1, height=where.height - 1)
    if preview.is_sample:
        down = min(max(where.height // _SAMPLE_HEIGHT, 1), _SAMPLE_ROWS)
        across = where.width // _SAMPLE_WIDTH
        _draw_whole(canvas, where, cards[: across * down], across)
        return
    # The fewest abreast that leave each card its height, since wide cards read best.
    fitting = range(max(where.width // _WIDEST, 1), where.width // _NARROWEST + 1)
    for lowest in (_SAMPLE_HEIGHT, _LOWEST):
        for across in fitting:
            if _rows(cards, across) * lowest <= where.height:
                _draw_whole(canvas, where, cards, across)
                return
    _draw_lines(canvas, where, cards)


def _rows(cards: Sequence[Card], across: int) -> int:
    return -(-len(cards) // across)


def _draw_whole(canvas: Canvas, where: Rect, cards: Sequence[Card], across: int) -> None:
    down = _rows(cards, across)
    width, height = where.width // across, min(where.height // down, _TALLEST)
    across = _rows(cards, down)  # so that no card is left alone in the last row
    for at, card in enumerate(cards):
        row, column = divmod(at, across)
        left = where.x + (where.width - width * min(len(cards) - row * across, across)) // 2
        rect = Rect(left + column * width, where.y + row * height, width, height)
        draw_card(canvas, rect, card, Look())


def _draw_lines(canvas: Canvas, where: Rect, cards: Sequence[Card]) -> None:
    """Names come before figures."""
    wanted = max(_rows(cards, where.height), where.width // (_WIDEST + 6))
    across = min(wanted, where.width // _NARROWEST)
    width, down = where.width // across, min(_rows(cards, across), where.height)
    is_roomy = all(cells(f"{title_of(c)} {c.figures} {c.cost}") + 2 <= width for c in cards)
    shown = cards if len(cards) <= across * down else cards[: across * down - 1]
    rects = [
        Rect(where.x + x * width, where.y + y, width, 1) for x in range(across) for y in range(down)
    ]
    for rect, card in zip(rects, shown, strict=False):
        bare = replace(card, marks=(), bar=None)
        draw_line(canvas, rect, bare if is_roomy else replace(bare, figures="", cost=""), Look())
    if len(shown) < len(cards):
        canvas.line(rects[-1], [("faint flavour", f" +{len(cards) - len(shown)} more")])
