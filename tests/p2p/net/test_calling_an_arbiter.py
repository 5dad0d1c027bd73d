"""How a seat waits at the public relays for its arbiter, on a mock clock and with no socket."""

from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
import trio

from facedown.p2p.errors import NoRoute
from facedown.p2p.net import handshake, relay
from facedown.p2p.net.allowance import REFILL_SECONDS
from facedown.p2p.net.arbiter_calls import NoArbiter, keep_dialling
from facedown.p2p.net.arbiter_code import ArbiterCode
from facedown.p2p.net.network import Network
from facedown.p2p.net.public_servers import PUBLIC, PUBLIC_RELAYS
from facedown.p2p.net.routes.relayed import REFRESH_SECONDS
from facedown.p2p.start.arbiter_offer import ask_for_term

CODE, TOKEN = ArbiterCode("0" * 16, ("amber",) * 4, "a" * 26, relay=PUBLIC), bytes(32)


@pytest.mark.parametrize("room", [CODE.relay_token, TOKEN])
async def test_a_seat_is_never_long_out_of_either_room(autojump_clock, nursery, monkeypatch, room):
    """Or it would miss an arbiter that has come back, and then its grace."""
    waits, network = [], replace(Network(), relay_only=True)

    async def dial(network, address, seconds=None):
        await network.allowance.take(address)
        return address

    async def meet(address, token, seat, seconds):
        if (address, token) == (PUBLIC_RELAYS[0], room):
            waits.append((trio.current_time(), trio.current_time() + seconds))
        await trio.sleep(seconds)

    async def try_out(network, address):
        for _ in range(2):
            await dial(network, address)

    async def look_for_the_opponent():
        while True:
            await dial(network, PUBLIC_RELAYS[0])
            await trio.sleep(REFRESH_SECONDS)

    for each in (dial, meet, try_out):
        monkeypatch.setattr(relay, each.__name__, each)
    nursery.start_soon(look_for_the_opponent)
    with trio.move_on_after(900):
        await keep_dialling(network, CODE, None, nursery, TOKEN, lambda fault: None)
    starts, ends = zip(*waits, (900, None), strict=True)
    assert max(start - end for end, start in zip(ends, starts[1:], strict=False)) < 10


@pytest.mark.parametrize(("back_at", "said"), [(2 * REFILL_SECONDS, "met"), (900, "not waiting")])
async def test_a_newcomer_waits_for_an_arbiter_that_has_used_its_allowance(
    autojump_clock, nursery, monkeypatch, back_at, said
):
    async def meet(stream, token, seat, seconds):
        with trio.move_on_after(seconds):
            await trio.sleep_until(back_at)
            return True

    monkeypatch.setattr(relay, "meet", meet)
    monkeypatch.setattr(relay, "dial", AsyncMock())
    monkeypatch.setattr(relay, "try_out", AsyncMock())
    monkeypatch.setattr(handshake, "request_game", AsyncMock(side_effect=NoRoute("met")))
    listener, notices = SimpleNamespace(network=Network().privately(), nursery=nursery), []
    with pytest.raises(NoArbiter, match=said):
        await ask_for_term(listener, CODE, None, notices.append)
    assert ["take turns" in each for each in notices] == [True]
