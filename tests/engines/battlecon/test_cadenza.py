import pytest

from support.battlecon import IDLE, arrange


def cadenza(tokens=0, **arranged):
    """Without tokens unless the test is about them, so that being hit asks nothing."""
    return arrange("Cadenza", tokens=(tokens, None), **arranged)


def finishing(finisher, **arranged):
    return cadenza(life=(9, 20), force=(9, 0), finishers=(finisher, None), **arranged)


def test_he_starts_with_three_tokens_and_no_marker():
    ada = arrange("Cadenza").ada
    assert (len(ada.tokens), ada.marker) == (3, 0)


def test_an_anted_token_gives_stun_immunity_for_one_beat_and_is_gone():
    table = cadenza(tokens=1, force=(0, 0)).play("battery shot", "fast shot", "ante iron body")
    assert (table.life, table.stunned, table.ada.tokens) == ((17, 16), ["Bo"], [])
    table.attack("mechanical burst", "plain drive", "retreat 1", "advance 2")
    assert table.stunned == ["Bo", "Ada"]


def test_he_antes_one_token_a_beat():
    table = cadenza(tokens=3).play("battery shot", IDLE, "ante iron body, done", "pass")
    assert table.offered == ["ante power", "ante priority", "ante guard", "pass"]


@pytest.mark.parametrize(("line", "left", "life"), [("spend", 2, (17, 16)), ("pass", 3, (17, 20))])
def test_when_hit_he_may_spend_a_token_to_take_the_damage_without_the_stun(line, left, life):
    table = cadenza(tokens=3).attack("battery shot", "fast shot")
    assert (table.offered, table.ada.life) == (["spend", "pass"], 20)
    assert (len(table.play(line).ada.tokens), table.life) == (left, life)


def test_unlimited_guard_lasts_one_beat():
    table = cadenza(tokens=1).attack("grapnel strike", "fast shot", "spend")
    assert table.stunned == []
    assert table.attack("battery shot", "plain drive", "advance 1").stunned == ["Ada"]


def test_a_miss_offers_no_token():
    assert cadenza(tokens=3).attack("battery shot", "fast strike").beat == 2


def test_the_token_is_offered_after_the_attackers_hit_effects():
    table = cadenza(tokens=3, spaces=(3, 4)).attack("battery shot", "plain grasp", "push 1")
    assert (table.spaces, table.offered) == ((2, 4), ["spend", "pass"])


def test_he_may_ante_one_token_and_spend_another_in_the_same_beat():
    table = cadenza(tokens=3, force=(0, 0)).play("battery shot", "fast shot", "iron body", "spend")
    assert len(table.ada.tokens) == 1


def test_in_a_mirror_match_each_has_his_own_tokens():
    table = arrange("Cadenza", "Cadenza", force=(0, 0))
    table.play("battery strike", "clockwork strike", "ante iron body")
    assert table.offered == ["ante iron body", "pass"]
    assert (len(table.ada.tokens), len(table.bo.tokens)) == (2, 3)


def test_battery_gives_3_priority_in_the_next_beat_only():
    table = cadenza().attack("battery strike")
    assert table.priorities[0] == 2
    assert table.attack("clockwork shot", "fast strike").priorities[0] == -1 + 3
    assert table.attack("grapnel grasp", "slow shot").priorities[0] == 5


def test_battery_charges_even_when_stunned():
    table = cadenza().attack("battery shot", "fast shot").attack("grapnel strike")
    assert (table.stunned, table.priorities[0]) == (["Ada"], 6)


def test_batterys_priority_lasts_through_a_clash():
    table = cadenza().attack("battery press", "fast idle")
    table.attack("clockwork strike", "plain strike", "shot", "grasp")
    assert (table.clashes, table.priorities) == ([3], (2, 5))


def test_batterys_priority_applies_to_a_finisher():
    table = finishing("Feedback Field").attack("battery strike")
    assert table.attack("feedback field", "fast strike").priorities[0] == 3


def test_battery_does_not_charge_in_a_clash_out():
    discards = (("grapnel", "press"), ("clockwork", "dodge"))
    table = arrange("Cadenza", "Cadenza", discards=(discards, discards))
    table.attack("battery shot", "battery shot", "grasp", "grasp", "drive", "drive")
    table.play("strike", "strike")
    assert (table.beat, table.figures("Switch", "Strike").priority) == (2, 3)


def test_clockwork_soaks_3():
    table = cadenza(spaces=(3, 4)).attack("clockwork shot", "plain strike")
    assert table.life == (19, 14)


def test_hydraulic_soaks_1_and_advances_1_before_attacking():
    table = cadenza().attack("hydraulic strike", "fast shot")
    assert (table.spaces, table.life) == ((4, 5), (18, 15))


def test_a_stunned_hydraulic_does_not_advance():
    table = cadenza().attack("hydraulic grasp", "fast shot")
    assert (table.stunned, table.spaces) == (["Ada"], (3, 5))


@pytest.mark.parametrize(("line", "space"), [("pass", 6), ("pull 1", 5), ("pull 3", 2)])
def test_grapnel_pulls_up_to_3_on_a_hit(line, space):
    table = cadenza(spaces=(3, 6)).attack("grapnel strike")
    assert table.offered == ["pull 1", "pull 2", "pull 3", "pass"]
    assert (table.play(line).bo.space, table.bo.life) == (space, 16)


def test_a_grapnel_that_misses_does_not_pull():
    table = cadenza().attack("grapnel strike")
    assert (table.beat, table.spaces, table.hitters) == (2, (3, 5), [])


@pytest.mark.parametrize(("line", "space"), [("pass", 1), ("advance 3", 4)])
def test_mechanical_advances_up_to_3_at_the_end_even_when_stunned(line, space):
    table = cadenza(spaces=(1, 5)).attack("mechanical shot", "plain shot")
    assert table.stunned == ["Ada"]
    assert table.offered == ["advance 1", "advance 2", "advance 3", "pass"]
    assert table.play(line).ada.space == space


@pytest.mark.parametrize(
    ("attacks", "life"),
    [
        (("battery press", "plain strike"), (16, 20 - 2 - 4)),
        (("clockwork press", "plain strike"), (19, 20 - 4 - 1)),  # soaked damage is not taken
        (("battery press", "slow strike"), (16, 20 - 2)),  # nor is damage still to come
    ],
)
def test_press_gains_a_power_for_each_damage_taken(attacks, life):
    assert cadenza(spaces=(3, 4)).attack(*attacks).life == life


def test_press_forgets_the_damage_of_earlier_beats():
    table = cadenza().attack("grapnel strike", "fast shot").attack("battery press")
    assert table.life == (17, 18)


def test_rocket_press_advances_2_or_more():
    table = finishing("Rocket Press", spaces=(1, 6)).attack("rocket press")
    assert table.offered == ["advance 2", "advance 3", "advance 4", "advance 5"]
    assert (table.play("advance 5").ada.space, table.bo.life) == (7, 12)


def test_rocket_press_must_advance_even_out_of_range():
    table = finishing("Rocket Press", spaces=(4, 5)).attack("rocket press")
    assert (table.ada.space, table.hitters) == (7, [])


def test_rocket_press_soaks_3_and_is_not_stunned():
    table = finishing("Rocket Press", spaces=(5, 6)).attack("rocket press", "plain strike")
    assert table.life == (8, 12)


@pytest.mark.parametrize(("bos", "life"), [(IDLE, 19), ("plain shot", 13), ("plain strike", 11)])
def test_feedback_field_gains_2_power_for_each_damage_soaked(bos, life):
    table = finishing("Feedback Field", spaces=(3, 4)).attack("feedback field", bos)
    assert table.life == (9, life)


def test_feedback_field_is_stunned_by_what_it_cannot_soak():
    table = finishing("Feedback Field", bo="Kimbhe", spaces=(3, 4))
    table.attack("feedback field", "switch strike")
    assert (table.life, table.stunned) == ((8, 20), ["Ada"])
