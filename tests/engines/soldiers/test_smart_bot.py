"""The smart bot: plays that any card player would make, and sound play with any set."""

from collections import Counter
from random import Random

import pytest

from facedown.engines.bots import BOTS, RandomBot
from facedown.engines.game import Secrets
from facedown.engines.open_table import OpenTable, seeded_coins
from facedown.engines.soldiers.bot import SmartBot
from facedown.engines.soldiers.card_set import SoldiersSet
from facedown.engines.soldiers.game import Soldiers
from facedown.engines.zones import Face

from support.deck_games import ability
from support.random_soldiers import random_set
from support.small_set import small_set
from support.soldiers import Cards, arsenal_phase, card, core_and, draft_phase, duel, new_match

SIX = "Raider"


def advice(match, seed=0):
    decision, texts = match.me.decision(), []
    while decision.moves:
        move = SmartBot(Random(seed)).pick(match.game, decision)
        texts.append(decision.question.text(move))
        decision.pick(move)
    return ", ".join(texts)


def test_it_beats_random():
    random, wins = Random(1), 0
    for seat in (0, 1) * 5:
        bots = [RandomBot(random)] * 2
        bots[seat] = BOTS["smart"](random)
        table = OpenTable(Soldiers({"format": "blitz"}), seeded_coins(random))
        table.play_out(bots)
        wins += table.outcome.winner == seat
    assert wins >= 9


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        (["Mercenary", "Charge", SIX], SIX, "play charge"),
        (["Wight", "Skirmisher", SIX], "Berserker", "pass"),  # it would not be enough
        (["Berserker", "Charge", SIX], SIX, "pass"),  # it is not needed
        (["Wight", "Charge", "Backstab", SIX], "Berserker", "play charge"),  # only both will do
        (["Wight", "Parley", SIX], Cards(["Berserker"], vp=11), "play parley"),
        (Cards(["Mercenary", SIX], ["Crossbow"]), SIX, "equip crossbow"),
        (Cards(["Mercenary", SIX, "Scout"], ["Longbow"]), SIX, "equip longbow, pitch scout"),
        ([SIX, "Charge"], "Wight", "play charge"),  # an empty hand draws three
        (["Wight", "Royal Guard", SIX], "Mercenary", "swap royal guard"),
        ([SIX, "Sentinel"], ["Mercenary", SIX, SIX], "pass"),
        ([SIX, "Sentinel"], "Mercenary", "swap sentinel"),  # they must bluff in the clash
    ],
)
def test_what_it_does_in_a_duel(mine, theirs, expected):
    assert advice(duel(mine, theirs)) == expected


@pytest.mark.parametrize(("name", "target"), [("Charge", "mercenary"), ("Spy", "their raider")])
def test_it_aims_at_the_right_side(name, target):
    match = duel(["Mercenary", name], SIX)
    match.me(f"play {name}")
    assert advice(match) == f"target {target}"


def test_it_mixes_drafts_that_are_as_good_and_never_bluffs_the_match_away():
    match = draft_phase([SIX, "Forester", "Spy"], Cards([SIX], ["War Drums"] * 3, vp=11))
    picked = Counter(advice(match, seed) for seed in range(20))
    assert set(picked) == {"draft raider", "draft forester"}


def test_against_a_bluff_it_keeps_a_good_soldier_unless_that_costs_it_three_cards():
    for hand, expected in (([SIX, "Scout"], "take back"), ([SIX], "flip")):
        assert advice(draft_phase(hand, SIX).draft(SIX, None)) == expected


def test_it_builds_an_arsenal_of_what_helps():
    curse = ability("always", {"do": "rank", "amount": -2, "target": "your soldier"})
    card_set = core_and(card("Curse", "enhancement", curse))
    match = arsenal_phase(Cards([SIX, "Longbow", "Curse"], ["Curse"]), SIX, card_set=card_set)
    assert advice(match) == "add longbow, destroy curse, done"


@pytest.mark.parametrize(("soldiers", "expected"), [(1, "mulligan"), (3, "keep")])
def test_it_takes_a_mulligan_for_want_of_soldiers(soldiers, expected):
    deck = [SIX] * soldiers + ["Charge"] * (7 - soldiers)
    match = new_match()
    match.me("deck vanguard")
    match.they("deck vanguard")
    kinds = match.state.card_set.kinds
    match.table.waiting[0].hand = [Face(0, kinds[name]) for name in deck]
    assert advice(match) == expected


class Watched(SmartBot):
    def pick(self, game, decision):
        before = game.view(0, Secrets()), len(game.events), game.state.last_id
        move = super().pick(game, decision)
        assert (game.view(0, Secrets()), len(game.events), game.state.last_id) == before
        return move


def test_it_plays_any_set_and_leaves_the_game_as_it_was():
    random = Random(2)
    for _ in range(6):
        game = Soldiers({"format": "blitz"}, SoldiersSet(random_set(random)))
        table = OpenTable(game, seeded_coins(random))
        table.play_out([Watched(random), RandomBot(random)])
        assert table.outcome


def test_it_fears_no_counter_attack_in_a_set_that_has_none():
    bounty = 'ability = [{when = "always", effects = [{do = "vp", amount = 3, target = "this"}]}]'
    cards = SoldiersSet.from_toml(small_set().replace('keywords = ["anti-clash"]', bounty).encode())
    mine, theirs = (Cards([name] * 3, deck=[name] * 3) for name in ("Knight A", "Peasant A"))
    theirs.fallen = ["Peasant A"] * 9
    match = draft_phase(mine, theirs, card_set=cards, length="blitz")
    assert {advice(match, seed) for seed in range(20)} == {"draft knight a"}
