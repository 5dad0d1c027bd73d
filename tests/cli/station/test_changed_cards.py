"""What is stored outlives any change to the cards."""

import json
from pathlib import Path

import pytest

from facedown.cli.station import set_cache
from facedown.cli.station.saved_decks import saved_deck_text
from facedown.engines.catalog import GAMES
from facedown.engines.muster.card_set import MusterSet
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home


def renamed(cards, old, new):
    return type(cards)(json.loads(json.dumps(cards.data).replace(json.dumps(old), json.dumps(new))))


def test_the_built_in_sets_keep_the_names_that_players_data_is_stored_under():
    names = {
        name: game.card_reader.built_in().name for name, game in GAMES.items() if game.card_reader
    }
    assert names == {
        "soldiers": "Core",
        "keeps": "Core",
        "cities": "Core",
        "muster": "Four 'Verses",
    }


def test_a_renamed_muster_card_is_kept_named_and_replaced(raiders, open_shell):
    Path("cup.toml").write_text(
        'version = 1\nname = "Cup"\ncommander = 1\nhero = false\nvanguard = 0\nreinforcements = 0\n'
        'banned = ["Kelp Witch"]'
    )
    raiders("own 3 kelp witch", "tag kelp witch with old", "format cup.toml")
    before = raiders.stored()
    later = open_shell(renamed(MusterSet.built_in(), "Kelp Witch", "Sea Hag"))
    assert 'no "Kelp Witch"' in later("show")
    assert "! Its own Format, Cup, is not stored or does not suit" in later("show")
    assert "# Not in this card set: 4 Kelp Witch #old" in later("export")
    assert "Left out, as this card set lacks them: Kelp Witch" in later("export all.csv")
    assert "(0 changed)" in later("export all.txt", "import all.txt")
    assert later.stored() == before
    assert "Mine (Deck," in later("own sea hag", "swap kelp witch for sea hag")
    later("disown kelp witch")
    assert "Kelp Witch" not in later("export")


def test_a_renamed_card_makes_a_draft_until_it_is_swapped(open_shell):
    cards = GAMES["soldiers"].card_reader.built_in()
    starter, deck = next(iter(cards.decks.items()))
    old = next(iter(deck.counts))
    open_shell(cards)(f"new Mine from {starter}", "save")
    changed = renamed(cards, old, "Newcomer")
    later = open_shell(changed)
    assert (later.show()["cards"], later.show()["status"]) == (deck.counts, "draft")
    with pytest.raises(UserError, match=f'no "{old}"'):
        saved_deck_text(Home.default(), changed, "mine")
    assert "Mine (Deck, 40 cards)" in later(f"swap all {old} for newcomer")
    assert "a starter has that name now" in open_shell(renamed(changed, starter, "Mine"))("save")


def test_a_large_set_is_parsed_once_and_again_if_it_or_the_copy_changes(monkeypatch):
    parsed, parse, home = [], set_cache.read_card_file, Home.default()
    monkeypatch.setattr(set_cache, "read_card_file", lambda *how: parsed.append(1) or parse(*how))
    monkeypatch.setattr(set_cache, "LARGE", 0)

    def read(toml):
        return MusterSet(set_cache.read_set(home, MusterSet, toml, ".toml", [1]).data).cards, len(
            parsed
        )

    toml = MusterSet.built_in_toml()
    cards, _ = read(toml)
    assert read(toml) == (cards, 1)
    (copy,) = (home.root / "cache").iterdir()
    copy.write_bytes(copy.read_bytes().replace(b"Kelp", b"Help"))
    assert read(toml) == (cards, 2)
    assert "Sea Hag" in read(toml.replace(b"Kelp Witch", b"Sea Hag"))[0]
