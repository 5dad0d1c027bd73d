"""When the ledger signs, stores and sends, and when it must not."""

import errno
import os
from dataclasses import replace

import pytest

from facedown.p2p.errors import UserError
from facedown.p2p.match.ledger import Ledger
from facedown.p2p.net.message_kinds import Sync
from facedown.p2p.storage.journal import journals
from facedown.p2p.storage.match_info import match_info_in
from facedown.p2p.storage.saved_match import peek
from facedown.protocol.errors import Malformed, Misfit
from facedown.protocol.records import evidence

NOTHING_YET = Sync(0, None, ())


class Sent(list):
    """Stands in for the link, and keeps each message's kind."""

    def __bool__(self):
        return True

    def post(self, message):
        self.append(message.kind)

    async def hurry(self):
        pass


@pytest.fixture
def ledger(saved):
    return Ledger(saved, lambda: None, lambda: None)


@pytest.fixture
def stored(home, saved):
    """stored() is every record in the journal after the hellos."""
    return lambda: list(peek(journals(home)[0])[1].records())[2:]


async def test_no_move_is_signed_until_the_opponent_has_said_what_they_hold(ledger, saved, move):
    await ledger.answer(move, lambda: True)
    assert saved.own == []
    await ledger.catch_up(sent := Sent(), NOTHING_YET)
    await ledger.answer(move, lambda: True)
    assert (len(saved.own), sent) == (1, ["record"])


async def test_nor_is_a_record_that_needs_no_decision(ledger, saved, guest):
    await ledger.receive(guest.resign().record)
    assert saved.own == []
    await ledger.catch_up(sent := Sent(), NOTHING_YET)
    assert (len(saved.own), sent) == (1, ["record"])  # and no "done", with one closing


async def test_an_answer_to_a_decision_that_has_closed_is_not_signed(ledger, saved, move):
    await ledger.catch_up(Sent(), NOTHING_YET)
    await ledger.answer(move, lambda: False)
    assert saved.own == []


async def test_a_match_that_was_left_takes_in_and_signs_nothing_more(
    ledger, saved, guest, stored, move
):
    await ledger.catch_up(Sent(), NOTHING_YET)
    ledger.stop()
    await ledger.answer(move, lambda: True)
    await ledger.resign()
    await ledger.receive(guest.resign().record)
    assert stored() == []


async def test_after_a_failed_write_a_sync_does_not_let_signing_begin_again(
    ledger, saved, guest, monkeypatch, stored
):
    def full(descriptor, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    await ledger.catch_up(sent := Sent(), NOTHING_YET)
    with monkeypatch.context() as patch:
        patch.setattr(os, "write", full)
        with pytest.raises(UserError, match="disk is full"):
            await ledger.receive(guest.resign().record)
    assert (ledger.may_sign, ledger.is_connected) == (False, False)
    await ledger.catch_up(sent, NOTHING_YET)
    assert (ledger.may_sign, sent, stored()) == (False, [], [])


async def test_a_record_of_ours_is_never_taken_from_the_opponent(ledger, saved, stored, move):
    forgotten = saved.signer.draft(move).record  # as by a newer copy of the home
    with pytest.raises(Misfit, match="in our own name"):
        await ledger.receive(forgotten)
    assert stored() == []


async def test_evidence_is_stored_and_closes_the_match(ledger, guest, home, stored, move):
    proof = evidence(*(guest.draft(move).record for _ in range(2)))
    await ledger.receive(proof)
    assert stored() == [proof]
    assert match_info_in(journals(home)[0]).settled


@pytest.mark.parametrize("witness", ["its own record", "a forgery"])
async def test_only_our_own_signature_shows_a_rollback(ledger, saved, guest, witness, move):
    forgery = replace(saved.signer.draft(move).record, signature=bytes(64))
    record = forgery if witness == "a forgery" else guest.resign().record
    with pytest.raises(Malformed):
        await ledger.catch_up(Sent(), Sync(0, record, ()))
    assert (saved.info.rolled_back, ledger.may_sign) == (False, False)
