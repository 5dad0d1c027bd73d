"""The station as it is run: on a terminal, piped, and as plain commands."""

import json
import re
from pathlib import Path

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from facedown.cli.station.completion import StationCompleter
from facedown.engines.soldiers.card_set import SoldiersSet
from facedown.p2p.storage.home import Home

from support.small_set import small_set

DOCS = Path(__file__).parents[3] / "docs"
GUIDE = (DOCS / "guide/decks.md").read_text(encoding="utf-8")
REFERENCE = (DOCS / "reference/station.md").read_text(encoding="utf-8")
IN_CODE = set(re.findall(r"[\w-]+", " ".join(re.findall("`([^`\n]+)`", REFERENCE))))


@pytest.fixture
def terminal(tmp_path):
    from support.terminal import Terminal

    started = []

    def start(*arguments):
        started.append(Terminal(["station", *arguments], tmp_path / "home"))
        return started[-1]

    yield start
    for each in started:
        each.close()


def test_a_new_player_builds_a_deck_on_a_terminal(terminal, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    screen = terminal()

    def enter(line, shown, prompt="Mine>"):
        screen.enter(line)
        screen.sees(f"(?s){shown}.*^{re.escape(prompt)}\\s*\\Z")

    screen.sees("^station>")
    enter("starter", "Took 156", "station>")
    enter("new Mine", "! Fails Commander 1")
    assert b"\x1b[38;5;167m!" in screen.output  # the table's red
    screen.press("add bosun t\t")
    screen.sees("^Mine> add Bosun Tarrow")
    enter("", "Leader: Bosun Tarrow")
    enter("fill", "Passes Commander 1")
    enter("purpose 1a", "4. Anti-Vehicle", "Which purpose?")
    enter("4", r"Alpha \(Anti-Vehicle")
    enter("save", "Saved Mine")
    enter("remove bosun", "! Warning", "Go ahead? [y/N]")
    enter("y", "It has no Leader")
    enter("undo", "Undid: remove bosun.*Passes")
    enter("bogus", "! The station has no command")
    screen.press("\x04")
    assert screen.finish() == 0
    assert screen.is_cooked


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


@pytest.mark.slow
@pytest.mark.parametrize(("paste", "end"), [(pasted, "\r"), (pasted, "\r\n"), (str, "\n")])
def test_pasted_lines_are_run_in_turn_and_none_answers_a_question(terminal, paste, end):
    screen = terminal()
    screen.sees("^station>")
    lines = ["starter", "", "new My Force", "fill", "save", "remove 1a", "decks", ""]
    screen.press(paste(end.join(lines)))
    screen.sees(r"Go ahead\? \[y/N\]\s*\Z")
    screen.enter("n")
    screen.sees(r"(?s)Nothing was changed.*1 +My Force +Deck .*^My Force>\s*\Z")


@pytest.mark.slow
def test_a_huge_paste_is_refused_whole_and_one_pasted_line_waits_for_enter(terminal):
    screen = terminal("keeps")
    screen.sees("^station>")
    screen.enter("new " + "x" * 20_000)
    screen.sees("A command has at most 3000 bytes")
    screen.press(pasted("new Mine\n") + " from warhost\r")
    screen.sees("(?s)▌3 Footsoldiers.*Legal")


@pytest.mark.slow
def test_a_few_cards_are_drawn_whole_and_many_are_coloured_lines(terminal):
    screen = terminal("keeps")
    screen.enter("show burning oil")
    screen.sees("(?s)╭ Burning Oil +2WW ╮.*Deal 3 damage.*Tactic.*Cost 2WW: Pay 2 Weapons")
    screen.enter("search name:siege")
    screen.sees(r"╭ Siege Ram .*╮╭ Siege Tower .*╮(?s:.*)^ 1\) +2\)$")
    screen.enter("search type:reaction")
    screen.sees("^ ?[0-9]+ +▌Battle Fury ")


def test_without_colour_a_violation_is_still_a_sign_and_words(terminal, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    screen = terminal("new", "Mine")
    assert screen.finish() == 0
    assert b"\x1b" not in screen.output
    assert "│  ! Commander 1 needs 1 Complete Company" in screen.text


def test_piped_commands_on_an_ascii_terminal(facedown):
    piped = facedown("station", env={"PYTHONIOENCODING": "ascii"}, fresh=True)
    piped.type("new Café from brine", "# a note", "", "add nobody", "facedown station show")
    assert piped.finish() == 6
    assert "Cafe (draft" in piped.stdout
    assert "|  `- 1c Longboats" in piped.stdout
    assert "?" not in piped.stdout
    assert piped.stderr == 'No card or platoon is called "nobody".'


def test_the_settings_and_plain_are_honoured(run, terminal, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    run("station", "new", "Café", "from", "brine")
    assert "  1c Longboats" in (tree := run("station", "show", "--plain")[1])
    assert not set(tree) & set("├└│─")
    found = run("station", "search", "name:tarrow", "--plain")[1]
    assert found.startswith("Bosun Tarrow: Rank Leader, 'Verse Brine, Role Trooper,")
    (Home.default().root / "settings.toml").write_text("ascii = true\ncolour = false")
    screen = terminal("show")
    assert screen.finish() == 0
    assert screen.output.isascii()
    assert b"\x1b" not in screen.output
    assert "Cafe (draft" in screen.text
    assert "|  `- 1c Longboats" in screen.text


def test_a_piped_line_that_is_too_long_is_refused_whole(facedown, shell):
    piped = facedown("station")
    piped.type("own " + '"wharf rat",' * 500, "own kelp witch")
    assert (piped.finish(), "at most 3000" in piped.stderr) == (6, True)
    assert shell.names("search owned") == ["Kelp Witch"]


def test_plain_commands_work_on_the_last_deck_or_the_one_named(run):
    for command in (["starter"], ["new", "Back from Hell"], ["fill"], ["save"], ["new Other"]):
        assert run("station", *command)[0] == 0
    assert run("station", "check")[0] == 1
    code, text = run("station", "muster", "check", "--deck", "back from hell", "--json")
    assert (code, json.loads(text)["legal"]) == (0, True)
    code, text = run("station", "add", "Wharf Rat", "Kelp Witch", "--json")
    assert (json.loads(text)["open"]["name"], json.loads(text)["open"]["size"]) == ("Other", 2)
    assert "2 cards" in run("station", "search", "rank:hero", "-verse:brine,thorn,neon")[1]
    assert run("station", "battlecon")[0] == run("station", "bogus")[0] == 2
    assert run("station", "remove", "1a", "--deck", "back from hell", "--yes")[0] == 0
    assert run("station", "show")[1].startswith("Other")
    assert "only inside the station" in run("station", "add", "1")[1]


def test_a_players_own_set_has_its_own_decks(run):
    Path("small.toml").write_text(small_set())
    own = ("station", "soldiers", "--cards", "small.toml")
    run(*own, "new", "Mine", "from", "lance")
    assert "--deck Mine --cards FILE" in run(*own, "save")[1]
    assert "no decks yet" in run("station", "soldiers", "decks")[1]


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("sugg", "suggest"),
        ("add wharf rat, kelp", "add wharf rat, Kelp Witch"),
        ("own 2 kelp w", "own 2 Kelp Witch"),
        ("own tarrow", "own Bosun Tarrow"),
        ("add wharf rat to gun d", "add wharf rat to Gun Deck"),
        ("remove pear", "remove Pearl Diver"),
        ("tag mine with fa", "tag mine with fast"),
        ("search power>3 -tag:f", "search power>3 -tag:fast"),
        ("search set:far", 'search set:"Far Shores"'),
        ("purpose 1a anti-v", "purpose 1a Anti-Vehicle"),
        ("check in sk", "check in Skirmish"),
        ("new X from thorn", "new X from Thorn Wardens"),
        ("import ho", "import home"),
    ],
)
def test_tab_completes(raiders, typed, line):
    raiders("tag boarders fast")
    first, *_ = StationCompleter(raiders.session).get_completions(Document(typed), CompleteEvent())
    assert typed[: len(typed) + first.start_position] + first.text == line


def test_the_manuals_examples_work_and_its_tree_is_real(open_shell):
    shells = {"": open_shell(), " soldiers": open_shell(SoldiersSet.built_in())}
    printed = ""
    for game, lines in re.findall("```station(.*)\n([^`]*)```", GUIDE):
        for line in lines.splitlines():
            printed += shells[game].raw(line)
            assert shells[game].reply.code == 0, line
    assert re.search("```\n(My Force.*?)```", GUIDE, re.DOTALL)[1] in printed
    assert "passes Commander 3 Hero: 99 cards" in printed


def test_the_manual_names_every_command_and_json_field(raiders, open_shell):
    verbs = [*raiders.session.verbs, *open_shell(SoldiersSet.built_in()).session.verbs]
    assert {verb.name for verb in verbs} - IN_CODE == set()
    lines = ("tag with a", "search", "decks", "platoons", "check", "tags", "formats", "history")
    printed = [each for line in lines for each in raiders.data(line)]
    printed.append(open_shell(SoldiersSet.built_in()).data("new Mine")[0]["open"])
    assert {field for each in printed for field in each} - IN_CODE == set()
