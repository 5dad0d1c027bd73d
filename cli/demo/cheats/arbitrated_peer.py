"""A modified client in a match with an arbiter, which chooses what to show to whom."""

import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from random import Random

import trio

from facedown.engines.decision import Decision
from facedown.p2p.errors import UserError
from facedown.p2p.net.arbiter_calls import dial_arbiter, present
from facedown.p2p.net.arbiter_code import ArbiterCode
from facedown.p2p.net.arbiter_messages import FROM_ARBITER, Claim, Holds, Ruling, Stored
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.message_kinds import KINDS, Bye, Done, Message, RecordMessage, Sync
from facedown.p2p.start.invite import Invite
from facedown.p2p.start.join import joining
from facedown.p2p.start.profile import Profile
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.errors import Misfit
from facedown.protocol.header import Terms
from facedown.protocol.records import Kind, Record
from facedown.protocol.signer import Signed

Script = Callable[["ArbitratedPeer"], Awaitable[str]]  # returns what came of the cheat
_PATIENCE = 120  # seconds for a whole cheat


class ArbitratedPeer:
    def __init__(self, saved: SavedMatch, opponent: Link, arbiter: Link) -> None:
        self.signer, self.referee, self.seat = saved.signer, saved.referee, saved.info.seat
        self.opponent, self.arbiter = opponent, arbiter
        self.doctored_log: bytes | None = None
        self.forfeit: Record | None = None  # against it, which it does not take in
        self.ruling: Ruling | None = None
        self.hung_up: set[Link] = set()
        self._sent = self._stored = 0
        self._arrive, self._arrived = trio.open_memory_channel[tuple[Link, Message]](math.inf)

    async def listen(self, link: Link) -> None:
        with suppress(LinkDown):
            while True:
                message = await link.receive(math.inf, only=(*KINDS, *FROM_ARBITER))
                self._arrive.send_nowait((link, message))
        self._arrive.send_nowait((link, Bye()))

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            link, message = await self._arrived.receive()
            match message:
                case RecordMessage(record) if record.kind is Kind.FORFEIT:
                    self.forfeit = record
                case RecordMessage(record):
                    with suppress(Misfit), self.referee.trusting_proofs():
                        self.referee.receive(record)
                case Ruling():
                    self.ruling = message
                case Stored(count):
                    self._stored = count
                case Bye():
                    self.hung_up.add(link)

    async def draft(self) -> Signed:
        """Its next entry, once it owes one. Not yet taken into its own copy."""
        await self.until(lambda: self.signer.owes_entry)
        answer = None
        if question := self.signer.question:
            (decision := Decision(question, self.signer.sealed)).auto_lock(Random())
            answer = decision.picks
        return await trio.to_thread.run_sync(self.signer.draft, answer)  # heartbeats go on

    async def show(self, record: Record, *links: Link) -> None:
        """To both, unless it is told to whom. Returns once the arbiter has dealt with it."""
        for link in links or (self.opponent, self.arbiter):
            link.post(RecordMessage(record))
            self._sent += link is self.arbiter
        await self.until(lambda: self._stored == self._sent)

    async def play(self) -> None:
        await self.show(self.signer.adopt(await self.draft()).record)

    async def claim(self, step: int) -> Ruling:
        self.arbiter.post(Claim(step))
        await self.until(lambda: self.ruling)
        assert self.ruling
        return self.ruling

    async def give_up(self) -> None:
        if signed := self.signer.resign():
            await self.show(signed.record)
        await self.close()

    async def close(self) -> None:
        """Sign for the result, after the opponent has."""
        await self.until(lambda: 1 - self.seat in self.referee.closings)
        if signed := self.signer.due():
            await self.show(signed.record)
        self.opponent.post(Done())


async def cheat_at(
    invite: Invite, code: ArbiterCode, profile: Profile, script: Script
) -> tuple[ArbitratedPeer, str]:
    """Joins, runs the script, and stays until the opponent has gone."""

    async def accept(host: str, terms: Terms) -> None:
        return None

    with trio.move_on_after(_PATIENCE):
        async with joining(profile, invite, accept) as seated, trio.open_nursery() as nursery:
            saved = seated.saved
            opponent = await seated.reconnector.connect(trio.sleep_forever, lambda: None)
            assert opponent
            arbiter = (await dial_arbiter(profile.network, code, saved.identity, nursery)).link
            try:
                peer = ArbitratedPeer(saved, opponent, arbiter)
                opponent.post(Sync(0, None, ()))
                nursery.start_soon(opponent.keep_sending)
                nursery.start_soon(arbiter.keep_sending)
                await present(arbiter, saved.referee.header, Holds.of(saved.referee))
                nursery.start_soon(peer.listen, opponent)
                nursery.start_soon(peer.listen, arbiter)
                outcome = await script(peer)
                await peer.until(lambda: opponent in peer.hung_up)
            finally:
                await arbiter.close()
            nursery.cancel_scope.cancel()
        return peer, outcome
    raise UserError("The honest player stopped answering, which is a fault in facedown.")
