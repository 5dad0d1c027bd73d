"""Draws a scene that has been laid out."""

from collections.abc import Callable
from functools import lru_cache

from facedown.cli.scene import card_faces
from facedown.cli.scene.card_faces import Look
from facedown.cli.scene.layout import Placed
from facedown.cli.scene.parts import Box, Card, Key
from facedown.cli.terminal.canvas import DOUBLE, HEAVY, THIN, Canvas, Rect, width_of


def paint(canvas: Canvas, placed: Placed, look_of: Callable[[Key], Look]) -> None:
    for rect, drawing in placed.drawings:
        drawing.draw(canvas, rect)
    for rect, box in placed.boxes:
        _draw_box(canvas, rect, box, Look() if box.key is None else look_of(box.key))
    for rect, line in placed.lines:
        canvas.line(rect, line)
    for rect, card, form, columns in placed.cards:
        match form:
            case "card":
                canvas.paste(rect.x, rect.y, _face(card, look_of(card.key), *rect[2:]))
            case "line":
                card_faces.draw_line(canvas, rect, card, look_of(card.key))
            case "row":
                card_faces.draw_row(canvas, rect, card, look_of(card.key), columns)
            case "chip":
                card_faces.draw_chip(canvas, rect, card, look_of(card.key))
            case "lost":
                card_faces.draw_lost(canvas, rect, card)
            case "more":
                canvas.line(rect, [("faint flavour", f" {card.name}")])


@lru_cache(maxsize=2**8)
def _face(card: Card, look: Look, width: int, height: int) -> Canvas:
    """A key changes only a card or two, so the others are not drawn again."""
    face = Canvas(width, height)
    card_faces.draw_card(face, Rect(0, 0, width, height), card, look)
    return face


def _draw_box(canvas: Canvas, where: Rect, box: Box, look: Look) -> None:
    is_lit = look.is_option or look.is_picked or look.is_focused
    style = "option" if is_lit else box.style
    name = "focus" if look.is_focused else style
    if where.height > 2:
        sides = HEAVY if look.is_focused else DOUBLE if look.is_picked else THIN
        canvas.frame(where, style, [look.sign(("", "")), (name, box.title)], sides)
        if box.foot:
            margin = max((where.width - width_of(box.foot)) // 2, 1)
            canvas.line(where.row(where.height - 1).inset(margin, 0), box.foot)
    else:
        x = canvas.text(where.x, where.y, box.title, name)
        # The content's own sign goes in the same column, and takes its place.
        canvas.line(Rect(x, where.y, 1, 1), [look.sign(("", " "))])
