"""What a player sees of the table, and where their client stops them."""

from types import SimpleNamespace

import pytest

from facedown.cli.games.keeps.board import KeepsBoard
from facedown.cli.play.auto_pass import AutoPass
from facedown.cli.play.json_frontend import JsonFrontend
from facedown.cli.play.shell import Shell
from facedown.cli.terminal.styled import plain

from support.deck_games import ME, THEM
from support.fullest.keeps import BIG_HAND
from support.keeps import keeps_table
from support.panels import printed_panel

HOST = [f"{name} @{lane} -1" for lane in (1, 2, 3) for name in ["Guardian Angel", "Elder Oak"] * 2]


def shown(table, part="draw", *more, seat=ME):
    board = KeepsBoard(table.game, seat, ("Ada", "Bo"))
    return "\n".join(map(plain, getattr(board, part)(*more, table.open.secrets(seat), 80)))


def test_the_board_shows_damage_exhaustion_keywords_mana_and_only_ones_own_face_down_keeps():
    table = keeps_table(
        ["Ogre -2", "Oak @2"],
        ["Hawk @3 ~", "Fence"],
        hand=["Arcane Bolt", "Berserker"],
        mana="WWG",
        their_mana="LT",
        their_keeps=["Sanctuary * -4", "Treasury -15"],
    )
    assert [row.rstrip() for row in shown(table).splitlines()] == [
        "Bo: mana 1L of 1 + token  hand 0, deck 20, graveyard 0",
        "[11] Sanctuary           |[fallen]                 |[15] face down",
        " Fence 1/9 Wall          |                         |~Hawk 2/2 Fly",
        "--------- lane 1 --------+--------- lane 2 --------+--------- lane 3 --------",
        " Ogre 4/6-2              | Oak 3/4 Bark2           |",
        "[15] (Armoury 1W)        |[15] (Treasury 2)        |[15] (Great Library 2KK)",
        "You: mana 2W 1G of 3  hand 3, deck 19, graveyard 0  <- to play",
        " hand    Arcane Bolt [K]!, Berserker [1W] 3/2, Boulder [12GGGGGGGGGGGG] 0/1",
    ]
    assert "Ogre: 4/6, 2 damage. Card: Cost 1. 4/6." in shown(table, "look", ["1"])
    assert "Lane 3, theirs: Hawk: 2/2, exhausted, Flying." in shown(table, "spoken")


def test_a_pending_card_is_shown_with_its_target_and_what_it_does():
    table = keeps_table([], ["Grunt"], hand=["Fire Volley"], their_hand=["Brace", "Brace"])
    seen = shown(table.play("fire volley grunt"), seat=THEM)
    assert "pending their Fire Volley -> your Grunt: Deal 3 damage to target army." in seen
    assert "their Fire Volley -> your Grunt" in shown(table.play("brace grunt"), seat=THEM)


def test_the_card_that_wins_is_in_the_graveyard_and_no_longer_pending():
    table = keeps_table(hand=["Trebuchet Shot"], their_keeps=["Armoury -15", "Treasury -10"])
    assert table.play("trebuchet 2").outcome.winner == ME
    assert "pending" not in shown(table)
    assert table.graveyard(ME) == ["Trebuchet Shot"]


def test_the_hand_shows_an_armys_keywords_and_barkskin():
    seen = shown(keeps_table(hand=["Sapling", "Phoenix"]))
    assert "Sapling [L] 1/2 Reach Bark1, Phoenix [2FF] 3/3 Fly Reb" in seen


def test_reach_and_rebirth_differ_when_they_are_shortened():
    assert " FlRcRb" in shown(keeps_table(["Phoenix -1"] * 2, keeps=["Watchtower *"]))


def test_a_crowded_board_says_what_the_opponent_just_did():
    table = keeps_table(
        ["Fence @2"] * 3, ["Ogre", *["Fence @2"] * 3], their_hand=["Fire Volley", "Hawk"]
    )
    table.play("end", "attack ogre, done", "fire volley their fence a", "hawk 3", "end")
    text = " ".join(shown(table).split())
    assert "they played Fire Volley on Fence, hit Keep 1 for 4, summoned Hawk" in text
    assert "+Hawk" in text
    assert " they " not in shown(table.play("activate armoury"))
    assert "+Hawk" not in shown(table.play("end"))


def test_a_countered_army_is_not_said_to_have_been_summoned():
    table = keeps_table(hand=["Counterspell"], their_hand=["Hawk"])
    table.play("end", "hawk 3", "counterspell", "end")
    assert " they    had Hawk countered\n" in shown(table, "whole")


def test_the_fullest_board_is_printed_in_80_columns_at_every_decision_of_a_combat():
    hand = [*BIG_HAND, "Brace", "Brace", "Brace"]
    table = keeps_table(HOST, HOST, hand=hand, their_hand=hand)
    asked = 0
    while table.state.turn == 1:
        board = KeepsBoard(table.game, table.asked, ("Ada" * 10, "Bo" * 10))
        panel = printed_panel(board, table.open.secrets(table.asked), table.decision)
        rows = [*map(plain, panel.board + panel.menu)]
        assert max(map(len, rows)) < 80
        lanes = sum(row.count("|") == 2 for row in rows)
        assert lanes == 10 if table.state.phase in ("Attack", "Block") else lanes > 2
        assert any(row.startswith(" hand") for row in rows)
        braces = "play brace" in table.moves and table.state.phase == "Block"
        declares = table.moves[0].startswith(("attack", "block", "target"))
        table.play("play brace" if braces else "1" if declares else "pass")
        asked += 1
    assert asked > 35


def stopped_at(stops, lines, **more):
    """The moments at which Bo is asked in my turn, where `stops` is his."""
    table = keeps_table(["Grunt"], hand=["Ogre"], stops="all", **more)
    seen, lines = [], [*lines]
    stops = stops(table.game) if callable(stops) else stops
    while table.state.turn < 3:
        window, moment = table.decision.question.window, table.prompt.partition(":")[0]
        if window and table.asked == THEM and not stops.passes(table.game, table.open.decision()):
            seen.append((table.state.turn, moment))
        table.play(lines.pop(0) if lines and not window else "pass")
    return seen


LINES = ["attack all, done", "ogre 2"]


def test_the_usual_stops_are_a_card_or_an_attack_that_could_be_answered():
    seen = stopped_at(AutoPass(), LINES, their_hand=["Shell"])
    assert seen == [(1, "Attackers are declared"), (1, "Ogre is pending")]
    assert stopped_at(AutoPass(), LINES, their_hand=["Fire Volley"]) == []
    assert stopped_at(AutoPass(), LINES, their_hand=["Counterspell"], their_mana="K") == []


@pytest.mark.parametrize(
    ("card", "blocks", "phase"),
    [
        ("Arcane Bolt", "done", "Build"),
        ("Arcane Bolt", "block grunt, done", "Block"),
        ("Battle Fury", "done", "Block"),
        ("Surge of Sap", "done", "Block"),
    ],
)
def test_an_unblocked_attacker_is_stopped_only_to_add_attack(card, blocks, phase):
    table = keeps_table(["Grunt"], ["Ogre"], hand=[card]).play("attack all, done", blocks)
    assert (table.asked, table.state.phase) == (ME, phase)


def test_stops_all_stops_at_every_window_even_with_nothing_to_play():
    seen = stopped_at(AutoPass("all"), LINES, their_hand=["Boulder"])
    assert [moment for turn, moment in seen if turn == 1] == [
        "After the draw",
        "After Upkeep",
        "Attackers are declared",
        "Damage is next",
        "Damage is dealt",
        "Ogre is pending",
        "The turn is ending",
    ]


def test_pass_turn_lasts_for_that_turn():
    def temporary(game):
        stops = AutoPass("all")
        stops.pass_turn(game)
        return stops

    assert {turn for turn, _ in stopped_at(temporary, LINES, their_hand=["Shell"])} == {2}


@pytest.mark.parametrize(
    ("frontend", "practice", "pauses"),
    [
        (lambda: Shell(None), False, ["Attackers are declared", "Ogre is pending"]),
        (lambda: Shell(None), True, []),
        (lambda: Shell("smart"), False, []),
        (lambda: JsonFrontend(None), False, []),
    ],
)
def test_only_a_person_pauses_and_only_where_they_could_have_answered(frontend, practice, pauses):
    table = keeps_table(["Grunt"], hand=["Ogre"], their_hand=["Boulder"], stops="all")
    frontend, lines, paused = frontend(), [*LINES], {}
    while table.state.turn == 1:
        window = table.decision.question.window
        if window and table.asked == THEM:
            match = SimpleNamespace(
                game=table.game, decision=table.open.decision(), is_practice=practice
            )
            assert frontend.passes(match, match.decision)
            if seconds := frontend.pause(match):
                paused[table.prompt.partition(":")[0]] = seconds
        table.play(lines.pop(0) if lines and not window else "pass")
    assert [*paused] == pauses
    assert all(0.4 <= seconds <= 1.4 for seconds in paused.values())
