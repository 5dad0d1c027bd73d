"""What a player is told while the opponent cannot be found."""

import pytest
import trio
import trio.testing

from facedown.p2p.match import search_advice
from facedown.p2p.match.search_advice import SearchAdvice
from facedown.p2p.net import relay as relay_module
from facedown.p2p.net.network import Network
from facedown.p2p.net.public_servers import PUBLIC, PUBLIC_RELAYS
from facedown.p2p.net.routes import allowed_routes
from facedown.p2p.start.resume import resuming

from support.handshakes import LOOPBACK, hung_up, server
from support.live import until


@pytest.fixture
def clock():
    return trio.testing.MockClock(autojump_threshold=0)


async def told(advice, network, seconds):
    notices = []
    with trio.move_on_after(seconds):
        await advice.give(allowed_routes(network), notices.append)
    return notices


@pytest.mark.slow
async def test_a_relay_that_accepts_and_stays_silent_is_named(room, monkeypatch):
    monkeypatch.setattr(search_advice, "QUICK_SECONDS", 0)
    monkeypatch.setattr(search_advice, "_LOOK_SECONDS", 0.01)
    monkeypatch.setattr(relay_module, "TRIAL_SECONDS", 0.05)
    alice, _ = await room.begin()
    await room.leave()
    async with server(hung_up) as silent:
        room.seat(alice, resuming(alice.home, alice.journal, LOOPBACK.meeting_at(silent)))
        await until(lambda: alice.was_told(f"(relay {silent}: it accepts connections but does not"))
        await alice.leave()


@pytest.mark.parametrize("search", [600, 15])
async def test_relays_that_work_are_seldom_tried_out_and_never_blamed(clock, monkeypatch, search):
    trials, network = [], Network(relay=PUBLIC)

    async def try_out(_, relay):
        trials.append(relay)

    monkeypatch.setattr(relay_module, "try_out", try_out)
    advice = SearchAdvice(network, PUBLIC)
    for _ in range(600 // search):
        assert await told(advice, network, search) == []
    assert trials == [PUBLIC_RELAYS[0]] * 5


@pytest.mark.parametrize(
    ("network", "saved", "seconds", "lead"),
    [
        (Network(), None, 11, "This match has no relay"),
        (Network(relay_off=True), PUBLIC, 1, "Relays are off"),
    ],
)
async def test_a_search_without_a_relay_says_how_to_get_one(clock, network, saved, seconds, lead):
    (notice,) = await told(SearchAdvice(network, saved), network, seconds)
    assert notice.startswith(lead)
    assert notice.endswith("`facedown resume --relay public`.")


@pytest.mark.parametrize(
    ("network", "seconds"), [(Network(), 9), (Network(relay_off=True), 600), (LOOPBACK, 600)]
)
async def test_but_not_at_once_nor_to_one_who_has_ruled_relays_out(clock, network, seconds):
    assert await told(SearchAdvice(network, None), network, seconds) == []
