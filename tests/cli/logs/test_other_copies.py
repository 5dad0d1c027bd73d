"""Bob resigned, and his own copy, in which he plays on and wins, turns up in Alice's home."""

from contextlib import closing

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import load_identity
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.records import Kind

from support.forgery import ALICE, BOB, at_result, before_the_last_step, forge, seed_where
from support.pair import Pair


def bob_wins_alone(asked, winner):
    return asked == [BOB] == [winner]


@pytest.fixture
def alices_log(home, monkeypatch):
    pair = before_the_last_step(seed_where(bob_wins_alone))
    pair.resign(BOB)
    pair.deliver(ALICE)
    pair.act(ALICE)
    with monkeypatch.context() as patch:
        patch.setattr(Ed25519PrivateKey, "generate", lambda: pair.keys[ALICE])
        load_identity(Home(home))
    with closing(SavedMatch.create(Home(home), pair.header, ALICE, bytes(32), None)) as saved:
        records = [*pair.referees[ALICE].records()][2:]
        for record in records:
            saved.referee.receive(record)
        saved.save(records, [])
    return saved.info.log_path


@pytest.mark.parametrize("fouled", [False, True], ids=["sound", "with a harmless foul"])
@pytest.mark.parametrize("name", ["a.fdlog", "0.fdlog", None], ids=["after", "before", "over"])
@pytest.mark.slow
def test_it_takes_her_win_from_neither_her_record_nor_verify(run, alices_log, name, fouled):
    alone = Pair(seed_where(bob_wins_alone)).play(until=at_result)
    if fouled:
        alone.referees[BOB].receive(forge(alone, BOB, b"", Kind.CLOSING))
    alices_log.with_name(name or alices_log.name).write_bytes(alone.log(BOB))
    (listed,) = run("matches", "--json").objects
    assert (listed["winner"], listed["record"]["wins"], listed["record"]["losses"]) == (ALICE, 1, 0)
    assert run("verify", listed["match"], "--json").objects[0]["winner"] == ALICE


def test_comparing_copies_needs_no_home(run, alices_log, save, monkeypatch):
    monkeypatch.setenv("FACEDOWN_HOME", "~no-such-user/home")
    bobs = save(Pair(seed_where(bob_wins_alone)).play(until=at_result).log(BOB))
    reports = run("verify", alices_log, bobs, "--json").objects
    assert [report["winner"] for report in reports] == [ALICE, ALICE]
