"""A seat's side of a match with an arbiter. tests/p2p/model/arbiter.pml is the behaviour."""

import shutil
from dataclasses import replace
from unittest.mock import AsyncMock, Mock

import pytest
import trio
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from facedown.cli.play.arbiter_news import ArbiterNews
from facedown.cli.play.match_status import match_panel
from facedown.engines.decision import Decision
from facedown.p2p.arbiter import awake_match
from facedown.p2p.arbiter.match_store import MatchFiles
from facedown.p2p.errors import UserError
from facedown.p2p.match import arbiter_connection, arbitration
from facedown.p2p.match.clock import Timeouts
from facedown.p2p.net.arbiter_messages import Finding, Ruling
from facedown.p2p.net.link import Link
from facedown.p2p.net.message_kinds import Bye, RecordMessage, Sync
from facedown.p2p.start.paired import paired
from facedown.p2p.storage.identity import load_identity
from facedown.p2p.storage.match_info import match_info_in
from facedown.protocol.header import Arbiter, Header, guest_hello, host_hello
from facedown.protocol.records import Kind, Record

from support.arbitrated import LONG, SHORT, Court, allow_short_limits
from support.live import RawMessage, until
from support.pair import terms_for, verify_bytes
from support.processes import PATIENCE
from support.twins import signed_again

pytestmark = pytest.mark.slow


@pytest.fixture
async def court(tmp_path, nursery, monkeypatch):
    allow_short_limits(monkeypatch)
    monkeypatch.setattr(arbitration, "GRACE_SECONDS", PATIENCE)
    monkeypatch.setattr(arbitration, "PARTING_SECONDS", PATIENCE)
    return Court(tmp_path, nursery, monkeypatch)


@pytest.fixture
def grace(monkeypatch):
    """Holds every grace open until it is called."""
    held, made = [True], awake_match.Grace

    class HeldGrace(made):
        ends = property(lambda self: self[3] + PATIENCE * held[0])

    monkeypatch.setattr(awake_match, "Grace", HeldGrace)
    monkeypatch.setattr(awake_match.AwakeMatch, "_pause", lambda self: 0.02)
    return lambda: held.__setitem__(0, False)


def drafted(person, choice=0):
    """An entry that the person's client neither stores nor sends."""
    signer = person.match.saved.signer
    decision = Decision(signer.question, signer.sealed)
    while decision.moves:
        decision.pick(decision.moves[choice])
    return signer.draft(decision.picks).record


def to_opponent(person, record):
    person.link.post(RecordMessage(record))


def to_arbiter(person, record):
    person.line.pass_on([record])


def outcome(report):
    return report.verdict, report.winner, report.forfeit, report.countersigned


async def test_all_three_hold_one_log_and_the_arbiter_gets_nothing_else(court, monkeypatch):
    posted, post = [], Link.post
    monkeypatch.setattr(Link, "post", lambda *sent: (posted.append(sent), post(*sent)))
    alice, bob = await (await court.open()).begin()
    assert alice.match.say("our secret")
    await court.play_a_little()
    await bob.match.resign()
    await court.agreed_end()
    assert bob.heard == ["our secret"]
    assert all(match_info_in(person.journal).settled for person in court.both)
    await court.close()
    assert court.log == alice.log.read_bytes()
    sent = [message for link, message in posted if link.peer == court.key.public_key()]
    assert {each.kind for each in sent} - {"ping"} == {"hello", "holds", "record"}
    assert all(each.value() in court.log for each in sent if each.kind in ("hello", "record"))
    assert all(each.yours is None for each in sent if each.kind == "holds")


async def test_no_entry_is_signed_before_the_arbiter_admits_the_match(court, monkeypatch):
    present, admitted = arbiter_connection.present, trio.Event()

    async def held_back(link, *rest):
        if link.peer and not waited:
            waited.append(link)
            await admitted.wait()
        return await present(link, *rest)

    waited = []
    monkeypatch.setattr(arbiter_connection, "present", held_back)
    court.seat(court.bob, await (await court.open()).host())
    await until(lambda: "waiting" in (court.alice.state.status, court.bob.state.status))
    await until(lambda: all(p.state.has_opponent for p in court.both))
    assert not any(person.asked or person.match.saved.own for person in court.both)
    admitted.set()
    await court.at_rest()


async def test_play_goes_on_with_the_direct_line_down(court):
    alice, _ = await (await court.open()).begin()
    await court.cut()
    await court.play_a_little()
    await alice.match.resign()
    assert (await court.agreed_end()).winner == 1


async def test_two_hellos_and_an_arbiter_are_enough_to_begin(court):
    await court.open()
    alice, bob = court.both
    bob.code = alice.code
    terms = replace(terms_for(), arbiter=Arbiter(court.key.public_key().public_bytes_raw(), LONG))
    first = host_hello(load_identity(alice.home).key, alice.name, terms)
    header = Header.read(first, guest_hello(load_identity(bob.home).key, bob.name, first))
    for seat, person in enumerate(court.both):
        court.seat(person, paired(person.profile, header, seat, bytes(32)))
    await court.play_a_little()
    await bob.match.resign()
    assert (await court.agreed_end()).match == header.match.hex()


async def test_a_walk_out_is_claimed_and_the_late_seat_signs_for_it_later(court):
    alice, bob = await (await court.open(SHORT)).alice_has_moved()
    assert not await bob.match.arbitration.claim()
    await bob.leave()
    await alice.claim()
    await alice.stopped()
    assert outcome(alice.report) == ("valid", 0, 1, False)
    court.resume(bob)
    await bob.stopped()
    court.resume(alice)
    assert outcome(await court.agreed_end()) == ("valid", 0, 1, True)


async def test_the_table_shows_the_clock_the_grace_and_an_arbiter_that_is_down(court, grace):
    def panel(person):
        return match_panel(person.match, 1, "")

    alice, bob = await (await court.open(SHORT)).alice_has_moved()
    await until(lambda: alice.state.may_claim and not bob.match.arbitration.seconds)
    assert panel(alice).clock == panel(bob).clock == "arbiter: 0 s"
    assert panel(alice).legend == "Bob is past the arbiter's limit. Type claim to win by forfeit."
    await alice.claim()
    await until(lambda: bob.state.is_grace)
    assert panel(bob).clock.startswith("grace: ")
    assert panel(bob).legend.startswith("Alice has claimed a forfeit. Move before")
    news = ArbiterNews()
    assert (len(news.since_last(bob.match)), news.since_last(bob.match)) == (1, [])
    await court.close()
    await until(lambda: bob.state.status == "down")
    assert news.since_last(bob.match)[0].startswith("The arbiter cannot be reached, and its clock")


async def test_a_player_is_told_that_a_full_disk_has_stopped_the_clock(court, monkeypatch):
    _, bob = await (await court.open()).alice_has_moved()
    monkeypatch.setattr(MatchFiles, "append", Mock(side_effect=UserError("no space")))
    monkeypatch.setattr(arbiter_connection, "_REFUSED_SECONDS", (0.05, 0.05))
    to_arbiter(bob, drafted(bob))
    await until(lambda: bob.state.is_paused)
    assert ArbiterNews().since_last(bob.match) == [
        "The arbiter cannot store moves just now, so its clock has stopped.",
        "The arbiter says: it cannot store moves just now (no space).",
    ]
    assert (bob.state.timed, bob.line.countdown.running) == (1, False)
    await court.close()
    await until(lambda: not bob.state.is_paused)
    assert bob.line.countdown.running


async def test_no_claim_is_made_within_the_limit(court):
    alice, _ = await (await court.open()).alice_has_moved()
    assert PATIENCE / 2 < alice.match.arbitration.seconds <= PATIENCE
    assert not await alice.match.arbitration.claim()
    assert match_info_in(alice.journal).arbiter.claim == 0


@pytest.mark.parametrize("line", ["both", "direct"])
async def test_a_move_within_the_grace_answers_the_claim(court, grace, line):
    alice, bob = await (await court.open(SHORT)).alice_has_moved()
    await alice.claim()
    await until(lambda: bob.state.is_grace)
    if line == "direct":
        bob.ledger.to_arbiter = lambda records: None
    await bob.move()
    await court.at_rest()
    assert alice.was_told("Bob moved within the grace")
    assert alice.steps > 0


async def test_an_open_claim_outlasts_a_restart_and_no_late_entry_is_played(court, grace):
    alice, bob = await (await court.open(SHORT)).alice_has_moved()
    await alice.claim()
    await alice.leave()
    grace()
    await until(lambda: bob.state.is_ruled_late)
    await bob.move()
    await court.close()
    court.resume(alice)
    await until(lambda: alice.state.has_opponent)
    bob.match.say("after my move")
    await until(lambda: alice.heard)
    await alice.ledger.until_idle()
    assert (alice.steps, alice.asked, len(alice.match.saved.own)) == (0, False, 1)
    await alice.match.resign()
    assert not alice.match.result
    await court.open()
    assert outcome(await court.agreed_end()) == ("valid", 0, 1, True)


async def test_a_withdrawn_claim_lets_two_willing_players_past_a_forfeit(court, grace):
    alice, bob = await (await court.open(SHORT)).alice_has_moved()
    await alice.claim()
    await alice.leave()
    grace()
    await until(lambda: bob.state.is_ruled_late)
    await court.close()
    court.resume(alice)
    await until(lambda: alice.state.is_claiming)
    assert await alice.match.arbitration.withdraw()
    await court.open()
    await court.play_a_little()
    await until(lambda: not bob.state.is_ruled_late)
    await alice.match.resign()
    assert outcome(await court.agreed_end()) == ("valid", 1, None, True)


async def test_a_new_claim_brings_back_a_forfeit_that_still_stands(court, grace):
    alice, bob = await (await court.open(SHORT)).alice_has_moved()
    await alice.claim()
    await alice.leave()
    grace()
    await until(lambda: bob.state.is_ruled_late)
    await bob.leave()
    assert outcome(bob.report) == ("valid", 0, 1, False)
    await court.close()
    court.resume(alice)
    await until(lambda: alice.state.is_claiming)
    await alice.match.arbitration.withdraw()
    await court.open()
    await alice.claim()
    await alice.stopped()
    assert outcome(alice.report) == ("valid", 0, 1, False)


async def test_a_forfeit_that_nobody_claimed_stops_nobody(court):
    alice, bob = await (await court.open()).alice_has_moved()
    for person in court.both:
        await person.ledger.receive(court.forfeit(bob), from_arbiter=True)
    assert (alice.match.result, bob.match.result) == (None, None)
    await court.play_a_little()


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"key": Ed25519PrivateKey.generate()}, "the signature is wrong"),
        ({"match": bytes(32)}, "from another match"),
        ({"digest": bytes(32)}, "does not follow"),
        ({"seat": 0}, "not against your opponent"),
    ],
)
async def test_a_false_forfeit_ends_the_claim_and_not_the_match(court, grace, changes, reason):
    alice, bob = await (await court.open(SHORT)).alice_has_moved()
    await alice.claim()
    ruling = Ruling(1, Finding.FORFEIT, court.forfeit(bob, **changes))
    alice.arbiters_link.post(ruling)
    await until(lambda: alice.was_told(reason))
    await court.play_a_little()


@pytest.mark.parametrize("junk", ["bytes", "goodbye", "forfeit", "our forfeit as ours"])
async def test_junk_from_the_opponent_ends_only_that_connection(court, junk):
    alice, bob = await (await court.open()).begin()
    await bob.move()
    await until(lambda: alice.state.timed == 0)
    court.is_cut = junk != "our forfeit as ours"
    if court.is_cut:
        forged = RecordMessage(court.forfeit(alice, Ed25519PrivateKey.generate()))
        sent = {"bytes": RawMessage("record", b"junk"), "goodbye": Bye(), "forfeit": forged}[junk]
        bob.link.post(sent)
        await until(lambda: not alice.match.route)
    else:

        async def false_sync(addresses):
            court.is_cut = True
            return Sync(0, court.forfeit(alice), addresses)

        bob.ledger.sync_message = false_sync
        await bob.link.close()
        await until(lambda: alice.notices)
    assert alice.was_told("goes on through the arbiter") == (junk != "goodbye")
    await court.play_a_little()
    assert not match_info_in(alice.journal).rolled_back


async def test_different_entries_to_the_opponent_and_the_arbiter_make_evidence(court):
    alice, bob = await (await court.open()).begin()
    first, second = drafted(bob), drafted(bob, -1)
    to_arbiter(bob, first)
    to_opponent(bob, second)
    await alice.stopped()
    assert (alice.report.verdict, alice.report.offender) == ("foul", 1)
    assert match_info_in(alice.journal).settled
    await court.close()
    assert verify_bytes(court.log).offender == 1


async def test_a_resignation_shown_only_to_the_arbiter_is_kept_as_a_second_log(court, monkeypatch):
    alice, bob = await (await court.open(SHORT)).begin()
    await court.play_until(lambda: alice.steps > 1 and alice.asked and bob.asked)
    referee, steps = bob.match.referee, bob.steps
    body = referee.envelope(1, b"").encode()
    resignation = Record.sign(Kind.RESIGNATION, body, bob.match.saved.identity.key, referee.tags)
    for person in court.both:  # so that the arbiter falls behind, as if Alice's line were slow
        monkeypatch.setattr(person.ledger, "to_arbiter", lambda records: None)
    await court.play_until(lambda: alice.steps > steps + 1 and alice.asked and bob.asked)
    await alice.move()
    to_arbiter(bob, resignation)
    await until(lambda: bob.state.has_all and bob.line.has_all)
    await bob.leave()
    await alice.leave()
    court.resume(alice)
    await alice.claim()
    await alice.stopped()
    info = match_info_in(alice.journal)
    assert (info.settled, alice.report.verdict) == (True, "unfinished")
    assert outcome(verify_bytes(info.arbiter.copy)) == ("valid", 0, None, False)


async def test_an_arbiter_that_is_down_is_told_of_and_is_waited_for_at_the_end(court):
    alice, bob = await (await court.open()).begin()
    await court.close()
    await until(lambda: alice.state.status == "down")
    await court.play_a_little()
    await bob.match.resign()
    await until(lambda: all(person.match.referee.both_closed for person in court.both))
    assert alice.playing
    assert not match_info_in(alice.journal).settled
    await court.open()
    await court.agreed_end()
    await court.close()
    assert court.log == alice.log.read_bytes()


async def test_the_arbiter_shows_that_a_journal_is_an_old_copy(court, tmp_path):
    alice, _ = await (await court.open()).begin()
    shutil.copytree(alice.home.root, tmp_path / "backup")
    await alice.move()
    await court.leave()
    shutil.rmtree(alice.home.root)
    shutil.copytree(tmp_path / "backup", alice.home.root)
    court.resume(alice)
    await alice.stopped()
    assert alice.error.startswith("The arbiter holds a move of yours")
    assert alice.match.saved.own == []


async def test_a_visit_with_no_wait_makes_every_step_that_it_can_and_no_more(court):
    alice, bob = await (await court.open()).begin()
    await court.leave()
    for person in (alice, bob, alice, bob):
        person.automatic, person.timeouts = True, Timeouts(0, 0, 0, 0)
        court.resume(person)
        await person.stopped()
        assert person.match.referee.waiting_for == [1 - person.match.seat]
        assert person.state.has_all
    assert bob.steps > 2


def twin_of(person, entry):
    return signed_again(person.match.saved.identity.key, entry)


async def all_read(sender, reader):
    """Until the reader has dealt with the records sent to it, and the arbiter with its own."""
    reader.heard.clear()
    sender.match.say("that is all")
    await until(lambda: reader.heard)
    await reader.ledger.until_idle()
    await until(lambda: reader.line.has_all)


def goes_again(person):
    """Whether they have an entry in the last step, and the next asks them alone."""
    referee, seat = person.match.referee, person.match.seat
    return bool(referee.steps) and seat in referee.steps[-1] and [*referee.lockstep.asked] == [seat]


async def test_a_quitter_cannot_spoil_a_claim_by_signing_an_old_entry_again(court, grace):
    alice, bob = await (await court.open(SHORT)).begin()
    await court.play_until(lambda: goes_again(bob))
    await alice.claim()
    to_opponent(bob, twin_of(bob, bob.match.referee.steps[-1][1]))
    await all_read(bob, alice)
    grace()
    await until(lambda: not alice.state.is_claiming)
    assert outcome(alice.report)[:3] == ("valid", 0, 1)


@pytest.mark.parametrize("first", [to_opponent, to_arbiter])
async def test_an_entry_signed_twice_during_a_claim_does_not_make_the_claimant_late(
    court, grace, monkeypatch, first
):
    alice, bob = await (await court.open(SHORT)).alice_has_moved()
    await alice.claim()
    answer, heard = awake_match.AwakeMatch._answer, alice.ledger._deferred  # noqa: SLF001
    monkeypatch.setattr(awake_match.AwakeMatch, "_answer", lambda *claim: None)
    bob.ledger.receive = AsyncMock()  # or he would take his own entry for a sign of a rollback
    first(bob, entry := drafted(bob))
    await until(lambda: any(heard.values()))
    to_opponent(bob, twin_of(bob, entry))
    await all_read(bob, alice)
    monkeypatch.setattr(awake_match.AwakeMatch, "_answer", answer)
    await until(lambda: alice.steps)
    await all_read(bob, alice)
    assert alice.match.referee.steps[0][1].encode() in court.log


async def test_a_fork_by_a_second_signature_is_mended_though_the_arbiter_is_ahead(court):
    alice, bob = await (await court.open()).begin()
    dial, is_back, twins = alice.line._dial, trio.Event(), []  # noqa: SLF001

    async def dial_later():
        await is_back.wait()
        return await dial()

    def send(records):
        for record in records if not twins else ():
            if record is records[-1] and goes_again(bob) and bob.match.saved.signer.question:
                twins.append(record := twin_of(bob, record))
            to_opponent(bob, record)

    alice.line._dial, bob.ledger._send = dial_later, send  # noqa: SLF001
    await alice.arbiters_link.close()
    await court.play_until(lambda: twins)
    await bob.move()
    await until(lambda: bob.line.has_all)
    await bob.leave()
    is_back.set()
    await until(lambda: alice.state.has_all)
    assert twins[0].encode() in court.log
    await until(lambda: alice.state.timed == 1)
