"""Each kind of illegal move is refused with the rule that it breaks."""

import pytest

from facedown.engines.move_text import IllegalMove

from support.battlecon import FIVE_BASES, IDLE, arrange, new_match


@pytest.mark.parametrize(
    ("line", "move", "rule"),
    [
        ("grasp", "discard grasp", "a style comes next"),
        ("switch, battery", "discard battery", "a base comes next"),
        ("switch, grasp, switch", "discard switch", "Switch is already in a discard"),
        ("switch, grasp, battery, grasp", "discard grasp", "Grasp is already in a discard"),
        ("switch, grasp, battery, shot, drive", "discard drive", "the finisher comes next"),
    ],
)
def test_in_set_up(line, move, rule):
    assert new_match().play("cadenza", "karin").refusal(line) == f'"{move}" is not allowed: {rule}.'


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("attack fast shot", "Fast is in discard 1"),
        ("attack plain idle", "Idle is in discard 1"),
        ("attack slow shot", "Slow is in discard 2"),
        ("attack plain dodge", "Dodge is in discard 2"),
        ("finisher uppercut", "it costs 20 Force, one for each life, not 2"),
        ("finisher haymaker", "the finisher shows Uppercut, and only Switch flips it"),
    ],
)
def test_in_choosing_an_attack(line, rule):
    assert arrange(discards=(FIVE_BASES, None)).refusal(line) == f'"{line}" is not allowed: {rule}.'


def test_a_second_finisher():
    table = arrange(life=(1, 20)).attack("uppercut")
    assert table.refusal("uppercut").endswith("a finisher is played once a match.")


@pytest.mark.parametrize(
    ("arranged", "line", "rule"),
    [
        ({"force": (1, 0)}, "ante power", "an overload costs 2 Force, with only 1 left"),
        ({"force": (3, 0)}, "power, guard", "an overload costs 2 Force, with only 1 left"),
        ({"force": (6, 0)}, "power, power", "each overload is anted once a beat"),
        ({}, "iron body, iron body", "Cadenza antes one token a beat"),
        ({"tokens": (0, None)}, "iron body", "no Iron Body token is left"),
    ],
)
def test_in_antes(arranged, line, rule):
    table = arrange("Cadenza", **arranged).play("battery shot", IDLE)
    assert table.refusal(line).endswith(f"is not allowed: {rule}.")


def test_an_ante_that_would_spoil_a_sealed_finisher():
    table = arrange(life=(5, 20), force=(6, 0)).play("uppercut", IDLE)
    assert table.refusal("ante guard").endswith("your sealed finisher needs 5 Force.")


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("base shot", "Shot has already clashed this beat"),
        ("base drive", "Drive has already clashed this beat"),
        ("base idle", "Idle is in discard 1"),
        ("base dodge", "Dodge is in discard 2"),
    ],
)
def test_in_a_clash(line, rule):
    table = arrange(discards=(FIVE_BASES, None))
    table.attack("plain shot", "plain shot", "drive", "drive")
    assert table.refusal(line) == f'"{line}" is not allowed: {rule}.'


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("advance 4", "Dodge moves 1 to 3"),
        ("retreat 3", "that would leave the board"),
        ("pass", "Dodge's effect must be carried out if it can be"),
    ],
)
def test_in_moving(line, rule):
    assert arrange().attack("plain dodge").refusal(line) == f'"{line}" is not allowed: {rule}.'


def test_in_moving_a_fixed_distance():
    table = arrange(spaces=(3, 4)).attack("plain grasp")
    assert table.refusal("push 2") == '"push 2" is not allowed: Grasp moves 1.'


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("jager to 5", "Dual cannot put it on space 5"),
        ("jager to 4", "it is there already, so pass to leave it"),
    ],
)
def test_in_moving_a_marker(line, rule):
    table = arrange("Karin").attack("dual shot")
    assert table.refusal(line) == f'"{line}" is not allowed: {rule}.'


def test_a_refused_line_changes_nothing():
    table = arrange(force=(6, 0)).play("plain shot", IDLE)
    table.refusal("power, guard, power")
    assert table.play("pass").force == (7, 1)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ((("attack", "fast", "shot"),), "Fast is in discard 1"),
        ((("attack", "shot", "plain"),), '"attack shot plain" is not a legal move here'),
        ((("attack", "quake", "shot"),), "is not a legal move here"),
        ((), "the choice is incomplete"),
        ((("attack", "plain", "shot"),) * 2, "the choice goes on after its last pick"),
    ],
)
def test_an_answer_that_was_not_typed_is_held_to_the_same_rules(answer, reason):
    with pytest.raises(IllegalMove, match=reason):
        arrange(discards=(FIVE_BASES, None)).open_table.answer(0, answer)
