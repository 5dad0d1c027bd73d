"""What `replay --html` writes. test_page_in_browsers.py opens it."""

import json
import os
from itertools import pairwise
from pathlib import Path

import pytest

from facedown.cli.logs.verdicts import examine_file
from facedown.cli.replay.page.frames import frames_of
from facedown.cli.replay.recording import Recording, own_hand
from facedown.engines.catalog import GAMES
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home

from support.forgery import finished
from support.replays import played

LOGS = Path(__file__).parents[2] / "fixtures/logs"


@pytest.fixture
def page(replay, tmp_path):
    def page(game, **options):
        assert replay(played(game).log(), page=tmp_path / f"{game}.html", **options)[0] == 0
        return tmp_path / f"{game}.html"

    return page


def data_in(path):
    text = path.read_text(encoding="utf-8")
    return json.loads(text.partition('type="application/json">')[2].partition("</script>")[0])


def frames_in(log):
    return frames_of(Recording(log, *examine_file(log), None))


def told(frame):
    return "".join("AB"[word] if isinstance(word, int) else word for word in frame.words)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_story_is_every_event_and_ends_on_the_last_board(page, replay, game):
    data = data_in(page(game))
    steps = replay(played(game).log(), as_json=True)[1][2:-1]
    lines = [
        (step, "".join(data["names"][w] if isinstance(w, int) else w for w in words))
        for _, step, _, words, _ in data["frames"][1:]
    ]
    events = [(step["step"], text) for step in steps for text in step["events"]]
    assert lines[: len(events)] == events
    assert len(lines) - len(events) == (data["ending"]["detail"] == "By resignation.")


@pytest.mark.slow
def test_damage_is_filed_under_the_beat_that_dealt_it(save):
    frames = frames_in(save(finished().log()))
    hurt = [
        after
        for before, after in pairwise(frames)
        if [me["life"] for me in before.view["fighters"] or after.view["fighters"]]
        != [me["life"] for me in after.view["fighters"]]
    ]
    assert all("damage" in told(frame) or " life " in told(frame) for frame in hurt)
    assert all(frame.turn == frame.view["beat"] for frame in frames)
    next_beats = {frame.step for frame in frames if frame.kind == "heading"}
    assert any(frame.step in next_beats for frame in hurt)  # so the case is among them


@pytest.mark.slow
def test_a_duel_that_ends_within_a_step_is_still_on_the_board():
    frames = frames_in(LOGS / "soldiers.fdlog")
    compared = [(a, b) for a, b in pairwise(frames) if told(a).count(" has rank ") == 2]
    assert len(compared) > 4
    for frame, outcome in compared:
        for view in (frame.view, outcome.view):
            a, b = ([*filter(None, side["front"])][-1]["rank"] for side in view["sides"])
            assert told(frame) == f"A has rank {a} and B has rank {b}."


@pytest.mark.parametrize("name", ["foul", "two-histories"])
def test_a_foul_has_a_line_at_its_own_step(name):
    report, match = examine_file(LOGS / f"{name}.fdlog")
    frames = frames_in(LOGS / f"{name}.fdlog")
    (foul,) = [frame for frame in frames if frame.kind == "foul"]
    assert (foul.step, told(foul)) == (match.foul.step, report.offence)
    assert [frame.step for frame in frames] == sorted(frame.step for frame in frames)


@pytest.mark.slow
def test_a_damaged_log_names_no_winner(replay, tmp_path):
    log, page = (LOGS / "fifteen-beats.fdlog").read_bytes(), tmp_path / "page.html"
    assert replay(log, page=page)[0] == 0
    assert (data_in(page)["ending"]["winner"], "wins on life" in page.read_text("utf-8")) == (
        0,
        True,
    )
    assert replay(log[:-5], page=page)[0] == 4
    assert data_in(page)["ending"]["winner"] is None
    assert "wins on life" not in page.read_text("utf-8")


@pytest.mark.slow
def test_a_page_holds_a_hand_only_when_asked(page):
    def hands(path):
        changes = [change for frame in data_in(path)["frames"] for change in frame[4]]
        return [value for where, value in changes if where[:1] == ["hand"]]

    played("soldiers").save_journal(1)
    assert hands(page("soldiers", hand=True))
    assert not hands(page("soldiers"))


@pytest.mark.slow
@pytest.mark.parametrize("game", ["soldiers", "keeps", "cities"])
def test_the_hand_keeps_pace_with_the_board_within_a_step(save, game):
    played(game).save_journal(1)
    log = save(played(game).log())
    report, match = examine_file(log)
    frames = frames_of(Recording(log, report, match, own_hand(Home.default(), log, match)))
    sizes = [(len(frame.view["hand"]), frame.view["sides"][1]["hand"]) for frame in frames]
    assert len(set(sizes)) > 2
    assert all(shown == held for shown, held in sizes)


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
