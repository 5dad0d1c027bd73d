"""Bob runs a modified client: a real connection and key, with records of his own making."""

from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import pytest
import trio

from facedown.engines.decision import Decision
from facedown.p2p.errors import UserError
from facedown.p2p.match.live import CHAT_BURST
from facedown.p2p.net.link import LinkDown
from facedown.p2p.net.message_kinds import (
    MAX_CHAT,
    Bye,
    Chat,
    Done,
    Over,
    RecordMessage,
    Sync,
)
from facedown.p2p.start.resume import find_match
from facedown.p2p.storage.saved_match import SavedMatch, peek
from facedown.protocol.encoding import pack
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.records import Kind, Record

from support.live import RawMessage, until
from support.pair import verify_bytes


class Cheat:
    def __init__(self, saved, link):
        self.referee, self.signer, self.key = saved.referee, saved.signer, saved.identity.key
        self.link = link

    def entry(self, payload, **changes):
        envelope = self.referee.envelope(1, pack([self.referee.lockstep.checkpoint, payload]))
        return Record.sign(
            Kind.ENTRY, replace(envelope, **changes).encode(), self.key, FORMAT_1.tags
        )

    def seal(self, choice, **changes):
        seal = FORMAT_1.tags.seal(self.referee.header.match, 1, 1, bytes(32), pack(choice))
        return self.entry({"seal": seal, "coin": bytes(32)}, **changes)

    def legal(self, index):
        decision = Decision(self.signer.question, None)
        while decision.moves:
            decision.pick(decision.moves[index])
        return decision.picks

    async def send(self, record):
        await self.link.send(RecordMessage(record))

    async def hear(self, wanted):
        while not isinstance(message := await self.link.receive(), wanted):
            pass
        return message

    async def complete_step(self, record):
        await self.send(record)
        self.referee.receive(record)
        self.referee.receive((await self.hear(RecordMessage)).record)


@asynccontextmanager
async def cheating(room):
    async with await room.host() as seated:
        link = await seated.reconnector.connect(trio.sleep_forever, lambda: None)
        await link.send(Sync(0, None, ()))
        await until(lambda: room.alice.asked)
        cheat = Cheat(seated.saved, link)
        yield cheat
        with suppress(LinkDown):
            await cheat.hear(Bye)
    await room.alice.stopped()


def check_foul(alice, step, rule):
    report = alice.report
    assert (report.verdict, report.offender, report.winner) == ("foul", 1, 0)
    assert f"Bob fouled at step {step}" in report.reason
    assert rule in report.reason


async def test_a_false_opening_is_a_foul(room):
    async with cheating(room) as bob:
        sealed, opened = bob.legal(0), bob.legal(-1)
        await room.alice.move()
        await bob.complete_step(bob.seal(sealed))
        await bob.send(bob.entry({"salt": bytes(32), "choice": opened}))
    check_foul(room.alice, 2, "not the one that was sealed")


async def test_an_illegal_signed_move_is_a_foul(room):
    async with cheating(room) as bob:
        room.alice.automatic = True
        lockstep = bob.referee.lockstep
        while lockstep.asked != (1,):
            if 1 not in bob.referee.waiting_for:
                bob.referee.receive((await bob.hear(RecordMessage)).record)
            else:
                await bob.send((bob.signer.due() or bob.signer.answer(bob.legal(0))).record)
        await bob.send(bob.entry({"choice": [["win"]]}))
    check_foul(room.alice, lockstep.step, "not a legal move")


async def test_two_entries_for_one_step_are_a_foul(room):
    async with cheating(room) as bob:
        await bob.send(bob.seal(bob.legal(0)))
        await bob.send(bob.seal(bob.legal(-1)))
    check_foul(room.alice, 1, "two different entries")


async def test_a_foul_closes_the_match_even_if_a_crash_came_right_after_it(room, monkeypatch):
    with monkeypatch.context() as crashed:
        crashed.setattr(SavedMatch, "note", lambda saved, **info: None)
        async with cheating(room) as bob:
            await bob.send(bob.entry("nonsense"))
    room.resume(room.alice)
    await room.alice.stopped()
    check_foul(room.alice, 1, "malformed")
    with pytest.raises(UserError, match="no unfinished match"):
        find_match(room.alice.home, None)


MISFITS = {
    "step": lambda bob: ("record", bob.seal((), step=2).encode()),
    "match": lambda bob: ("record", bob.seal((), match=bytes(32)).encode()),
    "digest": lambda bob: ("record", bob.seal((), digest=bytes(32)).encode()),
    "seat": lambda bob: ("record", bob.seal((), seat=0).encode()),
    "signature": lambda bob: ("record", replace(bob.seal(()), signature=bytes(64)).encode()),
    "hello": lambda bob: ("record", bob.referee.header.records[1].encode()),
    "junk": lambda bob: ("record", b"junk"),
    "chat": lambda bob: ("chat", 7),
    "sync": lambda bob: ("sync", Sync(0, None, ()).value()),
}


@pytest.mark.parametrize("wrong", MISFITS)
async def test_a_misfit_drops_the_connection_and_is_never_logged(room, wrong):
    async with cheating(room) as bob:
        before = room.alice.log.read_bytes()
        await bob.link.send(RawMessage(*MISFITS[wrong](bob)))
    assert room.alice.log.read_bytes() == before
    assert list(peek(room.alice.journal)[1].entries()) == []
    assert room.alice.report.verdict == "unfinished"
    assert room.alice.was_told("proves nothing against anyone")


@pytest.mark.parametrize("kind", ["of a later release", "hello", "series", "again"])
async def test_a_kind_that_has_no_part_in_play_is_ignored_whatever_its_value(room, kind):
    async with cheating(room) as bob:
        bob.link.post(RawMessage(kind, b"junk"))
        await bob.send(bob.seal(bob.legal(0)))
        await until(lambda: room.alice.match.is_opponent_ready)
        assert room.alice.notices == []
        room.alice.match.leave()


async def test_no_record_is_taken_before_the_sync(room):
    async with await room.host() as seated:
        bob = Cheat(
            seated.saved, await seated.reconnector.connect(trio.sleep_forever, lambda: None)
        )
        await bob.send(bob.seal(bob.legal(0)))
        await bob.hear(Bye)
    await room.alice.stopped()
    assert list(peek(room.alice.journal)[1].entries()) == []


async def test_an_early_done_does_not_close_the_match(room):
    async with cheating(room) as bob:
        bob.link.post(Done())
        await bob.link.send(Bye())
        await until(lambda: room.alice.was_told("Bob has left") or not room.alice.playing)
        room.alice.match.leave()
    assert find_match(room.alice.home, None) == room.alice.journal


async def test_a_cheat_is_offered_no_further_game(room):
    async with cheating(room) as bob:
        room.alice.stays = True
        bob.link.post(RecordMessage(bob.entry("nonsense")))
        await bob.link.send(Over())
    assert room.alice.match.kept is None


async def test_a_forged_claim_of_a_rollback_does_not_spoil_the_match(room):
    async with await room.host() as seated:
        bob = Cheat(
            seated.saved, await seated.reconnector.connect(trio.sleep_forever, lambda: None)
        )
        await bob.link.send(Sync(1, bob.seal((), seat=0), ()))
        await bob.hear(Bye)
    await room.alice.stopped()
    room.resume(*room.both)
    await room.play_out()


async def test_a_chat_flood_is_cut_short_and_play_goes_on(room):
    async with cheating(room) as bob:
        began = trio.current_time()
        bob.link.post(Chat("\x1b[2J" + "x" * 5000))
        for number in range(2000):
            bob.link.post(Chat(str(number)))
        await bob.send(bob.seal(bob.legal(0)))
        await until(lambda: room.alice.match.referee.waiting_for == [0])
        heard = room.alice.heard
        assert CHAT_BURST <= len(heard) <= CHAT_BURST + trio.current_time() - began
        assert heard[0].isprintable()
        assert len(heard[0]) < 2 * MAX_CHAT
        assert room.alice.notices == ["Bob is chatting too fast, so some is not shown."]
        room.alice.match.leave()


async def test_a_resignation_cannot_take_a_finished_move_out_of_the_log(room):
    async with cheating(room) as bob:
        room.alice.automatic = True
        while bob.referee.lockstep.asked != (1,):
            if 1 not in bob.referee.waiting_for:
                bob.referee.receive((await bob.hear(RecordMessage)).record)
            else:
                await bob.send((bob.signer.due() or bob.signer.answer(bob.legal(0))).record)
        move = bob.signer.draft(bob.legal(0)).record
        await bob.send(move)
        await bob.send(bob.signer.resign().record)
        await bob.link.send(Bye())
        await until(lambda: room.alice.match.absence)
        await room.alice.leave()
    assert move.encode() in room.alice.log.read_bytes()
    assert room.alice.report.verdict == "unfinished"


async def test_the_journal_convicts_with_an_entry_that_a_resignation_crossed(room, facedown):
    async with cheating(room) as bob:
        first, second = bob.seal(bob.legal(0)), bob.seal(bob.legal(-1))
        await bob.send(first)
        await bob.send(bob.signer.resign().record)
        await bob.hear(RecordMessage)
        await room.alice.leave()
    assert first.encode() not in room.alice.log.read_bytes()
    copy, proof = room.alice.log.with_name("copy"), room.alice.log.with_name("proof")
    copy.write_bytes(FORMAT_1.file([*bob.referee.header.records, second]))
    home = room.alice.home.root
    verify = facedown("verify", room.alice.log, copy, "--evidence", proof, "--json", home=home)
    assert verify.finish() == 1
    assert [(each["offender"], each["winner"]) for each in verify.events] == [(1, 0)] * 2
    assert verify_bytes(proof.read_bytes()).offender == 1
