"""Text that lies over the board until it is put away: a page to read, or a refusal."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from facedown.cli.terminal.canvas import HEAVY, THIN, Canvas, Rect, paragraph, width_of
from facedown.cli.terminal.styled import Line, cells, plain

MARGIN = 4  # a frame, and a space inside it


class Page:
    def __init__(self, title: str, lines: Sequence[Line], style: str = "mine") -> None:
        self.title, self.style, self._lines = title, style, lines
        self._top, self._rows = 0, 1

    @classmethod
    def of_text(cls, title: str, text: str, style: str = "mine") -> Self:
        return cls(title, [[("", line)] for line in text.split("\n")], style)

    @classmethod
    def refusal(cls, text: str) -> Self:
        return cls.of_text("", text, "refusal")

    @property
    def is_refusal(self) -> bool:
        return self.style == "refusal"

    def scroll(self, rows: int) -> None:
        self._top = max(self._top + rows, 0)

    def turn_page(self, pages: int) -> None:
        self.scroll(pages * max(self._rows - 1, 1))

    def rows(self, width: int) -> list[Line]:
        rows: list[Line] = []
        for line in self._lines:
            rows += [line] if width_of(line) <= width else paragraph(plain(line), width, line[0][0])
        return rows

    def draw(self, canvas: Canvas, body: Rect) -> None:
        """It rises from the foot of the board, as far as it needs."""
        rows = self.rows(body.width - MARGIN)
        self._rows = min(len(rows), body.height - 2)
        self._top = min(self._top, len(rows) - self._rows)
        where = body._replace(y=body.bottom - self._rows - 2, height=self._rows + 2)
        canvas.fill(where)
        canvas.frame(
            where, self.style, [(self.style, self.title)], HEAVY if self.is_refusal else THIN
        )
        canvas.lines(where.inset(2, 1), rows[self._top :])
        if self._rows < len(rows):
            place = f" ↑↓ rows {self._top + 1} to {self._top + self._rows} of {len(rows)} "
            canvas.text(where.right - cells(place) - 2, where.bottom - 1, place, self.style)


class Copyable(NamedTuple):
    lead: str
    command: str

    def rows(self, width: int) -> list[Line]:
        starts = range(0, len(self.command), width)
        return [
            *self._lead(width),
            *([("mine", self.command[at : at + width])] for at in starts),
            [],
        ]

    def _lead(self, width: int) -> list[Line]:
        return [[], *paragraph(self.lead, width), []]

    def draw(self, canvas: Canvas, where: Rect) -> tuple[int, Rect]:
        """With no frame to get into a selection. Returns the command's row, and the room left."""
        rows = self.rows(where.width)
        canvas.fill(where)
        canvas.lines(where, rows)
        rest = where._replace(y=where.y + len(rows), height=where.height - len(rows))
        return where.y + len(self._lead(where.width)), rest
