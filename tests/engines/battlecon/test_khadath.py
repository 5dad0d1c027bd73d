import pytest

from support.battlecon import ARMOURED, DUMMY, IDLE, arrange, with_finisher


def khadath(gate=None, bo=DUMMY, **arranged):
    return arrange("Khadath", bo, markers=(gate, None), **arranged)


def test_the_gate_starts_off_the_board():
    assert khadath().view(1)["fighters"][0]["marker"] == {"name": "Gate", "space": None}


@pytest.mark.parametrize(("gate", "bonus"), [(1, 3), (2, 1), (3, 0), (None, 0)])
def test_priority_for_an_opponent_on_or_next_to_the_gate(gate, bonus):
    assert khadath(gate, spaces=(5, 1)).attack("lure strike").priorities[0] == 3 + bonus


def test_the_gates_priority_is_gained_once_through_a_clash():
    table = khadath(6).attack("switch strike", "plain drive", "shot", "burst")
    assert (table.clashes, table.priorities) == ([4], (3, 1))


def test_an_opponent_stops_on_entering_the_gate():
    table = khadath(5, spaces=(2, 6)).attack("switch shot", "fast dodge")
    assert table.offered == ["advance 1", "retreat 1"]
    assert table.refusal("advance 2").endswith("the Gate ends that move on space 5.")


def test_being_halted_by_the_gate_completes_a_move():
    arranged = {"life": (20, 9), "force": (0, 9), "tokens": (0, 0)}
    table = khadath(1, "Cadenza", spaces=(2, 3), **arranged).attack("switch shot", "rocket press")
    assert (table.bo.space, table.ada.life) == (1, 12)
    assert "The Gate stops Bo there." in table.story


@pytest.mark.parametrize("gate", [3, 4], ids=["under Khadath", "under the opponent"])
def test_a_gate_that_is_not_entered_stops_nobody(gate):
    table = khadath(gate, spaces=(3, 4)).attack("switch shot", "fast drive")
    assert table.offered == ["advance 1", "advance 2"]


def test_the_gate_does_not_stop_khadath():
    table = khadath(2, spaces=(1, 5)).attack("switch drive", IDLE, "advance 2")
    assert table.ada.space == 3


def test_direct_movement_passes_the_gate():
    table = khadath(6, "Rukyuk", spaces=(1, 7)).attack(
        "switch shot", "sniper reload", "first reload"
    )
    assert table.play("go to 2").bo.space == 2


@pytest.mark.parametrize(("gate", "priority", "life"), [(4, 8, 14), (5, 6, 14), (6, 3, 16)])
def test_hunters_gains_near_the_gate(gate, priority, life):
    table = khadath(gate, spaces=(3, 4)).attack("hunters strike")
    assert (table.priorities[0], table.bo.life) == (priority, life)


def test_blight_places_the_gate_on_a_free_space_in_range():
    table = khadath(spaces=(2, 4)).attack("blight strike")
    assert table.offered == ["gate to 1", "gate to 3", "gate to 5"]
    assert table.play("gate to 5").view(1)["fighters"][0]["marker"] == {"name": "Gate", "space": 5}


def test_blight_with_no_range_places_nothing():
    table = khadath().attack("blight dodge", IDLE, "first blight", "retreat 1")
    assert (table.beat, table.ada.marker) == (2, 0)


def test_evacuation_leaves_the_gate_behind_and_dodges_an_opponent_on_it():
    table = khadath(spaces=(3, 4)).attack("evacuation strike", "fast drive")
    assert (table.ada.marker, table.spaces, table.hitters) == (3, (2, 3), ["Ada"])
    assert "Bo's Fast Drive misses: Evacuation dodges it." in table.story


def test_evacuation_does_not_dodge_an_opponent_off_the_gate():
    assert khadath().attack("evacuation strike", "fast shot").ada.life == 17


@pytest.mark.parametrize(("gate", "life"), [(4, 20), (3, 17), (5, 17), (6, 17), (None, 17)])
def test_portal_dodges_while_the_gate_is_between(gate, life):
    assert khadath(gate).attack("portal strike", "fast shot").ada.life == life


@pytest.mark.parametrize(("line", "gate"), [("gate to 5", 5), ("pass", 0)])
def test_portal_must_move_him_and_may_place_the_gate(line, gate):
    table = khadath().attack("portal strike")
    assert table.offered == [f"go to {space}" for space in (1, 2, 4, 6, 7)]
    assert table.refusal("go to 3").endswith("you must leave your space.")
    table.play("go to 7", line)
    assert (table.ada.space, table.ada.marker, table.beat) == (7, gate, 2)


def test_lure_pulls_through_the_gate_but_not_past_him():
    table = khadath(5, spaces=(2, 6)).attack("lure strike")
    assert table.offered == ["pull 1", "pull 2", "pull 3"]


def test_lure_leaves_an_adjacent_opponent_where_they_are():
    table = khadath(spaces=(3, 4)).attack("lure strike")
    assert (table.spaces, table.bo.life) == ((3, 4), 16)


@pytest.mark.parametrize(("gate", "life"), [(1, 15), (2, 17), (3, 20), (None, 20)])
def test_snare_hits_near_the_gate_and_ignores_soak(gate, life):
    table = khadath(gate, ARMOURED, spaces=(7, 1)).attack("switch snare", "padded idle")
    assert table.bo.life == life


def test_snare_keeps_the_gate_where_it_is():
    table = khadath(6).attack("evacuation snare")
    assert (table.ada.marker, table.ada.space) == (6, 2)
    table = khadath(6).attack("portal snare", IDLE, "go to 1")
    assert (table.ada.marker, table.beat) == (6, 2)


@pytest.mark.parametrize(("gate", "life"), [(5, 0), (4, 20)])
def test_dimensional_exile_hits_the_gates_space_through_a_blow(gate, life):
    table = with_finisher("Khadath", "Dimensional Exile", markers=(gate, None))
    assert table.attack("dimensional exile", "fast shot").life == (6, life)


def test_planar_crossing_rearranges_the_board_and_the_gate_stops_its_push():
    table = with_finisher("Khadath", "Planar Crossing", markers=(3, None))
    table.attack("planar crossing", IDLE, "go to 7")
    assert table.offered == ["push 1", "push 2", "pull 1", "pass"]
    table.play("push 2", "gate to 4")
    assert (table.spaces, table.ada.marker, table.bo.life) == ((7, 3), 4, 16)


def test_his_reveal_effects_need_no_ordering():
    assert khadath(5).attack("hunters shot").beat == 2
