"""The lobby on the full-screen table, in a real terminal."""

import signal
import sys

import pytest

from facedown.cli.settings import load_settings
from facedown.p2p.storage.home import Home

from support.keys import CTRL_C, DOWN, ESCAPE, F2, UP

pytestmark = pytest.mark.slow
CTRL_Z = "\x1a"
WELCOME, NAME = "What would you like to do", "What should your opponents call you"


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def name_in(tmp_path):
    return load_settings(Home(tmp_path / "home")).name


@pytest.fixture
def lobby(terminal, tmp_path):
    def start(**more):
        (tmp_path / "home").mkdir(exist_ok=True)
        (tmp_path / "home" / "settings.toml").write_text('name = "Ada"')
        ada = terminal(**more)
        ada.sees("Welcome, Ada|needs 80 by 24")
        return ada

    return start


def test_a_new_player_is_asked_their_name_once(terminal, tmp_path, monkeypatch):
    monkeypatch.setenv("LOGNAME", "ada")
    ada = terminal()
    ada.sees("Name: ada$")
    ada.enter("x" * 200)
    ada.is_told("That name was not kept: a name has 1 to")
    ada.enter("Host 李")
    ada.sees("Welcome, Host 李")
    ada.sees("> facedown learn$")
    assert name_in(tmp_path) == "Host 李"
    terminal().sees("Welcome, Host 李")


def test_enter_accepts_the_login_and_a_command_is_no_name(terminal, tmp_path, monkeypatch):
    monkeypatch.setenv("LOGNAME", "ada")
    ada = terminal()
    ada.sees(NAME)
    ada.enter("quit")
    assert (ada.finish(), name_in(tmp_path)) == (0, None)
    ada = terminal()
    ada.sees(NAME)
    ada.enter()
    ada.sees("Welcome, ada")
    assert name_in(tmp_path) == "ada"
    ada.enter("settings name Bo")
    ada.sees("Welcome, Bo")


def test_plain_lines_at_a_terminal_ask_too(terminal, tmp_path):
    ada = terminal("--plain")
    ada.sees(NAME)
    ada.enter("Ada")
    ada.sees("^facedown>$")
    assert name_in(tmp_path) == "Ada"
    assert b"\x1b" not in ada.output


def test_a_match_is_set_up_by_mouse_alone_and_its_verdict_stays(lobby):
    ada = lobby()
    for row in ("2 Practice", "3 Keeps", "2 Your deck"):
        ada.click(*ada.where(row))
    ada.hover(*ada.where("3 Nightfall"))
    ada.sees("The cards of Nightfall")
    ada.click(*ada.where("Esc back"))
    for row in ("2 Your deck", "2 Warhost", "3 Opponent", "1 Random bot"):
        ada.click(*ada.where(row))
    ada.sees("> facedown practice keeps --deck Warhost --opponent random$")
    ada.click(*ada.where("1 Start"))
    ada.sees("Siege Tower")
    ada.until(lambda: "Start now" not in ada.text and "Random bot" in ada.text)
    ada.press(CTRL_C)
    ada.sees(f"(?s)The match is saved.*{WELCOME}")
    ada.click(*ada.where("Esc close"))
    ada.sees("1 match is waiting")
    ada.click(*ada.where("Ctrl-C quit"))
    assert (ada.finish(), ada.is_restored) == (0, True)
    assert "facedown> practice keeps --deck Warhost" in ada.story
    assert "The match is saved." in ada.story


def test_a_match_is_resumed_by_enter_alone_and_sigterm_ends_it_all(lobby, facedown):
    first = facedown("practice", "battlecon", home="home")
    first.type("cadenza", "leave")
    assert first.finish() == 3
    ada = lobby()
    ada.sees("> facedown resume$")
    ada.enter()
    ada.sees("BattleCON .* against Smart bot")
    ada.enter()
    ada.sees("Set-up 1 of 5")
    ada.child.kill(signal.SIGTERM)
    assert (ada.finish(), ada.is_restored) == (6, True)
    assert "The match is saved." in ada.story


def test_arrows_change_a_setting_and_plain_takes_effect_at_once(lobby):
    ada = lobby()
    ada.press(DOWN * 7 + "\r")
    ada.sees("Which setting")
    while "> facedown settings plain on" not in (before := ada.rows[-2]):
        ada.press(DOWN)
        ada.until(lambda: ada.rows[-2] != before)
    ada.enter()
    ada.sees("^facedown>$")
    assert ada.is_restored
    ada.enter("settings plain off")
    ada.sees(WELCOME)


def test_typed_commands_have_completion_history_and_readable_output(lobby):
    ada = lobby()
    ada.press(f"nonsense{CTRL_C}deck sh\t ke\t warhost\r")
    ada.sees("(?s)deck show keeps warhost.*│ 3 +Footsoldiers")
    ada.enter("hots")
    ada.sees("│ No such command 'hots'")
    ada.press(UP * 2)
    ada.sees("> facedown deck show keeps warhost$")
    assert "No such command" not in ada.text
    ada.press(F2)
    ada.sees("│ No such command 'hots'")
    ada.enter("12")
    ada.sees("This list runs from 1 to 10")
    ada.enter("2")
    ada.sees("Which game")
    ada.press(ESCAPE)
    ada.sees(f"(?s){WELCOME}.*> facedown practice$")


@pytest.mark.parametrize("paste", [pasted, str], ids=["bracketed", "bare"])
def test_pasted_lines_run_in_turn_even_into_the_station(lobby, paste):
    ada = lobby()
    ada.press(
        paste("settings name Bo\rstation keeps\rnew Mine from warhost\rsave\rquit\rdeck list")
    )
    ada.sees("(?s)Welcome, Bo.*> facedown deck list$")
    ada.enter(" keeps")
    ada.sees("Mine +Saved in your station")


def test_an_invite_that_was_wrapped_joins(lobby, facedown):
    host = facedown("host", "keeps", "--json", "--port", 0, "--name", "Bo", home="bo")
    invite = host.next("invite")["invite"]
    ada = lobby()
    ada.press(pasted(f"facedown join {invite[:-6]}\n{invite[-6:]}\n") + "\r")
    ada.is_told("Bo offers Keeps")


def test_a_huge_paste_leaves_the_lobby_working(lobby):
    ada = lobby()
    for _ in range(50):
        ada.press("x" * 1000)
    ada.press(f"{CTRL_C}quit\r")
    assert ada.finish() == 0


def test_a_small_window_offers_plain_lines(lobby):
    ada = lobby(columns=60, rows=15)
    ada.enter()
    ada.sees("^facedown>$")
    ada.enter("settings name")
    ada.sees(r"(?s)^name +Ada.*^facedown>\s*\Z")
    assert ada.is_restored


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP", "SIGINT", "Ctrl-C", "a crash"])
def test_every_ending_restores_the_terminal(lobby, ending):
    crash = "from facedown.cli.lobby import asked; asked.AskedRow.complete = lambda *_: 1 / 0"
    ada = lobby(before=crash * (ending == "a crash"))
    ada.until(lambda: ada.reports_mouse)
    if ending.startswith("SIG"):
        ada.child.kill(getattr(signal, ending))
    else:
        ada.press(CTRL_C if ending == "Ctrl-C" else "\t")
    assert (ada.finish(), ada.is_restored) == (0 if ending == "Ctrl-C" else 6, True)
    assert ("a fault of its own" in ada.story) == (ending == "a crash")


def test_ctrl_z_hands_the_terminal_back_until_fg(lobby, terminal):
    lobby().close()
    ada = terminal(command=["env", "PS1=shell>", "sh", "-i"])
    ada.enter(f"{sys.executable} -m facedown.cli")
    ada.until(lambda: ada.reports_mouse)
    ada.press(CTRL_Z)
    ada.sees("(?s)Stopped.*shell>")
    assert ada.is_restored
    ada.enter("fg")
    ada.until(lambda: ada.reports_mouse and WELCOME in ada.text)
    ada.enter("quit")
    ada.until(lambda: ada.is_restored)


def test_the_first_screen_needs_no_rules_and_no_network(lobby, tmp_path):
    spy = (
        "import sys; from facedown.cli.lobby import scene; real = scene.banner.draw_banner; "
        "scene.banner.draw_banner = lambda *given: (real(*given), "
        f"open({str(tmp_path / 'm')!r}, 'w').write(' '.join(sys.modules)))"
    )
    lobby(before=spy, fresh=True)
    loaded = set((tmp_path / "m").read_text().split())
    assert "prompt_toolkit" in loaded
    assert not loaded & {"trio", "cryptography", "facedown.engines.game"}
