from dataclasses import replace

import pytest

from facedown.p2p.start.practice import practising, resuming_practice
from facedown.p2p.storage.match_info import match_info_in
from facedown.p2p.storage.saved_match import SavedMatch

from support.live import LOOPBACK, until
from support.pair import terms_for


async def practise(room):
    alice = room.alice
    room.seat(alice, practising(replace(alice.profile, practice="random"), terms_for(), None))
    await until(lambda: alice.asked)
    return alice


async def resume_to_the_end(room, alice):
    alice.automatic = True
    room.seat(alice, resuming_practice(alice.home, alice.journal, LOOPBACK))
    await alice.stopped()
    assert (alice.report.verdict, alice.report.countersigned) == ("valid", True)
    assert match_info_in(alice.journal).settled
    assert list(alice.home.root.glob("bot/matches/*")) == []


async def test_a_practice_match_that_was_left_resumes_and_the_bot_tidies_up(room):
    alice = await practise(room)
    await alice.move()
    await alice.leave()
    assert alice.report.verdict == "unfinished"
    await resume_to_the_end(room, alice)


async def test_a_crash_after_the_bot_has_gone_does_not_leave_the_match_open(room, monkeypatch):
    alice, note = await practise(room), SavedMatch.note
    with monkeypatch.context() as crashed:
        crashed.setattr(SavedMatch, "note", lambda s, **info: s.info.seat and note(s, **info))
        await alice.match.resign()
        await alice.stopped()
    assert not match_info_in(alice.journal).settled
    await resume_to_the_end(room, alice)


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--json"]], ids=["shell", "json"])
def test_nobody_is_told_where_the_bot_is_or_how_it_can_find_them(facedown, options):
    first = facedown("practice", "battlecon", "--best-of", 2, "--json")
    first.next("ask")
    assert first.finish() == 3
    resumed = facedown("resume", "--bot", "random", *options)
    assert resumed.finish() == 0
    told = resumed.stdout + resumed.stderr
    news = ["Looking for", "Connected to", "resume --at", "bot is ready", "has left"]
    assert [each for each in news if each in told] == []
