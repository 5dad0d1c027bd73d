"""The kinds of ability that came with version 2 of the rules, in Soldiers."""

from random import Random

import pytest

from facedown.engines.bots import BOTS
from facedown.engines.decision import finish
from facedown.engines.soldiers.card_set import SoldiersSet

from support.deck_games import ability, built_in_and, effect
from support.soldiers import SPARE, Cards, arsenal_phase, boost, card, duel

DRAW = effect("draw", amount=1)
COINS = effect("token", amount=9, token="Coin")
ORC = {"subtypes": ["Orc"]}


def enhancement(name, when, *effects, **fields):
    return card(name, "enhancement", ability(when, *effects, **fields))


def trick(name, *effects, **fields):
    return card(name, "counter attack", ability("played", *effects, **fields))


CARDS = [
    card("Pawn", "soldier", rank=2),
    card("Orc", "soldier", rank=2, **ORC),
    card("Duelist", "soldier", ability("activated", boost(3, "this"), pitch=1), rank=2),
    card(
        "Gambler", "soldier", ability("flip", boost(-1, "this") | {"optional": True}, DRAW), rank=2
    ),
    enhancement("Totem", "flip", boost(2, "it"), of="friendly orc"),
    enhancement("Ledger", "played", DRAW, of="enemy counter attack"),
    enhancement("Shrine", "falls", DRAW, of="friendly soldier"),
    enhancement("Scrapyard", "falls", DRAW, of="item"),
    card("Heirloom", "equipment", ability("falls", DRAW, of="static"), cost=0),
    enhancement("Smithy", "always", effect("cost", amount=-1, find="equipment")),
    enhancement("Fuse", "played", effect("destroy", "this", optional=True), boost(2), of="card"),
    enhancement("Mint", "flip", COINS, COINS),
    enhancement("Pyre", "activated", boost("x"), pitch="x"),
    card("Keg", "item", ability("activated", boost("-x", "enemy soldier"), supply="x"), supply=5),
    card("Pike", "equipment", ability("always", boost(1, "attached soldier")), cost=1),
    enhancement("Warcry", "always", boost(2, "each friendly orc")),
    trick("Sabotage", effect("destroy", "each enemy item")),
    trick("Wager", DRAW | {"optional": True}, boost(2)),
    trick("Jab", boost(1)),
    trick("Hoard", DRAW | {"per": "item in the opponent's arsenal"}),
    trick("Despair", boost(5), **{"if": {"count": "card in your deck", "most": 0}}),
    trick("Recon", effect("look", amount=2, take=1, rest="graveyard")),
    card(
        "Dodge",
        "counter attack",
        {"when": "played", "choose": [{"effects": [e]} for e in (DRAW, boost(5))]},
    ),
]
COIN = {"name": "Coin", "type": "item", "colour": "red", "supply": 1}
COIN["ability"] = [ability("activated", boost(1), effect("destroy", "this"), supply=1)]
SET = SoldiersSet(built_in_and(SoldiersSet, *CARDS) | ORC | {"token": [COIN]}, 2)


def against_six(mine, theirs=(SPARE,)):
    """My soldier has the lower rank, so I react first."""
    return duel(mine, theirs, card_set=SET)


def advice(story):
    decision = story.me.decision()
    picks = finish(BOTS["smart"](Random(0)), story.game, decision)
    return ", ".join(map(decision.question.text, picks))


@pytest.mark.parametrize(("soldier", "rank"), [("Orc", 4), ("Pawn", 2)])
def test_a_static_sees_a_soldier_of_its_subtype_flip(soldier, rank):
    assert against_six(Cards([soldier], ["Totem"]), ["Orc"]).compared[0] == (rank, 2)


def test_a_play_is_seen_once_the_card_has_resolved():
    story = against_six(["Pawn", "Jab"], Cards([SPARE], ["Ledger"]))
    story.me("play jab")
    after = story.told.index("Me plays Jab.") + 1
    assert story.told[after : after + 2] == [
        "Me's Pawn gets +1 rank, making 3 (Jab).",
        "They draws 1.",
    ]


def test_a_soldier_is_seen_to_fall_and_not_to_survive():
    story = against_six(Cards(["Pawn", "Pawn"], ["Shrine"]), Cards([SPARE, SPARE], ["Shrine"]))
    story.pass_on()
    assert (len(story.me.hand), len(story.they.hand)) == (3, 2)


def test_a_static_that_its_player_destroys_is_seen_to_fall():
    story = arsenal_phase(Cards(["Pawn"], ["Keg", "Scrapyard"]), [SPARE], card_set=SET)
    story.me("destroy keg, done")
    assert story.me.hand == ["Pawn", SPARE]


def test_equipment_that_is_on_no_soldier_sees_nothing_as_it_falls():
    story = arsenal_phase(Cards(["Pawn"], ["Heirloom"]), [SPARE], card_set=SET)
    story.me("destroy heirloom, done")
    assert story.me.hand == ["Pawn"]


def test_an_effect_can_fall_on_each_card_that_fits():
    mine, theirs = Cards(["Orc", "Sabotage"], ["Warcry"]), Cards([SPARE], ["Keg", "Pike", "Keg"])
    story = against_six(mine, theirs)
    assert (story.me.rank, story.they.rank) == (4, 6)
    story.me("play sabotage")
    assert story.pass_on().they.arsenal == ["Pike"]


def test_any_amount_can_be_counted():
    story = against_six(["Pawn", "Hoard", "Jab"], Cards([SPARE], ["Keg", "Keg", "Pike"]))
    story.me("play hoard")
    assert story.me.hand == ["Jab", SPARE, SPARE]


def test_a_condition_can_be_on_a_count():
    story = against_six(["Pawn", "Despair", "Jab"])
    assert "only if there are no cards in your deck" in story.me.refusal("play despair")
    story = against_six(Cards(["Pawn", "Despair", "Jab"], deck=()))
    story.me("play despair")
    assert story.me.rank == 7


def test_an_option_is_picked_as_it_resolves_and_the_bot_picks_the_one_that_wins():
    story = against_six(["Pawn", "Dodge", "Jab"])
    story.me("play dodge")
    assert advice(story) == "choose 2"
    story.me("choose 2")
    assert story.me.rank == 7


@pytest.mark.parametrize(("answer", "rank", "held"), [("yes", 1, 2), ("no", 2, 1)])
def test_what_follows_an_optional_effect_depends_on_it(answer, rank, held):
    story = against_six(["Gambler", "Jab"])
    story.me(answer)
    assert (story.me.rank, len(story.me.hand)) == (rank, held)


def test_an_optional_draw_is_offered_only_with_a_deck_or_survivors():
    story = against_six(Cards(["Duelist", "Wager", "Wager", "Jab", "Jab"], deck=()))
    story.me("play wager")
    assert story.me.rank == 2
    story.me("use duelist, jab", "play wager", "yes")
    assert story.me.rank == 7


def test_x_can_be_cards_to_pitch():
    story = against_six(Cards(["Pawn", "Orc", "Pike", "Jab"], ["Pyre"]))
    assert "X can be from 1 to 3" in story.me.refusal("use pyre x 4")
    story.me("use pyre x=2, orc, pike")
    assert (story.me.rank, story.me.survivors) == (4, ["Orc", "Pike"])


def test_x_can_be_supply_and_the_bot_spends_enough():
    story = against_six(Cards(["Pawn"], ["Keg"]), [SPARE] * 5)
    assert advice(story) == "use keg, x 5"
    story.me("use keg x 3")
    assert (story.they.rank, story.me.piece("Keg").supply) == (3, 2)


def test_looking_can_send_the_rest_to_the_fallen_pile():
    story = against_six(Cards(["Pawn", "Recon", "Jab"], deck=["Orc", "Pike", "Keg"]))
    story.me("play recon", "take pike")
    assert (story.me.hand, story.me.fallen, story.me.deck) == (
        ["Jab", "Pike"],
        ["Orc", "Recon"],
        ["Keg"],
    )


def test_equipping_can_become_free():
    story = against_six(Cards(["Pawn", "Jab"], ["Smithy", "Smithy", "Pike"]))
    story.me("equip pike")
    assert (story.me.rank, story.me.hand) == (3, ["Jab"])


def test_tokens_are_statics_that_are_bounded_and_leave_no_card():
    story = arsenal_phase(["Pawn", "Mint"], [SPARE], card_set=SET)
    story.me("add mint, done")
    assert story.me.arsenal == ["Mint", *["Coin"] * 12]
    story.draft("Pawn", SPARE).me("use coin a")
    story.pass_on()
    assert (story.me.arsenal.count("Coin"), story.me.fallen) == (11, ["Pawn"])


def test_a_soldier_in_the_duel_can_have_a_paid_ability():
    story = against_six(["Duelist", "Pawn", "Jab"])
    story.me("use duelist, pawn")
    assert (story.me.rank, story.me.survivors) == (5, ["Pawn"])


def test_a_card_is_destroyed_only_once_for_an_optional_effect():
    story = against_six(Cards(["Pawn", "Jab", "Jab", "Orc"], ["Fuse"]))
    story.me("play jab", "yes", "play jab")
    assert story.compared[0] == (6, 6)
