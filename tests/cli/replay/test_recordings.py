"""What a replay holds: the match as it was played, and no secret unless asked."""

import json
from pathlib import Path

import click
import pytest

from facedown.cli.logs.verdicts import examine_file
from facedown.cli.replay.recording import Recording
from facedown.cli.replay.slides import Slides
from facedown.cli.terminal.styled import plain
from facedown.engines.catalog import GAMES
from facedown.p2p.errors import UserError
from facedown.protocol.safe_text import display_names

from support.forgery import finished
from support.pair import log_of
from support.replays import NAMES, played

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_with_the_hand_each_step_is_what_its_player_saw(replay, game):
    pair = played(game)
    pair.save_journal(1)
    code, (start, *steps, end) = replay(pair.log(), hand=True, as_json=True)
    assert (code, start["seat"], end["verdict"]) == (0, 1, "valid")
    for step in steps:
        assert step["view"] == json.loads(json.dumps(pair.views[step["step"]]))
    assert any(step["view"].get("hand") or step["view"].get("sealed") for step in steps)
    told = [text for step in steps[1:] for text in step["events"] if "is sealed" not in text]
    assert told == [event.text(display_names(*NAMES)) for event in pair.referees[0].game.events]


@pytest.mark.parametrize("game", GAMES)
def test_unasked_it_shows_no_secret_and_fits_the_terminal(save, game):
    played(game).save_journal(0)
    log = save(played(game).log())
    recording = Recording(log, *examine_file(log), None)
    for view in map(recording.view, recording.moments()):
        assert not any(view.get(secret) for secret in ("hand", "sealed", "face_down"))
    for slide in Slides(recording, 80).all:
        rows = [*map(plain, slide.board + slide.story)]
        assert all(len(row) < 80 and row.isprintable() for row in rows)
        assert not any(row.startswith(" hand ") for row in rows)
        assert len(slide.board) <= 20


def test_a_stored_home_shows_its_own_hand(replay, monkeypatch):
    home = FIXTURES / "homes/soldiers/bob"
    monkeypatch.setenv("FACEDOWN_HOME", str(home))
    code, out = replay(next(home.glob("logs/*")).read_bytes(), hand=True)
    assert (code, "Bob's hand is shown." in out, "\n hand " in out) == (3, True, True)


def test_a_hand_needs_the_whole_journal_of_that_match(replay):
    played("muster").save_journal(0)
    with pytest.raises(UserError, match="was not played from"):
        replay(played("battlecon").log(), hand=True)
    played("battlecon").save_journal(0, without_last=9)
    with pytest.raises(UserError, match=r"holds moves of yours that .* lacks"):
        replay(played("battlecon").log(), hand=True)


def test_a_log_replays_as_far_as_it_is_sound_and_says_so(replay):
    records = list(finished().referees[0].records())
    code, sound = replay(log_of(records[:40]), as_json=True)
    assert (code, sound[-2]["step"]) == (3, sound[-1]["steps"])
    code, cut = replay(log_of(records[:41])[:-1], as_json=True)
    assert (code, cut[2:-1]) == (4, sound[2:-1])
    extent = f"It replays as far as it is sound: to step {sound[-1]['steps']}, in beat"
    assert f"This log is damaged. {extent}" in cut[1]["events"][-1]
    assert f"This match is unfinished. {extent}" in sound[1]["events"][-1]


def test_a_foul_is_told_at_the_end(replay):
    code, out = replay((FIXTURES / "logs/foul.fdlog").read_bytes())
    assert (code, "This match ends in a foul." in out) == (1, True)
    assert "In beat 1, Bob was asked" in out.partition("Verdict: foul")[2]


@pytest.mark.parametrize(("data", "wanted"), [(b"hello", 4), (b"facedown-log\n\0\2", 5)])
def test_with_nothing_to_replay_there_is_only_the_verdict(replay, tmp_path, data, wanted):
    code, out = replay(data, page=tmp_path / "page.html", as_json=True)
    assert (code, [each["event"] for each in out]) == (wanted, ["end"])
    assert not (tmp_path / "page.html").exists()


def test_it_starts_at_a_turn_that_the_match_has(replay):
    assert replay(finished().log(), turn=3, as_json=True)[1][1]["events"][-1] == "Beat 3 of 15."
    with pytest.raises(click.UsageError, match="no such turn: give 1 to"):
        replay(finished().log(), turn=16)
