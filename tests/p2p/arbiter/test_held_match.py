"""What an arbiter keeps of a match is the same when it is read back."""

import pytest

from facedown.p2p.arbiter.held_match import HeldMatch, Use
from facedown.protocol.records import Kind

from support.forgery import at_step, entry, forge, twin_of, with_arbiter
from support.pair import Pair, quick_terms


def held_at(step):
    pair = Pair(terms=with_arbiter()).play(until=at_step(step))
    held = HeldMatch(pair.header)
    kept = [held.take(record, record.signer) for record in [*pair.referees[0].records()][2:]]
    return pair, held, kept


def test_a_second_entry_is_kept_as_evidence():
    pair, held, kept = held_at(3)
    kept.append(held.take(twin_of(pair, pair.referees[0].steps[0][1]), 0))
    assert (kept[-1].record.kind, kept[-1].use) == (Kind.EVIDENCE, Use.FOUL)
    assert HeldMatch(pair.header, kept).referee.foul == held.referee.foul
    assert held.is_settled


def test_one_refused_resignation_is_kept_for_each_signer_and_sender():
    pair, held, _ = held_at(3)
    refused = [forge(pair, 1, b"", Kind.RESIGNATION, step=step) for step in (7, 8, 9)]
    assert held.take(forge(pair, 1, b"padding", Kind.RESIGNATION), 1) is None
    kept = [held.take(record, sender) for record, sender in zip(refused, (1, 1, 0), strict=True)]
    assert [each and each.use for each in kept] == [Use.ASIDE, None, Use.ASIDE]
    assert not held.is_settled


def test_a_resignation_settles_the_match_once_its_winner_has_closed():
    pair, held, _ = held_at(3)
    held.take(pair.resign(1), 1)
    assert not held.is_settled
    pair.deliver(0)
    held.take(pair.act(0), 0)
    assert held.is_settled


@pytest.mark.slow
def test_a_false_proof_is_still_a_foul_when_it_is_read_back():
    pair = Pair(terms=with_arbiter(quick_terms("soldiers")))
    pair.play(until=lambda referee: "list" in pair.signers[1].vault.openings)
    held = HeldMatch(pair.header)
    kept = [held.take(record, record.signer) for record in [*pair.referees[0].records()][2:]]
    payload = pair.signers[1].payload(None)
    first, *rest = payload["tallies"]
    false = {**payload, "tallies": [bytes([first[0] ^ 1]) + first[1:], *rest]}
    last = held.take(entry(pair, 1, false), 1)
    assert HeldMatch(pair.header, [*kept, last]).referee.foul == held.referee.foul
    assert held.referee.foul.seat == 1
    assert not HeldMatch(pair.header, [*kept, last._replace(use=Use.TAKEN)]).referee.foul
