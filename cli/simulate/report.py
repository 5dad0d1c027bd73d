"""A simulation's statistics in words, within 80 columns."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from facedown.cli.simulate.stats import Results, Stats

WIDTH = 79
_NAME, _FIELD, _NARROWEST, _WIDEST = 16, 8, 6, 13  # columns


def percent(part: int, whole: int) -> str:
    """Only all is 100%, and only none is 0%."""
    share = part / whole
    return f"{min(max(share, 0.01), 0.99) if 0 < part < whole else share:.0%}"


def stats_lines(stats: Stats) -> Iterator[str]:
    if stats.field:
        yield from _matchups(stats)
    games = stats.endings.total()
    endings = [f"{kind} {n} ({percent(n, games)})" for kind, n in stats.endings.most_common()]
    yield from _wrapped(f"Endings: {', '.join(endings)}.")
    yield f"A game lasts {stats.turns / games:.1f} turns on average."
    if stats.first.games:
        yield f"The player who went first, by the coin, won {_share(stats.first)}."
    unplayed = f"Never played ({len(stats.unplayed)} of {len(stats.plays)}): "
    yield from _wrapped(
        f"{unplayed}{', '.join(stats.unplayed)}." if stats.unplayed else "Every card was played."
    )


def _wrapped(text: str) -> list[str]:
    return wrap(text, WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def _matchups(stats: Stats) -> Iterator[str]:
    if stats.pooled:
        yield "How often each row beat each column, and in how many games (mirrors left out):"
    else:
        row, column = stats.bots
        yield f"How often {row} (rows) beat {column} (columns), and in how many games:"
    labels = {deck: f"{number} {deck}" for number, deck in enumerate(stats.decks, 1)}
    columns = [deck for deck in stats.decks if any(deck == other for _, other in stats.matchups)]
    room = WIDTH - _NAME - _FIELD
    least = max(_NARROWEST, *(len(_games(score)) + 1 for score in stats.matchups.values()))
    width = max(least, min(_WIDEST, room // len(columns)))
    for start in range(0, len(columns), room // width):
        block = columns[start : start + room // width]
        yield _row("", [labels[deck] for deck in block], "Field", width)
        for deck in filter(stats.field.__contains__, stats.decks):
            scores = [stats.matchups.get((deck, other)) for other in block]
            field = stats.field[deck]
            yield _row(
                labels[deck], [_share(s) if s else "-" for s in scores], _share(field), width
            )
            yield _row("", [_games(s) if s else "" for s in scores], _games(field), width)
        yield ""


def _row(name: str, cells: Sequence[str], field: str, width: int) -> str:
    middle = "".join(cell[: width - 1].rstrip().rjust(width) for cell in cells)
    return f"{name[:_NAME]:{_NAME}}{middle}{field:>{_FIELD}}"


def _share(score: Results) -> str:
    return percent(score.wins, score.games)


def _games(score: Results) -> str:
    return f"({score.games})"
