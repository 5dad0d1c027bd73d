"""Moves from standard input, with `--json` and in plain lines."""

import pytest

PRACTICE = ("practice", "battlecon", "--name", "Ada", "--opponent-deck", "karin")
SET_UP = "battery, strike, grapnel, press, rocket press"


def play(run, *lines, options=()):
    return run(*PRACTICE, "--json", *options, lines=lines)


def test_a_match_starts_asks_and_ends_with_the_promised_fields(run):
    match = play(run, SET_UP)
    start, end = match.objects[0], match.objects[-1]
    assert (start["event"], start["seat"]) == ("start", 0)
    assert (start["match"], start["log"]) == (end["match"], end["file"])
    assert end == {"event": "end", **run("verify", start["log"], "--json").objects[0]}
    assert {"event": "game", "text": "Ada fights as Cadenza."} in match.objects
    ask = match.events("ask")[-1]
    assert (ask["id"], ask["prompt"], ask["seconds"]) == (2, "Choose your attack.", None)
    assert len(ask["moves"]) == 20
    assert "attack clockwork shot" in ask["moves"]
    me = ask["view"]["fighters"][0]
    assert (me["life"], me["force"], me["tokens"]) == (20, 2, ["Iron Body"] * 3)
    assert me["discards"] == [["Battery", "Strike"], ["Grapnel", "Press"]]


def test_an_ask_says_how_long_is_left(run):
    (ask,) = play(run, options=["--clock", "standard"]).events("ask")
    assert 0 < ask["seconds"] <= 80


@pytest.mark.slow
def test_a_script_can_play_a_whole_match(run):
    match = play(run, *["1"] * 1000)
    assert (match.code, match.objects[-1]["verdict"]) == (0, "valid")
    assert match.events("error") == []
    ids = [ask["id"] for ask in match.events("ask")]
    assert ids == sorted(set(ids))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("batery", "is not a move here. Nearest legal moves: discard battery"),
        ("strike", "is not allowed: a style comes next. Nearest legal moves: "),
        ("discard", "fits several moves: discard battery"),
        ("battery, strike, grapnel, press, rockt", "is not a move here"),
        ("", "An empty line makes no move."),
        ("back", "There is no pick to take back."),
        ("#7 battery", "That answers question 7, and this is question 1."),
        ("#7 resign", "That answers question 7, and this is question 1."),
        ("#1", "An empty line makes no move."),
        ("x" * 200_000, "over 500 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refused_move_is_asked_again_and_nothing_is_sent(run, line, reason):
    match = play(run, line)
    ask, error, again, end = match.objects[-4:]
    assert reason in error["message"]
    assert (ask["event"], again) == ("ask", ask)
    assert (match.code, end["steps"]) == (3, 2)  # the fighters, sealed and opened
    assert 0 in end["waiting_for"]


def test_a_tagged_line_answers_only_its_own_question(run):
    match = play(run, "#1 battery", "#1 strike", "#2 grasp")
    assert [ask["id"] for ask in match.events("ask")] == [1, 2, 2, 3]
    assert len(match.events("error")) == 1


def test_back_takes_back_a_pick(run):
    match = play(run, "switch", "back", "battery", "grasp", "BACK", SET_UP.partition(", ")[2])
    view = match.events("ask")[-1]["view"]
    assert view["fighters"][0]["discards"][0] == ["Battery", "Strike"]
    assert match.events("error") == []


@pytest.mark.parametrize("lines", [["resign"], [SET_UP, "#2 resign"]])
def test_resigning_loses_a_valid_match(run, lines):
    match = play(run, *lines)
    end = match.objects[-1]
    assert (match.code, end["verdict"], end["winner"], end["offender"]) == (0, "valid", 1, None)


def test_resign_with_more_words_is_not_a_resignation(run):
    match = play(run, "resign later")
    assert "resign goes on a line by itself" in match.events("error")[0]["message"]
    assert match.code == 3


def test_nothing_is_used_after_leave(run):
    assert play(run, "leave", "resign").code == 3


@pytest.mark.slow
def test_a_match_whose_input_ran_out_resumes_in_the_same_log(run):
    first = play(run, SET_UP)
    assert (first.code, first.objects[-1]["verdict"]) == (3, "unfinished")
    second = run("resume", "--json", lines=["1"] * 1000)
    assert second.events("ask")[0]["view"] == first.events("ask")[-1]["view"]
    assert (second.code, second.objects[-1]["file"]) == (0, first.objects[0]["log"])


def test_a_script_saved_on_windows_is_read(run):
    match = run(*PRACTICE, "--json", lines=b"\xef\xbb\xbfbattery\r\n\xff\r\nresign")
    assert [ask["id"] for ask in match.events("ask")] == [1, 2, 2]
    assert match.code == 0


def test_without_a_terminal_the_shell_prints_plain_lines(run):
    match = run(*PRACTICE, lines=["cadenza", "", SET_UP, "clockwrk shot", "card claw", "story"])
    assert match.code == 3
    assert "\x1b" not in match.out
    assert match.out.count("Choose your fighter.") == match.out.count("Choose your attack.") == 1
    assert "[Cadenza] (you) life 20, Force 2, 3 Iron Body, finisher Rocket Press" in match.out
    assert "Nearest legal moves: attack clockwork shot" in match.told
    assert "Claw (base, Karin)" in match.out
    assert match.told.count("Ada puts Battery Strike in discard 1") == 2
    assert "To continue it: facedown resume" in match.out
