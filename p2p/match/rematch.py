"""Between two games on one connection: both players agree, and swap fresh hellos."""

import re
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Self, TypeVar

import trio

from facedown.p2p.match.live import Match, Player
from facedown.p2p.match.prove_ahead import prove_ahead
from facedown.p2p.match.reconnector import Reconnector, Seated
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.message_kinds import Again, Bye, Chat, Chosen, HelloMessage, Message
from facedown.p2p.net.wire_version import WIRE_TAGS
from facedown.p2p.storage.arbiter_note import ArbiterNote
from facedown.p2p.storage.log_writer import numbered_log
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.encoding import pack
from facedown.protocol.errors import Malformed
from facedown.protocol.header import Header, guest_hello, host_hello
from facedown.protocol.records import Record

LEAST_WAIT = 30  # seconds for an answer, whatever the timeouts: the peer verifies its log first
_CARRIED = ("addresses", "relay", "relay_only", "deck", "fingerprint", "practice", "best_of")

M = TypeVar("M", bound=Message)


class _Left(Exception):
    pass


class Rematch:
    """Follows a match that kept its connection. Nothing of that match can change any more."""

    def __init__(self, match: Match, link: Link, player: Player) -> None:
        self.match, self.score = match, match.score
        self.agreed = self.they_agreed = False
        self._link, self._player = link, player
        self._last, self._listener = match.saved, match.reconnector.listener
        self._offer: Record | None = None  # the host's hello, if we are the host
        self._next: SavedMatch | None = None
        self._leaving, self._waiting = trio.CancelScope(), trio.CancelScope()

    async def run(self, attend: Callable[[Self], Awaitable[None]]) -> Seated | None:
        """The next game, or None if there is none. `attend` calls `agree` or `leave`."""
        self.match.reconnector.retire()
        prove_ahead(self.match.home, self.match.header.terms, self._last.info.deck)
        begun = False
        try:
            with self._leaving:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._link.keep_sending)
                    nursery.start_soon(attend, self)
                    begun = await self._arrange()
                    nursery.cancel_scope.cancel()
        except BaseException:
            if self._next:
                self._next.close()
            raise
        finally:
            if not begun:
                await self._link.say_last(Bye())
        if not self._next:
            return None
        # Once our hello is out, only a goodbye shows that the host did not begin.
        link = self._link if begun else None
        return Seated(self._next, Reconnector(self._listener, self._next, link))

    def agree(self) -> None:
        if self.agreed:
            return
        self.agreed = True
        self._link.post(Again())
        self._waiting.deadline = trio.current_time() + max(self.match.timeouts.away, LEAST_WAIT)
        self._offer_if_agreed()

    def leave(self) -> None:
        self._leaving.cancel()

    async def _arrange(self) -> bool:
        opponent = self.match.opponent
        try:
            with self._waiting:
                await self._hear(Again)
                self.they_agreed = True
                if not self.agreed:
                    wants = "would like a rematch" if self.score.is_final else "is ready"
                    self._player.opponent_news(self.match, f"{opponent} {wants}.")
                self._offer_if_agreed()
                await self._swap_hellos()
                # With nothing half sent, the sender can stop and leave the connection sound.
                await self._link.flush()
                return True
            reason = f"{opponent} did not answer in time."
        except _Left:
            if self._next:
                self._next.delete()
            self._next, reason = None, f"{opponent} has left."
            await self._link.close()  # the peer is waiting for that
        except LinkDown:
            reason = f"The line to {opponent} is down."
        except Malformed as fault:
            reason = f"{opponent} did not keep to the way that a next game begins ({fault})."
        if not self._next:
            self._player.notice(f"{reason} There is no further game.")
        return False

    async def _hear(self, wanted: type[M]) -> M:
        """Whatever else comes, such as a late record of the last game, is dropped."""
        while True:
            message = await self._link.receive(only=(wanted, Bye, Chat))
            if isinstance(message, wanted):
                return message
            if isinstance(message, Bye):
                raise _Left
            if isinstance(message, Chat):
                self.match.hear(message.text)

    def _offer_if_agreed(self) -> None:
        if self.agreed and self.they_agreed and self.match.seat == 0:
            last = self._last.referee.header
            self._offer = host_hello(self._last.identity.key, last.hellos[0].name, last.terms)
            self._link.post(HelloMessage(self._offer))

    async def _swap_hellos(self) -> None:
        """Each side's own fresh nonce makes it a new match, whatever the other sends."""
        seat, last = self.match.seat, self._last.referee.header.hellos
        theirs = self._link.read_hello(await self._hear(HelloMessage), 1 - seat)
        if not self.agreed:
            raise Malformed("it began before you had agreed")
        if theirs.record == last[1 - seat].record:
            raise Malformed("its hello is the last game's")
        if theirs.name != last[1 - seat].name:
            raise Malformed("it changed its name")
        if self._offer:
            self._save(Header.read(self._offer, theirs.record))
            self._link.post(Chosen())
            return
        if pack(theirs.basis) != pack(last[0].basis):
            raise Malformed("it changed the terms")
        ours = guest_hello(
            self._last.identity.key, last[1].name, theirs.record, log_format=theirs.format
        )
        self._save(Header.read(theirs.record, ours))
        self._link.post(HelloMessage(ours))
        await self._hear(Chosen)

    def _save(self, header: Header) -> None:
        info, log = self._last.info, _next_log(self._last)
        secret = WIRE_TAGS.hash("next-secret", info.secret, header.match)
        more = {name: getattr(info, name) for name in _CARRIED}
        more.update(port=self._listener.port, score=self.score.carried(), number=info.number + 1)
        if info.arbiter:
            more["arbiter"] = ArbiterNote(info.arbiter.code).as_map()
        self._next = SavedMatch.create(self.match.home, header, info.seat, secret, log, **more)


def _next_log(last: SavedMatch) -> Path | None:
    log, number = last.named_log, last.info.number
    if log is None:
        return None
    stem = re.sub(r"-\d+$", "", log.stem) if number > 1 else log.stem
    return numbered_log(log, number + 1, stem)
