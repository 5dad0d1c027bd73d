"""The score of several games in words, for players and for watchers."""

from collections.abc import Iterable

from facedown.p2p.match.score import Score


def totals_text(names: Iterable[str], wins: Iterable[int], draws: int) -> str:
    totals = ", ".join(f"{name} {count}" for name, count in zip(names, wins, strict=True))
    return totals + f", drawn {draws}" * bool(draws)


def score_text(score: Score, names: list[str]) -> str:
    totals = totals_text(names, score.wins, score.draws)
    if score.best_of == 1:
        return f"Score: {totals}."
    if not score.is_final:
        return f"Best of {score.best_of}, so far: {totals}."
    if score.winner is None:
        return f"The best of {score.best_of} is drawn: {totals}."
    how = " by the opponent's foul" * (score.offender is not None)
    return f"{names[score.winner]} wins the best of {score.best_of}{how}: {totals}."
