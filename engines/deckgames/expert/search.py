"""Plays a few answers out on the same guesses, and keeps the usual one unless another is better."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import sqrt, tanh
from random import Random
from statistics import fmean
from typing import Any

from facedown.engines.decision import Decision, Plan
from facedown.engines.deckgames.expert.guesses import Guesser
from facedown.engines.deckgames.expert.meter import Meter, OutOfWork
from facedown.engines.deckgames.expert.tactics import WORK, Change, Options, Tactics, Tally
from facedown.engines.deckgames.expert.witness import Trial, Witness
from facedown.engines.deckgames.game import DeckGame
from facedown.engines.game import Game
from facedown.engines.questions import Answer, Question, Seat
from facedown.engines.zones import DECK, Face, Piles

WORK_LIMIT = 20_000  # for one decision, after which even a trial is broken off
_ACTIONS_LIMIT = 6_000  # in all the trials and looks ahead of one decision
_HURRIED_ACTIONS = 15  # after which a hurried look ahead takes the turn to be a loop
_GUESS_WORK, _COPY_WORK, _LEAD_WORK = 12, 12, 8
_MOST_GUESSES = 80
_MOST_ACTIONS = 40  # in one turn, after which a card set's loop is left to the smart bot
_FINALISTS = 2  # rivals of the usual answer that get trials longer than a turn

# A won match scores 1, and a lost one -1.
_SURE = 4.0  # the lead that scores about three quarters
_FAR_BEHIND = 0.12  # after one turn, which rules out a longer trial
_DOUBT = 0.02  # the spread that is assumed before any has been measured
_MARGIN = 0.002
_CAUTION = 0.6  # the standard errors by which a rival must beat the usual answer
_HOPELESS = 1.5  # standard errors behind the best, at which a rival is dropped


@dataclass(eq=False)
class _Option:
    answer: Answer
    scores: list[float] = field(default_factory=list)  # one for each guess
    tallies: list[tuple[Tally, Tally]] = field(default_factory=list)  # at once, and after the turn

    def gaps(self, other: "_Option") -> list[float]:
        return [ours - theirs for ours, theirs in zip(self.scores, other.scores, strict=False)]

    def edge(self, other: "_Option", errors: float) -> float:
        """How much better it did on the same guesses, plus that many standard errors."""
        mean = fmean(gaps := self.gaps(other))
        spread = sqrt(_DOUBT**2 + sum([(gap - mean) ** 2 for gap in gaps]))
        return mean + errors * spread / len(gaps)


class Searcher:
    """The expert of every deck game."""

    def __init__(self, tactics: Tactics[Any, Any], effort: float) -> None:
        self.tactics, self._effort = tactics, effort
        self.witness: Witness | None = None

    def plan(self, game: Game, decision: Decision) -> Plan:
        assert isinstance(game, DeckGame)
        self.tactics.work = 0
        zone = decision.question.zone  # a deck's positions would be others in a guess
        is_open = game.state.turn and not (zone and zone.name == DECK)
        is_open = is_open and not decision.copy().pass_if_idle()
        guesser = self.guesser(game, decision) if is_open else None
        if not (guesser and (guess := guesser.deal(Random(0)))):
            return self._untried(decision, self.tactics.smart(game, decision))
        if not decision.picks and game.state.actions < _MOST_ACTIONS:
            with suppress(OutOfWork):
                return self._search(guesser, *self._present(decision, guess))
        copy, same = self._present(decision, guess)
        copy.state.most_actions = min(
            copy.state.most_actions, copy.state.actions + _HURRIED_ACTIONS
        )
        return self._untried(same, self.tactics.smart(copy, same))

    def _untried(self, decision: Decision, answer: Answer) -> Plan:
        picks = answer[len(decision.picks) :]
        return Plan(picks, self.tactics.rule_of_thumb(decision.question, picks) if picks else "")

    def _present(self, decision: Decision, guess: Piles[Face]) -> tuple[DeckGame, Decision]:
        """The same decision, in a copy of the game."""
        assert self.witness
        table = Trial(self.witness, guess, Random(0), lambda _: False)
        return table.game, Decision(table.asked(decision.question.seat), None, decision.picks)

    def _search(self, guesser: Guesser, game: DeckGame, decision: Decision) -> Plan:
        """Raises OutOfWork, if even the smart bot's answer takes too much."""
        assert self.witness
        tactics, seat, effort = self.tactics, decision.question.seat, self._effort
        (meter := Meter(_ACTIONS_LIMIT * max(effort, 1))).attach(game.state)
        answers, turns = tactics.options(game, decision)
        options = Options([*dict.fromkeys(answers)], turns)
        if options.answers[1:]:
            best = _Search(tactics, self.witness, seat, effort, meter).best(options, guesser)
            if best.scores:
                before = tactics.tally(game.state, seat)
                return Plan(best.answer, self._why(decision.question, before, best))
        return self._untried(decision, answers[0])

    def guesser(self, game: DeckGame, decision: Decision) -> Guesser | None:
        """None if the match cannot be replayed up to this question."""
        if not (game.replies and decision.secrets) or decision.sealed:
            return None
        if not self.witness or self.witness.replies is not game.replies:
            self.witness = Witness(game)
        self.witness.catch_up()
        seat, holdings = decision.question.seat, self.witness.holdings
        faces = decision.secrets().by_position
        return Guesser(game.card_set, holdings[seat], faces, holdings[1 - seat])

    def _why(self, question: Question, before: Tally, best: _Option) -> str:
        if min(best.scores) == 1:
            return "should win the match this turn"
        changes = [
            {key: fmean([each[key] for each in tallies]) - before[key] for key in before}
            for tallies in zip(*best.tallies, strict=True)
        ]
        return self.tactics.achieves(question, best.answer, Change(*changes))


class _Search:
    """For one decision."""

    def __init__(
        self, tactics: Tactics[Any, Any], witness: Witness, seat: Seat, effort: float, meter: Meter
    ) -> None:
        self._tactics, self._witness, self._seat, self._meter = tactics, witness, seat, meter
        self._enough, self._limit = effort * WORK, max(effort, 0.2) * WORK_LIMIT
        self._usual: dict[object, Answer] = {}  # by all that its seat could see

    def best(self, options: Options, guesser: Guesser) -> _Option:
        usual, *rivals = map(_Option, options.answers)
        with suppress(OutOfWork):
            if options.turns > 1 and self._round([usual, *rivals], guesser, 1):
                rivals = _finalists(usual, rivals)
                if not rivals or self._tactics.work >= self._enough:
                    raise OutOfWork
                for option in (usual, *rivals):
                    option.scores = []
            while self._round([usual, *rivals], guesser, options.turns):
                if len(usual.scores) >= self._tactics.least_guesses:
                    rivals = _contenders(usual, rivals)
                    if all(_is_settled(rival, usual) for rival in rivals):
                        break
                if self._tactics.work >= self._enough or len(usual.scores) == _MOST_GUESSES:
                    break
        edges = {rival: rival.edge(usual, -_CAUTION) for rival in rivals if rival.gaps(usual)}
        return max([usual, *edges], key=lambda option: edges.get(option, _MARGIN))

    def _round(self, options: Sequence[_Option], guesser: Guesser, turns: int) -> bool:
        """Tries each on one guess. False if none could be dealt."""
        self._tactics.work += _GUESS_WORK
        guess, luck = guesser.deal(self._tactics.random), self._tactics.random.random()
        if guess:
            for option in options:
                self._try(option, guess, Random(luck), turns)
        return bool(guess)

    def _try(self, option: _Option, guess: Piles[Face], luck: Random, turns: int) -> None:
        """The score is a mean over the ends of its turns, in which later ones count more."""
        tactics, seat, scores = self._tactics, self._seat, list[float]()
        at_once: Tally | None = None

        def note_turn(trial: Trial) -> None:
            if not scores:
                tally = tactics.tally(trial.game.state, seat)
                option.tallies.append((at_once or tally, tally))

        def after_turn(trial: Trial) -> bool:
            note_turn(trial)
            state = trial.game.state
            scores.append(0.95 * tanh(tactics.lead(state, trial.piles, seat) / _SURE))
            tactics.work += _LEAD_WORK
            return len(scores) < turns

        trial = Trial(self._witness, guess, luck, after_turn)
        tactics.work += _COPY_WORK + len(self._witness.this_turn)
        self._meter.attach(trial.game.state)
        trial.accept(trial.asked(seat), option.answer)
        while trial.waiting:
            if tactics.work > self._limit:
                raise OutOfWork
            asked = trial.waiting[0]
            if not at_once and isinstance(asked, tactics.free_choices) and not asked.window:
                at_once = tactics.tally(trial.game.state, seat)
            told = len(trial.game.replies) + len(trial.game.events)
            trial.accept(asked, self._answer(trial))
            tactics.work += (len(trial.game.replies) + len(trial.game.events) - told) / 2 + 1
        if trial.outcome:
            note_turn(trial)
            scores += [{seat: 1, None: 0}.get(trial.outcome.winner, -1)] * (turns - len(scores))
        option.scores.append(fmean(scores, range(1, turns + 1)))

    def _answer(self, trial: Trial) -> Answer:
        decision = trial.decision()
        while len(moves := decision.moves) == 1:
            decision.pick(moves[0])
        if not moves:
            return decision.picks
        question, told = decision.question, trial.game.replies[len(self._witness.this_turn) :]
        seen = (repr(told), question.seat, *question.hand, *question.peeked)
        if (answer := self._usual.get(seen)) is None:
            answer = self._usual[seen] = self._tactics.usual(trial.game, trial.decision())
        return answer


def _finalists(usual: _Option, rivals: Sequence[_Option]) -> list[_Option]:
    """Answers that score just the same only do the same things in another order."""
    by_score: dict[float, _Option] = {}
    for option in (usual, *rivals):
        by_score.setdefault(round(option.scores[0], 9), option)
    least = max(by_score) - _FAR_BEHIND
    near = [by_score[score] for score in sorted(by_score, reverse=True) if score >= least]
    return [option for option in near if option is not usual][:_FINALISTS]


def _contenders(usual: _Option, rivals: Sequence[_Option]) -> list[_Option]:
    best = max([usual, *rivals], key=lambda option: sum(option.scores))
    return [rival for rival in rivals if rival.edge(best, _HOPELESS) >= 0]


def _is_settled(rival: _Option, usual: _Option) -> bool:
    """The guess makes next to no difference."""
    gaps = rival.gaps(usual)
    return max(gaps) - min(gaps) < _MARGIN
