import pytest

from support.battlecon import IDLE, arrange


@pytest.mark.parametrize(("line", "space"), [("push 1", 5), ("pull 1", 2)])
def test_grasp_moves_the_opponent_1_and_still_deals_its_damage(line, space):
    table = arrange(spaces=(3, 4)).attack("plain grasp")
    assert table.offered == ["push 1", "pull 1"]
    assert (table.play(line).bo.space, table.bo.life) == (space, 18)


def test_a_grasp_that_misses_moves_nobody():
    table = arrange().attack("plain grasp")
    assert (table.beat, table.spaces) == (2, (3, 5))


def test_drive_advances_1_or_2_before_it_checks_range():
    table = arrange(spaces=(2, 5)).attack("plain drive")
    assert table.offered == ["advance 1", "advance 2"]
    assert table.play("advance 2").bo.life == 17


def test_burst_retreats_1_or_2_before_a_faster_attack():
    table = arrange(spaces=(4, 5)).attack("plain burst", "plain strike")
    assert table.offered == ["retreat 1", "retreat 2"]
    assert table.play("retreat 1").life == (20, 17)


def test_a_cornered_burst_stays_too_close_to_hit():
    table = arrange(spaces=(1, 2)).attack("plain burst")
    assert (table.beat, table.hitters) == (2, [])


def test_dodge_moves_1_to_3_either_way():
    table = arrange(spaces=(4, 1)).attack("plain dodge")
    assert table.offered == ["advance 1", "advance 2", "retreat 1", "retreat 2", "retreat 3"]


@pytest.mark.parametrize(
    ("line", "life"), [("advance 2", 20), ("advance 3", 20), ("advance 1", 17), ("retreat 1", 17)]
)
def test_dodge_avoids_even_a_faster_attack_but_only_by_moving_past(line, life):
    assert arrange().attack("plain dodge", "fast shot", line).life == (life, 20)


def test_being_moved_past_earns_no_dodge():
    table = arrange(bo="Karin", spaces=(3, 4))
    table.attack("slow dodge", "feral shot", "advance 1", "retreat 1")
    assert (table.spaces, table.hitters) == ((4, 2), ["Bo"])


def test_a_styles_move_past_earns_no_dodge():
    table = arrange("Karin", spaces=(3, 4))
    table.attack("feral dodge", "plain shot", "first feral", "advance 1", "retreat 1")
    assert (table.ada.space, table.hitters) == (6, ["Bo"])


def test_a_dodge_once_earned_survives_moving_back():
    table = arrange("Karin", spaces=(3, 4))
    table.attack("feral dodge", "plain shot", "first dodge", "advance 1", "advance 1")
    assert table.ada.space == 3
    assert "Bo's Plain Shot misses: it is dodged." in table.story


def test_dodge_avoids_range_x():
    table = arrange(bo="Kimbhe")
    table.attack("plain dodge", "penumbral caster", "advance 2", "staff to 6")
    assert "Bo's Penumbral Caster misses: it is dodged." in table.story


def test_a_dodge_lasts_one_beat():
    table = arrange().attack("plain dodge", IDLE, "advance 2").attack("slow idle", "fast shot")
    assert table.hitters == ["Bo"]


@pytest.mark.parametrize(
    ("before", "line", "after"),
    [
        ("Rocket Press", "flip", "Feedback Field"),
        ("Feedback Field", "flip", "Rocket Press"),
        ("Rocket Press", "pass", "Rocket Press"),
    ],
)
def test_switch_may_flip_the_finisher_and_gives_1_force_either_way(before, line, after):
    table = arrange("Cadenza", finishers=(before, None)).attack("switch strike", IDLE, line)
    assert (table.ada.finisher.name, table.force) == (after, (4, 3))


def test_switch_works_when_stunned_and_on_top_of_low_life():
    table = arrange(life=(10, 20)).attack("switch shot", "fast shot", "flip")
    assert (table.stunned, table.ada.finisher.name, table.ada.force) == (["Ada"], "Haymaker", 5)


def test_switch_cannot_bring_back_a_finisher_that_was_played():
    table = arrange(life=(2, 20)).attack("uppercut").attack("switch strike", "fast strike")
    assert (table.beat, table.ada.finisher, table.ada.force) == (3, None, 5)
