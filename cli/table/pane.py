"""The pane beside the board: a note if there is one, the inspector, and the story below."""

from collections.abc import Sequence
from typing import NamedTuple

from facedown.cli.scene.card_lines import bar_line
from facedown.cli.scene.parts import Card
from facedown.cli.table.sight import Note
from facedown.cli.table.story import Story
from facedown.cli.terminal.canvas import HEAVY, Canvas, Rect, paragraph, shortened
from facedown.cli.terminal.styled import Line, cells, filled

STORY_ROWS = 6  # with its frame, which keywords are cut short to leave it
_MARGIN = 4  # a frame, and a space inside it


class Inspected(NamedTuple):
    card: Card
    barred: str = ""
    preview: Sequence[str] = ()
    terms: Sequence[tuple[str, str]] = ()
    is_pointed_at: bool = False  # and so it comes before a note


def _spaced(parts: Sequence[list[Line]], gap: bool) -> list[Line]:
    rows = [row for part in parts if part for row in [Line()] * gap + part]
    return rows[gap:]


def _facts(inspected: Inspected, width: int) -> list[list[Line]]:
    """What must be shown whole, in paragraphs."""
    card = inspected.card
    name = paragraph(card.name, width, "move") if cells(card.name) + 2 > width else []
    words = [(card.colour, card.kind), ("move", f"cost {card.cost}" * bool(card.cost))]
    words += [("move", card.figures), *((mark.style, mark.word) for mark in card.marks)]
    words = [(style, f"{text} ") for style, text in words if text]
    head = name + filled(words, width + 1, width + 1) * bool(words)
    head = [[*row[:-1], (row[-1][0], row[-1][1].rstrip())] for row in head if row]
    head += [bar_line(card.bar, min(width, 30))] if card.bar else []
    reason = f"Not now: {inspected.barred}." * bool(inspected.barred)
    return [
        head,
        paragraph(card.text, width),
        paragraph("\n".join(card.facts), width),
        paragraph(reason, width, "refusal")
        + paragraph("\n".join(inspected.preview), width, "preview"),
    ]


def _terms(inspected: Inspected, width: int) -> list[list[Line]]:
    return [
        filled(
            [*(("move", w) for w in f"{word}:".split()), *(("faint", w) for w in meaning.split())],
            width,
            width,
        )
        for word, meaning in inspected.terms
    ]


def inspector_rows(inspected: Inspected, width: int, room: int) -> list[Line]:
    """Keywords are explained as far as `room` allows."""
    parts = [rows for rows in _facts(inspected, width) if rows]
    gap = sum(map(len, parts)) + len(parts) - 1 <= room
    room -= sum(map(len, parts)) + gap * len(parts)
    terms: list[Line] = []
    for rows in _terms(inspected, width):
        if len(terms) + len(rows) <= room:
            terms += rows
    return _spaced([*parts, terms], gap)


def draw_inspector(canvas: Canvas, where: Rect, card: Card, rows: list[Line]) -> None:
    canvas.fill(where)
    canvas.frame(where, card.colour)
    band, title = f"on-{card.colour} move", where.row(0).inset(1, 0)
    canvas.fill(title, " ", band)
    canvas.text(title.x + 1, title.y, shortened(card.name + card.tag, title.width - 2), band)
    canvas.lines(where.inset(2, 1), rows)


def _draw_note(canvas: Canvas, where: Rect, note: Note) -> None:
    canvas.fill(where)
    canvas.frame(where, note.style, [(note.style, note.title)], HEAVY)
    canvas.lines(where.inset(2, 1), paragraph(note.text, where.width - _MARGIN))


def draw_pane(
    canvas: Canvas,
    pane: Rect,
    body: Rect,
    story: Story | None,
    inspected: Inspected | None,
    note: Note | None,
) -> None:
    """A text too long for the pane spreads over the board."""
    is_low = bool(story) and pane.height < 12 and pane.width > 60
    top = pane._replace(width=pane.width * 3 // 5) if is_low else pane

    def heights(width: int) -> tuple[int, int]:
        rows = len(inspector_rows(inspected, width - _MARGIN, 0)) + 2 if inspected else 0
        return len(paragraph(note.text, width - _MARGIN)) + 2 if note else 0, rows

    if note and inspected and sum(heights(top.width)) > top.height:
        if inspected.is_pointed_at:
            note = note._replace(text=note.text.strip().rpartition("\n")[2])
        else:
            inspected = None
    # It first takes up to half the width, then rows above, and only then the rest of the width.
    halfway = pane.width if is_low else max(body.width // 2 + 2, pane.width)
    for most, widest in ((top.height, halfway), (body.height, body.width)):
        while sum(heights(top.width)) > most and top.width < widest:
            wider = min(top.width + 8, widest)
            top = top._replace(x=max(min(top.x, body.right - wider), body.x), width=wider)
    noted, needed = heights(top.width)
    if (over := min(noted + needed, body.height) - top.height) > 0:
        top = top._replace(y=max(top.y - over, body.y), height=top.height + over)
    room = (
        top.height - noted - 2 - (0 if is_low or not story else max(STORY_ROWS, pane.height // 3))
    )
    rows = inspector_rows(inspected, top.width - _MARGIN, room) if inspected else []
    used = min(noted + (len(rows) + 2 if inspected else 0), top.height)
    if (is_low or not story) and used:
        rest = pane._replace(x=top.right, width=pane.right - top.right)
        used = top.height
    else:
        rest = pane._replace(y=top.y + used, height=pane.bottom - top.y - used)
    if story and rest.height > 2 and rest.width > 12:
        story.draw(canvas, rest)
    if note:
        _draw_note(canvas, top._replace(height=min(noted, used) if inspected else used), note)
    if inspected and used - noted >= 2:
        draw_inspector(
            canvas, top._replace(y=top.y + noted, height=used - noted), inspected.card, rows
        )
