import pytest

from facedown.engines.move_text import read_picks
from facedown.engines.questions import DONE, PASS

from support.battlecon import IDLE, arrange


def test_antes_come_after_sealing_and_before_the_reveal():
    table = arrange().play("plain shot", IDLE)
    assert table.offered == ["ante power", "ante priority", "ante guard", "pass"]
    assert table.view(1)["fighters"][0]["attack"] is None


def test_the_last_beats_active_player_antes_first():
    table = arrange().attack(IDLE, "plain strike").play("fast strike", "slow idle")
    assert table.asked == "Bo"


def test_two_passes_in_a_row_end_the_antes():
    table = arrange().play("plain shot", IDLE, "pass")
    assert (table.asked, table.hitters) == ("Bo", [])
    assert table.play("pass").hitters == ["Ada"]


def test_a_pass_after_a_token_is_read_as_done_but_cannot_be_signed():
    table = arrange(force=(4, 4)).play("plain shot", IDLE)
    decision, guard = table.decision, ("ante", "guard")
    assert read_picks(decision, "guard, pass") == (guard, DONE)
    assert read_picks(decision, "pass") == (PASS,)
    assert decision.question.objection((guard, PASS)) == '"pass" is not a legal move here'


def test_a_player_who_passed_may_answer_an_ante():
    table = arrange(force=(4, 4)).play("plain shot", IDLE, "pass", "ante guard, done")
    assert table.asked == "Ada"
    table.play("ante power, done", "pass")
    assert (table.asked, table.hitters) == ("Ada", [])
    assert table.play("pass").bo.life == 16


def test_all_three_overloads_fit_in_one_turn_at_2_force_each():
    table = arrange(force=(7, 2)).play("plain shot", IDLE, "power, priority, guard")
    assert (table.asked, table.ada.force) == ("Bo", 1)


@pytest.mark.parametrize(
    ("overload", "power_priority_guard"),
    [("power", (4, 2, 2)), ("priority", (3, 4, 2)), ("guard", (3, 2, 4))],
)
def test_what_each_overload_adds(overload, power_priority_guard):
    table = arrange().play("plain shot", IDLE, f"ante {overload}")
    assert table.figures("Plain", "Shot")[1:4] == power_priority_guard


def test_the_priority_overload_can_take_the_first_attack():
    table = arrange(force=(0, 2)).play("plain strike", "plain shot", "ante priority")
    assert (table.priorities, table.active) == ((3, 4), "Bo")


def test_an_overload_is_not_offered_twice_in_a_beat():
    table = arrange(force=(6, 2)).play("plain shot", IDLE, "ante power, done", "pass")
    assert table.offered == ["ante priority", "ante guard", "pass"]


def test_an_overload_lasts_one_beat_and_can_be_anted_again_in_the_next():
    table = arrange(force=(3, 0)).play("plain shot", IDLE, "ante power")
    assert table.figures("Plain", "Shot").power == 3
    table.play("fast strike", "slow strike")
    assert "ante power" in table.offered


def test_nobody_is_asked_who_has_nothing_to_ante():
    table = arrange(force=(1, 1)).play("plain shot", IDLE)
    assert (table.beat, table.bo.life) == (2, 17)


def test_a_token_and_overloads_fit_in_one_turn():
    table = arrange("Cadenza").play("battery shot", IDLE, "iron body, power")
    assert table.story[-1] == "Ada antes Iron Body and the Power overload."
