"""Every question of a player's own cards can be drawn, printed and answered by pointing."""

from random import Random

import pytest

from facedown.cli.view.board import board_for
from facedown.cli.view.scene_builder import builder_for
from facedown.engines.game import Secrets

from support.own_cards import MAKERS, table_with_own_cards
from support.pointing import point_out
from support.tables import NAMES, Seated
from support.thorough import THOROUGH

SIZES = ((80, 24), (120, 36), (200, 55))
NEW_VERBS = {"x", "choose", "yes", "put", "take", "use"}
MOST_ANSWERS = 200 if THOROUGH else 60


def a_rare_answer(seated, random):
    """Of some that are made at random, one with the most picks that only such cards have."""
    answers = [seated.at_random(random) for _ in range(4)]
    return max(answers, key=lambda picks: len({pick[0] for pick in picks} & NEW_VERBS))


def draw_for_everyone(seated):
    game = seated.game
    for seat, secrets in ((0, seated.secrets), (1, seated.open.secrets(1)), (0, Secrets())):
        is_watcher = not secrets.cards
        board = board_for(game.name)(game, seat, NAMES, watching=is_watcher, hand=not is_watcher)
        builder_for(board).scene(secrets)
        for draw in (board.draw, board.whole, board.spoken):
            assert all(sum(len(text) for _, text in row) <= 80 for row in draw(secrets, 80))


@pytest.mark.slow
@pytest.mark.parametrize("game", MAKERS)
def test_every_new_question_is_answered_by_pointing(game):
    verbs = set()
    for seed in range(60 if THOROUGH else 2):
        random, seen = Random(seed), set()
        table = table_with_own_cards(game, seed)
        seated = Seated(table, SIZES[seed % 3], seed, opponent="random")
        seated.take((seated.decision.moves[0],))
        while seated.decision and len(seated.sent) < MOST_ANSWERS:
            answer = a_rare_answer(seated, random)
            shape = type(seated.decision.question), *(pick[0] for pick in answer)
            if shape in seen:
                seated.take(answer)
                continue
            seen.add(shape)
            verbs.update(shape)
            draw_for_everyone(seated)
            seated.type(", ".join(map(seated.decision.question.text, answer))).type("")
            point_out(seated, answer)
            seated.draw()
    assert len(verbs & NEW_VERBS) >= 4
