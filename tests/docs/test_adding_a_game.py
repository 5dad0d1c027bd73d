"""The example in docs/develop/adding-a-game.md, run from the page."""

import json
import re
from contextlib import closing
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs/develop/adding-a-game.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"^`([\w/.]+)`:\n\n```\w+\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL))
(CATALOG_LINE,) = re.findall(r"`([^`]+)` to `GAMES`", PAGE)
EMPTY = dict.fromkeys(["engines/bids/__init__.py", "cli/games/bids/__init__.py"], "")

# What putting the files in the tree and adding the line to the catalog would do.
INSTALL = """
from contextlib import closing
from pathlib import Path
from facedown import engines
from facedown.cli import games
from facedown.cli.view import rules_page
from facedown.engines import catalog
root = Path({root!r})
for package, folder in ((engines, "engines"), (games, "cli/games")):
    package.__path__.append(str(root / folder))
rules_page.files = lambda _: root / "docs"
catalog.GAMES.paths |= {{{catalog_line}}}
"""


@pytest.fixture
def with_bids(facedown, tmp_path):
    for name, text in (FILES | EMPTY).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    before = INSTALL.format(root=str(tmp_path), catalog_line=CATALOG_LINE)

    def run(*arguments, lines=()):
        process = facedown(*arguments, before=before)
        process.type(*lines)
        assert process.finish() == 0, process.stdout + process.stderr
        return process.stdout

    return run


def test_its_smart_bot_beats_random_at_the_open_table(with_bids):
    shown = with_bids("simulate", "bids", "--bots", "smart,random", "--seed", 1, "--json")
    smart, random = json.loads(shown)["wins"]
    assert smart > 3 * random > 0


def test_it_plays_through_the_real_protocol_to_a_verified_log(with_bids, tmp_path):
    log, lines = tmp_path / "bids.fdlog", ["rules tie", "bid 5", "bid 5", "bid 4", "bid 3", "bid 2"]
    shown = with_bids("practice", "bids", "--name", "Ada", "--log", log, lines=lines)
    for text in (
        "Ada: 0 points, holding [1, 2, 3, 4, 5]",
        "nobody does",
        "only once",
        "Ada bids 1",
    ):
        assert text in " ".join(shown.split())
    report = json.loads(with_bids("verify", log, "--json"))
    assert (report["verdict"], report["game"], report["countersigned"]) == ("valid", "bids", True)


def test_its_replay_page_has_its_own_drawing(with_bids, tmp_path):
    log, page = tmp_path / "bids.fdlog", tmp_path / "bids.html"
    with_bids("practice", "bids", "--bot", "smart", "--log", log)
    with_bids("replay", log, "--html", page)
    for name in ("page.js", "page.css"):
        assert FILES[f"cli/games/bids/{name}"] in page.read_text(encoding="utf-8")


@pytest.mark.slow
def test_its_table_is_played_by_pointing(with_bids, tmp_path):
    from support.terminal import Terminal

    before = INSTALL.format(root=str(tmp_path), catalog_line=CATALOG_LINE)
    with closing(Terminal(["practice", "bids"], tmp_path / "home", before=before)) as ada:
        ada.sees("Choose your bid")
        ada.click(*ada.where("Bid 1"))
        ada.click(*ada.where("Enter send"))
        ada.is_told(" bids 1.")


def test_its_lesson_runs(with_bids):
    shown = with_bids("learn", "bids", lines=["bid 4", "bid 3", "bid 2", "bid 1"])
    assert "Tip: " in shown
    assert "facedown practice bids" in shown
