"""The smart bot makes the plays that a card player would."""

from random import Random

import pytest

from facedown.engines.bots import RandomBot
from facedown.engines.decision import Decision
from facedown.engines.keeps import bot
from facedown.engines.keeps.bot import SmartBot
from facedown.engines.keeps.bot.lookahead import Lookahead
from facedown.engines.keeps.card_set import KeepsSet
from facedown.engines.keeps.game import Keeps
from facedown.engines.open_table import OpenTable, seeded_coins

from support.deck_games import ME, THEM, ability, effect
from support.keeps import army, core_and, each_decision, keeps_table
from support.thorough import sampled

LAST_KEEP = ["Armoury * -12", "Treasury -15", "Sanctuary *"]
ALL_UP = ["Sanctuary *", "Treasury *", "Watchtower *"]


def advice(table):
    decision = Decision(table.decision.question, None, table.decision.picks)
    while decision.moves:
        decision.pick(SmartBot(Random(0)).pick(table.game, decision))  # which remembers nothing
    return ", ".join(map(decision.question.text, decision.picks))


def building(*armies, **more):
    """With the turn's resource played."""
    table = keeps_table(*armies, **{"keeps": ALL_UP, **more})
    return table.build("resource boulder")


@pytest.mark.parametrize("seed", sampled(range(20), 4))
def test_it_beats_random(seed):
    random = Random(seed)
    table = OpenTable(Keeps({}), seeded_coins(random))
    table.play_out([SmartBot(random), RandomBot(random)])
    assert (table.outcome.winner, table.outcome.ending) == (0, "goal")


def test_thinking_changes_nothing():
    game, random = Keeps({}), Random(2)
    for table, decision in each_decision(game, random):
        if game.state.turn > 24:
            break
        if len(decision.moves) > 1:
            before = game.view(0, table.secrets(0)), len(game.events), [*game.state.hidden.seen]
            assert SmartBot(random).pick(game, decision) in decision.moves
            assert before == (
                game.view(0, table.secrets(0)),
                len(game.events),
                game.state.hidden.seen,
            )


def test_it_attacks_an_open_keep_and_not_into_a_better_blocker():
    assert advice(keeps_table(["Grunt", "Archer @2"], ["Ogre"])) == "attack archer, done"


def test_it_picks_off_an_exhausted_army():
    assert advice(keeps_table(["Ogre"], ["Hawk ~", "Berserker ~"])).startswith("attack berserker")


def test_it_throws_everything_at_the_last_keep():
    table = keeps_table(["Berserker", "Berserker"], ["Ogre"], their_keeps=LAST_KEEP)
    assert advice(table) == "attack berserker (a), attack berserker (b), done"


def test_it_keeps_the_picks_that_a_person_has_made():
    table = keeps_table(["Grunt", "Archer @2"], ["Ogre"]).play("attack grunt")
    assert advice(table) == "attack grunt, attack archer, done"


def test_it_blocks_to_win_a_fight_and_gives_up_an_army_only_to_save_the_match():
    def against(attacker, blocker, **more):
        return advice(keeps_table([attacker], [blocker], **more).play("attack all, done"))

    assert against("Grunt", "Ogre") == "block grunt with ogre, done"
    assert against("Ogre", "Hawk") == "done"
    assert against("Ogre", "Hawk", their_keeps=LAST_KEEP) == "block ogre with hawk, done"


def test_it_counters_a_threat_and_lets_a_trifle_pass():
    def answer_to(card):
        return advice(keeps_table(hand=[card], their_hand=["Counterspell"]).play(f"{card} lane 1"))

    assert answer_to("Ogre") == "play counterspell, target their pending ogre"
    assert (
        advice(
            keeps_table(hand=["Mending Roots"], their_hand=["Counterspell"]).play(
                "mending roots keep 1"
            )
        )
        == "pass"
    )


def test_it_saves_an_army_from_a_spell_and_wins_a_fight_with_a_trick():
    table = keeps_table([], ["Earth Giant -2"], hand=["Fire Volley"], their_hand=["Surge of Sap"])
    assert advice(table.play("fire volley giant")) == "play surge of sap, target earth giant"
    table = keeps_table(["Berserker"], ["Treeguard"], hand=["Surge of Sap"])
    table.play("attack all, done", "block berserker, done")
    assert advice(table) == "play surge of sap, target berserker"


def test_it_aims_damage_where_it_kills_and_keeps_it_when_there_is_only_its_own_army():
    table = building(["Grunt"], ["Ogre", "War Captain @2"], hand=["Fire Volley"])
    assert advice(table) == "play fire volley, target their war captain"
    assert advice(building(["Grunt"], hand=["Fire Volley"])) == "end"


def test_it_finishes_the_match_with_a_spell_before_anything_else():
    table = keeps_table(hand=["Trebuchet Shot", "Ogre"], their_keeps=LAST_KEEP)
    assert advice(table) == "play trebuchet shot, target their keep 1"


def test_it_summons_where_it_must_defend_and_never_where_nothing_is_left():
    table = building([], ["Ogre"], hand=["Fence"], keeps=LAST_KEEP)
    assert advice(table) == "play fence, lane 1"
    table = building(hand=["Ogre"], their_keeps=["Armoury -15", "Treasury", "Sanctuary -8"])
    assert advice(table) == "play ogre, lane 3"


def test_it_activates_a_keep_with_spare_mana():
    assert advice(keeps_table(["Grunt"], mana="WW").build("resource boulder")) == "activate armoury"


def test_it_makes_a_resource_of_the_colour_that_it_needs_and_then_spends_it():
    table = keeps_table(hand=["Footsoldiers", "Red Drake", "Gilded Colossus"], mana="")
    table.play(advice(table))
    table.play(advice(table))
    assert (table.resources(ME), table.armies(ME)) == (["Red Drake"], ["Footsoldiers"])


def test_it_draws_with_spare_mana_as_the_opponents_turn_ends_and_not_before():
    table = keeps_table(their_hand=["Insight"], stops="all")
    asked = {}
    while table.state.turn == 1:
        if table.asked == THEM:
            asked[table.state.phase] = advice(table)
        table.play("pass")
    assert asked == {"Draw": "pass", "Upkeep": "pass", "End": "play insight"}


def test_it_aims_each_effect_of_an_ability_by_what_that_effect_does():
    harm = effect("damage", "target army", amount=1)
    help_ = effect("boost", "target army", attack=3, permanently=True)
    cards = KeepsSet(core_and(army("Witch", 2, 4, ability=[ability("upkeep", harm, help_)])))
    table = keeps_table(
        ["Witch"],
        ["Mercenary"],
        card_set=cards,
        deck=["Mercenary"] * 20,
        their_deck=["Mercenary"] * 20,
    )
    assert advice(table) == "target their mercenary"
    assert advice(table.play("target their mercenary")) == "target witch"


@pytest.mark.parametrize(("actions", "looks_ahead"), [(0, True), (200, False)])
def test_deep_in_a_loop_it_aims_without_looking_ahead(monkeypatch, actions, looks_ahead):
    ping = ability("upkeep", effect("damage", "target army", amount=1))
    cards = KeepsSet(core_and(army("Pest", 1, 3, ability=[ping])))
    deck = ["Mercenary"] * 20
    table = keeps_table(["Pest"], ["Mercenary"], card_set=cards, deck=deck, their_deck=deck)
    table.state.actions, looks = actions, []
    monkeypatch.setattr(bot, "Lookahead", lambda *given: looks.append(1) or Lookahead(*given))
    assert advice(table).startswith("target")
    assert bool(looks) == looks_ahead
