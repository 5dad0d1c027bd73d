"""Shares a window among the parts of a scene, and gives every card a place."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from facedown.cli.scene.card_lines import chip, listing_columns
from facedown.cli.scene.changes import Changes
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
from facedown.cli.terminal.canvas import Rect, paragraph, rows_of, width_of
from facedown.cli.terminal.styled import Line, cells

LINE_WIDTH = 17  # the least for a card on one line, beside another
CARD_WIDTH, WIDEST_CARD = 14, 26
_ENDLESS = 1000
_GAP = 2  # between the items of a strip

Form = Literal["card", "line", "row", "chip", "lost", "more", "hidden"]


class Need(NamedTuple):
    """Rows, at each stage of comfort. No part gets a later stage until all have the earlier."""

    paged: int  # some cards are shown a page at a time
    least: int  # every card has a line
    good: int
    most: int
    stretched: int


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


def _up(count: int, each: int) -> int:
    return -(-count // max(each, 1))


def pane_width(width: int) -> int:
    return 26 if width < 100 else min(width * 29 // 100, 52)


def _widths(columns: Columns, width: int) -> list[int]:
    """A pane takes its usual width, and the others share the rest."""
    given = columns.weights or [1] * len(columns.parts)
    weights = [w * (not isinstance(p, Pane)) for p, w in zip(columns.parts, given, strict=True)]
    rest = width - pane_width(width) * weights.count(0)
    edges = pairwise(rest * edge // sum(weights) for edge in accumulate(weights, initial=0))
    return [
        end - start or pane_width(width) * (not w)
        for (start, end), w in zip(edges, weights, strict=True)
    ]


def _strip_rows(strip: Strip, width: int) -> list[list[tuple[int, int, Line | Card]]]:
    """Each item with its column and its width."""
    rows: list[list[tuple[int, int, Line | Card]]] = [[]]
    x = 0
    for item in (*strip.left, *strip.right):
        size = min(width_of(chip(item) if isinstance(item, Card) else item), width)
        if rows[-1] and x + size > width:
            rows, x = [*rows, []], 0
        rows[-1].append((x, size, item))
        x += size + _GAP - isinstance(item, Card)  # a chip begins with its own gutter
    if count := len(strip.right):
        shift = max(width - 1 - sum(rows[-1][-1][:2]), 0)
        rows[-1][-count:] = [(x + shift, size, item) for x, size, item in rows[-1][-count:]]
    return rows


def _row_heights(listing: Listing, width: int) -> list[int]:
    room = width - sum(listing_columns(listing, width))
    return [max(len(rows_of(card.text, room)), 1) if room > 8 else 1 for card in listing.cards]


def _card_width(height: int) -> int:
    """The least. A low card has no second row for a long name."""
    return CARD_WIDTH if height > 3 else LINE_WIDTH + 1


def _zone_need(zone: Zone, width: int) -> Need:
    count = max(len(zone.cards), zone.slots)
    least = _up(count, width // LINE_WIDTH)

    def rows(height: int) -> int:
        return height * _up(count, width // _card_width(height))

    good = least
    if zone.tallest > 2:
        in_one_row = zone.tallest > 4 and count <= width // CARD_WIDTH
        good = rows(5) if in_one_row else min(rows(3), rows(min(zone.tallest, 4)))
    most = max(good, rows(zone.tallest))
    return Need(1, least, good, most, _ENDLESS if zone.stretches else most)


def _summed(needs: Iterable[Need]) -> Need:
    return Need(*map(sum, zip([0] * 5, *needs, strict=True)))


def need(part: Part, width: int) -> Need:
    match part:
        case Zone():
            return _zone_need(part, width)
        case Listing():
            count, good = len(part.cards), sum(_row_heights(part, width)) + bool(part.heading)
            most = good + count * part.is_spaced
            return Need(min(count, 2), count, good, most, _ENDLESS if part.stretches else most)
        case Strip():
            return Need(*[len(_strip_rows(part, width))] * 5)
        case Text():
            return Need(1, *[len(rows_of(part.text, width))] * 4)
        case Rule():
            return Need(part.is_kept, part.is_kept, 1, 1, 1)
        case Drawing():
            most = max(part.good, part.most)
            return Need(0, 0, part.good, most, _ENDLESS if part.stretches else most)
        case Pane(has_story=False):
            return Need(2, *[part.least_rows] * 4)
        case Pane():
            return Need(2, part.least_rows, part.least_rows + 2, part.least_rows + 4, _ENDLESS)
        case Box():
            framed = Need(*(rows + 2 for rows in need(part.content, width - 2)))
            if part.may_unframe:
                bare = need(part.content, width - cells(part.title))
                return framed._replace(paged=bare.paged, least=bare.least)
            return framed
        case Rows():
            return _summed(need(each, width) for each in part.parts)
    if part.least_rows == part.most_rows:
        return Need(*[part.least_rows] * 5)
    needs = zip(*map(need, part.parts, _widths(part, width)), strict=True)
    return Need(*(min(max(part.least_rows, *stage), part.most_rows) for stage in needs))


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
        height = min(where.height // _up(count, across), tallest)
        if height >= 3 and width >= _card_width(height):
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
                for each, width in zip(part.parts, _widths(part, where.width), strict=True):
                    self.place(each, where._replace(x=x, width=width))
                    x += width

    def _strip(self, strip: Strip, where: Rect) -> None:
        for y, row in enumerate(_strip_rows(strip, where.width)[: where.height], where.y):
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
            across = max(min(_up(count, where.height), where.width // LINE_WIDTH), 1)
            width = where.width // across
            height = 1 + (zone.tallest > 1 and where.height >= 2 * _up(count, across))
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
            _row_heights(listing, where.width),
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
