"""When a series of games is over, between two friends or at a league's table."""


def is_series_over(best_of: int, won: int, lost: int, drawn: int) -> bool:
    """A drawn game is played again, but not for ever."""
    return 2 * max(won, lost) > best_of or max(won + lost, drawn) >= best_of
