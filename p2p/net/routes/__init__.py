"""The ways in which two players can connect: directly, on the LAN or through a relay."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import get_args

import trio

from facedown.p2p.addresses import Address
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.network import Network
from facedown.p2p.net.public_servers import PUBLIC, PUBLIC_RELAYS
from facedown.p2p.net.routes.direct import DirectRoute
from facedown.p2p.net.routes.multicast import LanRoute
from facedown.p2p.net.routes.relayed import RelayRoute
from facedown.p2p.net.routes.route import Connect, Extent, Reachability, Reconnection, Route

__all__ = ["Connect", "Reachability", "Reconnection", "Route"]


def allowed_routes(
    network: Network, addresses: Callable[[], Iterable[Address]] = tuple
) -> list[Route]:
    """Every route that the player allows. `addresses` gives the other player's, as now known."""
    routes: list[Route] = [] if network.relay_only else [DirectRoute(network, addresses)]
    routes += [RelayRoute(network, address) for address in network.relays]
    return [*routes, LanRoute(network)] if network.uses_lan else routes


async def check_reachability(listener: Listener, *, thorough: bool = False) -> Reachability:
    """Ask the router and try the relays, all at once. It claims no more than is known.

    Unless `thorough`, the first public relay that works settles it.
    """
    network, routes = listener.network, allowed_routes(listener.network)
    found: dict[Route, Reachability] = {}

    async def describe(route: Route) -> None:
        found[route] = await route.describe(listener)
        if network.relay == PUBLIC and found[route].has_public_relay and not thorough:
            nursery.cancel_scope.cancel()

    async with trio.open_nursery() as nursery:
        for route in routes:
            nursery.start_soon(describe, route)
    parts = [found[route] for route in routes if route in found]
    relays = {address: fault for part in parts for address, fault in part.relays.items()}
    announced = any(part.announced for part in parts)
    if network.relay == PUBLIC and any(part.has_public_relay for part in parts):
        return Reachability("internet", ["It uses the public relays."], relays, announced)
    extent = max((part.extent for part in parts), key=get_args(Extent).index)
    notes = [note for part in parts for note in part.notes]
    if network.relay == PUBLIC:
        notes = [note for part in parts if not part.relays for note in part.notes]
        faults = dict.fromkeys(str(relays[address]) for address in PUBLIC_RELAYS)
        notes.append(f"No public relay works ({'; '.join(faults)}).")
    if extent == "lan" and listener.port:
        other = "try again later" if network.relay == PUBLIC else "use --relay public"
        notes.append(f"For the internet, forward TCP port {listener.port} or {other}.")
    return Reachability(extent, notes, relays, announced)


@contextmanager
def on_every_route(
    routes: list[Route], work: Callable[[Route], Awaitable[None]], background: trio.Nursery
) -> Iterator[trio.Event]:
    """Work on every route until the block ends. The event is set if they all finish sooner.

    They run in `background`, so that play need not wait for the LAN's threads to stop.
    """
    finished = trio.Event()

    async def run(route: Route) -> None:
        with route.scope:
            await trio.lowlevel.checkpoint_if_cancelled()
            await work(route)

    async def run_all() -> None:
        async with trio.open_nursery() as nursery:
            for route in routes:
                nursery.start_soon(run, route)
        finished.set()

    background.start_soon(run_all)
    try:
        yield finished
    finally:
        for route in routes:
            route.scope.cancel()


@contextmanager
def accepting(
    listener: Listener, network: Network, token: bytes, announced: Mapping[str, str]
) -> Iterator[list[RelayRoute]]:
    """Brings the token's callers to the listener by every route. Yields those that are relays."""
    routes = allowed_routes(network)
    with on_every_route(
        routes, lambda way: way.accept(listener, token, announced), listener.nursery
    ):
        yield [route for route in routes if isinstance(route, RelayRoute)]
