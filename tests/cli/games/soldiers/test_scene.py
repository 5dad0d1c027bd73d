"""Soldiers on the full-screen table, as a player meets it."""

from random import Random

import pytest

from facedown.cli.games.soldiers.board import SoldiersBoard
from facedown.cli.games.soldiers.forecast import forecast
from facedown.cli.games.soldiers.preview import preview
from facedown.cli.view.scene_builder import builder_for
from facedown.engines.game import Secrets
from facedown.engines.soldiers import events
from facedown.engines.soldiers.card_set import SoldiersSet
from facedown.engines.soldiers.game import Soldiers
from facedown.engines.soldiers.stats import rank

from support.card_clicks import click, read, rect_of
from support.deck_games import ME, built_in_and
from support.own_cards import table_with_own_cards
from support.soldiers import Cards, arsenal_phase, card, draft_phase, duel
from support.tables import NAMES, Seated, open_table
from support.thorough import sampled


def seat(story, size=(200, 55)):
    return Seated(story.table, size)


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 55)])
def test_the_soldiers_face_each_other_across_their_ranks(size):
    seated = seat(duel(["Mercenary", "Charge"], "Raider"), size)
    theirs, mine = rect_of(seated, "Raider"), rect_of(seated, "Mercenary")
    assert (theirs.x, theirs.height) == (mine.x, mine.height)
    assert "5 to 6: behind" in "".join(seated.text.splitlines()[theirs.bottom : mine.y])


def test_a_counter_attack_foretells_the_ranks_and_then_stays_in_view():
    story = duel(["Mercenary", "Backstab", "Charge"], "Raider")
    seated = click(seat(story), "Backstab")
    assert "Their rank: 6 → 2." in seated.text
    assert "If nothing more happens, you win 1 VP." in seated.text
    assert story.they.rank == 6
    seated.press("enter")
    assert rect_of(seated, "Backstab").x > rect_of(seated, "Mercenary").right


def test_a_forecast_leaves_the_rank_bars_as_they_are():
    seated = seat(duel(["Mercenary", "Backstab", "Charge"], "Raider"), (80, 24))
    before = seated.text.count("■")
    assert "6 → 2" in seated.type("play backstab").text
    assert seated.text.count("■") == before > 0


def test_the_counters_share_a_row_with_the_bots_name_at_80_by_24():
    seated = Seated("soldiers", names=("Ada", "Smart bot"), seat=0)
    seated.play_until(lambda seated: seated.game.state.turn > 2)
    assert "fallen" in next(row for row in seated.text.splitlines() if "Smart bot  " in row)


def test_a_soldier_played_from_the_hand_shows_only_what_it_did():
    story = duel(["Mercenary", "Firebrand", "Charge"], "Raider")
    seated = click(seat(story), "Firebrand").press("enter")
    played = seated.view.builder.scene(seated.secrets).cards["played", ME, 0]
    assert "On Flip" in played.in_full.text
    assert played.text.startswith("Transpose")
    assert "On Flip" not in played.text


@pytest.mark.slow
def test_a_duel_at_stake_keeps_the_rank_that_it_was_fought_at():
    def has_moved(seated):
        mine, theirs = (side.front for side in seated.game.state.sides)
        return mine[1:] and mine[0] and theirs[0] and rank(mine[0]) != rank(theirs[0])

    tables = (Seated("soldiers", seed=seed).play_until(has_moved) for seed in range(40))
    seated = next(each for each in tables if each.decision)
    cards, story = seated.view.builder.scene(seated.secrets).cards, seated.game.events
    shown = [int(cards["piece", side.front[0].id].figures) for side in seated.game.state.sides]
    compared = [event.ranks for event in story if isinstance(event, events.Compared)]
    assert shown == [*compared[1 - len(seated.game.state.sides[0].front)]]


def test_a_target_is_picked_on_the_table():
    story = duel(["Mercenary", "Charge", "Spy"], "Raider")
    seated = click(seat(story), "Charge")
    assert "Then you make a choice." in seated.text
    assert "Your rank: 5 → 9." in click(seated.press("enter"), "Mercenary").text


def test_a_target_is_foretold_with_the_card_that_falls_after_it():
    story = duel(["Wight", "Spy", "Charge"], "Raider")
    story.me("play spy")
    seated = click(seat(story), "Raider")
    assert "Your rank: 2 → 3." in seated.text
    assert "Their rank: 6 → 2." in seated.text


def test_a_bodyguard_foretells_its_rank_after_its_own_flip():
    story = duel(["Scout", "Shieldmaiden"], "Raider")
    seated = click(seat(story), "Shieldmaiden")
    assert "Your rank: 3 → 7." in seated.text
    seated.press("enter")
    assert story.compared == [(7, 6)]


def test_equipment_is_paid_for_by_pointing_and_names_its_bearer():
    story = duel(Cards(["Mercenary", "Scout", "Charge"], ["Longbow"]), "Raider")
    seated = click(seat(story), "Longbow", "Scout")
    assert "Your rank: 5 → 8." in seated.text
    seated.press("enter")
    assert "on Mercenary" in seated.text
    assert "+Longbow" in seated.text


def test_each_ability_of_an_item_is_a_button_that_says_what_it_does():
    story = duel(Cards(["Mercenary", "Scout"], ["Supply Wagon"]), "Raider")
    seated = click(seat(story), "Supply Wagon")
    assert "1 supply" in seated.text
    assert "Spend 1 supply and pitch 1: draw 2 cards.]" in seated.text


def test_the_arsenal_shows_what_is_being_added_and_destroyed():
    story = arsenal_phase(Cards(["Raider", "Rations"], ["Longbow"]), "Raider")
    seated = click(seat(story), "Rations", "Longbow")
    assert story.me.arsenal == ["Longbow"]
    assert "to add" in seated.text
    assert "to destroy" in seated.text
    seated.press("enter", "f2", "enter")
    assert story.me.arsenal == ["Rations"]


def test_ones_own_face_down_soldier_can_be_read_against_a_bluff():
    story = draft_phase("Warlord", "Charge").draft("Warlord", None)
    seated = seat(story)
    assert "When you win a duel: draw 1 card." in read(seated, "Warlord")
    assert rect_of(seated, "Bluff").y < rect_of(seated, "Warlord").y
    watcher = builder_for(SoldiersBoard(story.game, ME, NAMES, watching=True, hand=False))
    names = [each.name for each in watcher.scene(Secrets()).cards.values()]
    assert ("Face down" in names, "Warlord" in names) == (True, False)


def test_a_clash_keeps_the_earlier_duel_at_stake():
    seated = seat(duel(["Raider", "Scout"], ["Black Knight", "Spy"]))
    assert "At stake" in seated.text
    assert "Duel 2" in seated.text
    assert "They win every duel of this turn" in seated.type("bluff").text


def test_a_duel_that_ends_in_one_step_is_still_seen():
    seated = seat(duel("Raider", "Mercenary"))
    assert "You +1" in seated.text
    assert "It fought with rank 5." in read(seated, "Mercenary")


def test_a_paid_keyword_and_a_marked_soldier_are_shown():
    story = duel(["Berserker", "Blood Feud", "Charge"], "Raider")
    story.me("play blood feud")
    seated = seat(story, (80, 24))
    assert "8 to 6: clash" in seated.text
    assert "Forced Clash" in seated.text
    assert "marked" in read(seated, "Berserker")


def test_every_colour_of_a_set_has_a_hue_of_its_own_and_is_named():
    data = built_in_and(SoldiersSet, card("Monk", "soldier", rank=1, colour="white"))
    cards = SoldiersSet({**data, "colours": [*data["colours"], "white"]})
    builder = builder_for(SoldiersBoard(Soldiers({"format": "blitz"}, cards), ME, NAMES))
    faces = [*map(builder.printed, ["Monk", "Spy", "Raider", "Scout", "Smith", "Mercenary"])]
    assert len({face.colour for face in faces}) == len(faces)
    assert [face.kind for face in faces[:2]] == ["White soldier", "Black soldier"]


def is_over(state, told):
    """Players with nothing to do are not asked, so a play can lead straight to the comparison."""
    return any(isinstance(event, events.Compared) for event in state.events[told:])


def ranks(state):
    return [side.soldier and rank(side.soldier) for side in state.sides]


@pytest.mark.slow
@pytest.mark.parametrize("new_table", [open_table, table_with_own_cards])
def test_a_forecast_is_what_then_happens(new_table):
    changes = endings = 0
    for seed in sampled(range(200), 12):
        table, random = new_table("soldiers", seed), Random(seed)
        state = table.game.state
        while table.waiting:
            decision = table.decision()
            while decision.moves:
                decision.pick(random.choice(decision.moves))
            side, before = state.sides[decision.question.seat], ranks(state)
            told, is_reaction = len(state.events), state.phase == "Reactions"
            summary, later = table.game.summary(), forecast(state, decision)
            words = preview(side, decision, later)[-1] if later else ""
            assert (table.game.summary(), len(state.events)) == (summary, told)
            table.answer(side.seat, decision.picks)
            if words.startswith("That ends"):
                ends = events.Scored | events.Clashed | events.Stalemate
                end = next(event for event in state.events[told:] if isinstance(event, ends))
                if isinstance(end, events.Scored):
                    assert f"{'you' if end.seat == side.seat else 'they'} win {end.earned}" in words
                else:
                    assert ("clash" if isinstance(end, events.Clashed) else "stalemate") in words
                endings += 1
            elif is_reaction and words.startswith("If nothing more") and not is_over(state, told):
                assert ranks(later.side.state) == ranks(state)
                changes += ranks(state) != before
    assert min(changes, endings) > 20
