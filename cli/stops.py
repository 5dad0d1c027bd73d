"""At which response windows a player is stopped. The others are passed for them."""

from facedown.engines.decision import Decision
from facedown.engines.game import Game
from facedown.engines.questions import PASS

USUAL, ALL = CHOICES = ("usual", "all")
_MEANING = {
    USUAL: "You are stopped only when you could answer a card or an attack.",
    ALL: "You are stopped at every window, even with nothing to play.",
}


class Stops:
    def __init__(self, choice: str = USUAL) -> None:
        self.choice = choice
        self._passed_turn: tuple[Game, int] | None = None

    def __str__(self) -> str:
        return _MEANING[self.choice]

    def choose(self, choice: str) -> None:
        self.choice, self._passed_turn = choice, None

    def pass_turn(self, game: Game) -> None:
        self._passed_turn = game, sum(event.heading for event in game.events)

    def passes(self, game: Game, decision: Decision) -> bool:
        """A quiet window is passed whatever the hand holds, so that its speed tells nothing."""
        if not (window := decision.question.window):
            return decision.pass_if_idle()
        can_wait = decision.question.can_wait
        plays = [move for move in decision.moves if move != PASS]
        quiet = not window.urgent or (bool(plays) and all(map(can_wait, plays)))
        skipped = self.choice == USUAL and quiet
        if skipped or self._passed_turn == (game, window.turn):
            decision.pick(PASS)
            return True
        return self.choice == USUAL and decision.pass_if_idle()
