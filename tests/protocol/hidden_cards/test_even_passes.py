"""A pass that is made for a player runs the same code whatever the hand holds."""

import gc
import sys
from collections import Counter
from random import Random

import pytest

from facedown.cli.play.auto_pass import AutoPass
from facedown.engines.catalog import GAMES
from facedown.engines.decision import Decision
from facedown.engines.open_table import OpenTable, seeded_coins
from facedown.engines.questions import PASS
from facedown.engines.zones import Face


def passes(game, question):
    """All that the client does with the hand before it signs the pass."""
    decision = Decision(question, None)
    return AutoPass().passes(game, decision) and not question.objection(decision.picks)


def lines_run(game, question):
    lines = []

    def trace(frame, event, argument):
        lines.append((frame.f_code, frame.f_lineno))
        return trace

    before = sys.gettrace()
    gc.disable()  # a collection would close earlier matches' coroutines, whose lines would count
    sys.settrace(trace)
    try:
        passes(game, question)
    finally:
        sys.settrace(before)
        gc.enable()
    return Counter(lines)


def chances_to_pass(name, seed):
    """Each open question of a random match at which the seat may pass, with three other hands."""
    rules, random = GAMES[name], Random(seed)
    game = rules(rules.default_options(), rules.card_reader.built_in())
    table = OpenTable(game, seeded_coins(Random(seed)))
    while table.waiting:
        decision = table.decision()
        question, kinds = decision.question, range(len(game.card_set.names))
        if question.shows and PASS in decision.moves:
            hands = [random.choices(kinds, k=len(question.hand)) for _ in range(3)]
            yield game, [question.seeing([Face(question.seat, k) for k in h]) for h in hands]
        while decision.moves:
            decision.pick(random.choice(decision.moves))
        table.answer(question.seat, decision.picks)


@pytest.mark.parametrize("name", ["keeps", "cities", "soldiers"])
def test_the_work_is_the_same_for_every_hand_that_is_passed(name):
    compared = Counter()
    for game, questions in (each for seed in range(3) for each in chances_to_pass(name, seed)):
        passed = [question for question in questions if passes(game, question)]
        window = questions[0].window
        offers = {len(Decision(question, None).moves) for question in passed}
        case = type(questions[0]), window and window.urgent, len(offers) > 1
        if len(passed) > 1 and compared[case] < 10:
            compared[case] += 1
            first, *others = (lines_run(game, question) for question in passed)
            assert all(other == first for other in others)
    assert len(compared) > 1
    assert name == "soldiers" or any(one_could_play for *_, one_could_play in compared)


@pytest.mark.parametrize("name", ["keeps", "cities", "soldiers"])
def test_a_player_is_stopped_just_when_their_menu_has_a_play_that_cannot_wait(name):
    seen = set()
    for game, questions in (each for seed in range(2) for each in chances_to_pass(name, seed)):
        for question in questions:
            plays = [move for move in Decision(question, None).moves if move != PASS]
            urgent = not question.window or question.window.urgent
            stopped = urgent and not all(map(question.can_wait, plays))
            assert passes(game, question) != stopped
            seen.add(stopped)
    assert seen == {True, False}
