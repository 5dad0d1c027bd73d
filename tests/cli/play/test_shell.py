"""The real shell, through a pseudo-terminal. Ada sits at it, against a bot or a scripted Bo."""

import re
import signal

import pytest

ADA = ("--name", "Ada", "--fighter", "cadenza")
SET_UP = "battery, strike, grapnel, press, rocket press"
BOS_SET_UP = "howling, grasp, dual, drive, lunar cross"
TAB, CTRL_C, CTRL_D, CTRL_U = "\t", "\x03", "\x04", "\x15"


@pytest.fixture
def practice(terminal):
    def start(*options, **more):
        ada = terminal("practice", "battlecon", *ADA, "--opponent-deck", "karin", *options, **more)
        ada.sees("Set-up 1 of 5")
        return ada

    return start


@pytest.fixture
def against_bo(terminal, facedown):
    def start(*options, name="Bo", bos_before="", **more):
        ada = terminal("host", "battlecon", "--port", 0, *ADA, *options, **more)
        invite = ada.sees(r"facedown join (\S+)\n\n")[1]
        joining = ("join", invite, "--json", "--name", name, "--fighter", "karin")
        bo = facedown(*joining, home="bo", before=bos_before)
        ada.sees("Set-up 1 of 5")
        return ada, bo

    return start


def at_the_first_attack(ada):
    ada.enter(SET_UP)
    ada.sees(r"Choose your attack(.|\n)*^>$")
    return ada


def decline_a_rematch(ada):
    ada.sees(r"Play a rematch\?")
    ada.press(CTRL_U)
    ada.sees("^>\nType yes or no")
    ada.enter("no")


@pytest.mark.slow
def test_a_whole_match_can_be_played_by_numbers(practice, run, home):
    ada = practice(rows=40)

    def move():
        """Type the first move's number, and enter it once the shell has said what it means."""
        ada.press(f"{CTRL_U}1")
        ada.sees(r"^> 1$|: valid$")
        ada.enter()
        return ada.sees(r"^>\n(?!You can chat)\S|: valid$")[0]

    while move() != ": valid":
        pass
    decline_a_rematch(ada)
    assert ada.finish() == 0
    (report,) = run("verify", *(home / "logs").iterdir(), "--json").objects
    assert report["reason"] in ada.story
    assert re.search(r"Beat 1 of 15\. .* Recycle: .* Beat 2 of 15\.", ada.story)
    assert ada.is_cooked


def test_the_board_shows_both_fighters_and_the_countdown(against_bo):
    ada, bo = against_bo()
    bo.type(BOS_SET_UP)
    at_the_first_attack(ada)
    spaces = ada.sees(r"^-+ 1 -.* 7 -+\n(.*)\n +Jager$")[1].split()
    assert spaces in (
        [*"..", "[Cadenza]", ".", "Karin", *".."],
        [*"..", "Karin", ".", "[Cadenza]", *".."],
    )
    for row in (
        "Karin (Bo) life 20, Force 2, finisher Lunar Cross",
        "styles Coordinated, Full Moon, Feral, Switch discard 1 Howling Grasp",
        "bases Strike, Shot, Burst, Dodge, Claw discard 2 Dual Drive",
        "[Cadenza] (you) life 20, Force 2, 3 Iron Body, finisher Rocket Press",
        "styles Clockwork, Hydraulic, Mechanical, Switch discard 1 Battery Strike",
        "bases Grasp, Drive, Shot, Burst, Dodge discard 2 Grapnel Press",
    ):
        assert row.split() in [shown.split() for shown in ada.rows]
    first = int(ada.sees(r"^(\d+) s left +Beat 1 of 15")[1])
    assert first <= 80
    ada.until(lambda: int(ada.sees(r"^(\d+) s left")[1]) < first)


def test_tab_completes_and_the_figures_are_shown_before_locking_in(practice):
    ada = at_the_first_attack(practice())
    ada.press(f"clo{TAB}")
    ada.sees("^> attack clockwork$")
    ada.press(TAB * 2)
    ada.sees("^> attack clockwork drive$")
    ada.press(f"{CTRL_U}3")
    ada.sees("^> 3\nattack clockwork shot: range 1~4, power 6, priority -1, guard 2, soak 3.")
    assert "sealed" not in ada.text
    ada.enter()
    ada.sees("sealed Clockwork Shot: range 1~4, power 6")


def test_mistakes_empty_lines_and_back_make_no_move(practice):
    ada = practice()
    ada.press("\r\r  \rbatery\r")
    ada.is_told('"batery" is not a move here. Nearest legal moves: discard battery')
    ada.sees("Set-up 1 of 5")
    ada.enter("2")
    ada.sees("Set-up 2 of 5(.|\n)*So far: discard clockwork")
    ada.enter("back")
    ada.sees("Set-up 1 of 5")
    ada.enter("resign")
    decline_a_rematch(ada)
    assert ada.finish() == 0
    assert "Smart bot wins by resignation." in ada.story


def test_the_opponents_moves_and_chat_appear_while_a_line_is_half_typed(against_bo):
    ada, bo = against_bo()
    ada.enter(SET_UP)
    ada.sees("Waiting for Bo")
    ada.press("chat good lu")
    ada.sees("^> chat good lu$")
    bo.type("chat hello", BOS_SET_UP)
    ada.is_told("<Bo> hello")
    ada.is_told("Bo puts Howling Grasp in discard 1")
    ada.sees("Choose your attack(.|\n)*^> chat good lu$")
    ada.enter("ck")
    ada.is_told("<Ada> good luck")
    ada.enter("resign")
    assert (ada.finish(), bo.finish()) == (0, 0)
    assert "Ada says: good luck" in bo.errors


def test_a_line_typed_for_one_question_never_answers_the_next(against_bo):
    ada, bo = against_bo()
    ada.press("1\r1\r")
    ada.is_told("That was typed before this question was shown")
    ada.sees("Set-up 2 of 5")
    ada.enter(SET_UP.partition(", ")[2])
    ada.sees("Waiting for Bo")
    ada.enter("4")
    ada.is_told("Nothing is asked of you now.")
    ada.press("5")
    ada.sees("^> 5$")
    bo.type(BOS_SET_UP)
    ada.sees("Choose your attack")
    ada.enter()
    ada.until(lambda: ada.story.count("typed before this question") == 2)
    ada.sees("Choose your attack")


@pytest.mark.slow
def test_the_clock_locks_in_what_has_been_typed(against_bo):
    ada, bo = against_bo("--clock", 3)
    ada.press("switch, dodge, hydraulic, bur")
    bo.type(BOS_SET_UP)
    ada.is_told("Time is up. Locked in: discard switch, discard dodge, discard hydraulic, discard")
    ada.sees(r"Choose your attack(.|\n)*^>$")


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_a_peers_control_sequences_are_shown_as_text(against_bo, term):
    careless = (  # in the function itself, since other modules have imported it by name
        "from facedown.protocol.safe_text import printable; "
        "printable.__code__ = (lambda text: text).__code__"
    )
    ada, bo = against_bo(name="\x1b]0;Bo\x07", bos_before=careless, term=term)
    bo.type("chat \x1b[2Jclear \x9b31m \u202eleft\rright")
    ada.is_told("<?]0;Bo?> ?[2Jclear ?31m ?left?right")
    ada.enter("resign")
    assert ada.finish() == 0
    assert "?]0;Bo? wins by resignation." in ada.story
    assert not re.search("\x1b]0|\x1b\\[2J|\x9b|\u202e", ada.output.decode())


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_an_absent_opponent_brings_a_countdown_and_a_choice(against_bo, term):
    ada, bo = against_bo(term=term)
    ada.enter(SET_UP)
    assert bo.finish() == 3
    ada.is_told("Bo has left. Type wait to stay, or leave to resume later.")
    ada.sees(r"leaving in \d+ s")
    ada.press("wait\r3\r")
    ada.is_told("Nothing is asked of you now.")
    ada.enter("leave")
    assert ada.finish() == 3


@pytest.mark.parametrize("how", [CTRL_C, CTRL_D, signal.SIGTERM], ids=["^C", "^D", "SIGTERM"])
@pytest.mark.slow
def test_stopping_restores_the_terminal_and_keeps_the_match(practice, run, how):
    ada = at_the_first_attack(practice())
    assert not ada.is_cooked
    if how == signal.SIGTERM:
        ada.child.kill(how)
    else:
        ada.press(how)
    assert ada.finish() == 3
    assert ada.is_cooked
    assert ada.cursor_is_shown
    assert ada.output.rfind(b"\x1b[?2004l") > ada.output.rfind(b"\x1b[?2004h")  # bracketed paste
    match = ada.sees(r"facedown resume (\w+)")[1]
    assert run("resume", match, "--json").events("ask")[0]["prompt"] == "Choose your attack."


def test_help_is_not_pushed_out_of_view_by_the_board(practice):
    ada = at_the_first_attack(practice())
    ada.enter("help")
    ada.sees("^Each beat, both players(.|\n)*resign: lose the match(.|\n)*Enter brings back")
    ada.enter()
    ada.sees(r"\[Cadenza\] \(you\) life 20")


def test_the_panel_is_laid_out_again_when_the_window_changes(practice):
    ada = at_the_first_attack(practice())
    ada.resize(60, 30)
    ada.sees(r"^-+ 1 -.* 7 -+$(.|\n)*^ discard 1 Battery Strike, discard 2 Grapnel Press$")
    ada.resize(40, 12)
    ada.sees(r"^\[Cadenza\] on \d, life 20, Force 2$(.|\n)*^ Dodge +5\) +10\) +15\) +20\)$")
    ada.resize(8, 2)
    ada.sees("^>$")
    ada.enter("3")
    ada.resize(80, 24)
    ada.sees("sealed Clockwork Shot")


def test_a_guest_is_shown_the_terms_and_asked_for_a_fighter(terminal, facedown):
    bo = facedown(
        "host", "battlecon", "--port", 0, "--json", "--name", "Bo", "--clock", 90, home="bo"
    )
    ada = terminal("join", bo.next("invite")["invite"], "--name", "Ada", fresh=True)
    ada.is_told("Bo offers BattleCON, rules version 1. Clock: 90 s a move.")
    ada.sees("Accept these terms")
    ada.press("\ryes\r")
    ada.sees("Choose your fighter")
    ada.enter("kimbhe")
    ada.is_told("Ada fights as Kimbhe.")


def test_what_is_typed_before_a_match_does_not_wait_for_it(terminal):
    ada = terminal("host", "battlecon", "--port", 0)
    ada.sees("Waiting for your opponent")
    ada.enter("resign")
    ada.is_told("The match has not begun.")
    ada.enter("quit")
    assert ada.finish() == 6
    assert ada.is_cooked


def test_ctrl_c_returns_to_the_lobby_and_sigterm_ends_it(terminal):
    ada = terminal()
    ada.sees("^facedown>$")
    ada.press(f"nonsense{CTRL_C}")
    ada.sees("nonsense\n+facedown>$")
    ada.enter("practice battlecon")
    ada.sees("Choose your fighter")
    ada.press(CTRL_C)
    ada.sees("The match is saved.*\n+Back in the lobby.*\nfacedown>$")
    ada.enter("resume")
    ada.sees("Choose your fighter")
    ada.child.kill(signal.SIGTERM)
    assert ada.finish() == 6
    assert ada.story.count("The match is saved.") == 2
    assert ada.is_cooked


def test_sigterm_at_the_lobbys_prompt_restores_the_terminal(terminal):
    ada = terminal()
    ada.sees("^facedown>$")
    ada.child.kill(signal.SIGTERM)
    assert ada.finish() == 6
    assert ada.is_cooked


@pytest.mark.parametrize("where", ["autocomplete.preview", "line_editor.commonprefix"])
def test_a_fault_of_our_own_on_either_thread_restores_the_terminal(practice, where):
    faulty = (
        "from facedown.cli.view import autocomplete; "
        "from facedown.cli.terminal import line_editor; "
        f"{where} = lambda *_: 1 / 0"
    )
    ada = practice(before=faulty)
    ada.press(f"b{TAB}")
    assert ada.finish() == 6
    assert "a fault of its own (ZeroDivisionError)" in ada.story
    assert ada.is_cooked
