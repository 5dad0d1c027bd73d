"""`join`: where the invite comes from, and what a guest who is not asked is told."""

import json

import pytest

HOST = ("host", "battlecon", "--port", 0, "--json", "--name", "Ada", "--fighter", "karin")


@pytest.fixture
def invite(facedown):
    return lambda *options: facedown(*HOST, *options, home="ada").next("invite")["invite"]


@pytest.mark.parametrize(("options", "reply"), [(["--json"], []), (["--yes"], []), ([], ["yes"])])
def test_the_first_line_of_input_is_the_invite_and_the_rest_is_played(run, invite, options, reply):
    result = run("join", *options, lines=["", f"facedown join {invite()}", *reply, "resign"])
    assert (result.code, "Ada wins by resignation." in result.out) == (0, True)
    assert "Paste" not in result.out + result.err


@pytest.mark.parametrize("plain", [[], ["--plain"]])
def test_a_terminal_is_asked_for_the_invite(terminal, invite, plain):
    bo = terminal(*plain, "join")
    bo.sees("Paste the invite:")
    bo.enter(invite())
    bo.sees("Accept these terms")
    bo.enter("yes")
    bo.is_told("Choose your fighter")


@pytest.mark.parametrize(("lines", "why"), [([], "No invite was given"), (["hi"], "not an invite")])
def test_no_invite_is_a_usage_error(run, lines, why):
    result = run("join", "--json", lines=lines)
    assert (result.code, why in json.loads(result.out)["message"]) == (2, True)


@pytest.mark.parametrize(("clock", "told"), [("off", "off"), ("standard", "standard"), (90, 90)])
def test_start_gives_the_clock(run, clock, told):
    result = run("practice", "battlecon", "--json", "--clock", clock, lines=["resign"])
    assert result.events("start")[0]["clock"] == told


def test_a_program_is_told_the_shortest_clock_and_has_five_seconds_in_every_game(facedown, invite):
    host = invite("--clock", 0.001, "--best-of", 3)
    guest = facedown("join", host, "--json", home="bo")
    for _ in range(2):
        assert guest.next("start")["clock"] == 0.001
        assert 4 < guest.next("ask")["seconds"] <= 5
        guest.type("resign")


def test_a_person_who_passed_yes_is_told_in_words(run, invite):
    told = run("join", invite("--clock", 3), "--yes", lines=["resign"]).told
    assert "Clock: 3 s a move for the host, and 5 s for the guest" in told
