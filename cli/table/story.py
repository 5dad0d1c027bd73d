"""The story so far, which scrolls back to its start."""

from functools import lru_cache
from typing import NamedTuple

from facedown.cli.terminal.canvas import Canvas, Rect
from facedown.cli.terminal.styled import Line, filled

MOST_ENTRIES = 50_000  # an opponent can chat without end
_PROSE_WIDTH = 100
NEWS = ("chat", "notice", "warning")  # the styles of what must be seen, even if the story is not


class Entry(NamedTuple):
    text: str
    style: str = ""
    lead: tuple[str, str] = ("", "")  # a style for the words that it begins with, such as a name


@lru_cache(maxsize=2**10)
def _rows(entry: Entry, width: int) -> list[Line]:
    (style, lead), rows = entry.lead, []
    for text in entry.text.split("\n"):
        named = len(lead.split()) if text.startswith(lead) else 0
        words = [(style if at < named else entry.style, w) for at, w in enumerate(text.split())]
        first, *rest = filled(words, max(width, 3), max(width - 1, 2))
        rows += [first, *([("", " "), *row] for row in rest)]
    return rows


class Story:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.read = 0  # how many of them came before the player's last move
        self.in_view: list[Entry] = []  # those that were drawn whole, since it was last emptied
        self.rows_shown = 0
        self._back = 0  # rows scrolled
        self._size = Rect(0, 0, 40, 10)

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        if self._back:  # what is being read stays put
            self._back += len(_rows(entry, self._size.width))
        if len(self.entries) > MOST_ENTRIES:
            self.entries, self.read = self.entries[MOST_ENTRIES // 2 :], 0

    def begin_again(self) -> None:
        """Only notices and chat are carried over to a new game, or to the invite."""
        self.entries = [e for e in self.entries if e.style in (*NEWS, "detail")]

    def scroll(self, rows: int) -> None:
        self._back = max(self._back - rows, 0)

    def turn_page(self, pages: int) -> None:
        self.scroll(pages * max(self._size.height - 1, 1))

    def to_end(self) -> None:
        self._back = 0

    def tail(self, width: int, count: int) -> list[Line]:
        rows = [row for entry in self.entries[-count:] for row in _rows(entry, width)]
        return rows[-count:] if count > 0 else []

    def draw(self, canvas: Canvas, where: Rect, *, is_alone: bool = False) -> None:
        """A bar in the margin marks what is new. With no board beside it, it is set as prose."""
        if is_alone:
            where = where._replace(width=min(where.width, _PROSE_WIDTH))
        self._size = inside = where.inset(1, 1)._replace(x=where.x + 2, width=where.width - 3)
        self.rows_shown, rows = inside.height, list[Line]()
        at = len(self.entries)
        while at and len(rows) <= inside.height + self._back:
            at -= 1
            margin = ("changed", "▌") if 0 < self.read <= at else ("", " ")
            gap: list[Line] = [[]] * (is_alone and bool(rows))
            rows[:0] = [[margin, *row] for row in _rows(self.entries[at], inside.width)] + gap
            if len(rows) <= inside.height and not self._back:
                self.in_view.append(self.entries[at])
        self._back = max(min(self._back, len(rows) - inside.height), 0)
        end = len(rows) - self._back
        keys = "PgDn for later" if self._back else "PgUp for earlier" * (end > inside.height)
        title = [("faint", "Story" * (not is_alone)), ("faint", f" ({keys})" * bool(keys))]
        where = where._replace(height=min(where.height, end + 2)) if is_alone else where
        canvas.frame(where, "faint", title if where.width > 25 else title[:1])
        canvas.lines(where.inset(1, 1), rows[max(end - inside.height, 0) : end])
