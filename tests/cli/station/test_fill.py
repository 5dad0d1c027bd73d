"""`fill` where there is no card to spare, or little room in Deck Power."""

from pathlib import Path
from random import Random

import pytest

from facedown.engines.muster.card_set import MusterSet

SET = MusterSet.built_in()


def just_enough(seed):
    """The cards of one legal Commander 3 deck, with its Reinforcements from the same 'Verses."""
    random, free = Random(seed), list(SET.cards.values())

    def some(verse, rank, count):
        return random.sample([c for c in free if (c.verse, c.rank) == (verse, rank)], count)

    verses = random.sample(sorted({card.verse for card in free}), 3)
    taken = [some(verse, "Commander", 1)[0] for verse in verses]
    for verse in verses * 3 + verses[:2]:
        while SET.squads.among(enlisted := some(verse, "Enlisted", 7)):
            pass
        taken += enlisted + some(verse, "Leader", 1)
        free = [card for card in free if card not in taken]
    return [card.name for card in taken]


@pytest.mark.parametrize("seed", range(2))
def test_a_deck_is_found_among_exactly_its_own_cards(shell, seed):
    cards = just_enough(seed)
    shell(f"own {', '.join(cards)}", "new Mine", "format commander 3", f"add {cards[3]} to r1")
    assert "Passes Commander 3" in shell("fill")
    assert cards[3] in shell.show("r1")["enlisted"]


@pytest.mark.parametrize(("least", "most"), [(100, 100), (133, 134)])
def test_deck_power_is_brought_into_a_narrow_range_around_the_players_picks(shell, least, most):
    limits = f"vanguard = 3\nreinforcements = 1\nmin_power = {least}\nmax_power = {most}"
    Path("cup.toml").write_text(f'version = 1\nname = "Cup"\ncommander = 1\nhero = false\n{limits}')
    shell("own everything", "new Mine", "format cup.toml", "add bosun tarrow, bow chaser", "fill")
    (checked,) = shell.data("check")
    assert checked["legal"]
    assert least <= checked["power"] <= most
    assert {"Bosun Tarrow", "Bow Chaser"} <= set(checked["main"])


def test_a_company_is_raised_in_the_verse_of_the_hero(shell):
    shell("starter", "new Mine", "format commander 3 hero", "add the midwinter king --yes")
    assert "Passes Commander 3 Hero" in shell("fill")
