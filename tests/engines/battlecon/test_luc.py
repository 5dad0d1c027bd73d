import pytest

from support.battlecon import DUMMY, IDLE, arrange, with_finisher


def luc(time, bo=DUMMY, spaces=(3, 4), **arranged):
    return arrange("Luc", bo, tokens=(["Time"] * time, 0), spaces=spaces, **arranged)


def time(table):
    return table.tokens[0].count("Time")


def test_he_starts_with_2_time():
    assert time(arrange("Luc")) == 2


@pytest.mark.parametrize(("before", "after"), [(0, 1), (4, 5), (5, 5)])
def test_he_gains_1_time_a_beat_up_to_5_even_if_stunned(before, after):
    table = luc(before).attack("fusion grasp", "fast strike")
    assert (table.stunned, time(table)) == (["Ada"], after)


def test_he_antes_time_once_a_beat_and_only_what_he_holds():
    table = luc(4).play("chrono shot", IDLE)
    assert table.offered[3:] == ["ante time 1", "ante time 3", "pass"]
    assert table.refusal("time 5").endswith("it takes 5 Time, with only 4 left.")
    assert table.refusal("time 1, time 3").endswith("Luc antes Time once a beat.")


def test_1_time_adds_1_priority():
    table = luc(2).attack("memento strike", antes=("time 1", ""))
    assert (table.priorities[0], time(table)) == (5, 2)


def test_3_time_advances_up_to_2_at_the_start():
    table = luc(3, spaces=(1, 4)).attack("memento strike", antes=("time 3", ""))
    assert table.offered == ["advance 1", "advance 2", "pass"]
    assert (table.play("advance 2").bo.life, time(table)) == (16, 1)


@pytest.mark.parametrize("bos", ["fast strike", "plain grasp", "uppercut"])
def test_5_time_goes_first_against_a_faster_pair_a_tie_or_a_finisher(bos):
    table = luc(5, life=(20, 9), force=(0, 9)).attack("memento drive", bos, antes=("time 5", ""))
    assert (table.active, table.clashes) == ("Ada", [])
    assert "Ada goes first, whatever the priorities (Time 5)." in table.story


@pytest.mark.parametrize(("bos", "clashes"), [("memento grasp", []), ("memento strike", [4])])
def test_if_both_ante_5_priorities_are_compared(bos, clashes):
    table = arrange("Luc", "Luc", tokens=(["Time"] * 5,) * 2)
    table.attack("memento strike", bos, antes=("time 5", "time 5"))
    assert (table.clashes, table.active) == (clashes, "Ada" if clashes else "Bo")


def test_chrono_closes_1_for_each_time_spent():
    table = luc(5, spaces=(1, 7)).attack("chrono shot")
    assert table.offered == ["spend 1", "spend 2", "spend 3", "pass"]
    assert (table.play("spend 2").ada.space, table.bo.life, time(table)) == (3, 17, 4)


def test_chrono_never_passes_the_opponent():
    table = luc(2, spaces=(2, 4)).attack("chrono shot")
    assert table.refusal("spend 2").endswith("Chrono has a use for only 1 here.")
    assert table.refusal("spend 3").endswith("you hold 2 Time.")


@pytest.mark.parametrize(("line", "life", "left"), [("pass", 17, 4), ("spend 3", 20, 1)])
def test_eternal_soaks_1_more_for_each_time_spent(line, life, left):
    table = luc(3).attack("eternal strike", "plain strike", line)
    assert (table.ada.life, time(table)) == (life, left)


def test_memento_doubles_the_power_with_its_bonuses_for_3_time():
    table = luc(3).attack("memento strike", IDLE, "spend", antes=("power", ""))
    assert (table.bo.life, time(table)) == (10, 1)


def test_memento_is_not_offered_with_2_time():
    assert luc(2).attack("memento strike").bo.life == 16


@pytest.mark.parametrize(("line", "life"), [("push 1", 16), ("push 2", 14)])
def test_fusion_costs_an_opponent_on_the_edge_2_life(line, life):
    assert luc(0, spaces=(4, 5)).attack("fusion strike", IDLE, line).bo.life == life


def test_fusions_life_loss_needs_no_push_and_does_not_stun():
    table = luc(0, spaces=(6, 7)).attack("fusion strike", "plain strike")
    assert (table.life, table.stunned) == ((16, 14), [])


def test_fusions_life_loss_stops_at_1():
    table = luc(0, "Cadenza", spaces=(6, 7), life=(20, 2)).attack("fusion shot", "clockwork shot")
    assert (table.bo.life, table.result) == (1, None)


def test_feinting_retreats_hits_further_and_comes_back():
    table = luc(0).attack("feinting strike")
    assert (table.ada.space, table.bo.life, table.offered) == (2, 15, ["advance 1", "advance 2"])


def test_flash_advances_and_stuns_through_guard():
    table = luc(0, spaces=(2, 4)).attack("memento flash", "plain strike")
    assert (table.ada.space, table.life, table.stunned) == (3, (20, 19), ["Bo"])


@pytest.mark.parametrize(("ante", "stunned"), [("", ["Bo"]), ("iron body", ["Ada"])])
def test_only_stun_immunity_withstands_flash(ante, stunned):
    table = arrange("Luc", "Cadenza").attack("memento flash", "battery strike", antes=("", ante))
    assert (table.stunned, table.beat) == (stunned, 2)


def test_temporal_recursion_spends_time_to_advance_and_then_for_power():
    table = with_finisher("Luc", "Temporal Recursion", spaces=(2, 5), tokens=(["Time"] * 5, 0))
    assert table.attack("temporal recursion").offered == ["spend 1", "spend 2", "pass"]
    table.play("spend 2", "spend 3")
    assert (table.ada.space, table.bo.life, time(table)) == (4, 12, 1)


@pytest.mark.parametrize(
    ("bo", "bos", "antes", "damage"),
    [
        ("Karin", "feral claw", "", 4 + 5),
        ("Kimbhe", "quickening dodge", "", 4 + 2),  # a Reveal effect stays
        ("Kimbhe", "switch dodge", "", 4 + 1),
        ("Mikhail", "hallowed dodge", "", 4 + 1),
        ("Mikhail", "hallowed dodge", "seal", 4 + 3),
    ],
)
def test_stasis_charge_takes_effects_away_for_1_power_each(bo, bos, antes, damage):
    table = with_finisher("Luc", "Stasis Charge", bo, spaces=(1, 2))
    table.attack("stasis charge", bos, antes=("", antes))
    assert (table.spaces, table.bo.life) == ((1, 2), 20 - damage)


def test_stasis_charge_leaves_a_finisher_alone():
    arranged = {"life": (10, 9), "force": (10, 9), "finishers": ("Stasis Charge", "Feedback Field")}
    table = arrange("Luc", "Cadenza", spaces=(3, 4), tokens=(0, 0), **arranged)
    assert table.attack("stasis charge", "feedback field").life == (1, 9)


def test_3_time_only_advances_and_does_so_before_a_faster_attack():
    table = luc(3, spaces=(3, 5)).attack("memento strike", "fast shot", antes=("time 3", ""))
    assert (table.hitters, table.offered) == ([], ["advance 1", "advance 2", "pass"])


@pytest.mark.parametrize(("line", "life", "left"), [("spend", 12, 2), ("pass", 16, 5)])
def test_memento_is_a_choice_and_takes_only_3_of_4_time(line, life, left):
    table = luc(4).attack("memento strike", IDLE, line)
    assert (table.bo.life, time(table)) == (life, left)


def test_fusion_costs_life_on_the_left_edge_too():
    assert luc(0, spaces=(3, 2)).attack("fusion strike").bo.life == 14


def test_temporal_recursion_never_retreats():
    table = with_finisher("Luc", "Temporal Recursion").attack("temporal recursion", IDLE, "spend 1")
    assert table.spaces == (4, 5)


def test_stasis_charge_takes_an_after_effect_but_not_an_antes_effect():
    table = with_finisher("Luc", "Stasis Charge", "Rukyuk", spaces=(3, 4))
    table.attack("stasis charge", "gunner reload", antes=("", "swift"))
    assert (table.spaces, table.bo.life, len(table.tokens[1])) == ((3, 4), 20 - 4 - 4, 5)
    table = with_finisher("Luc", "Stasis Charge", "Rukyuk", spaces=(3, 4))
    assert table.attack("stasis charge", "point blank grasp", antes=("", "impact")).ada.space == 1
