"""The three lengths, quiet turns and runaway turns."""

import pytest

from facedown.engines.deckgames.events import Drew
from facedown.engines.game import Unsupported
from facedown.engines.soldiers.game import Soldiers

from support.deck_games import ME, THEM, ability
from support.soldiers import SPARE, Cards, card, core_and, draft_phase, duel


@pytest.mark.parametrize(("length", "target"), [("blitz", 8), ("standard", 12), ("extended", 16)])
def test_the_match_ends_at_the_formats_target_and_not_before(length, target):
    match = duel(Cards(["Raider"] * 2, vp=target - 2), ["Wight", "Wight"], length=length)
    assert match.outcome is None
    match.draft("Raider", "Wight")
    assert (match.outcome.winner, match.vp) == (ME, (target, 0))


def test_standard_is_the_default():
    assert Soldiers(Soldiers.default_options()).state.target == 12


@pytest.mark.parametrize(
    "options", [{}, {"format": "epic"}, {"format": ["blitz"]}, {"format": "blitz", "more": 1}]
)
def test_other_options_are_unsupported(options):
    with pytest.raises(Unsupported):
        Soldiers(options)


def test_a_clash_can_carry_a_player_past_the_target():
    match = duel(["Raider", "Wight"], Cards(["Raider"] * 2, vp=11)).draft("Wight", "Raider")
    assert (match.outcome.winner, match.vp) == (THEM, (0, 13))


def test_reaching_the_target_wins_only_with_a_lead():
    match = duel(Cards(["Raider"] * 2, vp=11), Cards(["Wight"] * 2, vp=12))
    assert match.outcome is None
    assert match.draft("Raider", "Wight").outcome.winner == ME


def test_nothing_more_is_asked_or_drawn_once_the_match_is_won():
    match = duel(Cards(["Warlord"], vp=11), "Forager")
    assert (match.table.waiting, match.events(Drew)) == ([], [])


def bluff_for(match, turns):
    for _ in range(turns):
        assert match.outcome is None
        match.draft(None, None)
    return match


@pytest.mark.parametrize(("vp", "winner"), [((3, 2), ME), ((0, 1), THEM), ((4, 4), None)])
def test_ten_scoreless_turns_end_the_match_on_its_score(vp, winner):
    match = draft_phase(Cards([SPARE], vp=vp[0]), Cards([SPARE], vp=vp[1]))
    assert bluff_for(match, 10).outcome.winner == winner


def test_a_vp_starts_the_ten_turns_again():
    match = bluff_for(draft_phase("Raider", "Wight"), 9).draft("Raider", "Wight")
    assert bluff_for(match, 10).outcome.winner == ME


def test_a_win_that_earns_nothing_is_a_quiet_turn():
    match = bluff_for(draft_phase("Raider", "Martyr"), 9).draft("Raider", "Martyr")
    assert match.outcome.winner is None


def perpetual(effect):
    return core_and(card("Engine", "item", ability("activated", effect, supply=1), supply=1))


def test_a_turn_that_runs_to_200_actions_draws_the_match():
    cards = perpetual({"do": "supply", "amount": 1, "target": "this"})
    match = duel(Cards(["Wight"], ["Engine"], vp=5), "Raider", card_set=cards)
    match.me(*["use engine"] * 200)
    assert match.told[-1] == "The match is drawn because one turn ran to 200 actions."


def test_the_count_of_actions_starts_again_each_turn():
    cards = perpetual({"do": "supply", "amount": 1, "target": "this"})
    match = duel(Cards(["Wight"], ["Engine"]), "Raider", card_set=cards)
    match.me(*["use engine"] * 199)
    match.pass_on().draft(SPARE, SPARE).me("use engine", "use engine")
    assert match.outcome is None


def test_a_clash_without_end_draws_the_match():
    back = ability("clash", {"do": "withdraw", "target": "this"})
    match = draft_phase("Ghost", "Ghost", card_set=core_and(card("Ghost", "soldier", back, rank=1)))
    for _ in range(200):
        match.draft("Ghost", "Ghost")
    assert (match.outcome.winner, match.state.turn) == (None, 1)
