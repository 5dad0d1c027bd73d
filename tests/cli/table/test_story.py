"""Seeing what happened: the story, the marks on the board, and the opponent's turn played out."""

import time

import pytest

from facedown.cli.scene.parts import Bar, Card, Scene, Zone
from facedown.cli.table.playback import BACKLOG_SECONDS, Step
from facedown.cli.table.sight import Sight
from facedown.cli.table.story import Entry
from facedown.cli.terminal.console import Panel

from support.tables import Seated


def scene(*cards):
    return Scene("Test", [Zone("field", cards, slots=4, shows_lost=True)])


@pytest.fixture
def now(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    return now


def behind(steps, panel=None):
    """A table with that many of the opponent's moves still to be shown, and then a question."""
    seated = Seated("keeps")
    for number in range(steps):
        step = Step(scene(Card(1, f"Army{number}")), [Entry(f"Move{number}.")], is_paced=True)
        seated.table.play(step)
    seated.table.show(Sight(step.scene, panel or Panel(status="Your go.", question=9)))
    return seated


def test_the_opponents_moves_come_one_at_a_time_and_the_question_last(now):
    seated, seen = behind(3), []
    while "Your go." not in seated.text:
        seen.append([number for number in range(3) if f"Army{number}" in seated.text])
        assert f"Move{len(seen) + 1}." not in seated.text
        now[0] = seated.table.playback.due
    assert seen == [[0], [1]]


def test_a_long_turn_is_played_faster(now):
    seated, start = behind(100), now[0]
    while seated.table.playback.is_behind:
        now[0] = seated.table.playback.due
        seated.table.playback.advance()
    assert now[0] - start < 1.5 * BACKLOG_SECONDS


@pytest.mark.parametrize("key", ["enter", "left", "f2", "escape"])
def test_any_key_skips_it(now, key):
    assert {"Army4", "Move3.", "Move4.", "go."} <= {*behind(5).press(key).words}


def test_it_never_runs_while_the_players_clock_does(now):
    assert "Your go." in behind(5, Panel(status="Your go.", question=9, deadline=now[0] + 60)).text


def test_changes_since_the_last_move_are_marked_without_colour():
    seated, keep = Seated("keeps", (120, 36)), Card(3, "Keep", figures="9", bar=Bar(9, 15))
    seated.table.mark_move(scene(Card(1, "Ram", figures="4/4"), Card(2, "Rat"), keep))
    hurt = Card(3, "Keep", figures="5", bar=Bar(5, 15))
    seated.table.show(Sight(scene(Card(1, "Ram", figures="4/1"), hurt)))
    assert [mark in seated.text for mark in ("*4/1", "†Rat", "9→5")] == [True] * 3


def test_the_story_scrolls_back_to_its_start_and_stays_put_as_it_grows():
    seated = Seated("keeps")
    for number in range(300):
        seated.table.tell(Entry(f"Line{number}."))
    assert "Line299." in seated.text
    seated.press(*["pageup"] * 80)
    seated.table.tell(Entry("Later."))
    assert ("Line0." in seated.text, "Later." in seated.text) == (True, False)


def test_chat_is_seen_even_while_the_story_is_not(now):
    seated = Seated("keeps").press("f1")
    seated.table.tell(Entry("<Bo> good luck", "chat"))
    assert seated.press("down").text.startswith(" <Bo> good luck")
    now[0] += 5
    assert "good luck" not in seated.press("down").text


def test_an_absence_is_told_whole_however_many_buttons_there_are():
    seated, legend = (
        Seated("battlecon"),
        "Bo has left. Type wait to stay, or leave to resume later.",
    )
    panel = Panel(status="Choose.", legend=legend, question=1, absence=True)
    seated.view.show(panel, seated.secrets, seated.decision)
    assert legend in seated.text


def test_chat_that_was_seen_in_the_story_does_not_come_back_when_it_scrolls_away(now):
    seated = Seated("keeps")
    seated.table.tell(Entry("<Bo> good luck", "chat"))
    assert "good luck" in seated.text
    for _ in range(30):
        seated.table.tell(Entry("Bo passes."))
    assert "good luck" not in seated.text
