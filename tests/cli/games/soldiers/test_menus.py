"""What makes the menus quick to read and safe to type at."""

import pytest

from facedown.engines.move_text import BadMove

from support.soldiers import Cards, arsenal_phase, draft_phase, duel


def test_destroying_comes_last_and_is_never_guessed():
    match = arsenal_phase(Cards(["Raider"], ["Longbow"]), "Raider")
    assert match.me.moves == ["pass", "destroy longbow"]
    with pytest.raises(BadMove):
        match.me("longbow")


@pytest.mark.parametrize(("line", "arsenal"), [("done", []), ("add longbow, pass", ["Longbow"])])
def test_done_and_pass_both_close_the_arsenal(line, arsenal):
    match = arsenal_phase(["Raider", "Longbow"], "Raider")
    match.me(line)
    assert (match.state.phase, match.me.arsenal) == ("Draft", arsenal)


def test_the_draft_lists_the_highest_rank_first():
    match = draft_phase(["Skirmisher", "Old Oak Warden", "Sentinel"], "Raider")
    assert match.me.moves == ["draft old oak warden", "draft sentinel", "draft skirmisher", "bluff"]


@pytest.mark.parametrize(
    ("mine", "theirs", "standing"),
    [
        ("Berserker", "Raider", "8 to 6: you win"),
        ("Mercenary", "Raider", "5 to 6: you lose"),
        ("Duellist", "Raider", "5 to 6: a clash"),
        ("Envoy", "Raider", "6 to 6: a stalemate"),
    ],
)
def test_a_pass_says_how_the_duel_would_end(mine, theirs, standing):
    match = duel([mine, "Charge"], theirs)
    assert match.me.decision().question.detail(("pass",)).endswith(standing)
    match.me("done")
    assert match.compared
