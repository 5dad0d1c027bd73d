import pytest

from facedown.engines.battlecon import movement
from facedown.engines.battlecon.state import Card, Effect, Trigger

from support.battlecon import IDLE, arrange, dummy_with


def moving(how, least, most, spaces):
    effect = Effect(Trigger.START, "move", lambda me: getattr(movement, how)(me, least, most))
    kit = dummy_with(Card("Moving", priority=1, effects=(effect,)))
    return arrange(kit, spaces=spaces).attack("moving idle")


def mirrored(spaces):
    return tuple(8 - space for space in spaces)


@pytest.mark.parametrize("side", [tuple, mirrored])
@pytest.mark.parametrize(
    ("how", "steps", "before", "after"),
    [
        ("advance", 1, (3, 5), (4, 5)),
        ("advance", 1, (3, 4), (5, 4)),  # the opponent's space is not counted
        ("advance", 2, (3, 5), (6, 5)),
        ("advance", 3, (3, 4), (7, 4)),  # it keeps its direction once past
        ("retreat", 2, (3, 5), (1, 5)),
        ("push", 2, (3, 5), (3, 7)),
        ("pull", 1, (3, 5), (3, 4)),
        ("pull", 1, (3, 4), (3, 2)),
        ("pull", 3, (3, 5), (3, 1)),
    ],
)
def test_where_each_move_ends(how, steps, before, after, side):
    assert moving(how, steps, steps, side(before)).spaces == side(after)


@pytest.mark.parametrize("side", [tuple, mirrored])
@pytest.mark.parametrize(
    ("how", "steps", "spaces"),
    [
        ("advance", 1, (6, 7)),
        ("advance", 2, (5, 7)),
        ("retreat", 2, (2, 5)),
        ("push", 2, (3, 6)),
        ("pull", 2, (1, 3)),
    ],
)
def test_a_move_that_does_not_fit_in_full_does_not_happen(how, steps, spaces, side):
    table = moving(how, steps, steps, side(spaces))
    assert (table.beat, table.spaces) == (2, side(spaces))


def test_move_is_an_advance_or_a_retreat():
    assert moving("move", 1, 2, (2, 5)).offered == ["advance 1", "advance 2", "retreat 1"]


def test_moving_the_opponent_is_a_push_or_a_pull():
    assert moving("move_opponent", 1, 2, (2, 6)).offered == ["push 1", "pull 1", "pull 2"]


@pytest.mark.parametrize(
    ("how", "most", "before", "after"),
    [
        ("retreat", 2, (2, 5), (1, 5)),
        ("move", 1, (1, 5), (2, 5)),
        ("move_opponent", 1, (6, 7), (6, 5)),
    ],
)
def test_the_one_option_that_fits_must_be_taken(how, most, before, after):
    assert moving(how, 1, most, before).spaces == after


def test_a_move_of_up_to_some_spaces_may_be_passed():
    table = moving("advance", 0, 2, (3, 5))
    assert table.offered == ["advance 1", "advance 2", "pass"]
    assert table.play("pass").spaces == (3, 5)


def test_only_a_forced_move_is_reported_as_having_no_room():
    no_room = "Ada stays put: there is no room for Moving's move."
    assert no_room in moving("retreat", 1, 1, (1, 5)).story
    assert no_room not in moving("retreat", 0, 1, (1, 5)).story


def test_a_marker_neither_blocks_a_fighter_nor_travels_with_one():
    for staff in (3, 4):
        table = arrange("Kimbhe", markers=(staff, None)).attack("switch drive", IDLE, "advance 1")
        assert (table.ada.space, table.ada.marker) == (4, staff)
