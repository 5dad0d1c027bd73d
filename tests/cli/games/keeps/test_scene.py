"""Keeps on the full-screen table, as a player meets it."""

import re

import pytest

from facedown.cli.games.keeps.board import KeepsBoard
from facedown.cli.table.pointer import Button
from facedown.cli.view.deck_scene import piece_key
from facedown.cli.view.scene_builder import builder_for
from facedown.engines.game import Secrets

from support.card_clicks import click, read, rect_of
from support.deck_games import ME, THEM
from support.keeps import keeps_table
from support.tables import NAMES, Seated

WIDE = (200, 55)


def seat(table, size=WIDE, **options):
    return Seated(table.open, size, **options)


def test_an_army_shows_what_it_has_left_and_why():
    table = keeps_table(["Ogre -2", "Oak @2"], ["Hawk @3 ~"], hand=["Pike"]).build("pike ogre")
    seated = seat(table)
    for shown in ("hurt equipped", "5/6", "Barkskin 2", "3/4", "exhausted Flying"):
        assert shown in seated.text
    assert "It has 2 damage, of 8 health." in read(seated, "Ogre")
    assert "It carries Pike +1/+2." in read(seated, "Ogre")


def test_only_ones_own_face_down_keeps_are_named():
    table = keeps_table(their_keeps=["Sanctuary * -4", "Black Spire -15", "Catacombs"])
    seated = seat(table)
    assert all(name in seated.text for name in ("Sanctuary", "† Fallen", "Keep 3", "Armoury"))
    assert "Catacombs" not in read(seated, "Keep 3")


def test_mana_is_told_by_letter_with_the_token_and_what_a_payment_would_take():
    seated = seat(keeps_table(hand=["Berserker"], mana="WWG", their_mana="LT"), (80, 24))
    assert "mana 1/1 L● token●" in seated.text
    assert "mana 3/3 W●● G●" in seated.text
    assert "mana 3/3 W□□ G●" in seated.type("berserker 1 paying ww").text


def test_an_army_is_summoned_by_its_card_and_then_its_lane():
    table = keeps_table(hand=["Berserker"], mana="WW", keeps=["Treasury", "Armoury *"])
    seated = click(seat(table), "Berserker").press("right")
    assert seated.line == "play berserker, lane 2"
    assert "Pays 2 Weapons, leaving nothing." in seated.text
    assert "Your Berserker: 3/2 → 4/2." in seated.text
    seated.press("enter")
    assert table.army("Berserker").lane == 2


def test_a_card_that_cannot_be_paid_for_says_why_and_can_still_be_a_resource():
    table = keeps_table(hand=["Red Drake"], mana="W")
    seated = seat(table)
    assert "this needs 2 Weapons and you have 1." in read(seated, "Red Drake")
    assert click(seated, "Red Drake").line == "resource red drake"
    seated.press("enter")
    assert "Red Drake" in table.resources(ME)


def test_a_tactic_says_who_would_die_before_it_is_sent():
    table = keeps_table([], ["Grunt", "Hawk", "Ogre"], hand=["Burning Oil"])
    seated = click(seat(table), "Burning Oil", "Grunt")
    for line in ("Their Grunt dies.", "Their Hawk dies.", "Their Ogre: 4/6 → 4/4."):
        assert line in seated.text
    assert table.armies(THEM) == ["Grunt", "Hawk", "Ogre"]


def test_attackers_are_marked_as_they_are_picked_and_can_be_taken_out():
    table = keeps_table(["Ogre", "Grunt @2"], ["Fence @2 ~"], their_keeps=["Armoury -11"])
    seated = click(seat(table), "Ogre", "Grunt", "Fence").press("f2")
    for shown in ("▲ attacks Fence", "attacked by Grunt", "Their Keep 1 falls.", "would fall"):
        assert shown in seated.text
    click(seated, "Ogre").press("enter")
    assert seated.table.sight.asked.so_far == "attack fence with grunt, "


def test_one_button_sends_every_attacker_and_foretells_a_win():
    keeps = ["Armoury -11", "Treasury -13"]
    table = keeps_table(["Ogre", "Grunt @2"], their_keeps=keeps)
    seated = click(seat(table), Button("attack all, done"))
    assert "You win the match!" in seated.text
    seated.press("enter")
    assert table.outcome.winner == ME


@pytest.mark.parametrize(
    ("size", "marks"),
    [
        (WIDE, ["▼ blocked by Grunt", "▲ blocks Ogre", "would die"]),
        ((80, 24), ["▼ ?→4/4", "▲ ?dies"]),
    ],
)
def test_a_blocker_and_its_attacker_name_each_other(size, marks):
    table = keeps_table(["Ogre"], ["Grunt", "Fence @2", "Fence @2", "Fence @2"])
    seated = seat(table.play("attack ogre, done"), size, seat=THEM).press("right")
    assert seated.line == "block ogre with grunt"
    assert [mark for mark in marks if not re.search(mark, seated.text)] == []


def test_pending_cards_are_shown_with_their_targets_and_can_be_countered():
    table = keeps_table([], ["Grunt"], hand=["Fire Volley"], their_hand=["Counterspell"])
    seated = seat(table.play("fire volley grunt"), seat=THEM)
    for shown in ("Pending", "Their Tactic", "at Grunt", "◄ Fire Volley", "would die"):
        assert shown in seated.text
    assert "Their Fire Volley is countered." in seated.press("right").text
    assert "would die" not in seated.text
    seated.press("enter")
    assert table.armies(THEM) == ["Grunt"]


def test_a_pending_army_waits_in_its_lane():
    table = keeps_table(hand=["Ogre"], their_hand=["Counterspell"]).play("ogre 3")
    seated = seat(table, seat=THEM)
    army, keep = (rect_of(seated, name) for name in ("Ogre", "Keep 3"))
    assert keep.x <= army.x < keep.right
    assert "pending" in seated.text


def test_rebirth_is_played_from_beside_the_hand():
    table = keeps_table(graveyard=["Ghoul", "Grunt"], their_graveyard=["Phoenix"])
    seated = seat(table)
    assert "Waiting for Rebirth: Phoenix." in read(seated, ("graveyard", THEM))
    click(seated, "Ghoul", ("lane", 3)).press("enter")
    assert table.army("Ghoul").lane == 3


def test_a_keep_is_activated_by_pointing_at_it():
    table = keeps_table(["Grunt ~"]).build()
    seated = click(seat(table), "Armoury")
    assert "Your Grunt: 2/2 → 3/2." in seated.text
    seated.press("enter")
    assert table.stats("Grunt") == "3/2"


def test_a_keep_that_cannot_be_paid_for_says_why():
    seated = seat(keeps_table(mana="W"))
    assert "this needs 2 mana" in read(seated, "Treasury")


def test_a_search_reads_out_each_card_that_it_offers():
    table = keeps_table(hand=["Recruiting Drive"], deck=["Boulder", "Siege Ram", "Pike"])
    seated = seat(table.play("recruiting drive")).press("right")
    assert seated.line == "take siege ram"
    assert "When this attacks: deal 2 damage" in seated.text


def test_keeps_are_seen_in_their_lanes_as_they_are_placed():
    seated = Seated("keeps", WIDE)
    seated.take((seated.decision.moves[0],))
    seated.press("left", "enter")
    lanes = seated.table.sight.asked.trial("", ()).scene.cards
    names = [lanes[piece_key(keep)].name for keep in seated.game.state.sides[ME].keeps]
    assert names == ["Treasury", "Keep 2", "Keep 3"]


@pytest.mark.parametrize("hand", [True, False])
def test_a_watcher_sees_a_hand_only_if_it_is_known(hand):
    table = keeps_table(["Grunt"], hand=["Berserker"])
    board = KeepsBoard(table.game, ME, NAMES, watching=True, hand=hand)
    scene = builder_for(board).scene(table.open.secrets(ME) if hand else Secrets())
    names = {card.name for card in scene.cards.values()}
    assert ("Berserker" in names, "Armoury" in names, "Grunt" in names) == (hand, hand, True)
