"""The table of Cities, as a player sees it and points at it."""

from random import Random

import pytest

from facedown.cli.games.cities.board import CitiesBoard
from facedown.cli.games.cities.faces import square_key
from facedown.cli.games.cities.forecast import forecast
from facedown.cli.games.cities.scene import CitiesScenes
from facedown.engines.bots import BOTS
from facedown.engines.cities.choices.action import DefendChoice
from facedown.engines.game import Secrets
from facedown.engines.move_text import read_picks
from facedown.engines.questions import PASS

from support.cities import NAMES, cities_table
from support.fullest.cities import fullest_cities
from support.own_cards import table_with_own_cards
from support.pointing import point_out
from support.tables import Seated, open_table
from support.thorough import sampled

WIDE = (200, 55)


def seated_at(*slots, size=WIDE, **setting):
    return Seated(cities_table(*slots, **setting), size)


def click(seated, text):
    """On the first place on the board where the text is drawn."""
    y, row = next((y, row) for y, row in enumerate(seated.text.split("\n")) if text in row[:148])
    return seated.point("click", row.index(text), y)


def pane(seated):
    """The words beside the board, in a wide window."""
    rows = [row[149:-1] for row in seated.text.split("\n")[1:-4]]
    return " ".join(" ".join(rows).split())


def test_a_unit_is_recruited_by_clicking_its_card_and_then_a_square():
    seated = seated_at({"a1": "Guard"}, hand=["Brute"])
    click(seated, "Brute")
    click(seated, "►c4")
    assert "It stands at c4 as 4/3, to attack next turn. Paying leaves 9 gold." in pane(seated)
    seated.press("enter")
    assert seated.open.me.at("c4") == ["Brute"]


def test_an_attack_is_aimed_at_their_city_and_says_how_each_defender_would_fare():
    seated = seated_at({"a3": "Brute", "b3": "Guard"}, {"a2": "Footman", "b1": "Giant"})
    click(seated, "Brute")
    assert seated.line == "attack"
    assert "Unless they defend: Bo's city loses a life, and has 4." in pane(seated)
    assert "If b1 defends, yours dies. If a2 defends, it dies." in pane(seated)


@pytest.mark.slow
def test_a_corpse_says_how_it_is_cleared():
    seated = Seated("cities", WIDE).play_until(lambda s: s.game.state.sides[0].corpses)
    slot = seated.game.state.sides[0].corpses[0].slot
    seated.point("hover", *seated.rect_of(square_key(slot))[:2])
    assert "carries it away: pick the unit, and then the corpse." in pane(seated)


def test_two_keys_attack_with_everything():
    seated = seated_at({"a3": "Brute", "b3": "Guard", "c4": "Footman"}, {"e1": "Mill"})
    assert seated.press("right").line == "attack all"
    assert "attack all (b3, c4, a3) takes 2 lives if unopposed." in pane(seated)
    assert seated.press("enter").open.they.lives == 3


def test_attacking_with_everything_names_each_unit_at_risk():
    seated = seated_at({"a3": "Brute", "b3": "Guard", "c4": "Footman"}, {"a1": "Brute"})
    assert "A defender could kill b3 or c4 or a3." in pane(seated.press("right"))
    seated = seated_at({"a3": "Brute", "b3": "Guard", "c4": "Mage"}, {"a1": "Footman"})
    assert "if unopposed. A defender could kill c4. b3 alone" in pane(seated.press("right"))


def test_what_a_spell_would_kill_is_marked_before_it_is_cast():
    theirs = {"a2": "Mage", "b2": ["Sergeant", "Guard"]}
    seated = seated_at({"a1": "Mage"}, theirs, hand=["Spark"], their_hand=["Slay"])
    assert "would die" in seated.type("play spark on their a2").text
    assert "Unless they answer: Bo's Mage at a2 is killed (Spark)." in pane(seated)
    assert "1 would die" in seated.type("play spark on their b2 sergeant").text
    assert "would die" not in seated.type("play spark on their b2 guard").text


def test_a_group_is_read_out_with_its_modifications_and_corpses():
    seated = seated_at({}, {"b2": ["Sergeant", "Miner+Sword", "x Sniper"]})
    said = pane(click(seated, "Sergeant +1"))
    assert "Miner 3/1, 1g: Warrior. Action, for 2 gold: gain 1 blood." in said
    assert "With Sword: Modified card has +2/+0." in said
    assert "Corpse of Sniper, 1g: Warrior. Instant action: strike target enemy unit" in said


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "a3 miner use",
        "a3 sergeant move a4",
        "a3 move b3",
        "c3 carry d4",
        "c3 flee",
        "e1 use",
        "play dispel with a1 on their b2 sword",
        "play chant with b1 and a3 miner",
        "play spark with a1 on their b2 guard",
    ],
)
def test_rare_moves_can_be_pointed_out_in_the_smallest_window(line):
    mine = {"a3": ["Sergeant", "Miner"], "c3": "Guard", "d4": "x Guard", "e1": "Mill"}
    mine |= {"a1": "Mage", "b1": "Monk"}
    theirs = {"b2": ["Sergeant", "Guard+Sword"]}
    seated = seated_at(mine, theirs, hand=["Dispel", "Chant", "Spark"], size=(80, 24))
    answer = read_picks(seated.decision, line)
    point_out(seated, answer)
    assert seated.sent == [answer]


def test_the_token_that_is_being_placed_is_read_out():
    seated = seated_at({"a1": "Guard"}, hand=["Muster"]).type("play muster")
    assert "Then you place the Goblin." in pane(seated)
    assert pane(seated.press("enter")).startswith("Goblin Token 1/0 Warrior.")
    assert "One line can place them all, as in: b1, c1" in seated.text
    assert seated.type("b1, c1").press("enter").open.me.at("c1") == ["Goblin"]


def test_a_defender_is_shown_its_fate_and_a_pass_the_citys():
    table = cities_table({"a3": "Brute"}, {"a2": "Footman"}).play("a3 attack")
    seated = Seated(table, WIDE, seat=1)
    assert "their Brute at a3 → your city" in seated.text
    assert "Footman at a2 is killed." in pane(seated.press("right"))
    assert "Bo's city loses a life, and has 4." in pane(seated.press("f2"))


def test_an_announced_card_can_be_read_and_a_pass_says_what_it_would_do():
    table = cities_table({"a1": "Mage"}, {"a2": "Sniper"}, hand=["Spark"])
    seated = Seated(table.play("play spark on their a2"), WIDE, seat=1)
    assert "→ your Sniper at a2" in seated.text
    assert "Strike target unit with attack 2." in pane(click(seated, "Spark →"))
    assert "Bo's Sniper at a2 is killed (Spark)." in pane(seated.press("f2"))


def test_last_turns_marks_are_gone_at_collect():
    seated = seated_at({"a3": "Guard"}, hand=["Brute"])
    for line in ("a3 attack", "play brute b3"):
        seated.type(line).press("enter")

    def marks():
        cards = seated.table.sight.scene.cards.values()
        return [mark.word for card in cards if card.kind in ("a3", "b3") for mark in card.marks]

    assert marks() == ["occupied", "new"]
    seated.press("f2", "enter")
    assert (seated.decision.prompt, marks()) == ("Collect a resource.", [])


def test_a_unit_that_is_destroyed_leaves_its_name_and_one_that_joins_a_group_does_not():
    mine = {"a1": "Mage", "a3": "Sergeant", "b3": "Guard"}
    seated = seated_at(mine, {"a2": "Brute"}, hand=["Crush"])
    assert "†Brute" in seated.type("play crush on their a2").press("enter").text
    assert "†" not in seated.type("b3 move a3").press("enter").text


def test_every_square_of_the_fullest_board_shows_its_figures_at_80_by_24():
    seated = Seated(fullest_cities())
    cards = seated.table.sight.scene.cards.values()
    figures = [card.figures for card in cards if card.in_full and card.kind[0] != "e"]
    drawn = " ".join(seated.text.split("\n")[3:11]).split()
    assert len(figures) == 32
    assert sorted(word for word in drawn if "/" in word) == sorted(filter(None, figures))


def test_a_watcher_sees_both_hands_only_as_counts():
    table = fullest_cities()
    board = CitiesBoard(table.game, 0, NAMES, watching=True, hand=False)
    names = [card.name for card in CitiesScenes(board).scene(Secrets.of(None, {})).cards.values()]
    assert names.count("hand") == 2
    assert "Fireball" not in names


def check_previews(table, bot):
    """Returns how many were compared with what then happened."""
    game, expected, compared = table.game, None, 0
    last_turn = game.state.turn + 16
    while table.waiting and game.state.turn < last_turn:
        decision = table.decision()
        question = decision.question
        while decision.moves:
            decision.pick(bot.pick(game, decision))
        is_response = bool(question.window) or isinstance(question, DefendChoice)
        if expected and not (is_response and decision.picks == (PASS,)):
            start, events = expected
            if not is_response:
                happened = [e for e in game.events[start:] if getattr(e, "how", "") != "defends"]
                assert happened[: len(events)] == events
                compared += 1
            expected = None
        before = [game.view(0, table.secrets(0)), len(game.events)]
        after = forecast(game.state, decision)
        assert [game.view(0, table.secrets(0)), len(game.events)] == before
        if after and after.state.events:
            expected = len(game.events), after.state.events
        table.answer(question.seat, decision.picks)
    return compared


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["smart", "random"])
def test_previews_come_true_unless_answered_and_change_nothing(bot):
    tables = [open_table("cities", seed) for seed in range(3)] + [fullest_cities()]
    assert sum(check_previews(table, BOTS[bot](Random(at))) for at, table in enumerate(tables)) > 50


@pytest.mark.slow
def test_so_do_those_of_a_players_own_cards():
    seeds, bot = sampled(range(200), 8), BOTS["random"]
    compared = [check_previews(table_with_own_cards("cities", n), bot(Random(n))) for n in seeds]
    assert sum(compared) > 50
