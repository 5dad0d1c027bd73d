"""The commands that take a sheet of cards, or print one."""

import pytest

from facedown.cli import card_files
from facedown.cli.play.shell import Shell
from facedown.cli.scene.parts import Card
from facedown.cli.station import set_cache
from facedown.cli.view.table_view import explainer
from facedown.engines.catalog import GAMES

from support.workbooks import workbook

ROWS = [
    ["name", "type", "colour", "cost", "attack", "health", "text", "rarity", "flavour", "price"],
    ["Fire Hawk", "army", "red", "W", 2, 2, "Flying", "rare", "It nests in chimneys.", 3],
]
HAWK = (
    "Fire Hawk (army, Weapons): Cost W. 2/2. Flying. [Rarity: rare; Flavour: It nests in chimneys.]"
)
IGNORED = 'The column "price" is ignored.'


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.setattr(card_files, "PRINTINGS", {})
    (path := tmp_path / "mine.xlsx").write_bytes(workbook(ROWS))
    return path


def test_the_check_shows_how_each_card_was_understood(run, mine):
    assert run("cards", "keeps", "--check", mine).told.startswith(f"{HAWK} {IGNORED} The sheet has")
    (report,) = run("cards", "keeps", "--check", mine, "--json").objects
    assert [(card["name"], card["rarity"]) for card in report["understood"]] == [
        ("Fire Hawk", "rare")
    ]
    assert (report["notes"][0], report["decks"][0]) == (IGNORED, "My cards")


def test_a_printing_is_listed_searched_and_inspected(run, mine):
    listed = run("cards", "keeps", "--cards", mine, "chimneys")
    assert (listed.told, listed.err) == (HAWK, f"{mine}: {IGNORED}\n")
    explained = explainer(GAMES["keeps"]({}))(Card("key", "Fire Hawk"))
    assert explained == [("Rarity", "rare"), ("Flavour", "It nests in chimneys.")]


def test_a_bad_sheet_exits_6(run, write):
    refused = run("practice", "keeps", "--cards", write("bad.csv", "name,type,colour\nA,army,gold"))
    assert (refused.code, 'row 2, "A", cost: it is missing.' in refused.err) == (6, True)


def test_csv_needs_export(run):
    assert run("cards", "keeps", "--csv").code == 2


@pytest.mark.slow
def test_the_owner_plays_their_cards_and_the_log_holds_no_printing(run, mine, tmp_path):
    log = tmp_path / "match.log"
    played = run("practice", "keeps", "--cards", mine, "--json", "--log", log, lines=["resign"])
    assert played.events("end")
    assert (b"Fire Hawk" in log.read_bytes(), b"chimneys" in log.read_bytes()) == (True, False)
    assert run("verify", log).code == 0


@pytest.mark.slow
def test_the_station_reads_a_sheet_once(run, mine, monkeypatch):
    assert "Cost W. 2/2." in run("station", "keeps", "--cards", mine, "show", "fire hawk").told
    monkeypatch.delattr(set_cache, "read_card_file")
    assert run("station", "keeps", "--cards", mine, "new Mine from My cards").code == 0
    assert "3\tFire Hawk" in run("station", "keeps", "--cards", mine, "export", "Mine").out


@pytest.mark.parametrize("game", ["soldiers", "keeps", "cities"])
@pytest.mark.slow
def test_an_example_uses_every_kind_of_ability_and_can_be_played(run, write, game):
    sheet = write("example.csv", run("cards", game, "--example").out)
    (report,) = run("cards", game, "--check", sheet, "--json").objects
    texts = " ".join(card["text"] for card in report["understood"]).lower()
    kinds = ["when you play", "if ", "for each", "choose one", "you may", " x ", "look at", " less"]
    kinds += [
        "create ",
        "subtype:",
        {"keeps": "exhaust this:", "cities": "action,"}.get(game, "pitch"),
    ]
    assert ([kind for kind in kinds if kind not in texts], report["notes"]) == ([], [])
    assert not {card["name"] for card in report["understood"]} & {
        *GAMES[game].card_reader.built_in().names
    }
    options = ("--cards", sheet, "--games", 2, "--seed", 1, "--bots", "smart,random")
    assert run("simulate", game, *options).code == 0


@pytest.mark.slow
def test_an_export_of_a_sheet_keeps_its_cards_and_printings(run, write, mine):
    exported = write("all.csv", run("cards", "keeps", "--export", "--csv", "--cards", mine).out)
    listed = [run("cards", "keeps", "--cards", each, "--json").objects for each in (mine, exported)]
    assert listed[0] == listed[1]
    assert (
        run("cards", "muster", "--example").out == run("cards", "muster", "--export", "--csv").out
    )


def test_a_sheets_notes_go_to_the_frontend_since_the_table_covers_the_terminal(
    run, mine, monkeypatch
):
    told = []
    monkeypatch.setattr(Shell, "warn", lambda _, text: told.append(text))
    run("practice", "keeps", "--cards", mine, "--name", "Al", lines=["resign"])
    assert told == [f"{mine}: {IGNORED}"]
