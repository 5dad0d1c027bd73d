"""The built-in set, and what is refused in a player's own."""

import re
import tomllib
from pathlib import Path

import pytest

from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.muster.card_set import MusterSet
from facedown.engines.muster.checker import check_format
from facedown.engines.muster.formats import Format

from support.card_sets_page import SECTIONS
from support.muster import card, set_data

BUILT_IN = MusterSet.built_in()
PAGE = (Path(__file__).parents[3] / "docs/games/muster.md").read_text(encoding="utf-8")


def test_the_built_in_set_has_200_cards_four_verses_and_squads_that_can_be_formed():
    cards = list(BUILT_IN.cards.values())
    verses = {card.verse for card in cards}
    assert (len(cards) >= 200, len(verses)) == (True, 4)
    for squad in BUILT_IN.squads.all:
        enlisted = [[c for c in cards if (c.verse, c.rank) == (v, "Enlisted")] for v in verses]
        assert any(map(squad.formed_by, enlisted)), squad.name


def test_every_starter_passes_commander_1_and_every_format_has_a_starter():
    assert (BUILT_IN.format.name, BUILT_IN.format.commander) == ("Commander 1", 1)
    assert list(BUILT_IN.offered) == list(BUILT_IN.starters)
    formats = BUILT_IN.formats.values()
    assert {(f.commander, f.hero) for f in formats} == {(1, 0), (2, 0), (3, 0), (3, 1)}
    assert all(BUILT_IN.under(each).offered for each in formats)


def test_one_starter_fields_all_99_cards():
    wanted = BUILT_IN.format_called("commander-3-hero")
    found = check_format(BUILT_IN.starters["Grand Alliance"], wanted, BUILT_IN)
    assert found.passed
    assert (len(found.fielded.main), len(found.fielded.reinforcements)) == (83, 16)


def squad(*places):
    return {"squad": [{"name": "Pair", "places": list(places)}]}


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (set_data([card("red 0", set="Other")]), "typed in the same way"),
        (set_data([card("Odd", rank="General")]), '"rank": "general" is not known'),
        (set_data([card("Odd", power=-1)]), '"power": it must be a whole number'),
        (squad(), "a Squad needs some"),
        (squad({"role": "Grnt"}), 'no role is called "Grnt". Did you mean "Grunt"'),
        (squad({"role": "Grunt", "weapon": "Club"}), "exactly one of"),
        (squad({"card": "Red Hero"}), "only Enlisted form Squads"),
        (squad({"card": "Red 0"}, {"role": "grunt"}), 'deck "Reds".*can form the Squad "Pair"'),
        ({"format": []}, "at least one"),
        ({"card": [{}] * 20_001}, "the limit is 20000"),
    ],
    ids=range(10),
)
def test_a_faulty_set_is_refused_with_its_place(change, complaint):
    with pytest.raises(BadCardSet, match=complaint):
        MusterSet(set_data() | change)


def test_a_guest_is_told_of_squads_and_of_a_starter_that_was_regrouped():
    data = set_data([card("Spare")]) | squad({"card": "Spare"})
    data["deck"][0]["company"][0]["platoon"].reverse()
    theirs, ours = MusterSet(data), MusterSet(set_data([card("Spare")]))
    assert theirs.differences(ours) == ["New Squad: Pair (Spare)", "Changed deck: Reds"]
    assert ours.differences(theirs) == ["Missing Squad: Pair", "Changed deck: Reds"]


def test_the_pages_examples_work_and_it_names_every_format_and_squad():
    own_format, *parts = re.findall(r"```toml\n(.*?)```", PAGE + SECTIONS["Muster"], re.DOTALL)
    assert Format.from_toml(own_format.encode(), BUILT_IN.spellings).max_power
    example = tomllib.loads("".join(parts))
    usual = set_data(example["card"], example["squad"])
    assert "Cutlass Nan" in MusterSet(usual | {"format": example["format"]}).cards
    (deck,) = re.findall(r"```\n(Muster deck.*?)```", PAGE, re.DOTALL)
    assert BUILT_IN.check_list(deck.encode()).problems == []
    named = [*BUILT_IN.formats, *BUILT_IN.starters, *(s.name for s in BUILT_IN.squads.all)]
    assert [name for name in named if f"| {name} |" not in PAGE] == []
