"""What a guest is shown of the host's card set, and which sets are accepted unasked."""

import click
import pytest

from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.play.review_terms import review
from facedown.cli.play.shell import Shell
from facedown.engines.catalog import GAMES
from facedown.p2p.errors import UserError

from support.prompts import Replying
from support.small_set import small_set


async def look_over(game, hosts_cards=None, **options):
    terms = PlayOptions(cards=hosts_cards).terms(GAMES[game], hosted=True)
    await review(PlayOptions(**options), Shell(None, Replying("yes")), "Ada", terms)


async def test_a_guest_who_is_asked_sees_every_difference_and_then_the_terms(write, capsys):
    theirs = write("theirs.toml", small_set(120).replace("rank = 2", "rank = 9", 1))
    ours = write("ours.toml", small_set(1).replace("Extra 0", "Gone"))
    await look_over("soldiers", theirs, cards=ours)
    changes, _, terms = " ".join(capsys.readouterr().out.split()).partition("Ada offers Soldiers")
    assert "New: Extra 119 (soldier, red): Rank 1." in changes
    assert "Changed: Peasant A (soldier, red): Rank 9. Yours: Peasant A" in changes
    assert "Missing: Gone" in changes
    assert 'The card set is "Small", which differs from yours in 122 ways' in terms


async def test_the_built_in_set_is_accepted_unasked_whatever_cards_the_guest_has(small, capsys):
    await look_over("soldiers", cards=small, yes=True)
    assert 'The card set is "Core", which differs from yours' in capsys.readouterr().out


async def test_the_built_in_sets_name_does_not_get_a_changed_card_accepted(write):
    text = GAMES["soldiers"].card_reader.built_in_toml().decode()
    theirs = write("theirs.toml", text.replace("rank = 6", "rank = 7", 1))
    with pytest.raises(UserError, match="not yours:\nChanged: Raider"):
        await look_over("soldiers", theirs, yes=True)


async def test_a_guest_cannot_bring_a_card_set_to_battlecon(small):
    with pytest.raises(click.UsageError, match=r"BattleCON has no card sets.*\n.*still open"):
        await look_over("battlecon", cards=small, yes=True)
