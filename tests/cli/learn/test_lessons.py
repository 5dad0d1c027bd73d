import re
import signal
from random import Random

import pytest

from facedown.cli.learn.course import Course
from facedown.cli.learn.lesson import PUPIL, lesson_for, worded
from facedown.cli.terminal.styled import wrapped
from facedown.engines.catalog import GAMES
from facedown.engines.move_text import read_picks

from support.thorough import sampled

every_lesson = pytest.mark.parametrize("name", [n for n, game in GAMES.items() if game.has_play])
MOST_MOVES = 16  # for a pupil who does as advised
NO_NETWORK = "import socket; socket.socket.bind = socket.socket.connect = None"


def follow(course):
    """Does as advised to the end, and returns the lines typed."""
    lines = []
    while course.decision:
        lines.append(course.suggestion())
        course.take(read_picks(course.decision, lines[-1]))
    return lines


def start(name):
    return Course(lesson_for(GAMES[name]))


@every_lesson
def test_following_the_advice_shows_every_tip_and_wins(name):
    course = start(name)
    assert len(follow(course)) <= MOST_MOVES
    assert [tip.text for tip in course.unseen] == []
    assert course.table.outcome.winner == PUPIL


@every_lesson
def test_no_tip_ends_in_a_pick_that_is_never_asked_for(name):
    course = start(name)
    while decision := course.decision:
        picks = read_picks(decision, line := course.suggestion())
        if shorter := line.rpartition(",")[0]:
            assert read_picks(decision, shorter) != picks, line
        course.take(picks)


@every_lesson
def test_a_tip_is_short(name):
    for tip in lesson_for(GAMES[name]).tips:
        assert len(wrapped(f"Tip: {worded(tip.text, table=True)}", 80)) <= 3, tip.text


@every_lesson
def test_in_plain_lines_a_lesson_speaks_of_no_drawing(name):
    lesson = lesson_for(GAMES[name])
    drawing = r"[~*>{|}]|\(x\)|brackets|\(a column|the line|without Enter|/\d-\d"
    for text in (lesson.opening, *(tip.text for tip in lesson.tips)):
        assert not re.search(drawing, worded(text, plain=True)), text
        assert not re.search("[{|}]", worded(text, plain=False)), text


@every_lesson
@pytest.mark.slow
def test_a_pupil_who_strays_always_has_a_legal_move_to_try_and_reaches_the_end(name):
    for seed in sampled(range(40), 3):
        course, random, tips = start(name), Random(seed), []
        for count in range(5000):
            if not (decision := course.decision):
                break
            if not decision.picks and course.tip:
                tips.append(course.tip)
            if count < 8:  # asking the smart bot is what costs
                assert len(read_picks(decision, course.suggestion())) > len(decision.picks)
            course.take((*decision.picks, random.choice(decision.moves)))
        assert course.table.outcome
        assert len(tips) == len(set(tips)) > 0


def test_the_advice_follows_a_move_that_is_made_a_pick_at_a_time():
    course = start("keeps")
    course.take(read_picks(course.decision, course.suggestion()))
    tip = course.tip
    course.take(read_picks(course.decision, "play caravan guard"))
    assert (course.tip, course.suggestion()) == (tip, "lane 1")


@pytest.mark.parametrize(("name", "options"), [("soldiers", []), ("cities", ["--plain"])])
def test_a_piped_lesson_stores_nothing_and_needs_no_network(facedown, name, options):
    lesson = facedown("learn", name, *options, before=NO_NETWORK)
    lesson.type("nonsense", "back", "chat hello", "", "rules", *follow(start(name)))
    assert lesson.finish() == 0
    told = " ".join(lesson.stdout.split())
    for tip in lesson_for(GAMES[name]).tips:
        assert worded(tip.text, plain=bool(options)) in told
    for text in ("is not a move", "no pick to take", "against a person", "topics are", "You won!"):
        assert text in told
    assert not lesson.home.exists()


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ([], "facedown learn cities"),
        (["muster"], "facedown station muster"),
        (["keeps"], "You left the lesson."),
    ],
)
def test_it_always_says_what_to_do_next(facedown, arguments, text):
    lesson = facedown("learn", *arguments)
    assert lesson.finish() == 0
    assert text in lesson.stdout


@pytest.mark.slow
@every_lesson
def test_a_newcomer_wins_by_clicking_on_stars_with_each_tip_in_view(terminal, home, name):
    (home / "settings.toml").write_text("pace = false\n", encoding="utf-8")
    pupil, tips = terminal("learn", name), set()
    pupil.click(*pupil.where("Press Enter to begin"))
    pupil.until(lambda: "Press Enter" not in pupil.text)
    for _ in range(200):
        if "You won!" in pupil.text:
            break
        tips |= {
            tip
            for tip in lesson_for(GAMES[name]).tips
            if worded(tip.text, table=True) in pupil.story
        }
        stars = (
            pupil.all_of("Enter send") or pupil.all_of("★(?! Try)") or pupil.all_of("Enter pick")
        )
        before = pupil.text
        pupil.click(*stars[-1])
        pupil.until(lambda before=before: pupil.text != before)
    assert [tip.text for tip in lesson_for(GAMES[name]).tips if tip not in tips] == []
    pupil.click(*pupil.where("leave"))
    assert (pupil.finish(), pupil.is_restored) == (0, True)
    assert "What next:" in pupil.story


def test_a_signal_leaves_the_terminal_as_it_was(terminal):
    pupil = terminal("learn", "battlecon")
    pupil.sees("Press Enter")
    pupil.child.kill(signal.SIGTERM)
    pupil.is_told("You left the lesson.")
    assert pupil.is_restored
    pupil.finish()
