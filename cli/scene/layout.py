"""Shares a window among the parts of a scene, and gives every card a place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, NamedTuple

from facedown.cli.scene.card_lines import listing_columns
from facedown.cli.scene.changes import Changes
from facedown.cli.scene.needs import (
    CARD_WIDTH,
    LINE_WIDTH,
    WIDEST_CARD,
    Need,
    column_widths,
    least_card_width,
    need,
    rounded_up,
    row_heights,
    strip_rows,
)
from facedown.cli.scene.parts import (
    Box,
    Card,
    Columns,
    Drawing,
    Key,
    Listing,
    Pane,
    Part,
    Rows,
    Rule,
    Scene,
    Strip,
    Text,
    Zone,
    parts_in,
)
from facedown.cli.terminal.canvas import Rect, paragraph, width_of
from facedown.cli.terminal.styled import Line, cells

Form = Literal["card", "line", "row", "chip", "lost", "more", "hidden"]


class PlacedCard(NamedTuple):
    rect: Rect
    card: Card
    form: Form
    columns: tuple[int, int] = (0, 0)  # in a listing, the widths of its names and its figures


@dataclass
class Placed:
    cards: list[PlacedCard]
    boxes: list[tuple[Rect, Box]]
    lines: list[tuple[Rect, Line]]
    pane: Rect
    drawings: list[tuple[Rect, Drawing]]
    has_story: bool = True


def _shared(needs: Sequence[Need], rows: int) -> list[int]:
    """A row at a time and in turn, so that parts which are alike stay alike."""
    heights = [0] * len(needs)
    for stage in zip(*needs, strict=True):
        while rows and (wanting := [at for at, most in enumerate(stage) if heights[at] < most]):
            for at in wanting[:rows]:
                heights[at] += 1
            rows -= len(wanting[:rows])
    return heights


def _mirrored(heights: list[int], needs: Sequence[Need]) -> list[int]:
    """A row that only one of two like parts could have goes to the middle."""
    facing = zip(heights, reversed(heights), needs, reversed(needs), strict=True)
    evened = [min(ours, theirs) if one == other else ours for ours, theirs, one, other in facing]
    evened[len(evened) // 2] += sum(heights) - sum(evened)
    return evened


def _with_pane(layout: Part) -> Part:
    has_one = any(isinstance(part, Pane) for part in parts_in(layout))
    return layout if has_one else Columns([layout, Pane()])


def layout_for(scene: Scene, width: int, height: int) -> Part:
    for layout in scene.layouts[:-1]:
        if isinstance(layout, Rows) and (
            width < layout.least_width or height < layout.least_height
        ):
            continue
        if need(_with_pane(layout), width).least <= height:
            return _with_pane(layout)
    return _with_pane(scene.layouts[-1]) if scene.layouts else Pane()


def _card_grid(count: int, where: Rect, tallest: int) -> tuple[int, int, int] | None:
    """How many cards go across, and the size of each. None if only lines fit."""
    grids = []
    for across in range(1, min(count, max(where.width // CARD_WIDTH, 1)) + 1):
        is_column = across == 1 and where.width < 2 * WIDEST_CARD
        width = where.width if is_column else min(where.width // across, WIDEST_CARD)
        height = min(where.height // rounded_up(count, across), tallest)
        if height >= 3 and width >= least_card_width(height):
            grids.append((min(width, 20) * min(height, 7), across, width, height))
    return max(grids)[1:] if grids else None


class _Placer:
    def __init__(self, focus: Key, changes: Changes) -> None:
        self.placed = Placed([], [], [], Rect(0, 0, 0, 0), [])
        self._focus, self._changes = focus, changes

    def place(self, part: Part, where: Rect) -> None:
        placed = self.placed
        if where.height <= 0 or where.width <= 0:
            return
        match part:
            case Zone():
                self._zone(part, where)
            case Listing():
                self._listing(part, where)
            case Strip():
                self._strip(part, where)
            case Text():
                rows = paragraph(part.text, where.width, part.style)[: where.height]
                placed.lines += [(where.row(at), row) for at, row in enumerate(rows)]
            case Rule():
                label = [("", " "), *part.label, ("", " ")] if part.label else []
                left, odd = divmod(where.width - width_of(label), 2)
                line = [("faint", "┄" * left), *label, ("faint", "┄" * (left + odd))]
                placed.lines.append((where, line))
            case Pane():
                placed.pane, placed.has_story = where, part.has_story
            case Drawing():
                placed.drawings.append((where, part))
            case Box():
                placed.boxes.append((where, part))
                indent = cells(part.title)
                beside = where._replace(x=where.x + indent, width=where.width - indent)
                self.place(part.content, where.inset(1, 1) if where.height > 2 else beside)
            case Rows():
                needs, y = [need(each, where.width) for each in part.parts], where.y
                heights = _shared(needs, where.height)
                if part.is_mirrored:
                    heights = _mirrored(heights, needs)
                for each, height in zip(part.parts, heights, strict=True):
                    self.place(each, where._replace(y=y, height=height))
                    y += height
            case Columns():
                x = where.x
                for each, width in zip(part.parts, column_widths(part, where.width), strict=True):
                    self.place(each, where._replace(x=x, width=width))
                    x += width

    def _strip(self, strip: Strip, where: Rect) -> None:
        for y, row in enumerate(strip_rows(strip, where.width)[: where.height], where.y):
            for x, width, item in row:
                rect = Rect(where.x + x, y, width, 1)
                if isinstance(item, Card):
                    self.placed.cards.append(PlacedCard(rect, item, "chip"))
                else:
                    self.placed.lines.append((rect, item))

    def _zone(self, zone: Zone, where: Rect) -> None:
        cards, count = zone.cards, max(len(zone.cards), zone.slots)
        form: Form = "card"
        if not (grid := _card_grid(count, where, zone.tallest)):
            across = max(min(rounded_up(count, where.height), where.width // LINE_WIDTH), 1)
            width = where.width // across
            height = 1 + (zone.tallest > 1 and where.height >= 2 * rounded_up(count, across))
            form, grid = (
                "line",
                (across, width if width < 2 * WIDEST_CARD else WIDEST_CARD + 6, height),
            )
        rects = [*_grid(where, *grid, from_bottom=zone.from_bottom)]
        lost = self._changes.lost.get(zone.key, ())
        if zone.is_centred and form == "card":
            rects = _centred(rects[: len(cards) + len(lost)], where)
        self._paged(cards, rects, form)
        for rect, card in zip(rects[len(cards) :], lost, strict=False):
            self.placed.cards.append(PlacedCard(rect, card, "lost"))
        if zone.empty and not (cards or lost):
            x = where.x + max(where.width - width_of(zone.empty), 0) // 2
            middle = Rect(x, where.y + (where.height - 1) // 2, where.right - x, 1)
            self.placed.lines.append((middle, zone.empty))

    def _listing(self, listing: Listing, where: Rect) -> None:
        columns, wanted = (
            listing_columns(listing, where.width),
            row_heights(listing, where.width),
        )
        if listing.heading and where.height > len(wanted):
            heading = " " * columns[0] + listing.heading
            self.placed.lines.append((where.row(0), [("faint", heading)]))
            where = where._replace(y=where.y + 1, height=where.height - 1)
        gap = listing.is_spaced and sum(wanted) + len(wanted) <= where.height
        heights = _shared([Need(1, 1, rows, rows + gap, 0) for rows in wanted], where.height)
        tops = accumulate(heights, initial=where.y)
        rects = [where._replace(y=y, height=h) for y, h in zip(tops, heights, strict=False) if h]
        self._paged(listing.cards, rects, "row", columns)

    def _paged(
        self,
        cards: Sequence[Card],
        rects: list[Rect],
        form: Form,
        columns: tuple[int, int] = (0, 0),
    ) -> None:
        """Cards beyond the room wait behind a count, and the page follows the focus."""
        placed = self.placed.cards
        if len(cards) <= len(rects):
            placed += [PlacedCard(*pair, form, columns) for pair in zip(rects, cards, strict=False)]
            return
        each, keys = max(len(rects) - 1, 1), [card.key for card in cards]
        start = keys.index(self._focus) // each * each if self._focus in keys else 0
        shown = cards[start : start + each]
        placed += [PlacedCard(rects[0], card, "hidden") for card in cards[:start]]
        placed += [PlacedCard(*pair, form, columns) for pair in zip(rects, shown, strict=False)]
        last = rects[len(shown) - 1]
        placed += [PlacedCard(last, card, "hidden") for card in cards[start + each :]]
        following = keys[start + each] if start + each < len(keys) else keys[0]
        more = Card(following, f"+{len(cards) - len(shown)} more")
        if len(rects) == 1:  # it shares the only line
            size = cells(more.name) + 1
            at = next(at for at, each in enumerate(placed) if each.card is shown[0])
            placed[at] = placed[at]._replace(rect=last._replace(width=last.width - size))
            rects = [last._replace(x=last.right - size, width=size)]
        placed.append(PlacedCard(rects[-1], more, "more"))


def _grid(
    where: Rect, across: int, width: int, height: int, *, from_bottom: bool
) -> Iterator[Rect]:
    for row in range(where.height // height):
        y = where.bottom - (row + 1) * height if from_bottom else where.y + row * height
        for column in range(across):
            yield Rect(where.x + column * width, y, width, height)


def _centred(rects: list[Rect], where: Rect) -> list[Rect]:
    ends = {rect.y: rect.right for rect in rects}
    return [rect._replace(x=rect.x + (where.right - ends[rect.y]) // 2) for rect in rects]


def place(layout: Part, where: Rect, focus: Key, changes: Changes) -> Placed:
    placer = _Placer(focus, changes)
    placer.place(layout, where)
    return placer.placed
