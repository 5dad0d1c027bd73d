"""Where the two cities go, in a window of any size."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from facedown.cli.games.cities.faces import square_key
from facedown.cli.scene.parts import (
    Box,
    Card,
    Columns,
    Listing,
    Pane,
    Part,
    Rows,
    Rule,
    Strip,
    Zone,
)
from facedown.cli.terminal.theme import MINE, THEIRS
from facedown.engines.cities.cards import ENVIRONMENT
from facedown.engines.cities.squares import COLUMNS, ROWS
from facedown.engines.cities.state import City, Slot

_SPARE_ROWS = Listing("spare rows", (), stretches=True)
_AS_CARDS, _AS_LINES, _PAGED = (3, 6), (0, 2), (0, 1)  # the rows of an Environment zone


class Strips(NamedTuple):
    """A player's name and counters, for each width of board."""

    wide: Strip
    middling: Strip
    narrow: Strip


class Half:
    """One player's part of the table. The layouts share its rows, which are made only once."""

    def __init__(
        self, city: City, cards: Mapping[Slot, Card], strips: Strips, *, is_near: bool
    ) -> None:
        self.city, self.cards, self.strips, self.is_near = city, cards, strips, is_near
        self._rows: dict[tuple[str, int], Part] = {}
        self._behind = [cards[slot] for slot in city.zones[ENVIRONMENT] if slot in cards]

    def _square(self, slot: Slot, height: int) -> Part:
        """A card has a frame of its own, and only a line needs its square's name before it."""
        card, place = self.cards.get(slot), (self.city.seat, slot.square)
        zone = Zone(place, [card] if card else [], tallest=height, shows_lost=True)
        key = None if card else square_key(slot)
        if height > 2:
            return zone if card else Box(f"{slot.square} {slot.zone}", zone, key)
        style = (MINE if self.is_near else THEIRS) if card else "faint"
        return Box(f" {slot.square}", zone, key, style, may_unframe=True)

    def _row(self, row: str, height: int) -> Part:
        if (row, height) not in self._rows:
            squares = [self._square(self.city.slots[column + row], height) for column in COLUMNS]
            self._rows[row, height] = Columns(squares, least_rows=height, most_rows=height)
        return self._rows[row, height]

    def _grid(self, height: int, *, folded: bool) -> list[Part]:
        """Folded, an empty row takes one line, and none if it is far and all rows are lines."""
        rows, slots = [], self.city.slots
        for row in reversed(ROWS) if self.is_near else ROWS:
            is_folded = folded and not any(slots[column + row] in self.cards for column in COLUMNS)
            if self.is_near or not is_folded or height > 1:
                rows.append(self._row(row, 1 if is_folded else height))
        return rows

    def _environment(self, tallest: int) -> Zone:
        place = self.city.seat, ENVIRONMENT
        return Zone(place, self._behind, slots=4, tallest=tallest, shows_lost=True)

    def side_by_side(self, height: int) -> list[Part]:
        """The Environment zone is a fifth column, as its squares' names suggest."""
        grid = Rows(self._grid(height, folded=False))
        beside = Box(ENVIRONMENT, self._environment(height))
        both = Columns([grid, beside], (4, 1), least_rows=4 * height, most_rows=4 * height)
        return [both, self.strips.wide] if self.is_near else [self.strips.wide, both]

    def stacked(self, height: int, behind_rows: tuple[int, int], *, folded: bool) -> list[Part]:
        """`behind_rows` are the least and the most for the Environment zone."""
        least, most = behind_rows
        grid, zone = self._grid(height, folded=folded), self._environment(max(least, 1))
        behind = [Columns([zone], least_rows=least, most_rows=most)] * bool(zone.cards)
        return [*grid, *behind] if self.is_near else [*behind, *grid]


def layouts(
    far: Half, near: Half, front: Strip | Rule, hands: tuple[Part | None, Part | None]
) -> Sequence[Part]:
    """From the roomiest down. Rows that nothing needs go between the two cities.

    `hands` are for a wide window and for a narrow one.
    """
    kept = replace(front, is_kept=True) if isinstance(front, Rule) else front
    open_front = Rows([_SPARE_ROWS, kept, _SPARE_ROWS])

    def below(least: int, hand: Part | None = hands[0]) -> list[Part]:
        return [Columns([hand], least_rows=least)] if hand else []

    def wide(height: int, hand_rows: int) -> Rows:
        board = [*far.side_by_side(height), open_front, *near.side_by_side(height)]
        return Rows([*board, *below(hand_rows)], least_width=150)

    def board(height: int, behind: tuple[int, int], between: Part, folded: int) -> list[Part]:
        """`folded` is how many of the cities are, with the far one first."""
        theirs = far.stacked(height, behind, folded=folded > 0)
        return [*theirs, between, *near.stacked(height, behind, folded=folded > 1)]

    def beside_pane(height: int, behind: tuple[int, int], hand_rows: int, folded: int) -> Rows:
        grids = board(height, behind, open_front, folded)
        parts = Rows([far.strips.middling, *grids, near.strips.middling])
        return Rows([Columns([parts, Pane()]), *below(hand_rows)], least_width=110)

    def above_pane(grids: list[Part], hand_rows: int, pane_rows: int) -> Rows:
        cities = [far.strips.narrow, *grids, near.strips.narrow]
        return Rows([*cities, *below(hand_rows, hands[1]), Pane(pane_rows)])

    return [
        wide(5, 7),
        wide(4, 6),
        wide(3, 5),
        beside_pane(3, _AS_CARDS, 6, folded=0),
        beside_pane(3, _AS_CARDS, 6, folded=1),
        beside_pane(3, _AS_LINES, 5, folded=1),
        beside_pane(3, _AS_LINES, 5, folded=2),
        beside_pane(2, _AS_LINES, 5, folded=2),
        beside_pane(1, _AS_LINES, 0, folded=1),
        above_pane(board(3, _AS_LINES, kept, folded=2), 4, 7),
        above_pane(board(1, _AS_LINES, kept, folded=1), 0, 6),
        above_pane(board(1, _PAGED, front, folded=1), 0, 5),
    ]
