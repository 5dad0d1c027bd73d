"""The examples that the rulebook works through."""

import pytest

from facedown.engines.battlecon.state import Card

from support.battlecon import IDLE, arrange, dummy_with


def test_quake_strike_adds_up():
    assert arrange("Kimbhe").figures("Quake", "Strike")[:4] == ((2, 3), 6, 1, 9)


REACHING = Card("Reaching", range=(1, 2), power=-1, priority=1)


def test_a_reaching_drive_adds_up():
    assert arrange(dummy_with(REACHING)).figures("Reaching", "Drive")[:4] == ((2, 3), 2, 5, 0)


@pytest.mark.parametrize(
    ("spaces", "hits_after"),
    [((4, 5), [2]), ((3, 5), []), ((2, 5), [1]), ((1, 5), [1, 2]), ((1, 6), [2])],
)
def test_a_reaching_drive_hits_from_1_3_4_and_5_but_not_from_2(spaces, hits_after):
    def hits(steps):
        table = arrange(dummy_with(REACHING), spaces=spaces)
        return table.attack("reaching drive", IDLE, f"advance {steps}").hitters

    assert [steps for steps in (1, 2) if hits(steps)] == hits_after


@pytest.mark.parametrize(("strike", "stunned"), [("plain strike", []), ("heavy strike", ["Ada"])])
def test_overloading_guard_takes_a_shot_to_4(strike, stunned):
    table = arrange(bo=dummy_with(Card("Heavy", power=1)), spaces=(3, 4), force=(2, 0))
    table.play("plain shot", strike, "ante guard")
    assert table.stunned == stunned


def test_rocket_press_does_not_move_with_one_space_left():
    table = arrange("Cadenza", spaces=(5, 6), life=(5, 20), force=(5, 0))
    table.attack("rocket press")
    assert table.spaces == (5, 6)
    assert table.bo.life == 12


def feral_claw_hits(jager):
    """Karin on 4 has hit a Strike on 5, whose guard of 5 is more than her damage."""
    table = arrange("Karin", spaces=(2, 5), markers=(jager, None))
    return table.attack("feral claw", "plain strike", "advance 1", "advance 1")


def test_claw_then_feral_stuns_an_opponent_next_to_jager_with_no_bonus():
    table = feral_claw_hits(jager=6).play("first claw", "jager to 5")
    assert (table.stunned, table.bo.life) == (["Bo"], 18)


def test_feral_then_claw_does_not_stun_an_opponent_next_to_jager():
    table = feral_claw_hits(jager=6).play("first feral", "jager to 5")
    assert (table.stunned, table.bo.life) == ([], 18)


def test_feral_then_claw_stuns_an_opponent_on_jager_and_gains_2_power():
    table = feral_claw_hits(jager=5).play("first feral", "jager to 6")
    assert (table.stunned, table.bo.life) == (["Bo"], 16)


def test_claw_then_feral_loses_the_stun_on_an_opponent_on_jager():
    table = feral_claw_hits(jager=5).play("first claw", "jager to 6")
    assert (table.stunned, table.bo.life) == ([], 16)


@pytest.mark.parametrize(("grasp", "life"), [("push 1", 18), ("pull 1", 16)])
def test_a_grasp_can_undo_its_own_coordinated_bonus(grasp, life):
    table = arrange("Karin", spaces=(3, 5), markers=(6, None))
    table.attack("coordinated grasp", IDLE, grasp)
    assert table.bo.life == life


def test_grasp_pushes_strike_out_of_range():
    table = arrange(spaces=(3, 4)).attack("plain grasp", "plain strike", "push 1")
    assert (table.hitters, table.stunned, table.life) == (["Ada"], [], (20, 18))


def test_grasp_stuns_drive():
    table = arrange(spaces=(3, 4)).attack("plain grasp", "plain drive", "push 1")
    assert (table.stunned, table.spaces, table.life) == (["Bo"], (3, 5), (20, 18))


@pytest.mark.parametrize("steps", [1, 2])
def test_drive_catches_burst(steps):
    table = arrange(spaces=(3, 4))
    table.attack("plain drive", "plain burst", f"retreat {steps}", f"advance {steps}")
    assert (table.stunned, table.life) == (["Bo"], (20, 17))


@pytest.mark.parametrize("steps", [1, 2])
def test_shot_catches_burst(steps):
    table = arrange(spaces=(3, 4)).attack("plain shot", "plain burst", f"retreat {steps}")
    assert (table.stunned, table.life) == (["Bo"], (20, 17))


@pytest.mark.parametrize("steps", [1, 2])
def test_drive_cannot_reach_a_burst_that_backs_off_2_from_the_start(steps):
    table = arrange().attack("plain drive", "plain burst", "retreat 2", f"advance {steps}")
    assert (table.hitters, table.life) == (["Bo"], (17, 20))
