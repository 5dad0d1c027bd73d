"""Whatever is printed for a card reads back as the same card."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facedown.engines.cardfiles.toml_text import with_text_read
from facedown.engines.catalog import GAMES

from support import random_cities, random_keeps, random_soldiers
from support.sheets import TYPES, WORDS, card_saying, through_a_sheet
from support.thorough import THOROUGH

RANDOM = {"soldiers": random_soldiers, "keeps": random_keeps, "cities": random_cities}
NOT_PRINTED = ("name", "type", "colour", "army")


def from_its_whole_text(card_set):
    """Each card keeps only the fields that its text leaves out."""
    texts = {face.name: face.text for face in card_set.faces()}

    def typed(table):
        kept = {key: table[key] for key in NOT_PRINTED if key in table}
        return kept | {"text": texts[table["name"]]}

    tables = {
        key: [*map(typed, card_set.data[key])] for key in {"card", "token"} & {*card_set.data}
    }
    data = with_text_read(card_set.game, card_set.data | tables).data
    return type(card_set)(data, card_set.rules_version)


@pytest.mark.parametrize("game", RANDOM)
@pytest.mark.slow
def test_every_built_in_card_reads_back(game):
    built_in = GAMES[game].card_reader.built_in()
    assert from_its_whole_text(built_in).differences(built_in) == []


@pytest.mark.parametrize("game", [*RANDOM, "muster"])
@pytest.mark.slow
def test_an_exported_sheet_is_the_same_set_and_needs_no_newer_rules(game):
    built_in = GAMES[game].card_reader.built_in()
    again = through_a_sheet(built_in)
    assert again.differences(built_in) == []
    assert (again.name, again.decks, again.rules_version) == (built_in.name, built_in.decks, 1)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("game", RANDOM)
@pytest.mark.slow
@settings(max_examples=200 if THOROUGH else 8, derandomize=True, database=None, deadline=None)
@given(seed=st.integers(0, 2**32))
def test_a_random_set_reads_back_from_its_texts_and_from_a_sheet(game, version, seed):
    card_set = GAMES[game].card_reader(RANDOM[game].random_set(Random(seed), version), version)
    assert from_its_whole_text(card_set).differences(card_set) == []
    assert through_a_sheet(card_set).differences(card_set) == []


@pytest.mark.parametrize(
    ("game", "kind", "when", "target", "printed"),
    [
        ("keeps", "army", "arrives", "the enemy army", "each enemy army"),
        ("keeps", "army", "arrives", "the army in this lane", "each army in this lane"),
        ("cities", "unit", "enters", "the other unit", "each other unit"),
        ("soldiers", "soldier", "flip", "target other soldier", "target other soldier"),
    ],
)
def test_a_target_prints_so_that_it_reads_back(game, kind, when, target, printed):
    ability = {"when": when, "effects": [{"do": "destroy", "target": target}]}
    card = {"name": "Imp", "type": kind, **TYPES[game][kind], "ability": [ability]}
    data = {"version": 1, "game": game, "name": "Test", "card": [card], **WORDS[game]}
    (own,) = GAMES[game].card_reader(data, 2, has_decks=False).cards[0].abilities
    assert own.text.endswith(f"destroy {printed}.")
    assert card_saying(game, kind, own.text).abilities == (own,)
