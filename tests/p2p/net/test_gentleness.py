"""How often a waiting player connects, over many minutes of a mock clock and with no socket."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from itertools import pairwise
from types import SimpleNamespace

import pytest
import trio
import trio.testing

from facedown.p2p.addresses import Address
from facedown.p2p.errors import NoRoute
from facedown.p2p.net.network import CONNECT_SECONDS, Network, NeverSent, Unanswered
from facedown.p2p.net.public_servers import PUBLIC_RELAYS
from facedown.p2p.net.routes import Reconnection
from facedown.p2p.net.routes.direct import DirectRoute
from facedown.p2p.net.routes.relayed import RelayRoute

RELAY, PEER = PUBLIC_RELAYS[0], Address("192.0.2.1", 4747)
TOKEN = bytes(32)


@pytest.fixture
def clock():
    return trio.testing.MockClock(autojump_threshold=0)


class World:
    """The far end of every dial. `state` says how it behaves."""

    def __init__(self, nursery):
        self.state, self.ip, self._nursery = "works", "192.0.2.7", nursery
        self.dials, self.met = defaultdict(list), []
        self._waiting = {}

    async def answer(self, address, seconds):
        if self.state == "offline":
            raise NeverSent("no route")
        self.dials[address].append(trio.current_time())
        if self.state in ("refuses", "unanswered"):
            await trio.sleep(0.04 if self.state == "refuses" else seconds or CONNECT_SECONDS)
            raise Unanswered(self.state)
        ours, theirs = trio.testing.memory_stream_pair()
        self._nursery.start_soon(self._serve, theirs)
        return ours

    async def _serve(self, stream):
        with suppress(trio.BrokenResourceError, trio.ClosedResourceError):
            side = (await stream.receive_some()).split()[-1:]
            if self.state == "hangs up":
                await stream.aclose()
            elif self.state in ("junk", "strangers"):
                await stream.send_all(b"ok\n" if self.state == "strangers" else b"HTTP")
            elif self.state == "works":
                other = next((at for at in self._waiting.items() if at[1] != side), None)
                self._waiting[stream] = side
                for end in (stream, other[0]) if other else ():
                    del self._waiting[end]
                    await end.send_all(b"ok\n")
                await stream.receive_some()
                self._waiting.pop(stream, None)

    def network(self):
        return Pretend(world=self)

    async def host(self, network):
        await RelayRoute(network, RELAY).accept(self._listener(), TOKEN, {})

    async def reconnect(self, route, seat=0):
        async def call(connect):
            with suppress(NoRoute):
                await connect()
                self.met.append(trio.current_time())

        await route.reconnect(self._listener(), Reconnection(TOKEN, seat, call, None, None))

    def _listener(self):
        return SimpleNamespace(start_admitting=lambda _: self.met.append(trio.current_time()))

    def most_in_ten_minutes(self):
        times = self.dials[RELAY]
        return max(sum(start <= each <= start + 600 for each in times) for start in times)


@dataclass(frozen=True)
class Pretend(Network):
    world: World = field(default=None, compare=False)

    def ips(self):
        return [ip_address(self.world.ip)]

    async def dial(self, address, seconds=None):
        return await self.world.answer(address, seconds)


@pytest.fixture
async def world(nursery):
    return World(nursery)


@pytest.mark.slow
@pytest.mark.parametrize("role", ["host", 0, 1])
@pytest.mark.parametrize(
    "state", ["works", "refuses", "unanswered", "hangs up", "junk", "strangers"]
)
async def test_waiting_costs_a_public_relay_under_60_connections_in_ten_minutes(
    clock, world, role, state
):
    world.state, network = state, world.network()
    with trio.move_on_after(700):
        if role == "host":
            await world.host(network)
        await world.reconnect(RelayRoute(network, RELAY), role)
    assert 20 <= world.most_in_ten_minutes() < 60


@pytest.mark.slow
async def test_a_line_that_keeps_dropping_gets_no_fresh_allowance(clock, world):
    world.state, network = "refuses", world.network()
    for _ in range(140):
        with trio.move_on_after(5):
            await world.reconnect(RelayRoute(network, RELAY))
    assert 50 < world.most_in_ten_minutes() < 60


async def test_only_the_first_ten_seconds_have_quick_tries(clock, world):
    world.state = "refuses"
    with trio.move_on_after(60):
        await world.host(world.network())
    times = world.dials[RELAY]
    assert all(b - a <= 2 if b < 10 else b - a > 10 for a, b in pairwise(times))
    assert len(times) > 10


@pytest.mark.parametrize("late", [0, 29.9, 30, 100])
@pytest.mark.parametrize("first", [0, 1])
async def test_two_who_wait_meet_within_a_second_of_the_later_one(
    clock, world, nursery, first, late
):
    nursery.start_soon(world.reconnect, RelayRoute(world.network(), RELAY), first)
    await trio.sleep(late)
    with trio.move_on_after(0.8):
        await world.reconnect(RelayRoute(world.network(), RELAY), 1 - first)
    assert len(world.met) == 2


@pytest.mark.parametrize(("outage", "new_ip", "within"), [("offline", 7, 2), ("unanswered", 8, 1)])
async def test_a_machine_that_is_back_on_a_network_returns_to_the_relay_at_once(
    clock, world, nursery, outage, new_ip, within
):
    world.state = outage
    nursery.start_soon(world.host, world.network())
    await trio.sleep(100)
    world.state, world.ip = "works", f"192.0.2.{new_ip}"
    world.dials.clear()
    await trio.sleep(within + 0.01)
    assert len(world.dials[RELAY]) == 1


@pytest.mark.slow
async def test_redialling_backs_off_to_once_a_minute_but_a_new_address_is_tried_at_once(
    clock, world, nursery
):
    world.state, addresses, typed = "refuses", [PEER], Address("192.0.2.2", 4747)
    nursery.start_soon(world.reconnect, DirectRoute(world.network(), lambda: addresses))
    await trio.sleep(500)
    gaps = [(a, b - a) for a, b in pairwise(world.dials[PEER])]
    assert max(gap for at, gap in gaps if at < 10) < 1 < min(gap for at, gap in gaps if at > 10)
    assert [round(gap) for _, gap in gaps[-3:]] == [60] * 3
    addresses.append(typed)
    await trio.sleep(1)
    assert world.dials[typed]


@pytest.mark.parametrize("name", [RELAY.host.upper(), f"{RELAY.host}."])
def test_a_public_relay_is_spared_however_its_name_is_spelt(name):
    spelt = Address(name, RELAY.port)
    assert Network(relay=spelt).relays == (RELAY,)
    assert Network(relay=spelt, spare_relay="public").relays == PUBLIC_RELAYS
