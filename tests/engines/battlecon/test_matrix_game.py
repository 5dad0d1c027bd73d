from random import Random

import pytest

from facedown.engines.battlecon.bot.matrix_game import solve


@pytest.mark.parametrize(
    ("payoffs", "rows", "columns", "value"),
    [
        ([[0, -1, 1], [1, 0, -1], [-1, 1, 0]], [1 / 3] * 3, [1 / 3] * 3, 0),
        ([[0, -1, 2], [1, 0, -1], [-2, 1, 0]], [1 / 4, 1 / 2, 1 / 4], [1 / 4, 1 / 2, 1 / 4], 0),
        ([[-2, 3], [3, -4]], [7 / 12, 5 / 12], [7 / 12, 5 / 12], 1 / 12),
        ([[4, 1, -3], [3, 2, 5], [0, 1, 6]], [0, 1, 0], [0, 1, 0], 2),
        ([[3, 0], [0, 1], [-5, -5]], [1 / 4, 3 / 4, 0], [1 / 4, 3 / 4], 3 / 4),
        ([[-7, -9]], [1], [0, 1], -9),
    ],
    ids=[
        "rock paper scissors",
        "rock wins double",
        "odd or even",
        "saddle",
        "dominated",
        "one row",
    ],
)
def test_games_with_known_answers(payoffs, rows, columns, value):
    assert [*solve(payoffs)] == [*map(pytest.approx, (rows, columns, value))]


def test_neither_side_can_do_better_even_among_many_ties():
    random = Random(1)
    for _ in range(40):
        height, width = random.randint(1, 21), random.randint(1, 21)
        cells = random.choice([[5], [-30, 30], [-30, 0, 0.1, 0.3, 30], range(-9, 9)])
        payoffs = [random.choices(cells, k=width) for _ in range(height)]
        rows, columns, value = solve(payoffs)
        assert (sum(rows), sum(columns)) == pytest.approx((1, 1))
        best = max(sum(a * b for a, b in zip(row, columns, strict=True)) for row in payoffs)
        worst = min(
            sum(a * b for a, b in zip(column, rows, strict=True))
            for column in zip(*payoffs, strict=True)
        )
        assert (best, worst) == pytest.approx((value, value), abs=1e-6)
