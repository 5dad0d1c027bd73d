"""The score over the games that a watcher has checked. No log says how long a series is."""

from collections import Counter

from facedown.cli.play.score_text import totals_text
from facedown.cli.watch.live_recording import LiveRecording
from facedown.protocol.referee import Referee


class Tally:
    def __init__(self) -> None:
        self._wins = Counter[bytes | None]()  # by key, since seats may change. None is a draw

    @property
    def games(self) -> int:
        return self._wins.total()

    def add(self, referee: Referee) -> None:
        if (result := referee.result) and referee.game.has_play:
            self._wins[None if result.winner is None else _keys(referee)[result.winner]] += 1

    def text(self, recording: LiveRecording) -> str:
        """Empty until a game has a result."""
        wins = (self._wins[key] for key in _keys(recording.referee))
        totals = totals_text(recording.names, wins, self._wins[None])
        return f"Games watched: {totals}." * bool(self.games)


def _keys(referee: Referee) -> list[bytes]:
    return [hello.key.public_bytes_raw() for hello in referee.header.hellos]
