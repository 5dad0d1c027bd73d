"""Says how far an invite reaches, claiming no more than is known."""

import secrets
from dataclasses import dataclass
from typing import Literal

from facedown.p2p.addresses import is_loopback
from facedown.p2p.errors import NoRoute
from facedown.p2p.net import relay
from facedown.p2p.net.listener import Listener

Extent = Literal["nowhere", "machine", "lan", "internet"]
_EXTENTS: tuple[Extent, ...] = ("nowhere", "machine", "lan", "internet")


@dataclass(frozen=True)
class Reachability:
    extent: Extent
    notes: list[str]
    relay_fault: str | None = None
    announced: bool = False  # on the LAN

    @property
    def text(self) -> str:
        where = {
            "nowhere": "nobody",
            "machine": "this machine only",
            "lan": "your LAN",
            "internet": "the internet",
        }
        return " ".join([f"This invite reaches {where[self.extent]}.", *self.notes])


async def check_reachability(listener: Listener) -> Reachability:
    """Ask the router and try the relay."""
    await listener.ask_router()
    parts = [part for part in (_direct(listener), await _relayed(listener)) if part]
    extent = max((part.extent for part in parts), key=_EXTENTS.index)
    notes = [note for part in parts for note in part.notes]
    if extent == "lan" and listener.port:
        relayed = "a public relay" if listener.network.relay else "a relay (--relay)"
        notes.append(f"For the internet, forward TCP port {listener.port} or name {relayed}.")
    announced = listener.network.uses_lan and bool(listener.network.ips())
    return Reachability(extent, notes, parts[-1].relay_fault, announced)


def _direct(listener: Listener) -> Reachability | None:
    addresses = listener.addresses()
    if not addresses:
        return None
    if all(is_loopback(address.host) for address in addresses):
        bound = listener.network.loopback_only
        return Reachability(
            "machine", ["It is bound to loopback." if bound else "It is on no network."]
        )
    if listener.forwarded:
        return Reachability(
            "internet", [f"Your router forwards {listener.forwarded} while you play."]
        )
    public = {":" in address.host for address in addresses if address.is_public}
    if False in public:
        return Reachability("internet", ["A firewall may still block its public address."])
    notes = [f"No port was opened: {listener.router_fault}."]
    if public:
        notes.append("Its IPv6 address may work from further away, if your firewall lets it in.")
    return Reachability("lan", notes)


async def _relayed(listener: Listener) -> Reachability | None:
    address = listener.network.relay
    if address is None:
        return None
    try:
        found = await relay.try_out(listener.network, address, secrets.token_bytes(32))
    except NoRoute as fault:
        return Reachability(
            "nowhere", [f"The relay at {address} does not work: {fault}."], str(fault)
        )
    note = [f"Anyone who can reach the relay at {address} can join through it."]
    # A name says nothing about how far it can be reached from. Its address does.
    if is_loopback(found.host):
        return Reachability("machine", note)
    return Reachability("internet" if found.is_public else "lan", note)
