import pytest

from support.battlecon import IDLE, arrange


def karin(jager=4, **arranged):
    return arrange("Karin", markers=(jager, None), **arranged)


def finishing(finisher, jager, **arranged):
    return karin(jager, life=(9, 20), force=(9, 0), finishers=(finisher, None), **arranged)


def test_jager_starts_on_space_4():
    assert arrange("Karin").ada.marker == 4


@pytest.mark.parametrize(("line", "jager"), [("jager to 3", 3), ("jager to 5", 5), ("pass", 4)])
def test_jager_moves_up_to_1_at_the_end_and_may_share_a_space(line, jager):
    table = karin().attack("switch strike", IDLE, "pass")
    assert table.offered == ["jager to 3", "jager to 5", "pass"]
    assert (table.play(line).ada.marker, table.beat) == (jager, 2)


def test_jager_stays_on_the_board():
    assert karin(jager=7).attack("switch strike", IDLE, "pass").offered == ["jager to 6", "pass"]


@pytest.mark.parametrize("bos", ["fast shot", "slow shot"])
def test_jager_does_not_move_if_she_was_stunned_before_or_after_her_attack(bos):
    table = karin().attack("switch grasp", bos, "pass")
    assert (table.stunned, table.beat) == (["Ada"], 2)


@pytest.mark.parametrize(
    "lines",
    [
        ("howling dodge", IDLE, "retreat 1"),
        ("coordinated strike",),
        ("feral strike", IDLE, "advance 1"),
    ],
)
def test_three_styles_move_jager_a_second_time(lines):
    table = karin(jager=1).attack(*lines).play("jager to 2", "jager to 3")
    assert (table.beat, table.ada.marker) == (2, 3)


def test_a_styles_move_of_jager_survives_a_stun():
    table = karin(jager=1).attack("coordinated shot", "fast shot", "jager to 2")
    assert (table.stunned, table.beat, table.ada.marker) == (["Ada"], 2, 2)


@pytest.mark.parametrize(("jager", "life"), [(6, 14), (5, 16), (7, 16), (4, 20)])
def test_howling_measures_from_jager_and_gains_2_power_on_him(jager, life):
    assert karin(jager, spaces=(1, 6)).attack("howling strike").bo.life == life


def test_howling_does_not_measure_from_karin():
    assert karin(jager=1, spaces=(4, 5)).attack("howling strike").hitters == []


def test_the_opponent_still_measures_to_karin_and_cannot_stun_howling():
    table = karin(jager=7, spaces=(3, 4)).attack("howling shot", "fast strike")
    assert (table.life, table.stunned) == ((16, 17), [])


def test_howling_burst_cannot_hit_on_jager():
    assert karin(jager=5).attack("howling burst", IDLE, "retreat 1").hitters == []


@pytest.mark.parametrize(("first", "life"), [("grasp", 16), ("howling", 18)])
def test_howling_grasp_can_move_the_opponent_onto_jager_for_the_bonus(first, life):
    assert karin().attack("howling grasp", IDLE, f"first {first}", "pull 1").bo.life == life


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize(("style", "lines"), [("coordinated", ()), ("full moon", ("pass",))])
@pytest.mark.parametrize(
    ("jager", "life"),
    [
        (2, (17, 16)),
        (3, (17, 16)),  # with Karin: not between
        (4, (19, 16)),  # between: soak 2
        (5, (17, 16)),  # with the opponent: neither between nor behind
        (6, (17, 14)),  # behind: +2 power
        (7, (17, 14)),
    ],
)
def test_jager_shields_from_between_and_adds_power_from_behind(jager, life, style, lines, flipped):
    table = karin(8 - jager, spaces=(5, 3)) if flipped else karin(jager)
    table.attack(f"{style} strike", "fast shot", *(() if jager in (3, 5) else lines))
    assert table.life == life


def test_other_styles_get_nothing_from_jagers_place():
    assert karin(jager=4).attack("switch strike", "fast shot").ada.life == 17
    assert karin(jager=6).attack("switch shot").bo.life == 17


def test_coordinated_grasp_can_push_the_opponent_beyond_jager_for_soak():
    table = karin(jager=5).attack("coordinated grasp", "plain strike", "push 1")
    assert table.figures("Coordinated", "Grasp").soak == 2


def test_full_moon_may_swap_with_jager():
    table = karin(jager=6).attack("full moon strike")
    assert table.offered == ["swap", "pass"]
    table.play("swap")
    assert (table.ada.space, table.ada.marker, table.bo.life) == (6, 3, 14)


@pytest.mark.parametrize("jager", [3, 5])
def test_full_moon_cannot_swap_into_a_fighters_space(jager):
    table = karin(jager).attack("full moon strike")
    assert (table.prompt[:10], table.spaces) == ("Karin. End", (3, 5))


def test_full_moon_keeps_a_bonus_gained_before_grasp_moves_the_opponent():
    table = karin(jager=6).attack("full moon grasp", IDLE, "pass", "first full moon", "push 1")
    assert table.bo.life == 16


def test_feral_advances_1_or_2_at_the_start():
    table = karin().attack("feral shot", "fast shot")
    assert (table.offered, table.hitters) == (["advance 1", "advance 2"], [])


@pytest.mark.parametrize(("jager", "stunned"), [(5, ["Bo"]), (6, [])])
def test_feral_stuns_through_guard_only_on_jager_and_retreats_2_either_way(jager, stunned):
    table = karin(jager).attack("feral strike", "plain strike", "advance 1")
    assert (table.stunned, table.ada.space, table.life) == (stunned, 2, (20, 16))


def test_feral_does_not_retreat_without_room_for_2():
    table = karin(jager=3, spaces=(1, 3)).attack("feral strike", "plain strike", "advance 1")
    assert (table.stunned, table.ada.space) == (["Bo"], 2)


def test_a_feral_that_misses_neither_stuns_nor_retreats():
    table = karin(jager=7, spaces=(3, 7)).attack("feral strike", IDLE, "advance 1")
    assert (table.stunned, table.ada.space) == ([], 4)


def test_feral_stuns_through_soak_and_unlimited_guard():
    table = karin(jager=5, bo="Cadenza").attack("feral shot", "clockwork shot", "advance 1")
    assert (table.play("spend").stunned, table.life) == (["Bo"], (20, 20))


def test_feral_does_not_stun_through_stun_immunity():
    table = karin(jager=5, bo="Cadenza", force=(0, 0), tokens=(None, 1))
    table.play("feral shot", "battery shot", "ante iron body", "advance 1")
    assert table.hitters == ["Ada", "Bo"]


def test_dual_moves_jager_to_any_free_space_or_leaves_him_on_one():
    table = karin().attack("dual shot")
    assert table.offered == ["jager to 1", "jager to 2", "jager to 6", "jager to 7", "pass"]
    assert (table.play("jager to 7").ada.marker, table.spaces) == (7, (3, 5))


@pytest.mark.parametrize(("jager", "spaces", "life"), [(5, (3, 2), 15), (3, (3, 5), 20)])
def test_dual_must_leave_a_fighters_space_and_carries_only_the_opponent(jager, spaces, life):
    table = karin(jager).attack("dual strike")
    assert table.offered == [f"jager to {space}" for space in (1, 2, 4, 6, 7)]
    assert (table.play("jager to 2").spaces, table.ada.marker, table.bo.life) == (spaces, 2, life)


@pytest.mark.parametrize(("jager", "to", "life"), [(5, 6, 16), (5, 4, 16), (6, 5, 18), (2, 1, 18)])
def test_claw_advances_then_moves_jager_1_for_2_power_if_he_left_the_opponent(jager, to, life):
    table = karin(jager, spaces=(1, 5)).attack("switch claw")
    assert table.offered == ["advance 1", "advance 2"]
    assert table.play("advance 2").offered == [f"jager to {jager - 1}", f"jager to {jager + 1}"]
    assert (table.play(f"jager to {to}").ada.marker, table.bo.life) == (to, life)


def test_a_claw_that_misses_does_not_move_jager():
    table = karin(jager=5, spaces=(1, 5)).attack("switch claw", IDLE, "advance 1")
    assert (table.hitters, table.prompt[:11]) == ([], "Switch. End")


@pytest.mark.parametrize(
    ("spaces", "jager", "life"),
    [
        ((4, 5), 6, 10),
        ((6, 5), 4, 10),
        ((4, 5), 4, 20),
        ((4, 5), 5, 20),
        ((4, 5), 7, 20),
        ((3, 5), 6, 20),
    ],
)
def test_red_moon_rage_needs_the_opponent_right_between_them(spaces, jager, life):
    assert finishing("Red Moon Rage", jager, spaces=spaces).attack("red moon rage").bo.life == life


@pytest.mark.parametrize(
    ("jager", "karin_and_jager", "life"),
    [(7, (7, 3), 14), (6, (6, 3), 14), (4, (4, 3), 20), (1, (1, 3), 20), (5, (3, 5), 20)],
)
def test_lunar_cross_swaps_and_hits_if_that_switched_sides(jager, karin_and_jager, life):
    table = finishing("Lunar Cross", jager).attack("lunar cross")
    assert ((table.ada.space, table.ada.marker), table.bo.life) == (karin_and_jager, life)


def test_lunar_cross_gets_nothing_from_the_opponent_switching_sides():
    table = finishing("Lunar Cross", 6, spaces=(4, 5))
    table.attack("lunar cross", "fast drive", "advance 2")
    assert (table.spaces, table.hitters) == ((6, 2), [])


def test_her_ability_works_in_a_finishers_beat():
    table = finishing("Red Moon Rage", 1).attack("red moon rage", IDLE, "jager to 2")
    assert table.ada.marker == 2


def test_in_a_mirror_match_each_moves_her_own_jager_the_active_player_first():
    table = arrange("Karin", "Karin", spaces=(1, 7)).attack("switch shot", "switch strike")
    table.play("pass", "jager to 5", "pass", "jager to 3")
    assert (table.ada.marker, table.bo.marker) == (3, 5)


def test_in_a_mirror_match_a_card_means_its_owners_jager():
    table = arrange("Karin", "Karin", markers=(6, 4))
    assert table.attack("coordinated strike", "coordinated shot").life == (20, 16)
    table = arrange("Karin", "Karin", markers=(1, 4))
    assert table.attack("coordinated strike", "coordinated shot").life == (17, 18)


def test_jager_is_not_the_staff():
    table = arrange("Karin", "Kimbhe", markers=(3, 1))
    assert table.figures("Switch", "Shot").power == 3
