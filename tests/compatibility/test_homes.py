"""Today's code opens a release's station, settings, identity and opponents whole."""

import shutil

import pytest
from compatibility.comparing import assert_same_answers, lost_values
from compatibility.matches import BOT, assert_agreed, copy_of, meet
from compatibility.station import EDITS, STARTERS, commands

pytestmark = pytest.mark.slow

SETTINGS = {"name": 'Zoë "Z"', "relay": "127.0.0.1:9", "stops": "all"}
SETTINGS |= {"bell": "off", "colour": "off", "ascii": "on", "plain": "on"}


def lost_rows(old, new):
    """Today's lists may also hold new starters and Formats."""
    names = {row.get("name") for row in old}
    return lost_values(old, [row for row in new if row.get("name") in names], free=["problems"])


def assert_same_station(release, today, home):
    """Reads all of it, then undoes an edit and reads it again. Returns the decks and platoons."""
    lists = [["station", game, "decks"] for game in EDITS] + [["station", "muster", "platoons"]]
    results = release.run_all(home, [[*each, "--json"] for each in lists])
    stored = [
        (command[1], each["kind"], each["name"])
        for command, result in zip(lists, results, strict=True)
        for each in result.objects
        if "kind" in each
    ]
    reads = [*lists, ["station", "search", "owned"], ["station", "formats"], ["station", "show"]]
    reads += [["station", game, "show", kind, name] for game, kind, name in stored]
    for game in EDITS:
        reads += [["station", game, "tags"], ["station", game, "search", "favourite"]]
        reads += [["station", game, "history"], ["deck", "list", game]]
    steps = [["station", "redo", "--yes"], ["station", "undo", "--yes"], lists[-1]] * 2
    homes = home, copy_of(home, "upgraded")
    assert_same_answers(release, today, homes, [*reads, *steps], lost_rows)
    return {name for _, _, name in stored}


def test_a_station_that_the_release_filled(release, today, tmp_path):
    home = tmp_path / "home"
    edits = [command for game in EDITS for command in commands(game, EDITS[game])]
    for command, result in zip(edits, release.run_all(home, edits), strict=True):
        assert result.code == 0, command
    assert assert_same_station(release, today, home) >= {"Mine", "Plan", "Sketch", "Loners"}
    decks = release.run(home, "station", "decks", "--json").objects
    assert {each["status"] for each in decks} >= {"Deck", "Deck Plan", "draft"}

    upgraded = tmp_path / "upgraded"
    for game in STARTERS:
        saved = [["deck", "show", game, "Mine"]]
        assert assert_same_answers(release, today, (home, upgraded), saved)[0].code == 0
    today.start(upgraded, "demo", "muster", "--deck", "Mine", "--json").finish()


def test_the_station_kept_at_the_release(release, today, tmp_path):
    (tmp_path / "home").mkdir()
    shutil.copy(release.fixtures / "station/version-1.sqlite", tmp_path / "home/station.sqlite")
    assert len(assert_same_station(release, today, tmp_path / "home")) > 3


def test_every_setting_is_read_changed_and_reset(release, today, tmp_path):
    def values(program, home):
        found = program.run(home, "settings", "--json").objects
        return {each["name"]: each["value"] for each in found}

    home = tmp_path / "home"
    defaults = values(release, home)
    assert values(today, home).items() >= defaults.items()
    changes = [["settings", name, SETTINGS[name]] for name in defaults]
    assert_same_answers(release, today, (home, tmp_path / "new"), changes)
    changed = values(release, home)
    assert not changed.items() & defaults.items()
    assert values(today, home).items() >= changed.items()
    today.run_all(home, [["settings", name, "--reset"] for name in defaults])
    assert values(today, home).items() >= defaults.items()


def test_the_keys_the_record_and_the_known_opponents(release, today, tmp_path):
    def match(program, folder):
        players = meet((program, program), folder, "muster", BOT, BOT)
        (report,) = assert_agreed(release, today, folder, players)
        return report["keys"], players[0].errors

    folder = tmp_path / "homes"
    keys, _ = match(release, folder)
    alice = folder / "alice"
    lists = [["matches"], ["matches", "--record"]]
    _, record = assert_same_answers(release, today, (alice, alice), lists)
    assert [(each["opponent"], each["key"]) for each in record.objects] == [("Bob", keys[1])]

    # Another Bob comes before today's code has met the first.
    other = copy_of(folder, "another-bob")
    shutil.rmtree(other / "bob")
    warning = match(today, other)[1]
    assert keys[1][:4] in warning  # the start of the key that she knows
    assert [each.code for each in today.run_all(other / "alice", [["forget", "Bob"]] * 2)] == [0, 6]

    assert match(today, folder)[0] == keys
