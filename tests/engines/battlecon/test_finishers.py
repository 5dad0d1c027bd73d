import pytest

from facedown.engines.move_text import IllegalMove

from support.battlecon import FIVE_BASES, IDLE, arrange, names


def finishers_offered(table):
    return [text for text in table.offered if text.startswith("finisher")]


@pytest.mark.parametrize(
    ("force", "offered"), [(4, []), (5, ["finisher uppercut"]), (9, ["finisher uppercut"])]
)
def test_the_side_that_is_up_is_offered_once_force_reaches_life(force, offered):
    assert finishers_offered(arrange(life=(5, 20), force=(force, 0))) == offered


def test_it_costs_a_force_for_each_life_at_the_reveal():
    table = arrange(life=(5, 20), force=(6, 2)).play("uppercut", "plain burst", "pass")
    assert table.ada.force == 6
    table.play("pass")
    assert (table.prompt[:12], table.ada.force) == ("Burst. Start", 1)


def test_it_is_played_once_a_match():
    table = arrange(life=(1, 20), force=(10, 0)).attack("uppercut")
    assert (table.ada.force, finishers_offered(table)) == (10, [])


def test_a_stunned_finisher_is_paid_for_and_lost():
    table = arrange(life=(5, 20), force=(5, 0)).attack("uppercut", "fast shot")
    assert (table.life, table.ada.finisher, table.ada.force) == ((2, 20), None, 2)


def test_only_its_players_discards_stay_put():
    table = arrange(life=(2, 20), discards=(FIVE_BASES, FIVE_BASES))
    table.attack("uppercut", "plain strike")
    assert names(table.ada.discard_1 + table.ada.discard_2) == ["Fast", "Idle", "Slow", "Dodge"]
    assert names(table.bo.discard_1 + table.bo.discard_2) == ["Plain", "Strike", "Fast", "Idle"]


def test_antes_apply_to_it():
    table = arrange(life=(2, 20), force=(6, 0)).play("uppercut", IDLE, "power, priority", "pass")
    assert (table.priorities[0], table.bo.life) == (6, 18)


@pytest.mark.parametrize("active", ["Ada", "Bo"])
def test_it_wins_a_tie_without_a_clash(active):
    table = arrange(life=(2, 20), active=active).attack("uppercut", "plain drive")
    assert (table.clashes, table.priorities, table.active) == ([], (4, 4), "Ada")


@pytest.mark.parametrize("active", ["Ada", "Bo"])
def test_between_tied_finishers_the_active_player_stays_active(active):
    table = arrange(life=(2, 2), active=active).attack("uppercut", "uppercut")
    assert (table.clashes, table.hitters) == ([], [active])


def test_it_goes_second_to_a_higher_priority():
    assert arrange(life=(2, 20)).attack("uppercut", "plain grasp").active == "Bo"


def test_no_ante_is_offered_that_would_leave_too_little():
    table = arrange(life=(5, 20), force=(8, 2)).play("uppercut", IDLE)
    assert table.offered == ["ante power", "ante priority", "ante guard", "pass"]
    table.play("ante power", "pass")
    assert (table.asked, table.offered) == ("Ada", ["pass"])


def test_an_ante_may_leave_exactly_enough():
    table = arrange(life=(5, 20), force=(7, 0)).play("uppercut", IDLE, "ante power", "pass")
    assert table.bo.life == 18


def test_a_token_costs_no_force_and_is_still_offered():
    table = arrange("Cadenza", life=(5, 20), force=(5, 0)).play("rocket press", IDLE)
    assert table.offered == ["ante iron body", "pass"]


def test_no_force_is_kept_back_for_a_finisher_that_was_not_sealed():
    table = arrange(life=(5, 20), force=(5, 0)).play("plain shot", IDLE)
    assert "ante power" in table.offered


def test_being_asked_for_antes_does_not_give_a_sealed_finisher_away():
    table = arrange(life=(5, 20), force=(5, 2)).play("uppercut", IDLE)
    assert (table.asked, table.offered) == ("Ada", ["pass"])


def test_opening_a_finisher_that_cannot_be_paid_for_is_refused():
    table = arrange(life=(5, 20), force=(6, 2)).play("uppercut", IDLE)
    table.open_table.answer(0, (("ante", "power"), ("done",)))  # legal, as far as Bo can tell
    table.play("pass")
    with pytest.raises(IllegalMove, match="the finisher costs 5 Force and antes left only 4"):
        table.play("pass")
