"""A watcher's side: finds whoever serves a watch code, and follows each game across drops."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, repeat
from pathlib import Path

import trio
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from facedown.p2p.errors import UserError
from facedown.p2p.match.clock import Timeouts
from facedown.p2p.net.allowance import QUEUE_SECONDS
from facedown.p2p.net.handshake import HANDSHAKE_SECONDS, Status
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.message_kinds import (
    BestOf,
    Bye,
    HelloMessage,
    Message,
    Over,
    RecordMessage,
    Watchers,
)
from facedown.p2p.net.network import Network
from facedown.p2p.net.public_servers import PUBLIC
from facedown.p2p.start.find_host import HostSearch
from facedown.p2p.start.invite import Invite
from facedown.p2p.start.join import network_for
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.log_writer import numbered_log
from facedown.p2p.watch.failed_watch import NotFound, not_found
from facedown.p2p.watch.inbox import MAX_UNCHECKED, Inbox, size_of
from facedown.p2p.watch.match_copy import MatchCopy
from facedown.p2p.watch.messages import LEFT, Follow, Latest
from facedown.protocol.errors import Malformed
from facedown.protocol.header import Header
from facedown.protocol.records import Record


class Spectator:
    """Whoever is watching."""

    def notice(self, text: str) -> None:
        raise NotImplementedError

    def connected(self, link: Link | None) -> None:
        """None while the line is down."""

    async def advanced(self, copy: MatchCopy) -> None:
        """The copy is new, or holds more. It does not change until this returns."""

    async def ended(self, copy: MatchCopy) -> None:
        """Once for each copy, even if the watcher has left."""


def _pauses() -> Iterator[float]:
    return chain([0.25, 0.5, 1, 1, 2, 2, 2], repeat(4))


class Follower:
    source = "player"  # who serves the match

    def __init__(
        self, home: Home, network: Network, code: Invite, spectator: Spectator, log: Path | None
    ) -> None:
        self._home, self._code, self._spectator, self._log = home, code, spectator, log
        # A watcher never leaves a relay, and so asks no STUN server.
        network = replace(network, stun=None, stun_off=True)
        self._network = network_for(code, network, spectator.notice)
        self._server: Ed25519PublicKey | None = None  # any watcher could pose as it with the code
        self._copy: MatchCopy | None = None
        self._is_reported = False
        self._games = 0
        self._hellos: list[Record] = []  # of a game that has no copy yet
        self._unchecked: list[Record] = []
        self._unchecked_size = 0

    async def run(self, timeouts: Timeouts) -> None:
        """Until there is no more to watch. Raises UserError or Unsupported."""
        try:
            async with trio.open_nursery() as self._background:
                link: Link | None = await self._first_link()
                while link and (patience := await self._follow(link, timeouts)) is not None:
                    link = await self._next_link(patience)
                self._background.cancel_scope.cancel()
        finally:
            with trio.CancelScope(shield=True):
                await self._end_game()

    async def _connect(self) -> Link:
        """Raises UserError."""
        search = HostSearch(self._home, self._network, self._code, not_found)
        link = (await search.run(self._background)).link
        try:
            if self._server not in (None, link.peer):
                raise NotFound("Someone else now answers to that watch code.")
            first = await link.receive_due(HANDSHAKE_SECONDS, only=(Watchers, BestOf, HelloMessage))
            if not isinstance(first, Watchers):
                await link.say_last(Bye("declined"))
                raise UserError(
                    "That is an invite to play, which is for `facedown join`. "
                    "A player gets a watch code by typing watchers."
                )
        except BaseException as fault:
            await link.close()
            if isinstance(fault, LinkDown | Malformed):
                raise NotFound("The player's facedown hung up: try again.") from None
            raise
        self._server = link.peer
        return link

    async def _first_link(self) -> Link:
        until = trio.current_time() + QUEUE_SECONDS * (self._network.relay == PUBLIC)
        told = False
        while True:
            try:
                return await self._connect()
            except NotFound as failure:
                if not failure.may_be_queued or trio.current_time() >= until:
                    raise
            if not told:
                told = True
                self._spectator.notice("Nobody answers yet. Watchers take turns at the relays.")

    async def _next_link(self, patience: float) -> Link | None:
        with trio.move_on_after(patience):
            for pause in _pauses():
                await trio.sleep(pause)
                try:
                    link = await self._connect()
                except NotFound as failure:
                    if failure.status is Status.CLOSED:
                        return None
                else:
                    self._spectator.notice("Connected again.")
                    return link
        self._spectator.notice(f"The {self.source} did not come back in time.")
        return None

    async def _follow(self, link: Link, timeouts: Timeouts) -> float | None:
        """How long to look for another connection afterwards. None if there is no more."""
        held = self._copy and self._copy.referee
        link.post(Follow(held.header.match, len(held.steps)) if held else Follow())
        self._hellos, self._unchecked, self._unchecked_size = [], [], 0
        self._spectator.connected(link)
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(link.keep_sending)
                nursery.start_soon((inbox := Inbox(link)).fill)
                last = await self._hear_all(inbox)
                nursery.cancel_scope.cancel()
        finally:
            await link.close()
        self._spectator.connected(None)
        if isinstance(last, str):
            self._spectator.notice(
                f"What was sent does not fit the match ({last}), so watching stops here. "
                "That proves nothing against anyone."
            )
        elif last is None:
            self._spectator.notice(f"The line is down. Looking for the {self.source} again.")
            return timeouts.away
        elif last.reason == LEFT:
            self._spectator.notice(f"The {self.source} has left. Waiting in case they resume.")
            return timeouts.left
        elif not self._is_reported:
            self._spectator.notice(self.closed_text())
        return None

    def closed_text(self) -> str:
        return "The player has closed the match to watchers."

    def check_game(self, header: Header) -> None:
        """Raises Malformed if it is not a game that was asked for."""

    async def _hear_all(self, inbox: Inbox) -> Bye | str | None:
        """The goodbye, or what did not fit, or None if the line went down."""
        try:
            while not isinstance(message := await inbox.next(), Bye):
                await self._hear(message)
                if self._copy and self._copy.referee.foul:
                    return Bye()  # nothing can follow one, whatever the player says
        except Malformed as fault:
            return str(fault)
        except LinkDown:
            return None
        return message

    async def _hear(self, message: Message) -> None:
        """Raises Malformed. A kind that we do not know is ignored."""
        if isinstance(message, HelloMessage):
            if len(self._hellos) == 2:
                raise Malformed("a game has only two hellos")
            self._hellos.append(message.record)
        elif isinstance(message, RecordMessage):
            self._unchecked.append(message.record)
            self._unchecked_size += size_of(message)
            if self._unchecked_size > MAX_UNCHECKED:
                await self._check()
        elif isinstance(message, Latest | Over):
            await self._check()
            if isinstance(message, Over):
                await self._end_game()

    async def _check(self) -> None:
        hellos, records = self._hellos, self._unchecked
        self._hellos, self._unchecked, self._unchecked_size = [], [], 0
        if len(hellos) == 2:
            header = Header.read(hellos[0], hellos[1])
            self.check_game(header)
            await self._end_game()
            self._games += 1
            log = numbered_log(self._log, self._games) if self._log and self._copy else self._log
            self._copy = await trio.to_thread.run_sync(MatchCopy, header, records, log)
            self._is_reported = False
        elif hellos or not self._copy:
            raise Malformed("a hello is missing")
        elif self._is_reported or not records:
            return  # after a drop, the ending of a game may come again
        else:
            await trio.to_thread.run_sync(partial(self._copy.take, records))
        with trio.CancelScope(shield=True):  # what is reported must have been shown
            await self._spectator.advanced(self._copy)
        if self._copy.misfit:
            raise Malformed(self._copy.misfit)
        if self._copy.referee.foul:
            await self._end_game()

    async def _end_game(self) -> None:
        if self._copy and not self._is_reported:
            self._is_reported = True
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(self._copy.close)
                await self._spectator.ended(self._copy)
