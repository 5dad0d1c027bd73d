"""Seats the dishonest peer at the demo's own host, over the real handshake and TLS."""

import math
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from random import Random

import trio

from facedown.cli.demo.cheats.peer import Peer, Script
from facedown.p2p.addresses import is_loopback
from facedown.p2p.errors import UserError
from facedown.p2p.match.reconnector import Reconnector
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.message_kinds import Bye, Done, Message, RecordMessage, Sync
from facedown.p2p.net.network import Network
from facedown.p2p.start.invite import Invite
from facedown.p2p.start.join import joining
from facedown.p2p.start.profile import Profile
from facedown.p2p.storage.home import Home
from facedown.protocol.header import Terms
from facedown.protocol.records import Record

_REDIAL_SECONDS = 10
_ANSWER_SECONDS = 30  # after the cheat: a host that accepted it would wait for more for ever


@contextmanager
def cheating(
    invite: Invite, script: Script, home: Home, name: str, failed: Callable[[], None]
) -> Iterator[Future[Peer | None]]:
    """Plays in a thread, and calls `failed` there if it cannot. Leaving the block stops it."""
    hosts = [address.host for address in invite.addresses]
    if invite.relay or not hosts or not all(map(is_loopback, hosts)):
        raise UserError("The dishonest peer plays only on this machine.")
    profile = Profile(home, name, Network(hosts[0], 0), lambda _: None)
    stop = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        try:
            playing = pool.submit(trio.run, _until_stopped, stop, profile, invite, script)
            playing.add_done_callback(lambda done: failed() if done.exception() else None)
            yield playing
        finally:
            stop.set()


async def _until_stopped(
    stop: threading.Event, profile: Profile, invite: Invite, script: Script
) -> Peer | None:
    async def watch() -> None:
        await trio.to_thread.run_sync(stop.wait, abandon_on_cancel=True)
        nursery.cancel_scope.cancel()

    async def accept(host: str, terms: Terms) -> None:
        return None

    peer = None
    async with trio.open_nursery() as nursery:
        nursery.start_soon(watch)
        async with joining(profile, invite, accept) as seated:
            saved = seated.saved
            peer = Peer(saved.signer, saved.identity.key, Random(), script)
            await _DishonestClient(peer).run(seated.reconnector)
        nursery.cancel_scope.cancel()
    return peer


class _DishonestClient:
    def __init__(self, peer: Peer) -> None:
        self._peer = peer
        self._sent: list[Record] = []
        self._feigned: Sync | None = None  # what to open the next connection with
        self._over = False

    async def run(self, reconnector: Reconnector) -> None:
        while not self._over:
            link = None
            with trio.move_on_after(_REDIAL_SECONDS):
                link = await reconnector.connect(trio.sleep_forever, lambda: None)
            if not link:
                return
            try:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(link.keep_sending)
                    with suppress(LinkDown):
                        await self._play_over(link)
                    nursery.cancel_scope.cancel()
            finally:
                await link.close()

    async def _play_over(self, link: Link) -> None:
        """Returns when the host says goodbye, or when the script wants a new connection."""
        peer, referee = self._peer, self._peer.referee
        link.post(self._feigned or Sync(len(referee.steps), referee.latest_from(1 - peer.seat), ()))
        self._feigned = None
        for record in self._sent:  # a repeat does no harm
            link.post(RecordMessage(record))
        while True:
            # In a thread, so that the heartbeats go on during a proof.
            for message in await trio.to_thread.run_sync(peer.go_on):
                if isinstance(message, Sync):
                    self._feigned = message
                    continue
                self._sent.append(message)
                if not self._feigned:
                    link.post(RecordMessage(message))
            if self._feigned:
                return
            if referee.both_closed:
                link.post(Done())
            heard: Message = Bye()
            with trio.move_on_after(_ANSWER_SECONDS if peer.finished else math.inf):
                heard = await link.receive()
            if isinstance(heard, Bye):
                self._over = True
                return
            if isinstance(heard, RecordMessage) and not peer.finished:
                referee.receive(heard.record)
