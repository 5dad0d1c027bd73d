"""The rest of a line that answers several questions in a row, such as "attack all"."""

from contextlib import suppress

from facedown.engines.decision import Decision
from facedown.engines.game import Game
from facedown.engines.move_text import BadMove, read_picks
from facedown.engines.questions import Answer


class QueuedLines:
    """Nothing stays queued once the player is asked anything, so no later move surprises them."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._game: Game | None = None
        self._seen = 0  # how many of its events had happened when the line was typed
        self._notice = ""

    def read(self, game: Game, decision: Decision, line: str) -> Answer:
        """As `read_picks`, and keeps what the line says to later questions."""
        picks = read_picks(decision, line)
        self._lines = decision.question.lines_in(decision.picks, line)[1:]
        self._game, self._seen = game, len(game.events)
        return picks

    def answers(self, game: Game, decision: Decision) -> bool:
        """Makes the next queued move, unless the player should look again first."""
        if game is not self._game or not self._lines:
            return False
        seat, since = decision.question.seat, game.events[self._seen :]
        why = "your opponent has played something"
        if not any(e.cards_played() and getattr(e, "seat", seat) != seat for e in since):
            why = "something else is asked first, or it is no longer allowed"
            with suppress(BadMove):
                picks = read_picks(decision, self._lines[0])
                if decision.question.is_complete(picks):
                    decision.set_picks(picks)
                    del self._lines[0]
                    return True
        self._notice = f"Stopped, since {why}. Not done: {', '.join(self._lines)}."
        self._lines = []
        return False

    def take_notice(self) -> str:
        """Why some lines were dropped, if any were."""
        notice, self._notice = self._notice, ""
        return notice
