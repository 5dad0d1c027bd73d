"""The real shell, through a pseudo-terminal. Ada sits at it, against a bot or a scripted Bo."""

import re
import signal
import sys
from base64 import b64encode

import pytest

from support.keys import CTRL_C, CTRL_D, CTRL_U, DOWN, ESCAPE, F1, F4, F5, TAB

ADA = ("--name", "Ada", "--fighter", "cadenza")
SET_UP = "battery, strike, grapnel, press, rocket press"
BOS_SET_UP = "howling, grasp, dual, drive, lunar cross"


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
    ada.sees(r"Choose your attack(.|\n)*^ >$")
    return ada


def resign(ada):
    ada.enter("resign")
    ada.is_told("Resign, and lose this match?")
    ada.enter("yes")


def leave_the_ending(ada):
    ada.sees(r"\[replay\] \[leave\]")
    ada.enter("leave")
    assert (ada.finish(), ada.is_restored) == (0, True)


@pytest.mark.slow
def test_the_table_shows_both_fighters_and_the_countdown(against_bo):
    ada, bo = against_bo()
    bo.type(BOS_SET_UP)
    at_the_first_attack(ada)
    assert all(name in ada.text for name in ("Cadenza", "Karin", "Full Moon", "Clockwork"))
    first = int(ada.sees(r"Beat 1 of 15.* (\d+) s left$")[1])
    assert first <= 80
    ada.until(lambda: int(ada.sees(r"(\d+) s left$")[1]) < first)


def test_tab_completes_and_the_figures_are_shown_before_locking_in(practice):
    ada = at_the_first_attack(practice())
    ada.press(f"clo{TAB}")
    ada.sees("^ > attack clockwork$")
    ada.press(TAB * 2)
    ada.sees("^ > attack clockwork drive$")
    ada.press(f"{CTRL_U}3")
    ada.sees(
        "^ attack clockwork shot: range 1~4, power 6, priority -1, guard 2.*\n > 3\n Enter send"
    )
    ada.enter()
    ada.sees("Ante a token")


@pytest.mark.slow
def test_mistakes_make_no_move_and_stay_out_of_the_story(practice):
    ada = practice()
    ada.press("\r\r  \rbatery\r")
    ada.is_told('"batery" is not a move here. Nearest legal moves: discard battery')
    ada.sees("Set-up 1 of 5")
    ada.enter("2")
    ada.sees("Set-up 2 of 5(.|\n)*^ > discard clockwork,$")
    assert "batery" not in ada.text
    ada.enter("back")
    ada.sees("Set-up 1 of 5")


@pytest.mark.slow
@pytest.mark.parametrize("plain", [[], ["--plain"]])
def test_a_person_is_asked_before_resigning(practice, plain):
    ada = practice(*plain)
    for line in ("concede", "resig"):
        ada.enter(line)
        ada.until(
            lambda line=line: re.search(f'"{line}" is not.* Did you mean resign\\?', ada.story)
        )
    ada.press("resign\rno\r")
    ada.is_told("You play on.")
    ada.press("resign\rbattery\r")
    ada.is_told("Set-up 2 of 5")
    ada.enter("yes")
    ada.is_told('"yes" is not a move here.')
    resign(ada)
    ada.is_told("Play a rematch?")
    ada.enter("no")
    assert ada.finish() == 0
    assert "Smart bot wins by resignation." in ada.story


@pytest.mark.slow
def test_a_match_ends_on_its_board_with_a_replay_and_a_rematch_on_offer(practice):
    ada = at_the_first_attack(practice())
    resign(ada)
    ada.sees(r"Cadenza(.|\n)*\[rematch\] \[replay\] \[leave\]")
    ada.is_told("Smart bot wins by resignation. Score: Ada 0, Smart bot 1.")
    ada.click(*ada.where("replay"))
    ada.sees(r"Set-up, 1 of \d+")
    ada.press("G")
    ada.sees("Verdict: valid")
    ada.press("q")
    ada.click(*ada.where("rematch(?=])"))
    ada.sees("Set-up 1 of 5")
    ada.press(CTRL_C)
    assert ada.finish() == 3
    assert re.search("valid .* by resignation.*unfinished.*facedown resume", ada.story)


@pytest.mark.slow
def test_the_opponents_moves_and_chat_appear_while_a_line_is_half_typed(against_bo):
    ada, bo = against_bo(columns=120, rows=36)
    ada.enter(SET_UP)
    ada.sees("Waiting for Bo")
    ada.press(f"{F4}good lu")
    ada.sees("^ > chat good lu$")
    bo.type("chat hello", BOS_SET_UP)
    ada.is_told("<Bo> hello")
    ada.is_told("Bo puts Howling Grasp in discard 1")
    ada.sees("Choose your attack(.|\n)*^ > chat good lu$")
    ada.enter("ck")
    ada.is_told("<Ada> good luck")
    resign(ada)
    leave_the_ending(ada)
    assert bo.finish() == 0
    assert "Ada says: good luck" in bo.errors


@pytest.mark.slow
def test_talk_is_pointed_to_chat_and_chat_can_be_muted(against_bo):
    ada, bo = against_bo(columns=120, rows=36)
    ada.enter("gg?")
    ada.is_told("put chat before it")
    ada.enter("mute")
    ada.is_told("Chat from Bo is hidden")
    bo.type("chat unheard", BOS_SET_UP)
    ada.sees("Opponent is ready")
    ada.enter("unmute")
    ada.is_told("Chat from Bo is shown")
    bo.type("chat heard")
    ada.is_told("<Bo> heard")
    assert b"unheard" not in ada.output


@pytest.mark.slow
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
    ada.sees("^ > 5$")
    bo.type(BOS_SET_UP)
    ada.sees("Choose your attack")
    ada.enter()
    ada.is_told("typed before this question")
    ada.sees("Choose your attack")


@pytest.mark.slow
def test_the_clock_locks_in_what_has_been_typed(against_bo):
    ada, bo = against_bo("--clock", 3, columns=120, rows=36)
    ada.press("switch, dodge, hydraulic, bur")
    bo.type(BOS_SET_UP)
    ada.is_told("Time is up. Locked in: discard switch, discard dodge, discard hydraulic, discard")
    ada.sees(r"Choose your attack(.|\n)*^ >$")


@pytest.mark.slow
@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_a_peers_control_sequences_are_shown_as_text(against_bo, term):
    careless = (  # in the function itself, since other modules have imported it by name
        "from facedown.protocol.safe_text import printable; "
        "printable.__code__ = (lambda text: text).__code__"
    )
    ada, bo = against_bo(name="\x1b]0;Bo\x07", bos_before=careless, term=term, columns=160, rows=40)
    bo.type("chat \x1b[2Jclear \x9b31m \u202eleft\rright")
    ada.is_told("<?]0;Bo?> ?[2Jclear ?31m ?left?right")
    resign(ada)
    if term == "xterm":
        leave_the_ending(ada)
    assert ada.finish() == 0
    assert "?]0;Bo? wins by resignation." in ada.story
    assert not re.search("\x1b]0|\x1b\\[2J|\x9b|\u202e", ada.output.decode())


@pytest.mark.slow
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


@pytest.mark.parametrize(
    "how", [CTRL_C, CTRL_D, signal.SIGTERM, signal.SIGHUP], ids=["^C", "^D", "SIGTERM", "SIGHUP"]
)
@pytest.mark.slow
def test_stopping_restores_the_terminal_and_keeps_the_match(practice, run, how):
    ada = at_the_first_attack(practice())
    assert (ada.is_cooked, ada.is_full_screen, ada.reports_mouse) == (False, True, True)
    if isinstance(how, str):
        ada.press(how)
    else:
        ada.child.kill(how)
    assert (ada.finish(), ada.is_restored) == (3, True)
    for mode in (b"2004", b"1003", b"1006"):  # bracketed paste, and the mouse's other modes
        assert ada.output.rfind(b"\x1b[?%bl" % mode) > ada.output.rfind(b"\x1b[?%bh" % mode)
    match = ada.sees(r"facedown resume (\w+)")[1]
    assert run("resume", match, "--json").events("ask")[0]["prompt"] == "Choose your attack."


@pytest.mark.slow
def test_ctrl_z_gives_the_shell_its_terminal_and_fg_brings_the_table_back(terminal):
    ada = terminal(command=["env", "PS1=shell$ ", "bash", "--norc", "--noediting", "-i"])
    ada.sees("shell")
    ada.enter(f"{sys.executable} -m facedown.cli practice battlecon")
    ada.sees("Choose your fighter")
    ada.press("kar\x1a")
    ada.sees(r"Stopped(.|\n)*shell\$$")
    assert ada.is_restored
    ada.enter("fg")
    ada.sees(r"Choose your fighter(.|\n)*^ > kar$")
    ada.until(lambda: ada.reports_mouse)


@pytest.mark.slow
def test_a_terminal_that_goes_away_ends_the_program_and_keeps_the_match(practice, run):
    ada = at_the_first_attack(practice())
    ada.hang_up()
    assert run("resume", "--json").events("ask")[0]["prompt"] == "Choose your attack."


@pytest.mark.slow
def test_a_huge_paste_is_taken_in_one_piece_and_ctrl_c_still_works(practice):
    counting = (
        "from facedown.cli.terminal.line_editor import LineEditor as E; insert, n = E.insert, [];"
        "E.insert = lambda self, text: (n.append(1), insert(self, text), 1 / (len(n) < 200))"
    )
    ada = practice(before=counting)
    for _ in range(10):
        ada.press("x" * 1000)
    ada.enter("z")
    ada.is_told("That line is over 500 characters")
    ada.press(CTRL_C)
    assert ada.finish() == 3


def test_help_lies_over_the_board_until_it_is_put_away(practice):
    ada = at_the_first_attack(practice())
    ada.press(F1)
    ada.sees("Help(.|\n)*Point with the arrows")
    ada.press(DOWN * 9)
    ada.sees("resign: lose the match")
    ada.enter()
    ada.sees("Clockwork")


@pytest.mark.slow
def test_a_small_window_still_takes_moves_and_can_go_on_in_plain_lines(practice):
    ada = at_the_first_attack(practice())
    ada.resize(60, 20)
    ada.is_told("This window is 60 by 20")
    ada.enter("3")
    ada.sees("Ante a token")
    ada.enter()
    ada.is_told("sealed Clockwork Shot")
    assert ada.is_restored
    assert "Ada fights as Cadenza." in ada.story
    ada.enter("pass")
    ada.is_told("Clockwork Shot")
    ada.enter("leave")
    assert ada.finish() == 3


@pytest.mark.slow
def test_with_the_mouse_off_the_terminal_keeps_it(practice, home):
    (home / "settings.toml").write_text("mouse = false\n", encoding="utf-8")
    assert b"\x1b[?1000h" not in at_the_first_attack(practice()).output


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
    ada.sees("Waiting for Bo|Set-up 1")


def test_an_invite_can_be_selected_or_copied_and_what_is_typed_does_not_wait(terminal):
    ada = terminal("host", "battlecon", "--port", 0, "--name", "Ada")
    command = ada.sees(r"^facedown join \S+$")[0]
    assert not ada.reports_mouse
    ada.press(F5)
    ada.until(lambda: b"\x1b]52;c;" + b64encode(command.encode()) in ada.output)
    ada.enter("resign")
    ada.is_told("The match has not begun.")
    ada.enter("quit")
    assert (ada.finish(), ada.is_restored) == (6, True)


@pytest.mark.slow
def test_an_invite_that_is_wider_than_the_window_is_wrapped_by_the_terminal_itself(terminal):
    long = "from facedown.p2p.start.invite import Invite; Invite.__str__ = lambda _: 'x' * 150"
    ada = terminal("host", "battlecon", "--port", 0, "--name", "Ada", before=long)
    ada.until(lambda: b"\x1b[?7hfacedown join " + b"x" * 150 in ada.output)
    assert ada.text.count("x") >= 150


@pytest.mark.slow
@pytest.mark.parametrize("where", ["autocomplete.preview", "line_editor.commonprefix"])
def test_a_fault_of_our_own_on_either_thread_restores_the_terminal(practice, where):
    faulty = (
        "from facedown.cli.view import autocomplete; "
        "from facedown.cli.terminal import line_editor; "
        f"{where} = lambda *_: 1 / 0"
    )
    ada = practice(before=faulty)
    ada.press(f"b{TAB}")
    assert (ada.finish(), ada.is_restored) == (6, True)
    assert "a fault of its own (ZeroDivisionError)" in ada.story


@pytest.mark.slow
def test_escape_declines_a_resignation_and_the_next_is_asked_again(practice):
    ada = practice()
    for _ in range(2):
        ada.enter("resign")
        ada.sees(r"Resign, and lose this match(.|\n)*\[yes\] \[no\]")
        ada.press(ESCAPE)
        ada.sees("Set-up 1 of 5")


@pytest.mark.slow
def test_a_host_in_a_small_window_gets_the_invite_there_and_in_plain_lines(terminal):
    ada = terminal("host", "battlecon", "--port", 0, "--name", "Ada", columns=70, rows=20)
    invite = ada.sees(r"facedown join \S+")[0]
    ada.enter()
    ada.until(lambda: not ada.is_full_screen and invite in ada.story)


@pytest.mark.slow
def test_chat_and_the_replay_outlast_the_game_and_the_opponent(terminal):
    ada = terminal("host", "battlecon", "--port", 0, *ADA)
    invite = ada.sees(r"facedown join (\S+)\n\n")[1]
    bo = terminal("join", invite, "--yes", "--name", "Bo", "--fighter", "karin", home="bo")
    bo.sees("Set-up 1 of 5")
    ada.press(f"{F4}good ga")
    ada.sees("chat good ga")
    resign(bo)
    ada.sees("Play a rematch")
    ada.enter("me")
    bo.is_told("<Ada> good game")
    ada.enter("replay")
    ada.sees("Set-up, 1 of")
    ada.press("n")
    leave_the_ending(bo)
    ada.is_told("Bo has left.")
    ada.press("b")
    ada.sees("Set-up, 1 of")
    ada.press("q")
    leave_the_ending(ada)


@pytest.mark.slow
def test_an_odd_mouse_report_and_a_resize_there_and_back_do_no_harm(practice):
    ada = practice()
    ada.sees("Opponent is ready")  # the last change that comes unasked
    ada.press("\x1b[M0%%x")
    ada.sees("^ > x$")
    whole = ada.text
    ada.child.kill(signal.SIGSTOP)
    ada.resize(60, 15)
    ada.resize(80, 24)
    ada.child.kill(signal.SIGCONT)
    ada.until(lambda: ada.text == whole)
