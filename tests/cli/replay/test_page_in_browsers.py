"""`replay --html`, used in Chromium and Firefox at the widths of a phone, a tablet and a desktop.

Starting a browser costs more than the checks do, so each test makes many.
"""

import json
from importlib.resources import files
from itertools import count
from pathlib import Path

import pytest

from facedown.cli.replay import page as pages
from facedown.engines.catalog import GAMES
from facedown.protocol.safe_text import display_names

from support.browser import BROWSERS, is_installed, started
from support.replays import CARD, NAMES, played, with_attachment, with_new_abilities

pytestmark = pytest.mark.slow

LOGS = Path(__file__).parents[2] / "fixtures/logs"
PHONE, TABLET, DESKTOP = (360, 640), (768, 1024), (1280, 800)

# What each game draws a piece as, and a script for how many one player has in a view.
PIECES = {
    "battlecon": (".space .fighter", "+!!view.fighters[seat]?.space"),
    "soldiers": (".front .soldier", "view.sides[seat].front.filter(Boolean).length"),
    "keeps": (".lane .card", "view.sides[seat].armies.length"),
    "cities": (
        ".slot .card",
        "Object.values(caughtUp(view, frame).sides[seat].slots)"
        ".flatMap((s) => s ? [s.cards, s.corpses] : []).flat().length",
    ),
    "muster": (
        ".group .card",
        "(frame.step === lastFrame.step) * Object.values(match.decks[seat].groups).flat().length",
    ),
}
# Draws every frame, and goes to the one with most pieces. Laying each out would be slow.
# Whatever a view names outside a pile must be drawn as something that can be read.
FULLEST = """(() => {
  const piles = /^(graveyard|resources|spent|survivors|fallen|banished|army|phase)$/;
  const named = (data) => typeof data === "string" ? [data]
    : Object.entries(data ?? {}).flatMap(([key, each]) => piles.test(key) ? [] : named(each));
  const counts = frames.map((frame) => {
    const [board, view] = [drawing(frame), frame.view];
    if (/undefined|NaN|null|\\[object/.test(board.textContent)) throw Error(board.textContent);
    const [drawn, held] = [board.querySelectorAll("%s").length, (seat) => %s];
    if (drawn !== held(0) + held(1)) throw Error(`${drawn} pieces at ${frame.link}`);
    if (board.querySelector("button:not([data-card], .pile)")) throw Error(frame.link);
    const readable = [...board.querySelectorAll("button[data-card]")].map((n) => n.dataset.card);
    const placed = view.fighters?.filter((me) => me.space && me.marker?.space !== null);
    for (const name of named(placed ?? (globalThis.caughtUp?.(view, frame) ?? view).sides)) {
      if (faceOf(name) && !readable.includes(name)) throw Error(`${name} at ${frame.link}`);
    }
    return drawn;
  });
  go(counts.lastIndexOf(Math.max(...counts)));
  return counts[now.index];
})()"""

# What is wrong with the layout, if anything.
MISFITS = """(() => {
  const box = (node) => node.getBoundingClientRect();
  const within = (inner, outer) => inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  const [board, root] = [byId("board"), document.documentElement];
  const lines = (node, start, length) => {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, start + length);
    return new Set([...range.getClientRects()].map((each) => Math.round(each.top))).size;
  };
  const broken = [...board.querySelectorAll(".title, .chip bdi")].flatMap(({ firstChild }) =>
    [...firstChild.data.matchAll(/\\p{L}+/gu)]
      .filter((word) => lines(firstChild, word.index, word[0].length) > 1));
  const screen = { top: 0, bottom: innerHeight };
  scrollTo(0, 0);
  return [
    root.scrollWidth > root.clientWidth && "the page scrolls sideways",
    ...["#board", "#story", "nav"].map((part) =>
      !within(box(document.querySelector(part)), screen) && `${part} is off the screen`),
    lastFrame.turn && board.scrollHeight > board.clientHeight + 1 && "the board scrolls",
    !within(box(document.querySelector(".now")), box(byId("story"))) && "the line is cut off",
    ...broken.map(([word]) => `${word} is broken`),
  ].filter(Boolean);
})()"""
LONGEST_LINE = "go(frames.reduce((a, b) => (b.text.length > a.text.length ? b : a)).index)"


@pytest.fixture
def page(replay, tmp_path):
    """Of a log's bytes, or of the stored log with that name."""
    numbers = count()

    def page(log, **options):
        path = tmp_path / f"{next(numbers)}.html"
        data = (LOGS / f"{log}.fdlog").read_bytes() if isinstance(log, str) else log
        replay(data, page=path, **options)
        return path

    return page


@pytest.fixture(params=BROWSERS)
def start(request, tmp_path):
    if not is_installed(request.param):
        pytest.skip(f"needs {BROWSERS[request.param]} on the PATH: .ci/packages installs it")
    return lambda **wishes: started(request.param, tmp_path / "browser", **wishes)


def resize(browser, size):
    browser.resize(*size)
    browser.run("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def go_to_first(browser, selector):
    found = f"frames.findIndex((frame) => drawing(frame).querySelector({json.dumps(selector)}))"
    index = browser.run(found)
    assert index >= 0, selector
    browser.run(f"go({index})")


def read(browser, selector):
    """The name and the text that come up."""
    browser.click(selector)
    assert browser.run("byId('reader').open")
    shown = browser.text("#reading .title"), browser.text("#reading")
    browser.press("Escape")
    browser.wait_for("!byId('reader').open")
    return shown


def red_in(browser, selector, part):
    colour = browser.run(f"getComputedStyle(document.querySelector('{selector}')).{part}")
    return int(colour.partition("(")[2].split(",")[0])


def check_drawing(browser, game, path):
    assert path.stat().st_size < 100_000
    browser.open(path)
    assert browser.run(FULLEST % PIECES[game]) > 0
    for size in (DESKTOP, TABLET, PHONE):
        resize(browser, size)
        assert browser.run(MISFITS) == [], (game, size)
    for name in display_names(*NAMES):
        assert name in browser.run("document.title")
        parts = ("h1", "#board", "#story", "#chart", "#verdict")
        assert all(name in browser.text(part) for part in parts)
    name, _ = read(browser, "#board [data-card]")
    if GAMES[game].card_reader and GAMES[game].has_play:
        assert CARD in name
        assert CARD in browser.text("#board")
        assert CARD in read(browser, ".mention")[0]
    browser.run(LONGEST_LINE)
    assert [each for each in browser.run(MISFITS) if "board scrolls" not in each] == []
    assert browser.run("document.querySelectorAll('img, script, i:not(:empty)').length") == 2
    assert browser.complaints == []
    assert [url for url in browser.requests if not url.startswith("data:")] in ([], [path.as_uri()])


def check_is_read_as_itself(browser, selector):
    go_to_first(browser, selector)
    name, text = read(browser, f"#board {selector}")
    assert name in browser.text(f"#board {selector}")
    assert browser.run(f"printed(faceOf({json.dumps(name)})).text") in text


def check_cards_have_their_own_colours(browser):
    black = "match.cards.filter((face) => face.colour === 'black' && face.type === 'soldier')"
    go_to_first(
        browser, ", ".join(f'.soldier[data-card="{n["name"]}"]' for n in browser.run(black))
    )
    paint = """[...document.querySelectorAll(".soldier")].map((node) =>
      [faceOf(node.dataset.card).colour, getComputedStyle(node).backgroundColor])"""
    assert dict(browser.run(paint))["black"] == "rgb(28, 26, 31)"
    go_to_first(browser, kept := ".arsenal button:not(.tired)")
    colour = browser.run(f"faceOf(document.querySelector('{kept}').dataset.card).colour")
    assert colour in browser.text(kept)


def check_words_are_explained(browser):
    browser.press("Home")
    assert "three Keeps" in browser.text("#banner")
    _, text = read(browser, ".mention[data-card=Greatsword]")
    assert "Cost W Pay 1 Weapons mana." in text
    assert "Equip The army has the bonus for as long as it stays" in text
    browser.press("End")
    name, _ = read(browser, ".seat0 [data-key$=resources]")
    assert name == browser.run("now.view.sides[0].resources[0]")


def check_stepping(browser, steps):
    def shown():
        lives = "[...document.querySelectorAll('.key b')].map((b) => +b.innerText)"
        return browser.text(".now p"), browser.run(lives)

    def lives(step):
        return [each["life"] for each in step["view"]["fighters"]]

    first_of = {step["turn"]: step for step in reversed(steps)}
    story = [text for step in steps[1:] for text in step["events"]]
    assert shown() == ("Beat 4 of 15.", lives(first_of[4]))
    browser.press("]", "Right", "Right", "Left")
    assert shown()[0] == story[story.index("Beat 5 of 15.") + 1]
    browser.press("[", "[", "[")
    assert shown() == ("Beat 3 of 15.", lives(first_of[3]))
    browser.press("End", "Right")
    assert shown()[1] == lives(steps[-1]) != [20, 20]
    assert browser.run("now.view") == steps[-1]["view"]
    assert browser.text("#banner h2") == "Alice wins"
    assert browser.text("#banner p") == "On life, 8 to 6, after beat 15."
    browser.press("Home", "Left")
    assert browser.text("#place") == f"Step 0 of {steps[-1]['step']}"
    browser.click("#lines li:nth-child(40) .step")
    assert shown()[0] == browser.run("byId('spoken').textContent") == story[38]
    browser.press("f")
    assert browser.text("#board .side .name") == "Alice"


def check_links(browser, path):
    browser.press("Home", "]", "]", "Right", "Right")
    line = browser.text(".now")
    browser.wait_for("location.hash === '#t2.2'")
    browser.click("#stamp")
    browser.reload()
    assert browser.text(".now") == line
    browser.click("#share")
    assert browser.run("document.activeElement.value") == f"{path.as_uri()}#t2.2"
    browser.click("#close")
    browser.run("location.hash = '#t7.0'")
    browser.wait_for("now.text === 'Beat 7 of 15.'")
    browser.run("location.hash = '#t99.0'")
    browser.reload()
    assert browser.run("now.text") == "Beat 4 of 15."  # where --turn starts it


def check_playing(browser):
    # Each wait is noted and cut short, so that nothing here depends on the clock.
    browser.run("""(() => {
      const real = setTimeout;
      window.waits = [];
      window.setTimeout = (then, ms) =>
        then === playOn ? (waits.push(ms), real(then)) : real(then, ms);
    })()""")
    waits = []
    for keys in ((), ("+", "+")):
        browser.run("(go(lastFrame.index - 4), waits.length = 0)")
        browser.press(*keys, " ")
        browser.wait_for("now === lastFrame && byId('play').ariaLabel === 'Play'")
        waits.append(browser.run("waits"))
    assert len(waits[0]) == 3
    assert waits[0] == [4 * each for each in waits[1]]
    browser.run("void (window.setTimeout = () => -1)")  # so that it stays on the first line
    browser.click("#play")
    assert browser.run("[now.index, byId('play').ariaLabel]") == [0, "Pause"]
    browser.press("Right")
    assert browser.run("[now.index, byId('play').ariaLabel]") == [1, "Play"]


def check_chart(browser):
    for width, index in ((360, 30), (600, 190), (900, 20), (1280, 200)):
        resize(browser, (width, 640))
        browser.run(f"go({index})")
        mark, plot = (
            browser.run(f"document.querySelector('{part}').getBoundingClientRect()")
            for part in ("circle.mark", ".plot svg")
        )
        browser.run("go(100)")
        browser.click(
            ".plot svg", (mark["left"] + mark["width"] / 2 - plot["left"]) / plot["width"]
        )
        assert abs(browser.run("now.index") - index) <= 1, width


def check_foul(browser, path):
    browser.open(path)
    browser.press("End")
    assert "Bob fouled at step 8" in browser.text("#banner")
    browser.press("Left")
    assert browser.text("#place") == "Step 8 of 8"
    assert [browser.text(f".fouled {part}") for part in (".name", ".alarm")] == [
        "Bob",
        "foul at step 8",
    ]
    assert "ante power, ante guard" in browser.text(".now")
    browser.press("Left")
    assert browser.run("document.querySelector('.fouled')") is None


def check_keyboard_alone(browser):
    browser.run("go(frames.findIndex((frame) => frame.text.includes('reveals')))")
    browser.run("document.querySelector('.now a').focus()")
    browser.press("Tab", "Enter")
    assert browser.run("byId('reader').open")
    browser.press("Right", "Escape")
    browser.wait_for("document.activeElement.matches('.now .mention')")
    browser.run("document.querySelector('.fighter').focus()")
    name = browser.text(":focus")
    browser.press("Right")
    assert browser.run("document.activeElement.dataset.card") == name
    nameless = """[...document.querySelectorAll("button, select, input, a")]
      .filter((node) => !(node.ariaLabel || node.textContent.trim()))"""
    assert browser.run(f"{nameless}.length") == 0


def slides(browser):
    """How many animations a fighter's move starts."""
    return browser.run("""(() => {
      const { index } = frames.find((frame) => frame.text.includes("advances"));
      go(index - 1);
      go(index);
      return document.getAnimations().filter((a) => a.effect.target.matches(".fighter")).length;
    })()""")


def is_dark(browser):
    ink, paper = (red_in(browser, "body", part) for part in ("color", "backgroundColor"))
    assert abs(ink - paper) > 140
    return ink > paper


def test_every_game_is_drawn_whole_and_its_text_stays_text(start, page, tmp_path, monkeypatch):
    with start(dark=True) as browser:
        for game in GAMES:
            played(game).save_journal(1)
            path = page(played(game).log(), hand=game in ("soldiers", "keeps"))
            check_drawing(browser, game, path)
            if game == "battlecon":
                assert slides(browser) > 0
            if game == "soldiers":
                check_cards_have_their_own_colours(browser)
                check_is_read_as_itself(browser, ".playing .card")
        assert is_dark(browser)

        monkeypatch.setattr(pages, "files", lambda it: tmp_path if ".games." in it else files(it))
        browser.open(page("foul", turn=1))  # as a game with no drawing of its own
        assert ("priority bonus" in browser.text("#board"), browser.complaints) == (True, [])
        browser.run("document.body.append(el('script', 'window.ran = true'))")
        assert browser.run("window.ran") is None


def test_a_match_is_watched_by_pointer_and_by_keyboard(start, page, replay):
    steps = replay((LOGS / "fifteen-beats.fdlog").read_bytes(), as_json=True)[1][1:-1]
    with start(still=True) as browser:
        browser.resize(*PHONE)
        check_foul(browser, page("foul"))
        for game in ("cities", "keeps"):
            browser.open(page(with_attachment(game)))
            check_is_read_as_itself(browser, ".worn")
        check_words_are_explained(browser)

        browser.open(duel := page("fifteen-beats", turn=4))
        check_stepping(browser, steps)
        check_links(browser, duel)
        check_playing(browser)
        check_keyboard_alone(browser)
        check_is_read_as_itself(browser, ".kit [data-type=token]")
        check_chart(browser)
        assert (slides(browser), is_dark(browser), browser.complaints) == (0, False, [])


@pytest.mark.parametrize("start", ["chromium"], indirect=True)
def test_tokens_x_and_cards_that_are_looked_at_are_drawn(start, page):
    pair = with_new_abilities()
    pair.save_journal(1)
    with start(still=True) as browser:
        browser.open(page(pair.log(), hand=True))
        assert browser.run(FULLEST % PIECES["keeps"])
        go_to_first(browser, ".looked [data-card]")
        assert browser.run("document.querySelectorAll('.looked [data-card]').length") == 3
        go_to_first(browser, ".lane [data-type=token]")
        assert read(browser, ".lane [data-type=token]")[0] == "Imp"
        go_to_first(browser, ".middle .card")
        assert "X = " in browser.text(".middle .card")
        browser.open(page(pair.log()))
        go_to_first(browser, ".looked .back")
        assert not browser.run("frames.some((frame) => frame.view.looking)")
        assert browser.complaints == []
