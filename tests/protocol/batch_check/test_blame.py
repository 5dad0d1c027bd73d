"""A log's mixes are checked together, and a false one is still a foul at its own step."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from facedown.p2p.storage.home import Home
from facedown.p2p.storage.journal import journal_path
from facedown.p2p.storage.saved_match import SavedMatch, peek
from facedown.protocol.proofs import batch_check, group
from facedown.protocol.steps import vault
from facedown.protocol.verify.verifier import report_on

from support.forgery import ALICE, BOB, at_step, blame, entry, verify_records
from support.pair import Pair, quick_terms
from support.second_prover import P

FAULTS = {
    "a false response": lambda mix: mix[:-32] + group.scalar_bytes(1),
    "a twisted commitment": lambda mix: twisted(mix, (len(mix) // 32 - 9) // 4 * 32),
}


def twisted(mix, at):
    return mix[:at] + group.add(mix[at : at + 32], (P - 1).to_bytes(32, "little")) + mix[at + 32 :]


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("first", [0, 1])
def test_the_first_false_mix_is_blamed_though_both_seats_built_on_it(monkeypatch, fault, first):
    honest, false_at = vault.prove_mix, []

    def prove(place, *rest):
        """One seat cheats in its first mix after the decks, and both in all later steps."""
        if (place.step > 2 and place.seat == first) or (false_at and place.step > false_at[0]):
            false_at.append(place.step)
            return FAULTS[fault](honest(place, *rest))
        return honest(place, *rest)

    monkeypatch.setattr(vault, "prove_mix", prove)
    pair = Pair(0, quick_terms("cities"))
    with pair.referees[0].trusting_proofs(), pair.referees[1].trusting_proofs():
        pair.play(until=lambda referee: len(set(false_at)) > 2)
    assert report_on(pair.referees[0]).offender is None

    records = list(pair.referees[0].records())
    report = verify_records(records)
    assert blame(report) == ("foul", first, 1 - first)
    assert f"fouled at step {false_at[0]}: " in report.reason
    assert report.steps == false_at[0] - 1
    before = [*records[:2], *(r for r in records[2:] if r.envelope.step < false_at[0])]
    assert verify_records(before).verdict == "unfinished"


def test_a_reopened_match_trusts_its_old_proofs_but_no_new_one_and_no_foul(tmp_path, monkeypatch):
    pair, home = Pair(0, quick_terms("cities")).play(until=at_step(2)), Home(tmp_path)
    identity = SimpleNamespace(key=pair.keys[ALICE], public=pair.keys[ALICE].public_key())
    monkeypatch.setattr("facedown.p2p.storage.identity.identity_with", lambda *_, **__: identity)
    with closing(SavedMatch.create(home, pair.header, ALICE, bytes(32), None)) as saved:
        saved.save([*pair.referees[ALICE].steps[0].values()], [])

    honest, path = pair.signers[BOB].payload(None), journal_path(home, pair.header.match, ALICE)
    false = entry(pair, BOB, honest | {"again": FAULTS["a false response"](honest["again"])})
    with closing(SavedMatch(home, path)) as saved:
        saved.referee.receive(false)
        saved.save([false], [])
    for referee in (saved.referee, peek(path)[1]):
        assert blame(report_on(referee)) == ("foul", BOB, ALICE)


def test_the_verifier_multiplies_no_point_of_a_mix_twice(monkeypatch):
    records = list(Pair(0, quick_terms("cities")).play(until=at_step(8)).referees[0].records())
    real, points = group.times, []
    monkeypatch.setattr(batch_check, "remembered", set())
    monkeypatch.setattr(group, "times", lambda k, point: points.append(point) or real(k, point))
    assert verify_records(records).verdict == "unfinished"
    assert len(points) == len(set(points)) > 100
