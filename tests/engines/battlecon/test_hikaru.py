import pytest

from support.battlecon import IDLE, arrange, with_finisher

ALL = ["Fire", "Earth", "Water", "Wind"]


def hikaru(tokens=ALL, spaces=(3, 4), **arranged):
    return arrange("Hikaru", tokens=(tokens, None), spaces=spaces, **arranged)


def test_he_starts_with_the_four_elements():
    assert arrange("Hikaru").tokens == (ALL, [])


@pytest.mark.parametrize(
    ("token", "figures"),
    [
        ("Fire", ((1, 4), 6, 2, 2, 0)),
        ("Earth", ((1, 4), 3, 2, 2, 3)),
        ("Water", ((0, 5), 3, 2, 2, 0)),
        ("Wind", ((1, 4), 3, 4, 2, 0)),
    ],
)
def test_what_each_element_adds(token, figures):
    table = hikaru().play("switch shot", IDLE, f"{token}, done")
    assert table.figures("Switch", "Shot")[:5] == figures
    assert table.tokens[0] == [each for each in ALL if each != token]


def test_one_element_a_beat_and_only_one_that_he_holds():
    table = hikaru(["Fire", "Wind"]).play("switch shot", IDLE)
    assert table.refusal("earth").endswith("no Earth token is left.")
    table.play("fire, done", "ante guard")
    assert table.refusal("wind").endswith("Hikaru antes one token a beat.")


def test_trance_returns_the_anted_element_unused_but_keeps_an_overload():
    table = hikaru().attack("trance strike", "plain shot", antes=("fire, power", ""))
    assert (table.bo.life, table.tokens[0]) == (15, ALL)


def test_trance_gives_up_winds_priority_before_it_is_compared():
    assert hikaru().attack("trance strike", antes=("wind", "")).priorities[0] == 3


def test_trance_regains_a_token_at_the_end_even_if_stunned():
    table = hikaru(["Earth", "Water"]).attack("trance grasp", "fast strike")
    assert (table.stunned, table.offered) == (["Ada"], ["regain fire", "regain wind"])
    assert table.play("fire").tokens[0] == ["Fire", "Earth", "Water"]


def test_focused_regains_on_a_hit_but_not_the_token_used_this_beat():
    table = hikaru(["Fire", "Earth"]).attack("focused strike", antes=("fire", ""))
    assert table.offered == ["regain water", "regain wind"]
    assert table.refusal("regain fire").endswith("it was used this beat.")
    assert table.refusal("regain earth").endswith("you hold Earth.")
    assert table.play("wind").tokens[0] == ["Earth", "Wind"]


def test_focused_regains_nothing_on_a_miss():
    table = hikaru([], spaces=(1, 4)).attack("focused strike")
    assert (table.beat, table.tokens[0]) == (2, [])


@pytest.mark.parametrize(("start", "end", "life"), [(3, 5, 14), (2, 3, 15)])
def test_advancing_gains_1_power_for_passing(start, end, life):
    table = hikaru(spaces=(start, 4)).attack("advancing strike")
    assert (table.ada.space, table.bo.life) == (end, life)


def test_sweeping_gives_the_opponent_2_power_and_advances_after_damage():
    table = hikaru().attack("sweeping shot", "plain shot")
    assert table.offered == ["advance 1", "advance 2", "pass"]
    assert (table.play("advance 2").life, table.ada.space) == ((15, 18), 6)


def test_geomantic_may_use_a_second_element():
    table = hikaru(spaces=(2, 4)).attack("geomantic strike", antes=("fire", ""))
    assert table.offered == ["use earth", "use water", "use wind", "pass"]
    assert (table.play("use water").bo.life, table.tokens[0]) == (12, ["Earth", "Wind"])


def test_wind_through_geomantic_is_too_late_to_go_first():
    table = hikaru().attack("geomantic shot", "plain strike", "use wind")
    assert (table.active, table.hitters) == ("Bo", ["Bo"])


def test_palm_strike_advances_and_regains_on_damage():
    table = hikaru(ALL[1:], spaces=(2, 4)).attack("geomantic palm strike", IDLE, "pass")
    assert (table.ada.space, table.bo.life, table.tokens[0]) == (3, 17, ALL)


def test_palm_strike_regains_nothing_if_all_is_soaked():
    table = arrange("Hikaru", "Cadenza", spaces=(2, 4), tokens=(0, 0))
    table.attack("geomantic palm strike", "clockwork shot")
    assert (table.hitters[0], table.bo.life, table.tokens[0]) == ("Ada", 20, [])


def test_wrath_of_elements_uses_every_element_held():
    table = with_finisher("Hikaru", "Wrath of Elements").attack("wrath of elements", "fast strike")
    assert (table.priorities, table.bo.life, table.tokens[0]) == ((10, 13), 10, [])


def test_four_winds_regains_all_but_the_element_used_for_2_power_each():
    table = with_finisher("Hikaru", "Four Winds", tokens=(["Fire", "Earth"], None))
    table.attack("four winds", IDLE, "advance 1", antes=("fire", ""))
    assert (table.bo.life, table.tokens[0]) == (20 - 2 - 3 - 4, ALL[1:])


def test_the_element_that_trance_returns_is_not_its_regain_for_the_beat():
    table = hikaru(ALL[:3]).attack("trance strike", antes=("fire", ""))
    assert (table.beat, table.tokens[0]) == (2, ALL)


def test_chivalry_is_no_element_to_geomantic_or_wrath():
    table = arrange("Hikaru", "Alexian", tokens=(["Fire", "Chivalry"], 0))
    assert table.attack("geomantic shot", "steeled shot").offered == ["use fire", "pass"]
    table = with_finisher("Hikaru", "Wrath of Elements", "Alexian", spaces=(1, 7))
    assert table.attack("wrath of elements", "regal strike").tokens[0] == ["Chivalry"]


def test_a_regain_needs_no_ordering_beside_another_effect():
    assert hikaru([]).attack("focused grasp").offered == [f"regain {e.lower()}" for e in ALL]
