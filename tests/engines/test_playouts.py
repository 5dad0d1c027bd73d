"""What a playout at the open table spares itself."""

from random import Random

import pytest

from facedown.engines.bots import RandomBot
from facedown.engines.catalog import GAMES
from facedown.engines.open_table import OpenTable, seeded_coins


class Remembering(RandomBot):
    forgetful = False


def new_table(name, random):
    return OpenTable(GAMES[name](GAMES[name].default_options()), seeded_coins(random))


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.has_play])
def test_a_playout_tells_the_same_story_as_answering_step_by_step(name):
    quick = new_table(name, random := Random(1))
    quick.play_out([RandomBot(random)] * 2)
    slow = new_table(name, random := Random(1))
    while slow.waiting:
        decision = slow.decision()
        while decision.moves:
            decision.pick(random.choice(decision.moves))
        slow.answer(decision.question.seat, decision.picks)
    assert repr(quick.game.events) == repr(slow.game.events)


@pytest.mark.parametrize(("second", "kept"), [(RandomBot, False), (Remembering, True)])
def test_replies_are_kept_unless_both_bots_are_forgetful(second, kept):
    table = new_table("soldiers", random := Random(1))
    table.play_out([RandomBot(random), second(random)])
    assert bool(table.game.replies) == kept
