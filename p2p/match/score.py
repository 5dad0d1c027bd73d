"""The score over the games played on one connection, and when it decides a series."""

from dataclasses import dataclass, replace
from typing import Self

from facedown.engines.questions import Seat
from facedown.p2p.storage.match_info import MatchInfo
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.series import is_series_over


@dataclass(frozen=True)
class Score:
    best_of: int = 1  # 1 is no series, and the score then runs on through any rematches
    wins: tuple[int, int] = (0, 0)
    draws: int = 0
    offender: Seat | None = None

    @classmethod
    def before(cls, info: MatchInfo) -> Self:
        host, guest, draws = info.score
        return cls(info.best_of, (host, guest), draws)

    @classmethod
    def after(cls, saved: SavedMatch) -> Self:
        score, referee = cls.before(saved.info), saved.referee
        result, (host, guest) = referee.result, score.wins
        if result is None:
            return score
        return replace(
            score,
            wins=(host + (result.winner == 0), guest + (result.winner == 1)),
            draws=score.draws + (result.winner is None),
            offender=referee.foul.seat if referee.foul else None,
        )

    @property
    def played(self) -> int:
        return sum(self.wins) + self.draws

    @property
    def is_final(self) -> bool:
        return is_series_over(self.best_of, *self.wins, self.draws) or self.offender is not None

    @property
    def winner(self) -> Seat | None:
        if self.offender is not None:
            return 1 - self.offender
        host, guest = self.wins
        return int(guest > host) if self.is_final and host != guest else None

    def carried(self) -> tuple[int, int, int]:
        """What the next game starts from. The rematch of a series is a new series."""
        return (0, 0, 0) if self.is_final and self.best_of > 1 else (*self.wins, self.draws)
