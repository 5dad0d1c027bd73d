"""Runs an arbiter at a listener of its own, under a code that lasts."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import trio

from facedown.p2p.arbiter.arbiter_access import ArbiterAccess
from facedown.p2p.arbiter.kept_code import KeptArbiterCode
from facedown.p2p.arbiter.overseer import Overseer
from facedown.p2p.arbiter.service import ArbiterService
from facedown.p2p.errors import UserError
from facedown.p2p.net.arbiter_code import ArbiterCode
from facedown.p2p.net.listener import Listener, listening
from facedown.p2p.net.network import Network
from facedown.p2p.net.public_servers import PUBLIC
from facedown.p2p.net.routes import Reachability, check_reachability
from facedown.p2p.storage.identity import Identity

ARBITER_PORT = 4748


@dataclass(frozen=True)
class Serving:
    code: ArbiterCode
    service: ArbiterService
    listener: Listener
    reachability: Reachability


@asynccontextmanager
async def serving(
    me: Identity,
    folder: Path,
    network: Network,
    limit: int,
    overseer: Overseer | None = None,
    *,
    consents: Callable[[], Awaitable[bool]] | None = None,
    new_words: bool = False,
) -> AsyncIterator[Serving]:
    """`consents` is asked about the public relays, if the code would reach only the LAN.

    Without another choice, it comes back at the port and the relay that its code last named.
    """
    service, path = ArbiterService(me.key, folder, limit, overseer), folder / "code"
    async with service.running():
        before = KeptArbiterCode.load(path, me)
        kept = before.with_new_words() if new_words else before
        if not network.relay and not (kept.code.relay == PUBLIC and network.loopback_only):
            network = network.meeting_at(kept.code.relay)
        usual = kept.port or (0 if network.port == 0 else ARBITER_PORT)
        if network.port == 0:  # any will do, so first the one that its players know
            network = replace(network, port=None)
        async with listening(network, usual) as listener:
            reachability = await check_reachability(listener)
            if reachability.extent == "lan" and not network.relay and consents and await consents():
                listener.network = network.meeting_at(PUBLIC)
                reachability = await check_reachability(listener)
            if reachability.extent == "nowhere":
                raise UserError(f"{reachability.notes[0]} Name another relay with --relay.")
            code = _at(listener, kept.code, reachability)
            if (kept := KeptArbiterCode(code, listener.port or kept.port)) != before:
                await trio.to_thread.run_sync(kept.save, path)
            if service.store.matches and (lost := _lost_places(before.code, code)):
                service.overseer.notice(
                    f"The code has changed: it is no longer at {lost}. "
                    "A player who knows only that way cannot reach you, and their clock runs."
                )
            listener.nursery.start_soon(ArbiterAccess(service, listener, me, code).run)
            service.uptime.start()
            yield Serving(code, service, listener, reachability)


def _at(listener: Listener, code: ArbiterCode, reachability: Reachability) -> ArbiterCode:
    """One that works at a public relay needs no address, unless there is a way round the relay."""
    relay, addresses = listener.network.relay, listener.addresses()
    if relay == PUBLIC and reachability.has_public_relay:
        addresses = tuple(address for address in addresses if address == listener.forwarded)
    return replace(code, addresses=addresses, relay=relay)


def _lost_places(old: ArbiterCode, new: ArbiterCode) -> str:
    relays = [f"relay {old.relay}"] if old.relay not in (None, new.relay) else []
    return ", ".join([*(str(each) for each in old.addresses if each not in new.addresses), *relays])
