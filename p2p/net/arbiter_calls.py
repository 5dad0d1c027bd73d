"""A seat's calls to an arbiter: every route at once, by the code's words or by its own token."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, repeat
from typing import Self

import trio

from facedown.p2p.addresses import Address
from facedown.p2p.errors import NoRoute, UserError
from facedown.p2p.net import handshake
from facedown.p2p.net.arbiter_code import ArbiterCode
from facedown.p2p.net.arbiter_messages import (
    ARBITER_SILENCE_SECONDS,
    FROM_ARBITER,
    Admitted,
    Holds,
    Serves,
    TurnedAway,
    Waiting,
)
from facedown.p2p.net.handshake import HANDSHAKE_SECONDS, Refused, Status, Stream
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.message_kinds import HelloMessage
from facedown.p2p.net.network import Network
from facedown.p2p.net.public_servers import PUBLIC
from facedown.p2p.net.routes import Connect, allowed_routes, on_every_route
from facedown.p2p.net.routes.relayed import RELAY_SECONDS, NobodyWaiting, RelayRoute
from facedown.p2p.storage.identity import Identity, key_in
from facedown.protocol.errors import Malformed
from facedown.protocol.header import Arbiter, Header

_LAN_SECONDS = 3
_DIRECT_HEAD_START = 0.3
_RELAY_HEAD_START = 2  # seconds. Each relay that answers has spent one of the arbiter's few waits
# A public relay allows few connections, so each must wait long enough to last until the next.
_PUBLIC_WAIT_SECONDS = 45
_MOST_DIALLED = 64
_RELAY_TRIES, _STALE_SECONDS = 4, 2
_PAUSES = (0.1, 0.25, 0.5, 1, 1, 1, 2, 2, 2)  # and then the last, which is well within any grace
_MEANINGS = {
    Status.NO_SUCH_GAME: "facedown answers there, but not as the {} in that code",
    Status.WRONG_WORDS: "the words in the {}'s code are wrong",
    Status.BUSY: "its code has been tried too often just now, so try again in a minute",
    Status.FULL: "it has all the connections that it can take, so try again later",
    Status.FULL_RELAYS: (
        "the public relays carry no more players for it, "
        "so it needs a forwarded port or a relay of its own"
    ),
    Status.CLOSED: "it is closing",
}


class NoArbiter(UserError):
    """It was not reached, or it said no."""

    may_be_queued = False  # a public relay works, and it may be waiting there again in a moment

    def __init__(self, text: str, *, is_final: bool = False, is_paused: bool = False) -> None:
        super().__init__(text)
        self.is_final = is_final  # trying again would not help
        self.is_paused = is_paused  # it says that its clock has stopped

    @classmethod
    def saying(cls, told: TurnedAway) -> Self:
        text = f"The arbiter says: {told.reason}."
        return cls(text, is_final=told.is_final, is_paused=told.is_paused)


@dataclass(frozen=True)
class ArbiterLink:
    link: Link
    term: Arbiter  # its key and its limit, as a match's terms name them


async def _request(connect: Connect, token: bytes, *, relayed: bool) -> tuple[Stream, bytes]:
    """The arbiter's certificate.

    A relay that joins one caller hangs up on the others who are waiting in that room. It may also
    join us to a connection that the arbiter has lost.
    """
    for tries_left in reversed(range(_RELAY_TRIES if relayed else 1)):
        stream, is_first = None, relayed and tries_left == _RELAY_TRIES - 1
        try:
            stream = await connect()
            with trio.fail_after(_STALE_SECONDS if is_first else HANDSHAKE_SECONDS):
                return stream, await handshake.request_game(stream, token)
        except BaseException as fault:
            if stream:
                await trio.aclose_forcefully(stream)
            is_stale = is_first and isinstance(fault, trio.TooSlowError)
            if not tries_left or not (is_stale or type(fault) is NoRoute):
                raise
        await trio.sleep(random.uniform(0.05, 0.3))
    raise AssertionError


class _Call:
    """Asks for one token over several routes, and finishes the handshake on one at a time."""

    def __init__(self, code: ArbiterCode, me: Identity, token: bytes) -> None:
        self._code, self._me, self._token = code, me, token
        self._dialled: set[Address] = set()
        self._relays_tried = 0
        self._finishing = trio.StrictFIFOLock()
        self.faults: dict[str, NoRoute] = {}
        self.won: ArbiterLink | None = None

    async def run(self, network: Network, background: trio.Nursery, wait: float | None) -> None:
        """With `wait`, it spends that long at each relay, and does not test one that is silent."""

        def start(name: str, connect: Connect, address: Address | None) -> None:
            if address not in self._dialled and len(self._dialled) < _MOST_DIALLED:
                self._dialled.update(filter(None, [address]))
                delay = 0 if address else self._next_relays_delay()
                self._nursery.start_soon(self._attempt, name, connect, address, delay)

        room, meet_at = self._code.room, self._code.relay_token
        routes = allowed_routes(network, lambda: self._code.addresses)
        random.shuffle(routes)
        own_room_delay = _RELAY_HEAD_START * len(network.relays)
        async with trio.open_nursery() as self._nursery:
            for relay in [each for each in routes if isinstance(each, RelayRoute)]:
                if wait:
                    routes.remove(relay)
                    start(relay.name, partial(relay.wait_in, meet_at, wait), None)
                if self._token != self._code.token:
                    connect = partial(relay.wait_in, self._token, wait or RELAY_SECONDS)
                    self._nursery.start_soon(self._try_own_room, connect, own_room_delay)
            dialling = on_every_route(
                routes, lambda way: way.dial(room, meet_at, start), background
            )
            with dialling as finished, trio.move_on_after(_LAN_SECONDS):
                await finished.wait()

    def _next_relays_delay(self) -> float:
        earlier, self._relays_tried = self._relays_tried, self._relays_tried + 1
        return _DIRECT_HEAD_START * bool(self._code.addresses) + _RELAY_HEAD_START * earlier

    async def _try_own_room(self, connect: Connect, delay: float) -> None:
        """Any holder of the code could be in the code's room, and could say anything there."""
        await self._attempt(name := "our own room", connect, None, delay)
        self.faults.pop(name, None)  # the arbiter waits there only during a grace

    async def _attempt(
        self, name: str, connect: Connect, address: Address | None, delay: float
    ) -> None:
        stream, owner = None, self._code.owner
        try:
            await trio.sleep(delay)
            stream, certificate = await _request(connect, self._token, relayed=not address)
            with trio.fail_after(HANDSHAKE_SECONDS):
                if not self._code.pins(key_in(certificate)):
                    raise NoRoute(f"it has a different key from the one in the {owner}'s code")
                async with self._finishing:
                    self.won = await self._finish(stream, certificate)
                    stream = None
                    self._nursery.cancel_scope.cancel()
        except trio.TooSlowError:
            self.faults[name] = NoRoute("something accepted the connection but never answered")
        except (LinkDown, Malformed):
            self.faults[name] = NoRoute("the other end hung up")
        except NoRoute as fault:
            self.faults[name] = fault
        finally:
            if stream:
                await trio.aclose_forcefully(stream)

    async def _finish(self, stream: Stream, certificate: bytes) -> ArbiterLink:
        if key_in(certificate) == self._me.public:
            raise NoRoute("it has your own key: run the arbiter with another FACEDOWN_HOME")
        if self._token == self._code.token:
            await handshake.pair_as_guest(stream, self._me, certificate, self._code.password)
        else:
            await handshake.introduce(stream, self._me)
        link = await handshake.encrypt(stream, self._me, certificate, answerer=False)
        first = await link.receive(HANDSHAKE_SECONDS, only=(Serves, TurnedAway))
        if not isinstance(first, Serves):
            raise NoRoute(first.reason if isinstance(first, TurnedAway) else "it is no arbiter")
        return ArbiterLink(link, Arbiter(link.peer.public_bytes_raw(), first.limit))

    def was_told(self, status: Status) -> bool:
        return any(isinstance(f, Refused) and f.status is status for f in self.faults.values())


def _in_words(fault: NoRoute, owner: str) -> str:
    if isinstance(fault, NobodyWaiting):
        return f"the {owner} is not waiting there"
    meaning = _MEANINGS.get(fault.status) if isinstance(fault, Refused) else None
    return meaning.format(owner) if meaning else str(fault)


def _not_reached(code: ArbiterCode, network: Network, call: _Call) -> NoArbiter:
    if call.was_told(Status.WRONG_WORDS):
        why = _in_words(Refused(Status.WRONG_WORDS), code.owner)
        return NoArbiter(f"Cannot use the {code.owner}: {why}.", is_final=True)
    if call.faults:
        lines = [f"  {name}: {_in_words(fault, code.owner)}" for name, fault in call.faults.items()]
        failure = NoArbiter("\n".join([f"Cannot reach the {code.owner}. Tried:", *lines]))
        is_absent = any(isinstance(fault, NobodyWaiting) for fault in call.faults.values())
        failure.may_be_queued = is_absent and code.relay == PUBLIC
        return failure
    if code.relay and network.relay_off:
        why = f"it needs a relay and relays are off, so add --relay {code.relay}"
    elif network.relay_only:
        why = "its code names no relay, and --relay-only allows no other way"
    else:
        why = "its code names no address, and it is not announced on the LAN"
    return NoArbiter(f"Cannot reach the {code.owner}: {why}.")


async def dial_arbiter(
    network: Network,
    code: ArbiterCode,
    me: Identity,
    background: trio.Nursery,
    token: bytes | None = None,
    wait: float | None = None,
) -> ArbiterLink:
    """One try. Raises NoArbiter. `background` takes the LAN search, which is slow to stop."""
    network = replace(network, relay=None, spare_relay=None).meeting_at(code.relay)
    await (call := _Call(code, me, token or code.token)).run(network, background, wait)
    if token and not call.won and call.was_told(Status.NO_SUCH_GAME):  # it has no such match
        await (call := _Call(code, me, code.token)).run(network, background, None)
    if not call.won:
        raise _not_reached(code, network, call)
    return call.won


async def keep_dialling(
    network: Network,
    code: ArbiterCode,
    me: Identity,
    background: trio.Nursery,
    token: bytes | None,
    failed: Callable[[NoArbiter], None],
) -> ArbiterLink:
    """Until it is reached. Raises only a NoArbiter that is final."""
    wait = RELAY_SECONDS if code.relay == PUBLIC else None
    for pause in chain(_PAUSES, repeat(_PAUSES[-1])):
        try:
            return await dial_arbiter(network, code, me, background, token, wait)
        except NoArbiter as failure:
            if failure.is_final:
                raise
            failed(failure)
        wait = wait and _PUBLIC_WAIT_SECONDS
        await trio.sleep(pause)
    raise AssertionError


async def present(
    link: Link, header: Header, ours: Holds, waiting: Callable[[], None] = lambda: None
) -> tuple[bytes, Holds]:
    """Our token and what the arbiter holds, once both seats have presented the match.

    `link.keep_sending` must be running. Raises NoArbiter, LinkDown or Malformed.
    """
    for message in (*map(HelloMessage, header.records), ours):
        link.post(message)
    token = None
    while True:
        match await link.receive(ARBITER_SILENCE_SECONDS, only=FROM_ARBITER):
            case Waiting():
                waiting()
            case Admitted() as admitted:
                token = admitted.token
            case Holds() as theirs if token:
                return token, theirs
            case TurnedAway() as told:
                raise NoArbiter.saying(told)
