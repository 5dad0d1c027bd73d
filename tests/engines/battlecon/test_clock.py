import pytest

from support.battlecon import IDLE, arrange, new_match


def seconds(table):
    return table.decision.question.seconds


def test_choosing_a_fighter_has_80_seconds():
    assert seconds(new_match()) == 80


def test_set_up_has_80_seconds():
    assert seconds(new_match().play("cadenza", "karin")) == 80


@pytest.mark.parametrize(("beat", "allowed"), [(1, 80), (2, 80), (3, 60), (15, 60)])
def test_an_attack_has_80_seconds_in_two_beats_and_then_60(beat, allowed):
    assert seconds(arrange(beat=beat)) == allowed


@pytest.mark.parametrize(
    ("reach", "prompt"),
    [
        (lambda: arrange().play(IDLE, IDLE), "Ante"),
        (lambda: arrange().attack("plain shot", "plain shot"), "Clash"),
        (lambda: arrange().attack("plain drive"), "Drive"),
        (lambda: arrange().attack("switch shot"), "Switch"),
        (lambda: arrange("Cadenza").attack("hydraulic drive"), "Which Before effect"),
        (lambda: arrange("Kimbhe").attack("quake caster"), "Caster"),
    ],
)
def test_any_other_decision_has_20_seconds(reach, prompt):
    table = reach()
    assert table.prompt.startswith(prompt)
    assert seconds(table) == 20
