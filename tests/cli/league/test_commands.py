"""`league new` and `league standings`, and the page. A name is text in every form."""

import csv
import io
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from docs.test_manual import keys_in, words_in_code

from facedown.p2p.league.folder import log_path
from facedown.p2p.league.stored_file import read_league
from facedown.protocol.league.events import Place, Ruling
from facedown.protocol.league.rules import System

from support.browser import is_installed, started
from support.leagues import FolderLeague, key

NASTY = ["<img src=x onerror=alert(1)>", '=cmd|"/c calc"!A0', "[a](b) | *c* $title", "W" * 40]
REASON = "</p><script>alert(1)</script>"


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    rules = {"system": System.KNOCKOUT, "name": "<i>Cup</i>"}
    with FolderLeague(tmp_path_factory.mktemp("league"), 1, **rules) as made:
        (table,) = made.enter(*NASTY).pair().league.open_tables
        yield made.add(Ruling(1, table.number, table.players[:1], REASON)).finish()


def test_new_signs_each_option_into_the_rules(run, tmp_path):
    options = "--game soldiers --format blitz --rounds 4 --best-of 3 --limit 90s --round-time 1h30m"
    options += " --decks free --players 8 --json"
    (made,) = run("league", "new", tmp_path / "a/Winter  Cup", *options.split()).objects
    league = read_league(Path(made["folder"], "league.fdleague"))
    rules = league.rules
    assert (made["league"], rules.name) == (league.id.hex(), "Winter Cup")
    assert (rules.terms.options, rules.system, rules.rounds) == ({"format": "blitz"}, "swiss", 4)
    assert (rules.best_of, rules.limit, rules.round_time) == (3, 90_000, 5_400_000)
    assert (rules.registered_decks, rules.players) == (False, 8)
    assert keys_in(made) <= words_in_code("reference/leagues.md")
    assert "Not begun" in run("league", "standings", made["folder"]).told
    assert run("league", "verify", made["folder"]).code == 3


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--game muster", "has no leagues"),
        ("--game keeps --system knockout --rounds 2", "--rounds is for a Swiss"),
        ("--game keeps --rounds 0", "1 to 50"),
        ("--game keeps --players 1", "2 to 256"),
        ("--game keeps --limit 4s", "5s to 30d"),
        ("--game keeps --round-time 30", "with its unit"),
        ("--game keeps --name=", "1 to 80"),
        ("--game battlecon --format blitz", "no format called"),
    ],
)
def test_new_refuses_and_makes_nothing(run, tmp_path, options, reason):
    result = run("league", "new", tmp_path / "cup", *options.split())
    assert (result.code, reason in result.err, (tmp_path / "cup").exists()) == (2, True, False)


@pytest.mark.parametrize("command", ["standings", "verify"])
def test_a_folder_with_no_league(run, tmp_path, command):
    result = run("league", command, tmp_path)
    assert (result.code, "is not a league's folder" in result.err) == (6, True)


def test_the_table_and_json_mark_what_was_not_played(run, cup):
    rows = run("league", "standings", cup.folder, "--json").objects
    assert {row["key"] for row in rows} == {key(name).hex() for name in ["Ada", *NASTY]}
    assert (rows[0]["rank"], rows[0]["points"], rows[0]["wins"], rows[0]["losses"]) == (1, 9, 3, 0)
    hows = sorted(each["how"] for row in rows for each in row["unplayed"])
    assert hows == ["bye"] * 3 + ["ruling"] * 2
    for plain in ([], ["--plain"]):
        told = run("league", "standings", cup.folder, *plain).told
        assert (told.count("bye in round 1"), f"by a ruling: {REASON}" in told) == (3, True)
    report = run("league", "verify", cup.folder, "--json").objects
    assert keys_in(report) - words_in_code("reference/leagues.md") == set()


def test_a_name_is_no_formula_in_csv(run, cup):
    text = run("league", "standings", cup.folder, "--csv").out.removeprefix("\ufeff")
    names = {row["name"] for row in csv.DictReader(io.StringIO(text))}
    assert names == {"Ada", NASTY[0], f"'{NASTY[1]}", *NASTY[2:]}


def test_a_name_is_no_markup_in_markdown(run, cup):
    text = run("league", "standings", cup.folder, "--markdown").out
    unescaped = re.sub(r"\\.", "", text)
    assert not set(unescaped) & set("<>[]*$")
    assert [line.count("|") for line in unescaped.splitlines() if "|" in line] == [9] * 7
    assert all(name in re.sub(r"\\(.)", r"\1", text) for name in [*NASTY, REASON])


class Parsed(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.texts, self.links, self.ids = set(), set(), set(), set()
        self.feed(page.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links |= {value for name, value in attrs if name == "href"}
        self.ids |= {f"#{value}" for name, value in attrs if name == "id"}

    def handle_data(self, data):
        self.texts.add(data)


@pytest.mark.slow
def test_the_page_keeps_names_as_text_and_its_folder_verifies_alone(run, cup, tmp_path):
    assert run("league", "standings", cup.folder, "--html", tmp_path / "site").code == 0
    page = Parsed(tmp_path / "site/index.html")
    assert page.texts >= {*NASTY, REASON, "<i>Cup</i>", "Bracket", "Winner"}
    assert not page.tags & {"img", "script", "i"}
    files = page.links - page.ids
    assert [(tmp_path / "site" / name).is_file() for name in files] == [True] * 4
    assert run("league", "verify", tmp_path / "site").code == 0


def test_the_page_overwrites_nothing_else_and_does_without_a_lost_log(run, cup, tmp_path):
    with FolderLeague(tmp_path, 2) as other:
        log_path(other.finish().folder, Place(1, 1, 1)).unlink()
    result = run("league", "standings", "--html", other.folder)
    assert (result.code, "has no replay" in result.err) == (0, True)
    assert "another league" in run("league", "standings", cup.folder, "--html", other.folder).err
    (mine := other.folder / "index.html").write_text("My own page")
    assert "not a league's page" in run("league", "standings", other.folder, "--html").err
    assert mine.read_text() == "My own page"


@pytest.mark.skipif(not is_installed("chromium"), reason="needs Chromium")
@pytest.mark.slow
def test_the_page_fits_a_phone_and_leads_to_a_replay(run, cup, tmp_path):
    run("league", "standings", cup.folder, "--html", tmp_path / "site")
    with started("chromium", tmp_path) as browser:
        for width in (320, 720, 1280):
            browser.resize(width, 700)
            browser.open(tmp_path / "site/index.html")
            root = "document.documentElement"
            assert browser.run(f"{root}.scrollWidth - {root}.clientWidth") == 0
            assert (browser.complaints, len(browser.requests) <= 1) == ([], True)
        browser.open(
            tmp_path
            / "site"
            / browser.run("document.querySelector('.replay').getAttribute('href')")
        )
        assert "wins by resignation" in browser.text("#verdict")
