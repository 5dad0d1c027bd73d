"""Today's code gives a release's logs the verdicts that the release gives them."""

import os
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
from compatibility.comparing import assert_same_answers
from compatibility.matches import BOT, GAMES, UNFINISHED, copy_of, meet_again, pause

from facedown.protocol.signer import sign_forfeit

from support.fingerprints import (
    Proving,
    at_first_coin,
    in_league,
    naming_both,
    stating,
    with_fighters,
)
from support.forgery import ALICE, ARBITER, BOB, at_ante, with_arbiter
from support.pair import Pair, log_of, quick_terms, terms_for

pytestmark = pytest.mark.slow

THOROUGH = os.environ.get("FACEDOWN_TESTS_THOROUGH") == "1"
PREAMBLE = len(b"facedown-log\n") + 2
FAILED = 6
# `--cheat list` names only those that are fouls.
NO_FOULS = ["out-of-turn", "forged-resignation", "truncated-log", "torn-log", "edited-log"]
NO_FOULS += ["spliced-log", "false-evidence", "weak-key"]


@pytest.fixture
def same_verdicts(release, today, tmp_path):
    """Verifies each group of paths with both. Returns every verdict."""

    def verify(*groups):
        homes = tmp_path / "reader", tmp_path / "reader"
        commands = [["verify", *group] for group in groups]
        results = assert_same_answers(release, today, homes, commands)
        return [report["verdict"] for result in results for report in result.objects]

    return verify


def record_ends(log):
    ends = [PREAMBLE]
    while ends[-1] < len(log):
        ends.append(ends[-1] + 4 + int.from_bytes(log[ends[-1] : ends[-1] + 4]))
    return ends


def spoiled(log, random, count):
    """Cut between records and inside them, with a bit changed, and with a record lost or twice."""
    ends = record_ends(log)
    records = list(pairwise(ends))
    for start, end in random.sample(records, min(count, len(records))):
        at = random.randrange(start, end)
        yield log[:start]
        yield log[:at]
        yield log[:at] + bytes([log[at] ^ 1 << random.randrange(8)]) + log[at + 1 :]
        yield log[:start] + log[end:]
        yield log[:end] + log[start:]


def written(folder, logs):
    paths = []
    for number, log in enumerate(logs):
        paths.append(folder / f"{number}.fdlog")
        paths[-1].write_bytes(log)
    return paths


def test_the_logs_kept_at_the_release(release, same_verdicts):
    logs = sorted(release.fixtures.rglob("*.fdlog"))
    assert {*same_verdicts(*([log] for log in logs))} >= {"valid", "foul", "unfinished"}


@pytest.mark.parametrize(
    ("name", "count"),
    [("resignation", 99), ("foul", 99), ("two-histories", 99), ("muster", 2), ("keeps", 1)],
)
def test_truncated_and_damaged_logs(release, same_verdicts, name, count, tmp_path):
    log = (release.fixtures / f"logs/{name}.fdlog").read_bytes()
    paths = written(tmp_path, spoiled(log, Random(1), count))
    assert {*same_verdicts(*([path] for path in paths))} >= {"damaged", "unfinished"}


def test_files_that_are_hardly_logs(release, same_verdicts, tmp_path):
    log = (release.fixtures / "logs/resignation.fdlog").read_bytes()
    future = log[: PREAMBLE - 2] + b"\xff\xff" + log[PREAMBLE:]
    paths = written(tmp_path, [b"", b"a letter\n", log[:5], log + b"\0", log + log, future])
    assert {*same_verdicts(*([path] for path in paths), [tmp_path])} == {"damaged", "unsupported"}


@pytest.mark.parametrize("game", GAMES)
def test_the_logs_of_cheats(release, same_verdicts, game, tmp_path):
    names = release.run(tmp_path, "demo", game, "--cheat", "list").text.split()
    if not THOROUGH:
        names = Random(game).sample(names, 6 if game == "battlecon" else 3)
    names += NO_FOULS * (game == "battlecon")
    demos = [["demo", game, "--cheat", name, "--json"] for name in names]
    # A cheat whose chance never came leaves no log.
    ends = [each.objects[-1] for each in release.run_all(tmp_path, demos) if each.code != FAILED]
    assert len(ends) > len(names) // 2
    assert "foul" in same_verdicts(*([end["file"]] for end in ends))
    same_verdicts([tmp_path / "logs"])  # each doctored log beside the true one


@pytest.mark.parametrize("name", ["fifteen-beats", "resignation", "foul", "two-histories"])
def test_a_log_compared_with_whole_and_spoiled_copies(release, same_verdicts, name, tmp_path):
    log = (release.fixtures / f"logs/{name}.fdlog").read_bytes()
    whole, *copies = written(tmp_path, [log, log, *spoiled(log, Random(2), 2)])
    pairs = [[whole, copy] for copy in copies]
    assert "damaged" in same_verdicts(*pairs, [*copies, whole], [tmp_path])


def test_copies_that_prove_two_histories(release, today, same_verdicts, tmp_path):
    """The match goes on differently in two copies of the homes. Nobody resigns."""
    pause(release, tmp_path / "paused", "battlecon", picks=0)
    logs = []
    for pick in (0, -1):
        folder = copy_of(tmp_path / "paused", f"pick{pick}")
        host, guest = meet_again((release, release), folder, BOT)
        for _ in range(6):
            guest.type(guest.next("ask")["moves"][pick])
        guest.finish(UNFINISHED)
        host.kill()
        logs.append(guest.all("end")[0]["file"])
    assert same_verdicts(*([log] for log in logs)) == ["unfinished"] * 2
    assert same_verdicts(logs, logs[::-1]) == ["foul"] * 4
    for program, evidence in ((release, tmp_path / "old.fdlog"), (today, tmp_path / "new.fdlog")):
        assert program.run(tmp_path / "reader", "verify", *logs, "--evidence", evidence).code == 1
        assert same_verdicts([evidence]) == ["foul"]


def test_only_together_do_a_resigners_copies_get_another_verdict(today, same_verdicts, tmp_path):
    """Release 0.1.0 named the resigner the winner of both."""
    logs = sorted((Path(__file__).parents[1] / "fixtures/copies").glob("takeback-*.fdlog"))
    assert same_verdicts(*([log] for log in logs)) == ["valid"] * 2
    together = today.run(tmp_path, "verify", *logs, "--json")
    assert [report["winner"] for report in together.objects] == [0, 0]


def test_fingerprints_and_a_leagues_terms_are_unsupported_and_never_damaged(
    release, today, tmp_path
):
    pairs = [stating("cities"), Proving(naming_both(quick_terms("keeps")))]
    pairs += [Pair(terms=with_fighters()), Pair(terms=in_league(terms_for()))]
    logs = []
    for pair in pairs:
        pair.play(at_first_coin).resign(BOB)
        logs += [log_of(pair.header.records[:1]), pair.play().log()]
    paths = written(tmp_path, logs)
    old, new = (each.run(tmp_path, "verify", *paths, "--json") for each in (release, today))
    assert (old.code, [each["verdict"] for each in old.objects]) == (5, ["unsupported"] * 8)
    assert [each["verdict"] for each in new.objects] == ["unfinished", "valid"] * 4


def test_a_log_with_an_arbiter_is_unsupported_and_never_damaged(release, today, tmp_path):
    pair = Pair(terms=with_arbiter()).play(at_ante(BOB))
    forfeit = sign_forfeit(pair.referees[ALICE], ARBITER, [])
    pair.referees[BOB].receive(forfeit)
    records = [*pair.play().referees[ALICE].records()]
    paths = written(tmp_path, (log_of(records[:end]) for end in (1, 2, -3, -2, None)))
    old, new = (each.run(tmp_path, "verify", *paths, "--json") for each in (release, today))
    assert (old.code, [each["verdict"] for each in old.objects]) == (5, ["unsupported"] * 5)
    assert [each["verdict"] for each in new.objects] == ["unfinished"] * 3 + ["valid"] * 2
