"""Range, power, soak, guard and stun."""

import pytest

from facedown.engines.battlecon.state import Card

from support.battlecon import IDLE, arrange, dummy_with


@pytest.mark.parametrize(
    ("added", "base", "total"),
    [
        ((1, 1), "Strike", (2, 2)),
        ((1, 1), "Burst", (3, 4)),
        ((1, 2), "Strike", (2, 3)),
        ((1, 2), "Shot", (2, 6)),
        ((-3, -2), "Strike", (0, 0)),
        ((-3, 0), "Shot", (0, 4)),
    ],
)
def test_ranges_add_end_to_end_and_stop_at_0(added, base, total):
    assert arrange(dummy_with(Card("Long", range=added))).figures("Long", base).range == total


@pytest.mark.parametrize("spaces", [(2, 4), (6, 4)])
def test_range_is_measured_both_ways(spaces):
    assert arrange(spaces=spaces).attack("plain shot").hitters == ["Ada"]


@pytest.mark.parametrize(("distance", "life"), [(1, 20), (2, 16), (3, 16), (4, 20)])
def test_a_hit_needs_a_distance_between_the_least_and_the_most(distance, life):
    table = arrange(dummy_with(Card("Long", range=(1, 2))), spaces=(1, 1 + distance))
    assert table.attack("long strike").bo.life == life


def test_range_none_never_hits_whatever_is_added():
    table = arrange(dummy_with(Card("Long", range=(0, 6), priority=1))).attack("long idle")
    assert "Ada's Long Idle misses: it has no range." in table.story


def test_power_none_deals_no_damage_whatever_is_added():
    kit = dummy_with(Card("Heavy", power=5), base=Card("Tap", range=(1, 6), power=None))
    table = arrange(kit, force=(2, 0)).play("heavy tap", IDLE, "ante power")
    assert (table.hitters, table.stunned, table.bo.life) == (["Ada"], [], 20)


def test_power_stops_at_0():
    table = arrange(dummy_with(Card("Weak", power=-5)), life=(20, 10))
    assert table.figures("Weak", "Shot").power == 0
    assert table.attack("weak shot").bo.life == 10


@pytest.mark.parametrize(
    ("defence", "life", "stunned"),
    [
        ({}, 17, ["Bo"]),
        ({"guard": 2}, 17, ["Bo"]),
        ({"guard": 3}, 17, []),
        ({"soak": 2}, 19, ["Bo"]),
        ({"soak": 3}, 20, []),
        ({"soak": 5}, 20, []),
        ({"soak": 1, "guard": 1}, 18, ["Bo"]),
        ({"soak": 1, "guard": 2}, 18, []),
        ({"stun_immunity": True}, 17, []),
    ],
)
def test_a_shot_of_power_3_against_each_defence(defence, life, stunned):
    table = arrange(bo=dummy_with(Card("Braced", **defence))).attack("plain shot", "braced idle")
    assert (table.bo.life, table.stunned) == (life, stunned)


def test_two_soaks_add_up():
    kit = dummy_with(Card("Padded", soak=1), base=Card("Wall", range=None, soak=1))
    assert arrange(bo=kit).attack("plain shot", "padded wall").bo.life == 19


# No fighter here can hit twice in a beat, so these two write the first hit in.
def test_soak_is_used_up_as_it_absorbs():
    table = arrange(bo=dummy_with(Card("Padded", soak=3)))
    table.bo.attack.soaked = 2
    assert table.attack("plain shot", "padded idle").bo.life == 18


def test_guard_is_compared_with_all_the_damage_of_the_beat():
    table = arrange()
    table.bo.attack.damage_taken = 3
    assert table.attack("fast shot", "plain strike").stunned == ["Bo"]


def test_a_stunned_reactive_player_does_not_attack():
    assert arrange().attack("fast shot", "plain shot").life == (20, 17)


def test_a_reactive_player_within_guard_hits_back_and_can_stun():
    table = arrange(spaces=(3, 4)).attack("fast shot", "plain strike")
    assert (table.life, table.stunned) == ((16, 17), ["Ada"])


def test_a_stun_is_over_by_the_next_beat():
    table = arrange().attack("plain shot").attack("fast idle", "slow shot")
    assert table.hitters == ["Ada", "Bo"]


def test_power_from_two_effects_adds_up():
    table = arrange("Hikaru", "Cadenza", spaces=(3, 5), tokens=(0, 0))
    table.attack("sweeping shot", "battery press", "pass")
    assert table.life == (20 - 2 - 2 - 2, 18)  # Sweeping gives 2, and Press returns 2
