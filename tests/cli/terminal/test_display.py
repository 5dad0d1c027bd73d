"""Colour, ASCII, plain lines, the bell and the clock's warning."""

import re

import pytest

DUEL = ["practice", "battlecon", "--fighter", "cadenza", "--opponent", "random"]
SET_UP = "switch, grasp, grapnel, press, rocket press"
COLOUR = re.compile(rb"\x1b\[(\d+;)*(3[0-8]|9[0-7])(;\d+)*m")


def first_beat(terminal, *more, **options):
    shell = terminal(*DUEL, *more, **options)
    shell.is_told("Set-up 1")
    shell.enter(SET_UP)
    shell.is_told("Choose your attack")
    return shell


@pytest.mark.slow
def test_a_new_turn_rings_and_the_board_has_colour(terminal):
    shell = first_beat(terminal)
    shell.until(lambda: b"\a" in shell.output)
    assert COLOUR.search(shell.output)


def test_no_color_is_heeded(terminal, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert not COLOUR.search(first_beat(terminal).output)


@pytest.mark.slow
def test_settings_turn_off_the_bell_and_colour_and_accents(terminal, home):
    settings = 'name = "Zo\u00eb"\nbell = false\ncolour = false\nascii = true\n'
    (home / "settings.toml").write_text(settings, encoding="utf-8")
    shell = first_beat(terminal)
    shell.enter("leave")
    assert shell.finish() == 3
    assert b"Zoe against" in shell.output
    assert shell.output.isascii()
    assert b"\a" not in shell.output
    assert not COLOUR.search(shell.output)


def test_a_terminal_in_the_c_locale_gets_only_ascii(terminal, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    shell = terminal("deck", "list", "cities")
    assert shell.finish() == 0
    assert b"Ilrahe" in shell.output


def test_an_ascii_pipe_gets_the_nearest_letters(facedown):
    process = facedown("deck", "list", "cities", env={"PYTHONIOENCODING": "ascii"})
    assert process.finish() == 0
    assert "Ilrahe" in process.stdout


def test_plain_lines_have_no_escapes_or_drawing_and_warn_of_the_clock(terminal):
    shell = first_beat(terminal, "--plain", "--clock", "2")
    shell.until(lambda: re.search(rb"\a[12] s left\.", shell.output))
    assert b"\x1b" not in shell.output
    assert b"----" not in shell.output
    assert re.search(rb"\n 1\) attack \w+ \w+  ", shell.output)


def test_plain_lines_give_the_hand_in_words(run):
    told = run("--plain", "practice", "keeps", "--opponent", "random", lines=["1", "1, 2"]).out
    assert re.search(r"^Your hand: \w", told, re.MULTILINE)
    assert "|" not in told
