"""A city's slots, named like chess squares as its own player sees them.

Rows 1 and 2 are Defense, rows 3 and 4 are Offense, and e1 to e8 are the Environment zone.
"""

from facedown.engines.cities.cards import DEFENSE, ENVIRONMENT, OFFENSE

COLUMNS, ROWS = "abcd", "1234"
GRID = [column + row for row in ROWS for column in COLUMNS]
SQUARES = [*GRID, *(f"e{number}" for number in range(1, 9))]
NEIGHBOURS = {
    square: [
        other
        for other in GRID
        if sum(abs(ord(a) - ord(b)) for a, b in zip(square, other, strict=True)) == 1
    ]
    for square in GRID
}
ZONES = {
    square: ENVIRONMENT if square not in GRID else DEFENSE if square[1] in "12" else OFFENSE
    for square in SQUARES
}
