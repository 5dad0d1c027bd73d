"""One table of one round: its series of games, and what decides it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from facedown.protocol.league.events import How, Place, Result, Ruling
from facedown.protocol.league.file_format import Key
from facedown.protocol.series import is_series_over


class Tally(NamedTuple):
    won: int = 0
    lost: int = 0
    drawn: int = 0

    @property
    def points(self) -> int:
        return 3 * self.won + self.drawn


class Outcome(NamedTuple):
    how: How
    losers: tuple[Key, ...]  # none for a draw or a bye


@dataclass
class Table:
    round: int
    number: int
    players: tuple[Key, ...]  # one, for a bye
    best_of: int
    must_be_won: bool  # in a knockout
    matches: list[bytes] = field(default_factory=list)  # the id admitted for each game
    results: list[Result] = field(default_factory=list)
    stopped: Outcome | None = None  # by anything but its games or a ruling
    rulings: list[Ruling] = field(default_factory=list)  # the last one counts

    def __str__(self) -> str:
        return f"round {self.round}, table {self.number}"

    @property
    def place(self) -> Place:
        """Of the game that is being played, or comes next."""
        return Place(self.round, self.number, len(self.results) + 1)

    @property
    def live_match(self) -> bytes | None:
        """The id of a game that is admitted and whose result is awaited."""
        is_live = not self.outcome and len(self.matches) > len(self.results)
        return self.matches[-1] if is_live else None

    def seats(self, game: int) -> tuple[Key, Key]:
        """The host and the guest, who swap after each game."""
        first, second = self.players
        return (first, second) if game % 2 else (second, first)

    def opponent(self, player: Key) -> Key | None:
        return next((each for each in self.players if each != player), None)

    def played(self, player: Key) -> Tally:
        """The games that have a result."""
        winners = [each.winner for each in self.results]
        won, drawn = winners.count(player), winners.count(None)
        return Tally(won, len(winners) - won - drawn, drawn)

    @property
    def behind(self) -> tuple[Key, ...]:
        """Whoever has lost more games than they have won."""
        return tuple(p for p in self.players if self.played(p).won < self.played(p).lost)

    @property
    def outcome(self) -> Outcome | None:
        if self.rulings:
            return Outcome(How.RULING, self.rulings[-1].losers)
        if self.stopped or not self.results:
            return self.stopped
        if (last := self.results[-1]).how is How.FOUL:
            return Outcome(How.FOUL, tuple(p for p in self.players if p != last.winner))
        won, lost, drawn = self.played(self.players[0])
        is_over = is_series_over(self.best_of, won, lost, drawn)
        if not is_over or (self.must_be_won and won == lost):
            return None
        has_forfeit = any(each.how is How.FORFEIT for each in self.results)
        return Outcome(How.FORFEIT if has_forfeit else How.PLAYED, self.behind)

    @property
    def winner(self) -> Key | None:
        losers = outcome.losers if (outcome := self.outcome) else self.players
        left = [each for each in self.players if each not in losers]
        return left[0] if len(left) == 1 else None

    def result_for(self, player: Key) -> Literal["won", "lost", "drawn"] | None:
        if not (outcome := self.outcome):
            return None
        return "lost" if player in outcome.losers else "won" if player == self.winner else "drawn"

    def games(self, player: Key) -> Tally:
        """As the tie-breaks count them. A table that is given away gives the games it needed."""
        outcome, needed = self.outcome, self.best_of // 2 + 1
        tally = Tally() if self.rulings else self.played(player)
        if not outcome or outcome.how in (How.PLAYED, How.FORFEIT):
            return tally
        if not (outcome.losers or self.winner):
            return tally if any(tally) else Tally(drawn=1)
        if outcome.how is How.TIME and self.winner:
            return tally
        if player == self.winner:
            return tally._replace(won=max(tally.won, needed))
        return tally._replace(lost=max(tally.lost, needed))
