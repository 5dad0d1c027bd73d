"""The open table: both seats in one process, with seeded coins and no cryptography."""

from collections.abc import Callable, Sequence
from random import Random

from facedown.engines.bots import Bot
from facedown.engines.decision import Decision
from facedown.engines.game import Game, Outcome, Playthrough
from facedown.engines.move_text import IllegalMove
from facedown.engines.questions import SEATS, Answer, Question, Seat
from facedown.engines.requests import Choose, Coin, Seal, Unseal

Flip = Callable[[Sequence[int]], Sequence[int]]


def seeded_coins(random: Random) -> Flip:
    return lambda bounds: [random.randrange(bound) for bound in bounds]


class OpenTable:
    def __init__(self, game: Game, flip: Flip) -> None:
        self.game = game
        self.sealed: dict[Seat, Answer] = {}
        self.waiting: list[Question] = []  # in seat order; empty once the match is over
        self._flip = flip
        self._play = Playthrough(game)
        self._run_to_question()

    @property
    def outcome(self) -> Outcome | None:
        return self._play.outcome

    def decision(self) -> Decision:
        """A fresh decision for the first seat that is waited for."""
        question = self.waiting[0]
        return Decision(question, self.sealed.get(question.seat))

    def answer(self, seat: Seat, answer: Answer) -> None:
        """Raises IllegalMove."""
        for question in self.waiting:
            if question.seat == seat:
                break
        else:
            raise IllegalMove(f"seat {seat} is not being asked")
        if objection := question.objection(answer):
            raise IllegalMove(objection)
        self.waiting.remove(question)
        if isinstance(self._play.request, Choose):
            self._play.reply(answer)
        else:
            self.sealed[seat] = answer
            if self.waiting:
                return
            self._play.reply(None)
        self._run_to_question()

    def play_out(self, bots: Sequence[Bot], decks: Sequence[Answer | None] = (None, None)) -> int:
        """Let the bots finish the match. Returns how many times one was asked."""
        asked = 0
        while self.waiting:
            decision = self.decision()
            seat = decision.question.seat
            if decision.question.picks_deck and (deck := decks[seat]):
                decision.set_picks(deck)
            while decision.moves:
                decision.pick(bots[seat].pick(self.game, decision))
                asked += 1
            self.answer(seat, decision.picks)
        return asked

    def _run_to_question(self) -> None:
        while not self.waiting:
            match self._play.request:
                case Choose() as request:
                    self.waiting = [request.question]
                case Seal() as request:
                    self.waiting = list(request.questions)
                case Unseal() as request:
                    for seat in SEATS:
                        if objection := request.objection(seat, self.sealed[seat]):
                            raise IllegalMove(objection)
                    self._play.reply((self.sealed.pop(0), self.sealed.pop(1)))
                case Coin() as request:
                    self._play.reply(self._flip(request.bounds))
                case None:
                    return
