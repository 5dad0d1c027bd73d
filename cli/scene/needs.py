"""How many rows each part of a scene needs, at a given width."""

from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import NamedTuple

from facedown.cli.scene.card_lines import chip, listing_columns
from facedown.cli.scene.parts import (
    Box,
    Card,
    Columns,
    Drawing,
    Listing,
    Pane,
    Part,
    Rows,
    Rule,
    Strip,
    Text,
    Zone,
)
from facedown.cli.terminal.canvas import rows_of, width_of
from facedown.cli.terminal.styled import Line, cells

LINE_WIDTH = 17  # the least for a card on one line, beside another
CARD_WIDTH, WIDEST_CARD = 14, 26
_ENDLESS = 1000
_GAP = 2  # between the items of a strip


class Need(NamedTuple):
    """Rows, at each stage of comfort. No part gets a later stage until all have the earlier."""

    paged: int  # some cards are shown a page at a time
    least: int  # every card has a line
    good: int
    most: int
    stretched: int


def rounded_up(count: int, each: int) -> int:
    return -(-count // max(each, 1))


def pane_width(width: int) -> int:
    return 26 if width < 100 else min(width * 29 // 100, 52)


def column_widths(columns: Columns, width: int) -> list[int]:
    """A pane takes its usual width, and the others share the rest."""
    given = columns.weights or [1] * len(columns.parts)
    weights = [w * (not isinstance(p, Pane)) for p, w in zip(columns.parts, given, strict=True)]
    rest = width - pane_width(width) * weights.count(0)
    edges = pairwise(rest * edge // sum(weights) for edge in accumulate(weights, initial=0))
    return [
        end - start or pane_width(width) * (not w)
        for (start, end), w in zip(edges, weights, strict=True)
    ]


def strip_rows(strip: Strip, width: int) -> list[list[tuple[int, int, Line | Card]]]:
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


def row_heights(listing: Listing, width: int) -> list[int]:
    room = width - sum(listing_columns(listing, width)) - 1
    return [max(len(rows_of(card.text, room)), 1) if room > 8 else 1 for card in listing.cards]


def least_card_width(height: int) -> int:
    """A low card has no second row for a long name."""
    return CARD_WIDTH if height > 3 else LINE_WIDTH + 1


def _zone_need(zone: Zone, width: int) -> Need:
    count = max(len(zone.cards), zone.slots)
    least = rounded_up(count, width // LINE_WIDTH)

    def rows(height: int) -> int:
        return height * rounded_up(count, width // least_card_width(height))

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
            count, good = len(part.cards), sum(row_heights(part, width)) + bool(part.heading)
            most = good + count * part.is_spaced
            return Need(min(count, 2), count, good, most, _ENDLESS if part.stretches else most)
        case Strip():
            return Need(*[len(strip_rows(part, width))] * 5)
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
    needs = zip(*map(need, part.parts, column_widths(part, width)), strict=True)
    return Need(*(min(max(part.least_rows, *stage), part.most_rows) for stage in needs))
