"""Nothing is lost: to a crash, to another station, or to a file that is not ours."""

import shutil
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from facedown.cli.station.saved_decks import saved_deck_names, saved_deck_text
from facedown.cli.station.storage import database
from facedown.engines.muster.card_set import MusterSet
from facedown.engines.soldiers.card_set import SoldiersSet
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home
from facedown.protocol.verify.verifier import examine

FIXTURE = Path(__file__).parents[2] / "fixtures" / "station" / "version-1.sqlite"
SET = MusterSet.built_in()
# With a tiny cache, SQLite has written part of the edit into the file itself by then.
KILLED_BEFORE_COMMIT = """
import os
from contextlib import contextmanager
from facedown.cli.station.storage.database import Database
transaction = Database.transaction
@contextmanager
def dying(self, *, writing):
    with transaction(self, writing=writing):
        self.sql.execute("PRAGMA cache_size = 1")
        yield
        if writing:
            os.kill(os.getpid(), 9)
Database.transaction = dying
"""


@pytest.fixture
def stored(tmp_path):
    (tmp_path / "home").mkdir()
    return Path(shutil.copyfile(FIXTURE, tmp_path / "home" / database.FILE_NAME))


def test_a_database_of_the_first_version_still_opens(stored, open_shell):
    # The stored log carries the cards of the same day, whatever the built-in ones have become.
    with (FIXTURE.parents[1] / "logs" / "muster.fdlog").open("rb") as log:
        shell = open_shell(examine(log.read)[1].game.card_set)
    decks = {each["name"]: (each["status"], each["size"]) for each in shell.data("decks")}
    assert decks == {"Grand": ("Deck", 99), "Half": ("draft", 8), "Wish": ("Deck Plan", 25)}
    grand = shell.show("grand")
    assert (grand["format"], grand["favourite"], grand["tags"]) == ("Cup", True, ["league"])
    assert [each["format"] for each in grand["overrides"]] == ["Commander 3 Hero"]
    assert (shell.show("wharf rat")["owned"], shell.show("wharf rat")["tags"]) == (4, ["two words"])
    assert shell.show()["name"] == "Half"
    assert "Redid: delete Half" in shell("redo")
    assert "Undid: add Boarders" in shell("undo", "undo")
    assert open_shell(SoldiersSet.built_in()).show("mine")["size"] == 40


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
@pytest.mark.parametrize("command", ["own everything", "undo"])
def test_a_kill_in_the_middle_of_an_edit_loses_nothing(shell, open_shell, facedown, command):
    shell("starter", "search", f"tag results with {'x' * 40}, {'y' * 40}")
    before, history, path = shell.stored(), shell.data("history"), shell.station.database.path
    whole = path.read_bytes()
    assert facedown("station", command, before=KILLED_BEFORE_COMMIT).finish() == -signal.SIGKILL
    assert path.read_bytes() != whole
    again = open_shell()
    assert (again.stored(), again.data("history")) == (before, history)


def test_stations_that_race_from_no_database_lose_no_edit(facedown, open_shell):
    racers = [facedown("station") for _ in range(3)]
    for number, racer in enumerate(racers):
        racer.type(*["own wharf rat"] * 10, f"tag wharf rat with t{number}")
    assert [racer.finish() for racer in racers] == [0, 0, 0], [each.stderr for each in racers]
    card = open_shell().show("wharf rat")
    assert (card["owned"], card["tags"]) == (30, ["t0", "t1", "t2"])


def test_undo_takes_back_ones_own_edit_and_never_anothers(open_shell):
    mine, theirs = open_shell(), open_shell()
    mine("own wharf rat", "own kelp witch")
    theirs("own wharf rat", "own pearl diver")
    assert "Undid: own kelp witch" in mine("undo")
    assert "another station has changed the card Wharf Rat" in mine.refuses("undo")
    assert theirs.names("search owned") == ["Wharf Rat", "Pearl Diver"]
    theirs("own reef runner")
    mine("redo")
    assert "Kelp Witch" in theirs.names("search owned")


def test_undo_does_not_take_a_platoon_from_under_another_stations_deck(open_shell):
    mine, theirs = open_shell(), open_shell()
    mine("new platoon Shared")
    theirs("new Theirs", "add shared")
    assert "leave Theirs without its platoon Shared" in mine.refuses("undo")


def test_a_warning_holds_no_lock_and_is_given_again_if_things_changed(raiders, open_shell):
    other, asked = open_shell(), []

    def ask(question):
        if not asked:
            other("copy mine as Twin")
        asked.append(question)
        return "y"

    assert '"Twin" would become' in raiders("disown kelp witch", ask=ask)
    assert len(asked) == 2


def test_a_lock_is_waited_for_and_then_explained(shell, monkeypatch, run):
    with shell.station.set_store.editing("slow"), monkeypatch.context() as patch:
        patch.setattr(database, "BUSY_SECONDS", 0.01)
        code, text = run("station", "own", "wharf rat")
    assert (code, "has it locked" in text) == (6, True)
    with ThreadPoolExecutor() as threads, shell.station.set_store.editing("slow"):
        waiting = threads.submit(run, "station", "own", "kelp witch")
        with pytest.raises(TimeoutError):
            waiting.result(0.2)
    assert waiting.result()[0] == 0


def test_a_full_disk_changes_nothing(shell):
    shell("own wharf rat")
    shell.station.database.sql.execute("PRAGMA max_page_count = 1")
    assert "disk is full" in shell.refuses("own everything")


def execute(*statements):
    def change(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as sql:
            for statement in statements:
                sql.execute(statement)

    return change


def rewrite(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (execute("PRAGMA user_version = 2"), "newer facedown"),
        (execute("PRAGMA journal_mode = WAL", "PRAGMA user_version = 2"), "newer facedown"),
        (execute("PRAGMA application_id = 0", "PRAGMA journal_mode = WAL"), "not a Duty Station"),
        (rewrite(lambda data: b"my notes"), "not a Duty Station"),
        (execute("DROP TABLE edit"), "damaged"),
        (rewrite(lambda data: data[: len(data) // 2]), "damaged"),
        (rewrite(lambda data: data[:4096] + b"\xff" * 4096 + data[8192:]), "damaged"),
        (rewrite(lambda data: data.replace(b"two words", b"two worms")), "damaged"),
        (rewrite(lambda data: data.replace(b"two words", b"two wor\xffs")), "damaged"),
    ],
)
def test_a_newer_foreign_or_damaged_file_is_refused_and_left_untouched(stored, run, change, words):
    change(stored)
    before = {path: path.read_bytes() for path in stored.parent.iterdir()}
    code, text = run("station", "starter")
    assert (code, words in text, "left as it is" in text) == (6, True, True)
    with pytest.raises(UserError, match=words):
        saved_deck_names(Home.default(), SET)
    assert {path: path.read_bytes() for path in stored.parent.iterdir()} == before


def test_a_database_upgraded_while_the_station_is_open_is_not_written(shell):
    execute("PRAGMA user_version = 2")(shell.station.database.path)
    with pytest.raises(UserError, match="newer facedown"):
        shell("starter")


def test_asking_for_saved_decks_makes_no_database():
    home = Home.default()
    assert saved_deck_names(home, SET) == []
    assert saved_deck_text(home, SET, "Mine") is None
    assert not home.root.exists()


def test_opening_another_set_loses_nothing(raiders, open_shell):
    raiders("add pike boarder to irregulars --yes", "tag pike boarder old")
    before = raiders.stored()
    renamed = open_shell(MusterSet(SET.data | {"name": "House"}))
    assert renamed.data("decks") == []
    renamed("starter", "new Mine")
    cards = [card for card in SET.data["card"] if card["name"] != "Pike Boarder"]
    smaller = open_shell(MusterSet(SET.data | {"card": cards}))
    assert 'The card set has no "Pike Boarder"' in smaller("show")
    assert smaller.show()["status"] == "draft"
    assert "Left out" in smaller("missing", "decks", "platoons", "export all.csv")
    assert raiders.stored() == before
