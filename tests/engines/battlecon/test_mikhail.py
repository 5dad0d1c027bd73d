import pytest

from support.battlecon import DUMMY, IDLE, arrange, with_finisher

SEAL = ("seal", "")


def mikhail(seals=3, bo=DUMMY, spaces=(3, 5), **arranged):
    return arrange("Mikhail", bo, tokens=(seals, None), spaces=spaces, **arranged)


def seals(table):
    return table.tokens[0].count("Seal")


def test_he_starts_with_3_seals_and_antes_one_a_beat():
    table = arrange("Mikhail").play("sacred shot", IDLE)
    assert seals(table) == 3
    assert table.refusal("seal, seal").endswith("Mikhail antes one token a beat.")


def test_without_a_seal_a_style_has_no_figures_or_effects():
    table = mikhail().attack("hallowed shot")
    assert (table.spaces, table.priorities[0], table.bo.life, table.beat) == ((3, 5), 2, 17, 2)


def test_switch_needs_no_seal():
    table = mikhail().attack("switch shot", IDLE, "flip")
    assert (table.ada.finisher.name, table.ada.force) == ("The Fourth Seal", 4)


@pytest.mark.parametrize(("held", "power"), [(1, 6), (0, 3)])
def test_the_choice_of_attack_supposes_a_seal_only_while_he_has_one(held, power):
    question = mikhail(held).decision.question
    assert question.figures(("attack", "hallowed", "shot")).power == power


def test_he_is_warned_until_he_antes_a_seal():
    table = mikhail().play("sacred shot", IDLE)
    assert table.prompt == "Ante a token, or pass. With no Seal your style is blank."
    assert table.play("seal").prompt == "Ante more, or say done."


@pytest.mark.parametrize(
    ("held", "bos", "left"), [(1, "plain shot", 2), (3, "plain shot", 3), (1, IDLE, 1)]
)
def test_taking_damage_regains_a_seal_up_to_3(held, bos, left):
    assert seals(mikhail(held).attack("sacred strike", bos)) == left


@pytest.mark.parametrize(("line", "life", "left"), [("spend", 20, 1), ("pass", 17, 3)])
def test_immutable_may_spend_a_seal_for_soak_3(line, life, left):
    table = mikhail().attack("immutable strike", "plain shot", line, antes=SEAL)
    assert (table.life, seals(table)) == ((life, 14), left)


def test_transcendent_returns_the_damage_taken():
    table = mikhail().attack("transcendent shot", "fast shot", antes=SEAL)
    assert table.life == (17, 15)


def test_hallowed_pulls_and_then_pushes_up_to_the_damage_dealt():
    table = mikhail(bo="Cadenza", spaces=(1, 3))
    table.attack("hallowed shot", "clockwork shot", "pass", antes=SEAL)
    assert (table.bo.space, table.offered) == (2, ["push 1", "push 2", "push 3", "pass"])


def test_apocalyptic_retreats_cannot_be_stunned_and_regains_no_seal():
    table = mikhail().attack("apocalyptic shot", "fast shot", antes=SEAL)
    assert (table.ada.space, table.life, seals(table)) == (2, (19, 14), 2)


def test_apocalyptic_stops_scrolls_seal_too_unless_it_is_blank():
    assert seals(mikhail(2).attack("apocalyptic scroll", antes=SEAL)) == 1
    assert seals(mikhail(2).attack("apocalyptic scroll")) == 3


@pytest.mark.parametrize(
    ("space", "antes", "life"), [(5, SEAL, 17), (6, SEAL, 20), (6, ("", ""), 17)]
)
def test_sacred_dodges_at_range_3_or_more(space, antes, life):
    table = mikhail(spaces=(3, space)).attack("sacred strike", "fast shot", antes=antes)
    assert table.ada.life == life


@pytest.mark.parametrize(("karin", "jager", "life"), [(7, 2, 17), (2, 4, 20)])
def test_sacred_measures_from_the_attacks_source(karin, jager, life):
    table = mikhail(bo="Karin", spaces=(1, karin), markers=(None, jager))
    assert table.attack("sacred shot", "howling shot", antes=SEAL).ada.life == life


@pytest.mark.parametrize(("bos", "life"), [(IDLE, 20), ("fast shot", 18)])
def test_scroll_regains_one_seal_with_damage_or_without(bos, life):
    table = mikhail(0).attack("sacred scroll", bos)
    assert (table.life, seals(table)) == ((life, 18), 1)


def test_magnus_malleus_spends_seals_for_3_power_each():
    table = with_finisher("Mikhail", "Magnus Malleus").attack("magnus malleus", IDLE, "spend 2")
    assert (table.bo.life, seals(table)) == (12, 1)


@pytest.mark.parametrize(("held", "antes", "life"), [(0, "", 13), (1, "", 20), (1, "seal", 13)])
def test_the_fourth_seal_hits_only_with_no_seal_held(held, antes, life):
    table = with_finisher("Mikhail", "The Fourth Seal", tokens=(held, None))
    assert table.attack("the fourth seal", antes=(antes, "")).bo.life == life


def test_a_single_damage_regains_a_seal():
    table = mikhail(1, life=(20, 9), force=(0, 9)).attack("sacred strike", "uppercut")
    assert (table.ada.life, seals(table)) == (19, 2)


def test_immutable_soaks_no_more_than_3():
    table = mikhail(spaces=(3, 4)).attack("immutable strike", "plain strike", "spend", antes=SEAL)
    assert table.ada.life == 19


def test_immutable_is_not_offered_once_his_last_seal_is_anted():
    table = mikhail(1).attack("immutable strike", "plain shot", antes=SEAL)
    assert (table.beat, table.ada.life) == (2, 17)


def test_sacred_dodges_beyond_3_too():
    assert mikhail(spaces=(3, 7)).attack("sacred strike", "fast shot", antes=SEAL).ada.life == 20
