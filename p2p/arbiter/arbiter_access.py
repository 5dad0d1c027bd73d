"""The ways in to an arbiter at a listener: its code's words, and each admitted seat's token."""

from contextlib import ExitStack
from functools import partial

import trio

from facedown.p2p.addresses import own_ips
from facedown.p2p.arbiter.service import ArbiterService
from facedown.p2p.arbiter.uptime import TICK_SECONDS
from facedown.p2p.net import handshake
from facedown.p2p.net.arbiter_code import ArbiterCode
from facedown.p2p.net.code_handler import CodeHandler
from facedown.p2p.net.handshake import Status, Stream
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.relay_visitors import MAX_PUBLIC_WATCHERS, overfills_public_relays
from facedown.p2p.net.routes import accepting
from facedown.p2p.storage.identity import Identity

ARBITER_TRY_BURST = 256  # tries at the words: every seat of a new match makes one or two

REFUSALS = {
    Status.WRONG_WORDS: "Someone called with the wrong words. The code still works.",
    Status.BUSY: "The code is being tried very often. New callers wait, and admitted seats do not.",
    Status.FULL_RELAYS: (
        f"The public relays carry at most {MAX_PUBLIC_WATCHERS} players and watchers for you, and "
        "one more was refused: forward a port, or use a relay of your own with --relay HOST:PORT."
    ),
}


class ArbiterAccess:
    """The listener may serve others too. `me` must have the service's key."""

    def __init__(
        self, service: ArbiterService, listener: Listener, me: Identity, code: ArbiterCode
    ) -> None:
        self._service, self._listener, self._me, self._code = service, listener, me, code
        handler = CodeHandler(listener, me, code.password, ARBITER_TRY_BURST, service.take)
        handler.on_refusal = self._refused
        listener.expected[code.token] = handler.pair
        service.on_expected = self._expect
        for match in service.store.matches:
            self._expect(match, True)

    def _refused(self, status: Status) -> None:
        if status in REFUSALS:
            self._service.tell_once(REFUSALS[status])

    def _expect(self, match: bytes, is_there: bool) -> None:
        handler = partial(self._readmit, match)
        for token in self._service.tokens(match):
            if is_there:
                self._listener.expected[token] = handler
            else:
                self._listener.expected.pop(token, None)

    async def _readmit(self, match: bytes, stream: Stream) -> None:
        """A seat is never refused for lack of room, since its clock may be running."""
        certificate = await handshake.welcome(stream, self._me)
        link = await handshake.encrypt(stream, self._me, certificate, answerer=True)
        if overfills_public_relays(self._listener, stream, certificate):
            self._refused(Status.FULL_RELAYS)
            self._service.make_way(lambda each: each.route.kind == "relay")
        self._listener.count_visitor(link)
        self._service.take(link, match)

    async def run(self) -> None:
        """Waits at the relays, announces on the LAN, and stops the clock while nobody can call."""
        listener, private = self._listener, dict[bytes, ExitStack]()
        network, room = listener.network.sparingly(), {"arbiter": self._code.room}
        had_network, had_port = self._has_network(), False
        with accepting(listener, network, self._code.token, room) as relays, ExitStack() as stack:
            stack.callback(self._wait_only_for, set(), private)
            while True:
                await trio.sleep(TICK_SECONDS)
                fault, had_port = None, had_port or bool(self._listener.forwarded)
                if had_network and not self._has_network():
                    fault = "this machine has lost its network"
                elif relays and all(each.fault for each in relays):
                    fault = f"its {relays[0].name} cannot be reached ({relays[0].fault})"
                elif had_port and not (relays or self._listener.forwarded):
                    fault = "the router has stopped forwarding its port"
                self._service.uptime.set_fault(self, fault)
                if relays:
                    self._wait_only_for(self._service.summoned(), private)

    def _has_network(self) -> bool:
        network = self._listener.network
        return not network.loopback_only and bool({*network.ips()} & {*own_ips()})

    def _wait_only_for(self, summoned: set[bytes], private: dict[bytes, ExitStack]) -> None:
        """Any holder of the code can sit in its room at a relay, so a late seat gets its own."""
        for token in private.keys() - summoned:
            private.pop(token).close()
        for token in summoned - private.keys():
            private[token] = ExitStack()
            network = self._listener.network.privately()
            private[token].enter_context(accepting(self._listener, network, token, {}))
