"""`replay --html`, opened in Chromium."""

import json
import os
from importlib.resources import files

import pytest

from facedown.cli.replay import page as pages
from facedown.engines.catalog import GAMES
from facedown.p2p.errors import UserError
from facedown.protocol.safe_text import display_names

from support.browser import Browser, find_chromium
from support.replays import CARD, NAMES, played

# What each game draws a piece as, and a script for how many one player has in a view.
PIECES = {
    "battlecon": (".space .piece.fighter", "+!!view.fighters[seat]?.space"),
    "soldiers": (".duel .soldier", "view.sides[seat].front.filter(Boolean).length"),
    "keeps": (".lane .card", "view.sides[seat].armies.length"),
    "cities": (
        ".slot .card",
        "Object.values(view.sides[seat].slots).flatMap((s) => s ? [s.cards, s.corpses] : [])"
        ".flat().length",
    ),
    "muster": (
        ".group .card",
        "(at === lastStep) * Object.values(match.decks[seat].groups).flat().length",
    ),
}
# Draws every step, and goes to the one with most pieces. Laying each out would be slow.
FULLEST = """(() => {
  const counts = views.map((view, step) => {
    at = step;
    const board = el("", game.draw(view));
    if (/undefined|NaN|null|\\[object/.test(board.textContent)) throw Error(board.textContent);
    const [drawn, held] = [board.querySelectorAll("%s").length, (seat) => %s];
    if (drawn !== held(0) + held(1)) throw Error(`${drawn} pieces at ${step}`);
    return drawn;
  });
  go(counts.lastIndexOf(Math.max(...counts)));
  return counts[at];
})()"""


@pytest.fixture
def page(replay, tmp_path):
    def page(game, **options):
        assert replay(played(game).log(), page=tmp_path / f"{game}.html", **options)[0] == 0
        return tmp_path / f"{game}.html"

    return page


def data_in(path):
    text = path.read_text(encoding="utf-8")
    return json.loads(text.partition('type="application/json">')[2].partition("</script>")[0])


def check_drawing(browser, game, path):
    assert path.stat().st_size < 100_000
    browser.open(path)
    assert browser.run(FULLEST % PIECES[game]) > 0
    assert browser.run("document.documentElement.scrollWidth") == 360
    for name in display_names(*NAMES):
        assert name in browser.run("document.title")
        assert all(name in browser.text(part) for part in ("h1", "#board", "#chart", "#verdict"))
    browser.run("document.querySelector('#board [data-card]').click()")
    assert browser.run("byId('reading').checkVisibility()")
    if GAMES[game].card_reader and GAMES[game].has_play:
        assert CARD in browser.text("#reading")
        assert CARD in browser.text("#board")
    assert browser.run("document.querySelectorAll('img, script, i:not(:empty)').length") == 2
    assert browser.complaints == []
    assert [each["request"]["url"] for each in browser.seen("Network.requestWillBeSent")] == [
        path.as_uri()
    ]


def check_stepping(browser, path, steps):
    def shown():
        told = browser.run("[...document.querySelectorAll('.now')].map((li) => li.textContent)")
        return told, browser.run(
            "[...document.querySelectorAll('.key b')].map((b) => +b.innerText)"
        )

    def wanted(step):
        return step["events"], [each["life"] for each in step["view"]["fighters"]]

    first_of = {step["turn"]: at for at, step in reversed(list(enumerate(steps)))}
    browser.open(path)
    assert shown() == wanted(steps[first_of[4]])
    browser.press("]", "ArrowRight", "ArrowRight", "ArrowLeft")
    assert shown() == wanted(steps[first_of[5] + 1])
    browser.press("[", "[", "[")
    assert shown() == wanted(steps[first_of[3]])
    browser.press("End", "ArrowRight")
    assert shown()[1] == wanted(steps[-1])[1] != [20, 20]
    browser.press("Home", "ArrowLeft")
    assert browser.text("#place") == f"1 of {len(steps)}"
    rebuilt = browser.run("views")
    assert rebuilt == [step["view"] for step in steps]


def check_dark_mode_and_policy(browser):
    def red_in(part):
        return int(browser.run(f"getComputedStyle(document.body).{part}")[4:].split(",")[0])

    assert red_in("backgroundColor") > 200 > 60 > red_in("color")
    browser.show_as(360, 640, "dark")
    assert red_in("color") > 200 > 60 > red_in("backgroundColor")
    browser.run("document.body.append(el('script', 'window.ran = true'))")
    assert browser.run("window.ran") is None


@pytest.mark.slow
def test_every_games_page_in_one_browser(page, replay, tmp_path, monkeypatch):
    """One test, so that the browser starts once however the tests are shared out."""
    if not find_chromium():
        pytest.skip("needs chromium on the PATH: .ci/packages installs it")
    browser = Browser(tmp_path / "profile")
    try:
        browser.show_as(360, 640)
        for game in GAMES:
            played(game).save_journal(1)
            check_drawing(browser, game, page(game, hand=game in ("soldiers", "keeps")))
        steps = replay(played("battlecon").log(), as_json=True)[1][1:-1]
        check_stepping(browser, page("battlecon", turn=4), steps)
        check_dark_mode_and_policy(browser)

        monkeypatch.setattr(pages, "files", lambda it: tmp_path if ".games." in it else files(it))
        browser.open(page("battlecon", turn=1))  # as a game with no drawing of its own
        assert ("priority bonus" in browser.text("#board"), browser.complaints) == (True, [])
    finally:
        browser.close()


@pytest.mark.slow
def test_a_page_holds_a_hand_only_when_asked(page):
    def hands(path):
        changes = [change for step in data_in(path)["steps"] for change in step[3]]
        return [value for where, value in changes if where[:1] == ["hand"]]

    played("soldiers").save_journal(1)
    assert hands(page("soldiers", hand=True))
    assert not hands(page("soldiers"))


def test_a_page_replaces_only_another_page(page, replay, save, tmp_path):
    log = played("muster").log()
    os.link(save(log), tmp_path / "link")
    for name in ("match.fdlog", "link"):
        with pytest.raises(UserError, match="is the log itself"):
            replay(log, page=tmp_path / name)
    with pytest.raises(UserError, match="is not a replay page"):
        replay(log, page=save(log, "another.fdlog"))
    assert {(tmp_path / name).read_bytes() for name in ("link", "another.fdlog")} == {log}
    with pytest.raises(UserError, match="Cannot write"):
        replay(log, page=tmp_path / "missing/page.html")
    assert page("muster").read_bytes() == page("muster").read_bytes()
