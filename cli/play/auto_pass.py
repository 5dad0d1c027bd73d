"""At which response windows a player is stopped. The others are passed for them."""

from facedown.cli.settings import STOPS
from facedown.engines.decision import Decision
from facedown.engines.game import Game
from facedown.engines.questions import PASS, Question
from facedown.engines.zones import Face

USUAL, ALL = STOPS
_MEANING = {
    USUAL: "You are stopped only when you could answer a card or an attack.",
    ALL: "You are stopped at every window, even with nothing to play.",
}


class AutoPass:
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
        """Pass for the player, if that is due. For any hand of one size, it is the same work.

        Being stopped does take longer, and so shows that there was a choice.
        """
        question = decision.question
        if window := question.window:
            due = self._passed_turn == (game, window.turn) or (
                self.choice == USUAL and not (window.urgent and _has_answer(game, question))
            )
        elif question.shows and PASS in question.seeing(()).moves(()):
            due = not _has_answer(game, question)
        else:
            return decision.pass_if_idle()
        if due:
            decision.pick(PASS)
        return due


def _has_answer(game: Game, question: Question) -> bool:
    """Whether the seat has a play that cannot wait.

    Every card of the set is tried, since trying only those held would take longer for some hands.
    """
    assert game.card_set
    whole = question.seeing([Face(question.seat, kind) for kind in range(len(game.card_set.names))])
    plays = tuple([move for move in whole.moves(()) if move != PASS and not whole.can_wait(move)])
    kinds = set(whole.positions(plays))
    held = sum(face.kind in kinds for face in question.hand if face)
    return held > 0 or len(plays) > len(kinds)  # the other plays take no card
