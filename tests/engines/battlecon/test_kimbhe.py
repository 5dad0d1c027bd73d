import pytest

from support.battlecon import IDLE, arrange


def kimbhe(staff=4, **arranged):
    return arrange("Kimbhe", markers=(staff, None), **arranged)


def finishing(finisher, staff, **arranged):
    return kimbhe(staff, life=(9, 20), force=(9, 0), finishers=(finisher, None), **arranged)


def test_the_staff_starts_on_space_4():
    assert arrange("Kimbhe").ada.marker == 4


@pytest.mark.parametrize(("staff", "life"), [(3, (20, 14)), (4, (14, 16)), (5, (16, 16))])
def test_whoever_stands_on_the_staff_has_2_more_power(staff, life):
    table = kimbhe(staff, spaces=(3, 4)).attack("switch strike", "slow strike")
    assert table.life == life


def test_the_staff_counts_where_a_fighter_stands_when_damage_is_dealt():
    assert kimbhe().attack("switch drive", IDLE, "advance 1").bo.life == 15
    assert kimbhe(staff=3).attack("switch drive", IDLE, "advance 1").bo.life == 17


def test_quake_retreats_1_or_2_then_moves_the_opponent_1_or_2_on_a_hit():
    table = kimbhe(staff=7, spaces=(3, 4)).attack("quake strike")
    assert table.offered == ["retreat 1", "retreat 2"]
    assert table.play("retreat 1").offered == ["push 1", "push 2", "pull 1", "pull 2"]
    assert (table.play("pull 2").spaces, table.bo.life) == ((2, 1), 14)


def test_a_quake_that_misses_leaves_the_opponent_alone():
    table = kimbhe().attack("quake strike", IDLE, "retreat 2")
    assert (table.beat, table.spaces, table.hitters) == (2, (1, 5), [])


@pytest.mark.parametrize(("staff", "priority"), [(3, 7), (4, 5), (5, 5)])
def test_quickening_gains_2_priority_if_revealed_on_the_staff(staff, priority):
    assert kimbhe(staff).attack("quickening strike").priorities[0] == priority


def test_quickenings_bonus_is_kept_through_a_clash_and_not_doubled():
    table = kimbhe(staff=3).attack("quickening burst", "plain grasp", "strike", "shot")
    assert (table.clashes, table.priorities) == ([5], (7, 2))


def test_quickening_moves_1_before_attacking():
    table = kimbhe(staff=1, spaces=(2, 5)).attack("quickening strike")
    assert table.offered == ["advance 1", "retreat 1"]
    assert table.play("advance 1").bo.life == 16


@pytest.mark.parametrize(("staff", "life"), [(3, (19, 15)), (5, (17, 17)), (4, (17, 15))])
def test_penumbral_turns_the_staffs_power_into_soak_for_either_fighter(staff, life):
    assert kimbhe(staff).attack("penumbral shot", "plain shot").life == life


def test_the_staff_gives_power_again_in_the_beat_after_penumbral():
    table = kimbhe(staff=3).attack("penumbral grasp", "slow strike", "push 1")
    assert table.attack("switch shot", "fast idle").bo.life == 16 - 5


@pytest.mark.parametrize(
    ("spaces", "staff", "space"),
    [
        ((2, 5), 7, 6),
        ((2, 5), 4, 4),
        ((2, 5), 2, 4),
        ((2, 5), 1, 4),
        ((2, 5), 5, 5),  # already on it
        ((6, 3), 1, 2),
        ((6, 3), 7, 4),
        ((3, 4), 1, 2),  # past her
        ((1, 2), 1, 2),  # no room
    ],
)
def test_expulsion_moves_the_opponent_1_toward_the_staff(spaces, staff, space):
    assert kimbhe(staff, spaces=spaces).attack("expulsion strike").bo.space == space


@pytest.mark.parametrize(("line", "staff"), [("staff to 1", 1), ("staff to 7", 7), ("pass", 6)])
def test_expulsion_moves_the_staff_anywhere_even_after_a_miss(line, staff):
    table = kimbhe(staff=6, spaces=(1, 6)).attack("expulsion strike")
    assert table.offered == [*(f"staff to {space}" for space in (1, 2, 3, 4, 5, 7)), "pass"]
    assert (table.hitters, table.play(line).ada.marker) == ([], staff)


def test_a_stunned_expulsion_moves_the_opponent_but_not_the_staff():
    table = kimbhe(staff=7).attack("expulsion shot", "plain shot")
    assert (table.beat, table.stunned, table.bo.space, table.ada.marker) == (2, ["Ada"], 6, 7)


def test_fulminating_moves_the_staff_up_to_1_then_advances_up_to_1():
    table = kimbhe(staff=3).attack("fulminating strike")
    assert table.offered == ["staff to 2", "staff to 4", "pass"]
    assert table.play("staff to 4").offered == ["advance 1", "pass"]
    assert table.play("advance 1").bo.life == 15


def test_fulminating_may_leave_both_where_they_are():
    table = kimbhe(staff=1).attack("fulminating shot")
    assert table.offered == ["staff to 2", "pass"]
    table.play("pass", "pass")
    assert (table.ada.space, table.ada.marker, table.bo.life) == (3, 1, 18)


@pytest.mark.parametrize(("line", "life"), [("staff to 7", 15), ("staff to 6", 20), ("pass", 20)])
def test_caster_moves_the_staff_and_hits_its_space_at_any_distance(line, life):
    assert kimbhe(spaces=(1, 7)).attack("switch caster", IDLE, line).bo.life == life


def test_caster_ignores_a_styles_range():
    table = kimbhe(spaces=(1, 7))
    assert table.figures("Quake", "Caster").range == "X"
    assert table.attack("quake caster", IDLE, "staff to 6").hitters == []


def test_caster_is_not_stunned():
    table = kimbhe().attack("switch caster", "plain shot", "staff to 5")
    assert (table.life, table.stunned) == ((15, 15), ["Bo"])


def test_caster_misses_an_opponent_who_has_left_the_staff():
    table = kimbhe().attack("switch caster", "plain drive", "staff to 5", "advance 1")
    assert table.hitters == ["Bo"]


@pytest.mark.parametrize(("first", "space"), [("caster", 6), ("expulsion", 4)])
def test_she_orders_expulsion_and_caster(first, space):
    table = kimbhe().attack("expulsion caster", IDLE, f"first {first}", "staff to 6")
    assert table.bo.space == space


@pytest.mark.parametrize(("staff", "life"), [(7, 11), (6, 20), (1, 20)])
def test_mage_hunter_hits_the_staffs_space(staff, life):
    assert finishing("Mage Hunter", staff, spaces=(1, 7)).attack("mage hunter").bo.life == life


@pytest.mark.parametrize(("staff", "bo", "life"), [(1, 5, 9), (2, 5, 20), (5, 5, 20), (1, 6, 20)])
def test_archmages_ambition_needs_the_staff_and_the_range(staff, bo, life):
    table = finishing("Archmage's Ambition", staff, spaces=(1, bo))
    assert table.attack("archmage's ambition").bo.life == life


def test_archmages_ambition_is_not_stunned():
    table = finishing("Archmage's Ambition", 3).attack("archmage's ambition", "plain shot")
    assert table.life == (6, 9)


def test_archmages_ambition_misses_once_she_is_pushed_off_the_staff():
    table = finishing("Archmage's Ambition", 3, spaces=(3, 4))
    assert table.attack("archmage's ambition", "plain grasp", "push 1").hitters == ["Bo"]


def mirror(staffs):
    return arrange("Kimbhe", "Kimbhe", markers=staffs)


@pytest.mark.parametrize(("staffs", "power"), [((3, 1), 5), ((1, 3), 5), ((3, 3), 7), ((1, 1), 3)])
def test_in_a_mirror_match_each_staff_gives_its_power(staffs, power):
    assert mirror(staffs).figures("Switch", "Shot").power == power


def test_in_a_mirror_match_caster_moves_and_hits_her_own_staff():
    table = mirror((4, 5)).attack("switch caster", "switch strike", "staff to 6")
    assert (table.ada.marker, table.bo.marker, table.hitters) == (6, 5, [])


def test_in_a_mirror_match_quickening_means_her_own_staff():
    assert mirror((1, 3)).attack("quickening strike", "switch shot").priorities == (5, 2)


def test_in_a_mirror_match_penumbral_changes_her_own_staff():
    table = mirror((3, 3)).attack("penumbral shot", "switch shot")
    assert table.life == (20 - (3 - 2), 20 - (5 + 2))
