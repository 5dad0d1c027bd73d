import pytest

from facedown.engines.battlecon.game import BattleCON
from facedown.engines.game import Unsupported

from support.battlecon import names, new_match

CADENZAS = "switch, grasp, battery, strike, feedback field"
KARINS = "dual, claw, feral, burst, red moon rage"


def set_up(coin=0):
    return new_match(coin).play("cadenza", "karin", CADENZAS, KARINS)


def test_a_fighter_is_secret_until_both_are_chosen():
    table = new_match().play("fighter cadenza")
    assert (table.story, table.view(1)["fighters"]) == ([], [])
    table.play("fighter karin")
    assert table.story == ["Ada fights as Cadenza.", "Bo fights as Karin."]


def test_only_the_fighters_in_the_terms_are_offered():
    assert new_match(fighters=["karin", "kimbhe"]).offered == ["fighter karin", "fighter kimbhe"]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"fighters": []},
        {"fighters": "karin"},
        {"fighters": ["nobody"]},
        {"fighters": [["karin"]]},
        {"fighters": ["karin"], "beats": 3},
    ],
)
def test_terms_that_cannot_be_played_are_refused(options):
    with pytest.raises(Unsupported):
        BattleCON(options)


def test_a_hand_is_five_own_styles_switch_six_shared_bases_and_one_own_base():
    table = new_match().play("kimbhe", "karin")
    assert table.hand("Ada") == [
        *("Quake", "Quickening", "Penumbral", "Expulsion", "Fulminating", "Switch"),
        *("Grasp", "Drive", "Strike", "Shot", "Burst", "Dodge", "Caster"),
    ]


def test_set_up_is_secret_until_both_have_locked_in():
    table = new_match().play("cadenza", "karin")
    before = table.view(1), table.story
    table.play(CADENZAS)
    assert (table.view(1), table.story) == before


def test_discards_and_finishers_are_then_public():
    adas = set_up().view(1)["fighters"][0]
    assert adas["discards"] == [["Switch", "Grasp"], ["Battery", "Strike"]]
    assert adas["finisher"] == "Feedback Field"


def test_set_up_may_be_typed_a_card_at_a_time():
    table = new_match().play("cadenza", "karin", "discard switch", "grasp", "battery", "press")
    assert table.offered == ["finisher rocket press", "finisher feedback field"]
    table.play("rocket press", KARINS)
    assert names(table.ada.discard_2) == ["Battery", "Press"]


def test_both_start_with_20_life_and_2_force():
    table = set_up()
    assert (table.beat, table.life, table.force) == (1, (20, 20), (2, 2))


@pytest.mark.parametrize(("coin", "spaces", "left"), [(0, (3, 5), "Ada"), (1, (5, 3), "Bo")])
def test_the_coin_picks_who_stands_on_the_left_and_antes_first(coin, spaces, left):
    table = set_up(coin).play("clockwork shot", "howling shot")
    assert (table.spaces, table.active, table.asked) == (spaces, left, left)


def test_sides_are_unknown_until_set_up_is_locked_in():
    view = new_match().play("cadenza", "karin", CADENZAS).view(1)
    assert [view["active"], *(each["space"] for each in view["fighters"])] == [None] * 3


def test_discard_2_is_back_for_beat_2_and_discard_1_for_beat_3():
    table = set_up()
    discarded = {"Switch", "Grasp", "Battery", "Strike"}
    assert discarded & set(table.hand("Ada")) == set()
    table.attack("clockwork shot", "howling strike", "pass", "pass", "pass")
    assert (table.beat, discarded & set(table.hand("Ada"))) == (2, {"Battery", "Strike"})
    table.attack("grapnel strike", "coordinated grasp", "pull 1", "pass", "pass", "pass")
    assert (table.beat, discarded & set(table.hand("Ada"))) == (3, {"Switch", "Grasp", "Battery"})
