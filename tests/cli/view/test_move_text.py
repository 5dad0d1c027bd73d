"""Reading what a player types, and what is shown to them while they type it."""

import pytest

from facedown.cli.terminal.styled import plain
from facedown.cli.view import autocomplete
from facedown.engines.battlecon.choices import AnteChoice, AttackChoice, SetUpChoice
from facedown.engines.decision import Decision
from facedown.engines.move_text import AmbiguousMove, IllegalMove, UnreadableMove, read_picks
from facedown.engines.words import typed_name

from support.battlecon import arrange
from support.soldiers import Cards, card, core_and, duel

DISCARDS = (("battery", "strike"), ("grapnel", "press"))


def decision(kind, fighter="cadenza", discards=DISCARDS, **state):
    table = arrange(fighter, discards=(discards, None), **state)
    return Decision(kind(table.game.state.fighters[0]), None)


def texts(asked, line):
    return [asked.question.text(move) for move in read_picks(asked, line)]


@pytest.mark.parametrize(
    "line",
    [
        "attack clockwork shot",
        "clockwork shot",
        "shot clockwork",
        "  Attack   CLOCKWORK\tShot ",
        "clóckwork\N{NO-BREAK SPACE}shot",
        "clockwork shot,",
        "3",
        "03",
        "\N{FULLWIDTH DIGIT THREE}",
    ],
)
def test_a_move_can_be_typed_in_many_ways(line):
    assert texts(decision(AttackChoice), line) == ["attack clockwork shot"]


@pytest.mark.parametrize(
    "name", ["archmage's ambition", "archmages ambition", "Archmage\u2019s Ambition"]
)
def test_apostrophes_do_not_matter(name):
    asked = decision(SetUpChoice, "kimbhe", None)
    assert texts(asked, f"quake grasp switch shot {name}")[-1] == "finisher archmage's ambition"


@pytest.mark.parametrize(
    ("line", "error", "message"),
    [
        (
            "clockwrk shot",
            UnreadableMove,
            '"clockwrk shot" is not a move here. Nearest legal moves: attack clockwork shot,',
        ),
        (
            "battery shot",
            IllegalMove,
            '"attack battery shot" is not allowed: Battery is in discard 1. Nearest legal moves: ',
        ),
        ("rocket press", IllegalMove, "it costs 20 Force, one for each life, not 2"),
        ("clockwork", AmbiguousMove, '"clockwork" fits several moves: attack clockwork grasp,'),
        ("attack", AmbiguousMove, "and 15 more."),
        ("", UnreadableMove, "An empty line makes no move."),
        (" , ; ", UnreadableMove, "An empty line makes no move."),
        ("0", UnreadableMove, "There is no move 0: the moves run from 1 to 20."),
        ("21", UnreadableMove, "There is no move 21"),
        ("-1", UnreadableMove, '"-1" is not a move here.'),
        ("1 2", UnreadableMove, '"attack clockwork grasp" is a whole move, so "2" cannot follow'),
        ("clockwork shot now", UnreadableMove, '"now" cannot follow it.'),
        ("9" * 5000, UnreadableMove, "over 500 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_line_gives_its_reason_and_changes_nothing(line, error, message):
    asked = decision(AttackChoice)
    with pytest.raises(error) as raised:
        read_picks(asked, line)
    assert message in str(raised.value)
    assert asked.picks == ()


@pytest.mark.parametrize("line", ["power, guard, done", "power; guard done", "1 3 done"])
def test_several_picks_go_on_one_line(line):
    assert texts(decision(AnteChoice, force=(6, 2)), line) == ["ante power", "ante guard", "done"]


def test_done_is_implied_when_nothing_else_is_left():
    assert texts(decision(AnteChoice), "power, iron body") == [
        "ante power",
        "ante iron body",
        "done",
    ]


def test_a_number_never_points_into_a_list_that_was_not_shown():
    with pytest.raises(IllegalMove, match='In the list shown, 1 is "discard battery", which'):
        read_picks(decision(SetUpChoice), "battery, strike, grapnel, press, 1")


def test_completion_offers_only_legal_moves():
    asked = decision(AttackChoice)
    assert autocomplete.completions(asked, "clockwork s") == ["attack clockwork shot"]
    assert autocomplete.completions(asked, "att clo sh") == ["attack clockwork shot"]
    assert autocomplete.completions(asked, "batt") == []
    assert autocomplete.completions(asked, "res") == ["resign"]
    assert autocomplete.completions(None, "clo") == []


def test_completion_follows_the_earlier_picks_on_the_line():
    asked = decision(SetUpChoice)
    assert autocomplete.completions(asked, "battery, gra") == ["battery, discard grasp"]
    assert autocomplete.completions(asked, "nonsense, gra") == []


def test_a_preview_lists_the_words_that_differ():
    (row,) = autocomplete.preview(decision(AttackChoice), "clo", 80)
    assert plain(row) == "attack clockwork grasp | drive | shot | burst | dodge"


def test_the_whole_picks_of_a_half_typed_line_can_be_kept():
    asked = decision(SetUpChoice)
    kept = autocomplete.picks_so_far(asked, "battery, strike, gra")
    assert kept == (("discard", "battery"), ("discard", "strike"))
    assert autocomplete.picks_so_far(asked, "batt") == ()


def test_a_move_typed_exactly_is_never_taken_for_its_words_in_another_order():
    cards = core_and(*(card(name, "equipment", cost=0) for name in ("Squad A", "Squad B")))
    mine = Cards(hand=["Squire"], arsenal=["Squad A", "Squad A", "Squad B", "Squad B"])
    asked = duel(mine, ["Raider"], card_set=cards).me.decision()
    for text in ("equip squad a (b)", "equip squad b (a)"):
        assert texts(asked, text) == [text]


def test_a_name_with_full_width_punctuation_can_be_typed():
    assert typed_name("Knight\uff08Red\uff09\uff0cBold") == "knightred bold"
