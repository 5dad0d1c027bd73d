"""Draws one card in the room that it was given: as a card, a line, a listing's row or a chip."""

from dataclasses import replace
from typing import NamedTuple

from facedown.cli.scene.card_lines import (
    BAR_WIDTH,
    bar_line,
    chip,
    listing_figures,
    mark_line,
    title_of,
)
from facedown.cli.scene.parts import Card
from facedown.cli.terminal.canvas import (
    DASHED,
    DOUBLE,
    HEAVY,
    THIN,
    Canvas,
    Rect,
    paragraph,
    rows_of,
    shortened,
    width_of,
)
from facedown.cli.terminal.styled import Line, cells, filled

_WIDE_CARD = 18  # narrower ones all have their cost below, so that a row of them looks alike


class Look(NamedTuple):
    """How a card stands with the player. Each has a sign of its own, so none needs colour."""

    is_focused: bool = False
    is_offered: bool = False  # it can be picked, if only for something to think twice about
    is_option: bool = False
    is_picked: bool = False
    is_advised: bool = False
    barred: str = ""  # the reason
    is_changed: bool = False
    was: Card | None = None

    def sign(self, otherwise: tuple[str, str]) -> tuple[str, str]:
        if self.is_picked:
            return "option", "✓"
        if self.is_advised:
            return "changed", "★"
        if self.is_offered:
            return ("option", "►") if self.is_option else ("option", "»")
        return otherwise

    def name_style(self, usual: str = "") -> str:
        return "focus" if self.is_focused else "faint" if self.barred else usual


def _figures(card: Card, look: Look, text: str) -> Line:
    """With where a bar has moved from, or a star if something else has changed."""
    if card.bar and look.was and look.was.bar and (moved := card.bar.value - look.was.bar.value):
        return [("death" if moved < 0 else "changed", f"{look.was.bar.value}→"), ("move", text)]
    style = "faint" if look.barred else "move"
    return [("changed", f"*{text}")] if look.is_changed else [(style, text)]


def _right(canvas: Canvas, where: Rect, line: Line) -> Rect:
    """Returns the room that is left of it."""
    width = min(width_of(line), where.width)
    canvas.line(Rect(where.right - width, where.y, width, 1), line)
    return where._replace(width=where.width - width)


def draw_line(canvas: Canvas, where: Rect, card: Card, look: Look) -> None:
    """The name gives way first, then the marks shrink. A second row has the marks and text."""
    swatch = ("faint" if look.barred else card.colour, "▒" if card.is_face_down else "▌")
    canvas.line(where, [look.sign(swatch)])
    room = Rect(where.x + 1, where.y, where.width - 1 - (where.width > 16), 1)
    title, words = title_of(card), mark_line(card)
    cost, figures = card.cost, card.figures
    if cost and cells(f"{title[:10]} {cost} {figures}") > room.width:  # the inspector has both
        cost, figures = ("", figures) if card.bar else (cost, "")
    end: Line = [("", " "), *_figures(card, look, figures)] if figures or look.is_changed else []
    end += [("", " "), ("faint" if look.barred else f"on-{card.colour} move", cost)] * bool(cost)
    room = _right(canvas, room, end)
    marks = mark_line(card, room.width - cells(title))
    if where.height > 1:
        moved = mark_line(card, where.width - 1) * (marks != words)
        below = [*moved, ("faint", f" {look.barred or card.text}".rstrip())]
        canvas.line(where.row(1), [swatch, *below] * bool(width_of(below)))
        marks = marks * (not moved)
    spare = room.width - width_of(marks) - 1
    if card.bar and spare - min(cells(title), 10) > 2:
        size = min(max(spare - cells(title), 3), BAR_WIDTH)
        room = _right(canvas, room, [("", " "), *bar_line(card.bar, size, look.was)])
    name = title_of(
        card, max(room.width - width_of(marks), min(room.width, 5 + len(card.tag) // 2))
    )
    canvas.line(room, [(look.name_style(), name), *marks])


def draw_chip(canvas: Canvas, where: Rect, card: Card, look: Look) -> None:
    line = chip(card)
    usual = card.colour if card.is_counter else f"{card.colour} move"
    line[0] = look.sign(("changed", "*") if look.is_changed else ("", " "))
    line[1] = (look.name_style(usual), line[1][1])
    if card.bar:
        line[3:6] = bar_line(card.bar, BAR_WIDTH, look.was)
    if (over := width_of(line) - where.width) > 0:
        line[1] = (line[1][0], title_of(card, max(cells(line[1][1]) - over, 4)))
    canvas.line(where, line)


def draw_row(canvas: Canvas, where: Rect, card: Card, look: Look, columns: tuple[int, int]) -> None:
    name = title_of(card, columns[0] - 2)
    sign = look.sign(("faint" if look.barred else card.colour, "▌"))
    star = ("changed", "*" * look.is_changed)
    canvas.line(where, [sign, (look.name_style(f"{card.colour} move"), name), star])
    figures = [("faint" if look.barred else style, text) for style, text in listing_figures(card)]
    canvas.line(where._replace(x=where.x + columns[0], width=where.width - columns[0]), figures)
    rest = where._replace(x=where.x + sum(columns), width=where.width - sum(columns) - 1)
    if rest.width > 8:
        _draw_text(canvas, rest, paragraph(card.text, rest.width, "faint" * bool(look.barred)))


def _draw_text(canvas: Canvas, where: Rect, rows: list[Line]) -> None:
    """If it is cut short, the last row is filled and says so."""
    if len(rows) > where.height > 0:
        last = [*rows[where.height - 1], ("", " "), *rows[where.height], ("", " " * where.width)]
        rows = [*rows[: where.height - 1], last]
    canvas.lines(where, rows)


def draw_lost(canvas: Canvas, where: Rect, card: Card) -> None:
    if where.height > 2:
        canvas.frame(where, "faint", sides=DASHED)
        where = where.inset(1, (where.height - 1) // 2)
    canvas.line(where, [("death", "†"), ("faint", card.name)])


def draw_card(canvas: Canvas, where: Rect, card: Card, look: Look) -> None:
    colour = "grey" if look.barred else card.colour
    sides = HEAVY if look.is_focused else DOUBLE if look.is_picked else THIN
    edge = "move" if look.is_focused else "option" if look.is_picked else colour
    canvas.frame(where, edge, sides=DASHED if look.barred and sides == THIN else sides)
    canvas.line(where, [look.sign((edge, sides[0]))])
    inside, foot = where.inset(1, 1), where.row(where.height - 1).inset(1, 0)
    band = "faint" if look.barred else f"on-{colour} move"
    title, cost = title_of(card), f" {card.cost}" * bool(card.cost)
    is_cost_above = max(cells(title + cost), _WIDE_CARD) <= inside.width
    margin = int(cells(title + cost) + 2 <= inside.width)
    names = rows_of(title, inside.width) if where.height > 3 else (title_of(card, inside.width),)
    if names[2:]:
        rest = replace(card, name=" ".join(names[1:]).removesuffix(card.tag), count=1)
        names = names[0], title_of(rest, inside.width)
    for number, name in enumerate(names := names or ("",)):
        row = inside.row(number - 1)
        canvas.fill(row, " ", band)
        canvas.text(row.x + margin, row.y, shortened(name, row.width), band)
    if is_cost_above:
        _right(canvas, inside.row(-1).inset(margin, 0), [(band, cost)])
    if card.figures or look.is_changed:
        foot = _right(canvas, foot, [("", " "), *_figures(card, look, card.figures), ("", " ")])
    below = [] if is_cost_above or not cost else [(band, f"{cost} ")]
    kinds = [card.kind, card.kind.partition(" ")[0].rstrip(",")]
    fits = [kind for kind in kinds if 0 < cells(kind) <= foot.width - width_of(below) - 2]
    below += [(colour, f" {kind} ") for kind in fits[:1]]
    canvas.line(foot, below)
    body = inside._replace(y=inside.y + len(names) - 1, height=inside.height - len(names) + 1)
    _draw_body(canvas, body.inset(int(body.width > 19), 0), card, look)


def _unindented(line: Line) -> Line:
    return [(line[0][0], line[0][1].lstrip()), *line[1:]] if line else []


def _draw_body(canvas: Canvas, where: Rect, card: Card, look: Look) -> None:
    rows: list[Line] = [bar_line(card.bar, where.width, look.was)] if card.bar else []
    marks = card.marks
    for count in range(len(marks), -1, -1):  # the last marks are the first to be shortened
        words = [(m.style, m.word if at < count else m.short) for at, m in enumerate(marks)]
        marked = filled([each for each in words if each[1]], where.width, where.width) * bool(marks)
        if len(rows) + len(marked) <= where.height:
            break
    rows += (
        marked
        if len(rows) + len(marked) <= where.height
        else [_unindented(mark_line(card, where.width + 1))]
    )
    if card.bar and marks and where.height == 1:
        short = mark_line(card, where.width - BAR_WIDTH)
        rows = [[*bar_line(card.bar, max(where.width - width_of(short), 0), look.was), *short]]
    text = paragraph(card.text, where.width, "faint" * bool(look.barred))
    reason = paragraph(look.barred, where.width, "faint flavour")
    spare = where.height - len(rows) - len(text)
    if spare > 0 and card.is_face_down and not text:
        text = [[(card.colour, "▒" * where.width)]] * spare
    elif spare >= len(reason) > 0:
        text += [[]] * (spare - len(reason)) + reason
    _draw_text(canvas, where, rows + text if len(rows) < where.height else rows)
