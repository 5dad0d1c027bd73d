"""`facedown matches`, and which match `facedown resume` takes."""

import json
import os
import shutil
import sys
from contextlib import closing

import pytest

from facedown.cli.lobby import menu
from facedown.cli.main import run
from facedown.p2p.errors import UserError
from facedown.p2p.start.resume import find_match
from facedown.p2p.storage.journal import Journal, journal_path, journals, journals_of
from facedown.p2p.storage.match_info import match_info_in
from facedown.p2p.storage.saved_match import SavedMatch

from support.pair import Pair


def saved_match(home, pair, seat=0, **info):
    """Stores the pair's match as the latest one."""
    path, header = journal_path(home, pair.header.match, seat), pair.header
    hellos = [record.encode() for record in header.records]
    log = f"logs/{path.stem}.fdlog".encode()
    first = {"seat": seat, "hellos": hellos, "secret": bytes(32), "log": log, "started": 0}
    Journal.create(path, first | info)
    with closing(Journal(path)) as journal:
        for record in list(pair.referees[seat].records())[2:]:
            journal.append([{"record": record.encode()}])
    os.utime(path, (0, 1000 - len(list(path.parent.iterdir()))))  # as copying a home might
    return path


def resigned(seed, seat):
    pair = Pair(seed)
    pair.resign(seat)
    return pair


def test_resume_takes_the_latest_unfinished_match(home):
    saved_match(home, Pair(1))
    latest = saved_match(home, Pair(2))
    saved_match(home, resigned(3, 0).play(), settled=True)
    assert find_match(home, None) == latest


def test_a_match_that_cannot_go_on_does_not_hide_one_that_can(home):
    unfinished = saved_match(home, Pair(1))
    saved_match(home, resigned(2, 0).play())  # the opponent's "done" never came
    saved_match(home, Pair(3), rolled_back=True)
    assert find_match(home, None) == unfinished


def test_a_resignation_that_is_still_to_send_comes_after_an_unfinished_match(home):
    unfinished, given_up = saved_match(home, Pair(1)), saved_match(home, resigned(2, 0))
    saved_match(home, resigned(3, 0).play())
    assert find_match(home, None) == unfinished
    assert "(you have 1)" in menu.greeting()
    assert menu.filled_in(["resume"], lambda *_: "1") == ["resume", unfinished.name[:12]]
    assert menu.filled_in(["resume"], lambda *_: "3") == ["resume", given_up.name[:12]]
    unfinished.unlink()
    assert find_match(home, None) == given_up


def test_the_latest_match_is_the_last_played_and_not_the_last_begun(home):
    first, second = (saved_match(home, Pair(seed), started=seed) for seed in (1, 2))
    with closing(Journal(first)) as journal:
        journal.append([{"port": 1}])
    assert journals(home) == [first, second]


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links and named pipes")
def test_strays_among_the_journals_are_no_matches(home, capsys):
    real = saved_match(home, Pair(1))
    real.with_name(f"._{real.name}").write_bytes(b"\0\5\x16\7")
    for copy in (" (conflicted copy)", " 2", ".sync-conflict-20260101-000000-ABCDEFG", "-LAPTOP"):
        shutil.copy(real, real.with_stem(real.stem + copy))
    real.with_stem("000000000000-host").symlink_to("nowhere")
    real.with_stem("111111111111-host").mkdir()
    os.mkfifo(real.with_stem("222222222222-host"))
    assert (journals(home), find_match(home, None)) == ([real], real)
    assert journals_of(home, Pair(1).header.match) == [real]
    assert run(["matches", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["journal"] == str(real)
    real.unlink()
    for wanted in (None, real.name[:12], str(real.with_stem(f"{real.stem} 2"))):
        with pytest.raises(UserError, match=r"no unfinished match|No saved match"):
            find_match(home, wanted)


def test_a_finished_match_is_resumed_if_the_opponent_may_lack_our_signature(home):
    finished = saved_match(home, resigned(2, 0).play())
    assert find_match(home, None) == finished


def test_a_match_is_named_by_its_id_the_start_of_that_or_its_log(home, monkeypatch):
    pair = Pair(1)
    wanted = saved_match(home, pair)
    saved_match(home, Pair(2))
    whole, log = pair.header.match.hex(), match_info_in(wanted).log_path
    monkeypatch.chdir(home.root)
    for name in (whole, whole[:20], whole[:5].upper(), str(log), f"logs/{log.name}"):
        assert find_match(home, name) == wanted
    for name in ("", "nonsense", whole[:12] + "0" * 20):
        with pytest.raises(UserError, match=r"No saved match is called .*`facedown matches`"):
            find_match(home, name)


def test_a_start_that_fits_two_matches_is_refused(home):
    starts = [saved_match(home, Pair(seed)).name[0] for seed in range(17)]
    with pytest.raises(UserError, match="give more of the id"):
        find_match(home, max(starts, key=starts.count))


def test_with_nothing_to_resume_the_player_is_told_so(capsys):
    assert run(["resume"]) == 6
    assert "no unfinished match" in capsys.readouterr().err
    assert run(["matches"]) == 0
    assert "No matches yet" in capsys.readouterr().out


def test_matches_lists_each_with_its_state_latest_first(home, capsys):
    moved = Pair(2)
    moved.act(0)
    paths = [
        saved_match(home, Pair(1)),
        saved_match(home, moved),
        saved_match(home, resigned(3, 1).play(), settled=True),
        saved_match(home, resigned(4, 1), seat=1),
        saved_match(home, Pair(5), rolled_back=True),
    ]
    assert run(["matches"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line.split(" against ")[1] for line in lines[::2]] == [
        "Bob: an old copy, which cannot be resumed",
        "Alice: lost, not countersigned",
        "Bob: won",
        "Bob: unfinished, their turn",
        "Bob: unfinished, your turn",
    ]
    assert [find_match(home, line.split()[0]) for line in lines[::2]] == paths[::-1]
    assert [find_match(home, line.strip()) for line in lines[1::2]] == paths[::-1]


def test_a_damaged_journal_does_not_hide_the_others(home, capsys):
    pair = Pair(1)
    saved_match(home, pair)
    (junk := saved_match(home, Pair(2))).write_bytes(b"junk")
    assert run(["matches", "--json"]) == 0
    out, err = capsys.readouterr()
    damaged, row = sorted(map(json.loads, out.splitlines()), key=lambda each: each["verdict"])
    assert (damaged["verdict"], damaged["journal"]) == ("damaged", str(junk))
    assert (row["match"], row["verdict"]) == (pair.header.match.hex(), "unfinished")
    assert (row["seat"], row["opponent"], row["running"]) == (0, "Bob", False)
    assert "is damaged" in err


async def test_two_seats_in_one_home_are_resumed_one_each(room):
    room.bob.home = home = room.alice.home
    await room.begin()
    await room.leave()
    with closing(SavedMatch(home, first := find_match(home, None))):
        assert {first, find_match(home, None)} == set(journals(home))
