"""Watchers never use up the dials that a match needs."""

import trio

from facedown.p2p.addresses import Address
from facedown.p2p.net.allowance import KEPT_DIALS, Allowance


async def test_the_match_can_dial_at_once_however_much_watchers_have(autojump_clock):
    allowance, relay = Allowance(), Address("127.0.0.1", 1)
    for _ in range(30):
        await allowance.keeping(KEPT_DIALS).take(relay)
    began = trio.current_time()
    for _ in range(KEPT_DIALS):
        await allowance.take(relay)
    assert trio.current_time() == began
    await allowance.take(relay)
    assert trio.current_time() > began
