import pytest

from support.battlecon import ARMOURED, IDLE, arrange, with_finisher

ALL = ["Explosive", "Longshot", "Piercing", "Swift", "Flash", "Impact"]
SWIFT = ("swift", "")


def rukyuk(ammo=ALL, spaces=(3, 5), **arranged):
    return arrange("Rukyuk", ARMOURED, tokens=(ammo, None), spaces=spaces, **arranged)


def test_he_starts_with_six_ammo_and_antes_one_a_beat():
    table = arrange("Rukyuk").play("trick shot", IDLE)
    assert table.tokens[0] == ALL
    assert table.prompt == "Ante a token, or pass. With no Ammo you miss."
    assert table.refusal("swift, flash").endswith("Rukyuk antes one token a beat.")


def test_without_ammo_anted_he_misses():
    assert "Ada's Trick Shot misses: no Ammo was anted." in rukyuk().attack("trick shot").story


def test_he_is_warned_before_choosing_if_he_is_out_of_ammo():
    assert rukyuk([]).prompt == "Choose your attack. With no Ammo you miss."


@pytest.mark.parametrize(("ammo", "life"), [("explosive", 16), ("piercing", 16), ("swift", 18)])
def test_explosive_adds_2_power_and_piercing_ignores_soak(ammo, life):
    table = rukyuk().attack("trick shot", "padded idle", antes=(ammo, ""))
    assert (table.bo.life, len(table.tokens[0])) == (life, 5)


@pytest.mark.parametrize(("space", "hits"), [(2, False), (3, True), (6, True), (7, False)])
def test_longshot_widens_the_range(space, hits):
    table = rukyuk(spaces=(1, space)).attack("crossfire strike", antes=("longshot", ""))
    assert table.hitters == ["Ada"] * hits


def test_swift_adds_2_priority():
    assert rukyuk().attack("trick shot", antes=SWIFT).priorities[0] == 1


@pytest.mark.parametrize(("ammo", "stunned"), [("flash", ["Bo"]), ("swift", [])])
def test_flash_ignores_guard(ammo, stunned):
    assert rukyuk().attack("trick shot", "slow strike", antes=(ammo, "")).stunned == stunned


@pytest.mark.parametrize(("start", "end"), [(5, 7), (6, 6)])
def test_impact_pushes_exactly_2(start, end):
    assert rukyuk(spaces=(3, start)).attack("trick shot", antes=("impact", "")).bo.space == end


def test_sniper_moves_afterwards_hit_or_miss():
    table = rukyuk(spaces=(2, 6)).attack("sniper strike")
    assert table.offered == ["advance 1", "advance 2", "advance 3", "retreat 1"]


def test_crossfire_spends_an_ammo_for_2_power_and_no_bonus_of_its_own():
    table = rukyuk(spaces=(2, 5)).attack("crossfire shot", antes=SWIFT)
    assert table.refusal("spend swift").endswith("no Swift token is left.")
    assert (table.play("spend explosive").bo.life, len(table.tokens[0])) == (14, 4)


@pytest.mark.parametrize(("line", "life"), [("spend impact", 16), ("pass", 20)])
def test_gunner_spends_an_ammo_for_range_and_then_moves(line, life):
    table = rukyuk().attack("gunner strike", IDLE, line, antes=SWIFT)
    assert (table.bo.life, table.bo.space) == (life, 5)
    assert table.offered == ["advance 1", "advance 2", "retreat 1", "retreat 2"]


def test_ammo_spent_on_gunner_does_not_load_the_attack():
    assert rukyuk().attack("gunner strike", IDLE, "spend impact").hitters == []


def test_point_blank_pushes_only_after_damage():
    table = rukyuk().attack("point blank strike", antes=SWIFT)
    assert table.offered == ["push 1", "push 2", "pass"]
    table = rukyuk().attack("point blank grasp", "padded idle", "push 1", antes=SWIFT)
    assert (table.bo.life, table.beat) == (20, 2)


def test_trick_cannot_be_stunned_and_may_step_back_from_an_adjacent_opponent():
    table = rukyuk(spaces=(3, 4)).attack("trick shot", "fast strike")
    assert (table.stunned, table.offered) == ([], ["retreat 1", "pass"])
    assert rukyuk().attack("trick shot").beat == 2


def test_reload_moves_anywhere_and_regains_all_ammo_even_this_beats():
    table = rukyuk(["Swift"]).attack("crossfire reload", IDLE, "go to 7", antes=SWIFT)
    assert (table.ada.space, table.tokens[0]) == (7, ALL)


def test_a_stunned_reload_regains_the_ammo_without_moving():
    table = rukyuk([]).attack("gunner reload", "fast shot")
    assert (table.stunned, table.ada.space, table.tokens[0]) == (["Ada"], 3, ALL)


@pytest.mark.parametrize(("ante", "life", "left"), [("explosive", 9, 0), ("", 20, 6)])
def test_fully_automatic_needs_an_ammo_and_spends_the_rest_for_2_power_each(ante, life, left):
    table = with_finisher("Rukyuk", "Fully Automatic", spaces=(1, 5))
    table.attack("fully automatic", antes=(ante, ""))
    assert (table.bo.life, len(table.tokens[0])) == (life, left)


@pytest.mark.parametrize("ante", ["", "explosive", "impact"])
def test_force_grenade_needs_no_ammo_gains_nothing_from_it_and_parts_the_fighters(ante):
    table = with_finisher("Rukyuk", "Force Grenade")
    table.attack("force grenade", IDLE, "push 2", "retreat 2", antes=(ante, ""))
    assert (table.bo.life, table.spaces) == (16, (1, 7))


def test_crossfire_gains_nothing_unless_he_spends():
    table = rukyuk(spaces=(2, 5)).attack("crossfire shot", IDLE, "pass", antes=SWIFT)
    assert (table.bo.life, len(table.tokens[0])) == (16, 5)


def test_chivalry_cannot_be_spent_as_ammo():
    table = arrange("Rukyuk", "Alexian", tokens=(["Swift", "Flash", "Chivalry"], 0))
    table.attack("gunner strike", "steeled shot", antes=SWIFT)
    assert table.offered == ["spend flash", "pass"]


@pytest.mark.parametrize(("space", "hits"), [(2, False), (3, True), (7, True)])
def test_gunners_ammo_adds_1_at_each_end_of_the_range(space, hits):
    table = rukyuk(spaces=(1, space)).attack("gunner strike", IDLE, "spend flash", antes=SWIFT)
    assert table.hitters == ["Ada"] * hits


def test_impact_pushes_2_and_no_more_even_if_all_the_damage_is_soaked():
    table = arrange("Rukyuk", "Cadenza", spaces=(1, 3), tokens=(None, 0))
    table.attack("point blank shot", "clockwork strike", antes=("impact", ""))
    assert (table.bo.life, table.bo.space, table.beat) == (20, 5, 2)
