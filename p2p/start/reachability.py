"""Says how far an invite reaches, claiming no more than is known."""

from typing import get_args

from facedown.p2p.net.listener import Listener
from facedown.p2p.net.routes import Extent, Reachability, allowed_routes


async def check_reachability(listener: Listener) -> Reachability:
    """Ask the router and try the relay."""
    parts = [await route.describe(listener) for route in allowed_routes(listener.network)]
    extent = max((part.extent for part in parts), key=get_args(Extent).index)
    notes = [note for part in parts for note in part.notes]
    if extent == "lan" and listener.port:
        relayed = "a public relay" if listener.network.relay else "a relay (--relay)"
        notes.append(f"For the internet, forward TCP port {listener.port} or name {relayed}.")
    relay_fault = next((part.relay_fault for part in parts if part.relay_fault), None)
    return Reachability(extent, notes, relay_fault, any(part.announced for part in parts))
