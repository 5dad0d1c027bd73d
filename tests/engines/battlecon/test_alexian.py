import pytest

from support.battlecon import ARMOURED, IDLE, arrange, with_finisher


def alexian(chivalry=0, bo=ARMOURED, spaces=(3, 4), **arranged):
    return arrange("Alexian", bo, tokens=(None, ["Chivalry"] * chivalry), spaces=spaces, **arranged)


def chivalry(table):
    return table.tokens[1].count("Chivalry")


def test_the_opponent_starts_with_1_chivalry_beside_their_own_tokens():
    assert arrange("Luc", "Alexian").tokens == (["Time", "Time", "Chivalry"], [])
    assert arrange("Alexian", "Alexian").tokens == (["Chivalry"], ["Chivalry"])


def test_any_number_are_anted_for_1_power_and_1_priority_each():
    table = alexian(3).attack("steeled strike", "plain shot", antes=("", "chivalry, chivalry"))
    assert (table.priorities, table.ada.life) == ((2, 4), 15)
    assert "Bo antes 2 Chivalry tokens." in table.story


def test_no_more_are_anted_than_are_held():
    table = alexian(1).play("gestalt strike", IDLE, "pass")
    assert table.refusal("chivalry, chivalry").endswith("no Chivalry token is left.")


def test_chivalry_is_not_the_opponents_one_token_of_the_beat_nor_their_ammo():
    table = arrange("Rukyuk", "Alexian").attack(
        "trick shot", "steeled shot", antes=("chivalry", "")
    )
    assert table.hitters == ["Bo"]
    table = arrange("Rukyuk", "Alexian").play("trick shot", "steeled shot", "chivalry, swift, done")
    assert table.story[-1] == "Ada antes Chivalry and Swift."


@pytest.mark.parametrize(("held", "space", "after"), [(0, 4, 1), (3, 4, 3), (0, 7, 0)])
def test_each_hit_gives_1_up_to_3(held, space, after):
    assert chivalry(alexian(held, spaces=(3, space)).attack("regal strike")) == after


def test_gestalt_may_advance_and_ignores_soak():
    table = alexian(spaces=(2, 4)).attack("gestalt strike", "padded idle", "advance 1")
    assert table.bo.life == 14


def test_gestalt_is_not_pushed_or_pulled():
    table = alexian().attack("gestalt strike", "plain grasp", "pass")
    assert (table.spaces, table.life) == ((3, 4), (18, 14))
    assert "Gestalt stops Grasp from moving Ada." in table.story


def test_jager_cannot_carry_gestalt():
    table = alexian(bo="Karin", markers=(None, 3))
    table.attack("gestalt strike", "dual strike", "pass", "jager to 7")
    assert (table.ada.space, table.bo.marker) == (3, 7)


def test_regal_cancels_chivalry_but_not_an_overload():
    table = alexian(2).attack("regal strike", "plain shot", antes=("", "chivalry, power"))
    assert (table.priorities, table.stunned) == ((4, 2), ["Bo"])
    table = alexian(2).attack("regal strike", "fast shot", antes=("", "chivalry, power"))
    assert table.ada.life == 16


def test_in_a_mirror_regal_cancels_only_the_opponents_chivalry():
    table = arrange("Alexian", "Alexian")
    table.attack("regal shot", "steeled shot", antes=("chivalry", "chivalry"))
    assert table.priorities == (4, 1)


def test_an_opponent_next_to_regal_cannot_retreat():
    table = alexian().attack("regal strike", "plain burst")
    assert (table.bo.space, table.bo.life) == (4, 15)
    table = alexian().attack("regal strike", "plain dodge")
    assert table.offered == ["advance 1", "advance 2"]
    assert table.refusal("retreat 1").endswith("Regal stops an adjacent fighter from retreating.")


def test_an_opponent_further_from_regal_can_retreat():
    table = alexian(spaces=(3, 5)).attack("regal strike", "plain burst")
    assert table.offered == ["retreat 1", "retreat 2"]


@pytest.mark.parametrize(
    ("start", "line", "life"),
    [(1, "advance 2", 13), (2, "advance 1", 15), (2, "advance 2", 15), (3, "pass", 15)],
)
def test_stalwart_gains_2_power_for_2_spaces_without_passing(start, line, life):
    assert alexian(spaces=(start, 4)).attack("stalwart strike", IDLE, line).bo.life == life


def test_mighty_may_retreat_and_soaks_1():
    table = alexian().attack("mighty strike", "fast shot", "retreat 1")
    assert (table.ada.space, table.life) == (2, (18, 15))


@pytest.mark.parametrize(("start", "life", "end"), [(1, 20, 3), (3, 18, 4), (4, 17, 4)])
def test_steeled_soaks_by_the_gap_and_closes_2(start, life, end):
    table = alexian(spaces=(start, 5)).attack("steeled strike", "fast shot")
    assert (table.ada.life, table.ada.space) == (life, end)


def test_the_gate_stops_a_close():
    table = alexian(bo="Khadath", spaces=(1, 7), markers=(None, 2))
    assert table.attack("steeled strike", "hunters strike").ada.space == 2


def test_divider_cannot_be_stunned_and_gives_a_second_chivalry():
    table = alexian().attack("switch divider", "fast strike", "pass")
    assert (table.life, chivalry(table)) == ((18, 16), 2)


def test_empire_divider_cancels_chivalry_and_refills_it():
    table = with_finisher("Alexian", "Empire Divider", spaces=(3, 4))
    table.attack("empire divider", "fast strike", antes=("", "chivalry"))
    assert (table.life, chivalry(table)) == ((9, 13), 3)


def test_hail_the_king_gains_power_for_spaces_moved_and_damage_soaked():
    table = with_finisher("Alexian", "Hail the King", spaces=(1, 5))
    assert table.attack("hail the king", "fast shot", "advance 4").life == (9, 13)


def test_stalwart_gains_its_power_for_3_spaces_too():
    assert alexian(spaces=(1, 5)).attack("stalwart strike", IDLE, "advance 3").bo.life == 13


def test_a_hit_gives_chivalry_even_if_all_its_damage_is_soaked():
    table = alexian(bo="Cadenza").attack("switch shot", "clockwork strike", "pass")
    assert (table.bo.life, chivalry(table)) == (20, 1)


def test_gestalt_moves_himself_as_usual_when_he_meets_another_gestalt():
    table = arrange("Alexian", "Alexian").attack("gestalt strike", "gestalt shot", "advance 1")
    assert table.ada.space == 4


def test_regal_stops_only_a_retreat_and_says_so():
    table = alexian().attack("regal strike", "plain burst")
    assert "Regal stops Burst from moving Bo." in table.story
    assert alexian().attack("regal grasp", IDLE, "push 1").bo.space == 5
