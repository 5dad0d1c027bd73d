"""Where the two cities go, in a window of any size."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from facedown.cli.games.cities.faces import square_key
from facedown.cli.scene.parts import Box, Card, Columns, Pane, Part, Rows, Rule, Strip, Zone
from facedown.engines.cities.cards import DEFENSE, ENVIRONMENT, OFFENSE
from facedown.engines.cities.squares import COLUMNS, ROWS
from facedown.engines.cities.state import City, Slot

_ZONE_STYLES = {OFFENSE: "red", DEFENSE: "blue"}
_FRONT = Rule([("red", "rows 3 and 4 attack"), ("faint", " · "), ("blue", "rows 1 and 2 defend")])

_FIELD = Zone("field", (), slots=0, tallest=1, stretches=True)


class Half(NamedTuple):
    """One player's part of the table."""

    city: City
    cards: Mapping[Slot, Card]
    strip: Strip
    short_strip: Strip
    is_near: bool


def _square(half: Half, slot: Slot, height: int) -> Part:
    """A card has a frame of its own, and only a line needs its square's name before it."""
    card, place = half.cards.get(slot), (half.city.seat, slot.square)
    zone = Zone(place, [card] if card else [], tallest=height, shows_lost=True)
    if card and height > 2:
        return zone
    key = None if card else square_key(slot)
    if height > 2:
        return Box(f"{slot.square} {slot.zone}", zone, key)
    style = _ZONE_STYLES[slot.zone] if card else "faint"
    return Box(f" {slot.square}", zone, key, style, may_unframe=True)


def _grid(half: Half, height: int, *, folded: bool) -> list[Part]:
    """Folded, an empty row takes one line, and none if it is the opponent's and rows are lines."""
    rows: list[Part] = []
    for row in reversed(ROWS) if half.is_near else ROWS:
        slots = [half.city.slots[column + row] for column in COLUMNS]
        is_folded = folded and not any(slot in half.cards for slot in slots)
        if half.is_near or not is_folded or height > 1:
            tall = 1 if is_folded else height
            squares = [_square(half, slot, tall) for slot in slots]
            rows.append(Columns(squares, least_rows=tall, most_rows=tall))
    return rows


def _environment(half: Half, tallest: int) -> Zone:
    cards = [half.cards[slot] for slot in half.city.zones[ENVIRONMENT] if slot in half.cards]
    return Zone(
        (half.city.seat, ENVIRONMENT),
        cards,
        slots=4,
        tallest=tallest,
        from_bottom=not half.is_near and tallest > 3,
        shows_lost=True,
    )


def _side_by_side(half: Half, height: int) -> list[Part]:
    """The Environment zone is a fifth column, as its squares' names suggest."""
    grid = Rows(_grid(half, height, folded=False))
    beside = Box("e1 to e8 environment", _environment(half, 4))
    return [Columns([grid, beside], (4, 1), least_rows=4 * height, most_rows=4 * height)]


def _stacked(half: Half, height: int, environment_rows: int, *, folded: bool) -> list[Part]:
    grid, zone = _grid(half, height, folded=folded), _environment(half, min(height, 3))
    behind = [Columns([zone], most_rows=environment_rows)] * bool(zone.cards)
    return [*grid, *behind] if half.is_near else [*behind, *grid]


def layouts(far: Half, near: Half, announced: Strip | None, hand: Zone | None) -> Sequence[Part]:
    """From the roomiest down. Rows that nothing needs go between the two cities."""
    front: list[Part] = [announced or _FRONT]
    open_front = [_FIELD, *front, _FIELD]

    def below(least: int) -> list[Part]:
        return [Columns([hand], least_rows=least)] if hand else []

    def wide(height: int, hand_rows: int) -> Rows:
        theirs, mine = _side_by_side(far, height), _side_by_side(near, height)
        board = [far.strip, *theirs, *open_front, *mine, near.strip]
        return Rows([*board, *below(hand_rows)], least_width=150)

    def board(height: int, walls: int, between: list[Part], folded: int) -> list[Part]:
        """`walls` is the most rows for an Environment zone, and `folded` counts the cities."""
        theirs = _stacked(far, height, walls, folded=folded > 0)
        mine = _stacked(near, height, walls, folded=folded > 1)
        return [far.short_strip, *theirs, *between, *mine, near.short_strip]

    def beside_pane(height: int, hand_rows: int, folded: int) -> Rows:
        parts = Rows(board(height, 6, open_front, folded))
        return Rows([Columns([parts, Pane()]), *below(hand_rows)], least_width=110)

    return [
        wide(5, 7),
        wide(4, 6),
        wide(3, 5),
        beside_pane(3, 6, folded=0),
        beside_pane(3, 6, folded=1),
        beside_pane(3, 5, folded=2),
        beside_pane(2, 5, folded=2),
        beside_pane(1, 0, folded=1),
        Rows([*board(3, 3, front, folded=2), *below(4), Pane(7)]),
        Rows([*board(1, 2, front, folded=1), *below(0), Pane(6)]),
        Rows([*board(1, 1, front, folded=1), *below(0), Pane(5)]),
    ]
