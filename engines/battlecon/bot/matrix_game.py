"""The best mixed strategies of a zero-sum game in which both sides choose at once."""

from collections.abc import Sequence
from typing import NamedTuple

_NOTHING = 1e-9  # anything smaller is rounding


class Solution(NamedTuple):
    rows: list[float]  # how often to play each
    columns: list[float]
    value: float  # to the side that picks the row


def solve(payoffs: Sequence[Sequence[float]]) -> Solution:
    """By the simplex method. Bland's rule picks each pivot, so that ties cannot make it cycle."""
    height, width = len(payoffs), len(payoffs[0])
    shift = 1 - min(map(min, payoffs))  # the method needs a positive value
    table = [[*(cell + shift for cell in row), 1.0] for row in payoffs]
    table.append([*[-1.0] * width, 0.0])
    # Each variable has a number: the game's columns come first, and then its rows.
    across, down = list(range(width)), list(range(width, width + height))
    while entering := [at for at in range(width) if table[-1][at] < -_NOTHING]:
        column = min(entering, key=across.__getitem__)
        row = min(
            (at for at in range(height) if table[at][column] > _NOTHING),
            key=lambda at: (round(table[at][-1] / table[at][column], 12), down[at]),
        )
        _pivot(table, row, column)
        across[column], down[row] = down[row], across[column]
    total = table[-1][-1]
    of_rows = dict(zip(across, table[-1], strict=False))
    of_columns = {variable: row[-1] for variable, row in zip(down, table, strict=False)}
    return Solution(
        [_share(of_rows.get(width + at, 0), total) for at in range(height)],
        [_share(of_columns.get(at, 0), total) for at in range(width)],
        1 / total - shift,
    )


def _share(part: float, total: float) -> float:
    return part / total if part > _NOTHING else 0.0


def _pivot(table: list[list[float]], row: int, column: int) -> None:
    pivot, table[row][column] = table[row][column], 1.0
    table[row] = scaled = [cell / pivot for cell in table[row]]
    for at, other in enumerate(table):
        if at != row:
            factor, other[column] = other[column], 0.0
            table[at] = [cell - factor * each for cell, each in zip(other, scaled, strict=True)]
