"""Who meets whom, in each of the three systems. The same inputs always give the same tables."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from facedown.protocol.league.events import Pair
from facedown.protocol.league.file_format import TAGS, Key

_TIE_BYTES = 16  # so that two pairings of equal weight cannot be found, even on purpose


class SwissPlayer(NamedTuple):
    key: Key
    points: int
    met: tuple[Key | None, ...]  # each earlier opponent, and None for each bye


def draw_seed(league: bytes, round_number: int, keys: Iterable[Key]) -> bytes:
    return TAGS.hash("draw", league, round_number, *sorted(keys))


def in_drawn_order(seed: bytes, keys: Iterable[Key]) -> list[Key]:
    return sorted(keys, key=lambda key: TAGS.hash("order", seed, key))


def rounds_to_one_winner(players: int) -> int:
    return max((players - 1).bit_length(), 1)


def _byes_last(pairs: Iterable[Sequence[Key]]) -> tuple[Pair, ...]:
    tables = [(pair[0], pair[1] if pair[1:] else None) for pair in pairs if pair]
    return tuple(sorted(tables, key=lambda table: table[1] is None))


def _tie_weight(seed: bytes, *keys: Key) -> int:
    return int.from_bytes(TAGS.hash("tie", seed, *sorted(keys))[:_TIE_BYTES])


@lru_cache(maxsize=1)  # an organiser makes a pairing, and then checks it as anyone would
def swiss(seed: bytes, players: tuple[SwissPlayer, ...]) -> tuple[Pair, ...]:
    """The fewest repeats, then the lowest bye, then the closest scores, then the least ties."""
    by_key = {each.key: each for each in players}
    order = sorted(in_drawn_order(seed, by_key), key=lambda key: -by_key[key].points)
    ranked, bye = [by_key[key] for key in order], len(order)
    met = [Counter(each.met) for each in ranked]
    costs = {
        (a, b): (
            met[a][second.key],
            0,
            (first.points - second.points) ** 2,
            _tie_weight(seed, first.key, second.key),
        )
        for (a, first), (b, second) in combinations(enumerate(ranked), 2)
    }
    for a, each in enumerate(ranked if len(ranked) % 2 else ()):
        costs[a, bye] = (met[a][None], each.points, 0, _tie_weight(seed, each.key))
    matched = _cheapest(dict(zip(costs, _as_numbers(costs.values(), len(ranked)), strict=True)))
    tables = ([order[at] for at in pair if at != bye] for pair in matched)
    return _byes_last(sorted(tables, key=lambda keys: [-by_key[key].points for key in keys]))


def _cheapest(costs: Mapping[tuple[int, int], int]) -> list[list[int]]:
    """The perfect matching of least cost, in order."""
    import networkx  # slow

    graph, above = networkx.Graph(), max(costs.values()) + 1
    graph.add_weighted_edges_from((a, b, above - cost) for (a, b), cost in costs.items())
    # The matching reads `graph[a][b]` millions of times, and a Graph makes a new view for each.
    lookup = {"__getitem__": networkx.to_dict_of_dicts(graph).__getitem__}
    quick = type("QuickGraph", (networkx.Graph,), lookup)(graph)
    return sorted(map(sorted, networkx.max_weight_matching(quick, maxcardinality=True)))


def _as_numbers(costs: Collection[Sequence[int]], terms: int) -> list[int]:
    """Numbers whose sums, of up to `terms` of them, compare as the costs' sums do, part by part."""
    numbers = [0] * len(costs)
    for parts in zip(*costs, strict=True):
        base = max(parts) * terms + 1
        numbers = [number * base + part for number, part in zip(numbers, parts, strict=True)]
    return numbers


def round_robin_rounds(players: int) -> int:
    return players - 1 + players % 2


def round_robin(
    field: Sequence[Key], round_number: int, active: Collection[Key]
) -> tuple[Pair, ...]:
    """The circle method. Whoever would meet a player who has dropped has a bye."""
    circle, turned = [*field[1:], *[None] * (len(field) % 2)], round_number - 1
    seats = [field[0], *circle[turned:], *circle[:turned]]
    pairs = ((seats[at], seats[-1 - at]) for at in range(len(seats) // 2))
    return _byes_last([key for key in pair if key and key in active] for pair in pairs)


def bracket_lines(field: Sequence[Key]) -> dict[Key, int]:
    """Each player's line in the first round, from 0. The empty lines are spread evenly."""
    seeds = [0]
    while len(seeds) < len(field):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return {field[seed]: line for line, seed in enumerate(seeds) if seed < len(field)}


def knockout(field: Sequence[Key], round_number: int, left: Collection[Key]) -> tuple[Pair, ...]:
    tables: dict[int, list[Key]] = {}
    for key, line in bracket_lines(field).items():
        if key in left:
            tables.setdefault(line >> round_number, []).append(key)
    return _byes_last(tables.values())
