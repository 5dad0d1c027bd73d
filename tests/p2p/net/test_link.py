"""Two links joined in memory, by lines that take time. The clock jumps over every wait."""

from random import Random

import pytest
import trio
import trio.testing

from facedown.p2p.net import handshake
from facedown.p2p.net.link import HEARTBEAT_SECONDS, SILENCE_SECONDS, Channel, Link, LinkDown
from facedown.p2p.net.link_route import LinkRoute, RoundTripMeter
from facedown.p2p.net.message_kinds import Chat, Moved, Ping

RELAYED, DIRECT = 0.080, 0.040  # round trips


@pytest.fixture
def clock():
    return trio.testing.MockClock(autojump_threshold=0)


class End(trio.abc.Stream):
    """One end of a line. It notes when each write was made, and its size."""

    def __init__(self, round_trip):
        self.round_trip, self.writes, self.is_closed = round_trip, [], False
        self.other = None
        self.deliver, self._inbox = trio.open_memory_channel(100_000)
        self._next = None

    async def send_all(self, data):
        await trio.lowlevel.checkpoint()
        assert not self.is_closed
        self.writes.append((trio.current_time(), len(data)))
        self.other.deliver.send_nowait((trio.current_time() + self.round_trip / 2, data))

    async def receive_some(self, max_bytes=None):
        self._next = self._next or await self._inbox.receive()
        await trio.sleep_until(self._next[0])
        (_, data), self._next = self._next, None
        return data

    async def wait_send_all_might_not_block(self):
        pass

    async def aclose(self):
        self.is_closed = True


def line(round_trip):
    ends = End(round_trip), End(round_trip)
    ends[0].other, ends[1].other = ends[::-1]
    return ends


def run(nursery, links):
    """Returns what each hears, with the time."""
    heard = [], []

    async def listen(link, messages):
        while True:
            messages.append((await link.receive(), trio.current_time()))

    for link, messages in zip(links, heard, strict=True):
        nursery.start_soon(link.keep_sending)
        nursery.start_soon(listen, link, messages)
    return heard


@pytest.mark.parametrize("seed", range(8))
async def test_a_move_loses_repeats_reorders_and_delays_nothing(clock, nursery, seed):
    random, old, new, sent = Random(seed), line(RELAYED), line(DIRECT), ([], [])
    links = [Link(end, None, "relay") for end in old]
    heard = run(nursery, links)

    async def talk(seat):
        for number in range(30):
            await trio.sleep(random.choice([0, 0, 0.005, 0.03]))
            sent[seat].append((Chat(str(number)), trio.current_time()))
            links[seat].post(sent[seat][-1][0])

    async def move(seat, after):
        await trio.sleep(after)
        await links[seat].move_to(Channel(new[seat], "direct", DIRECT))

    chosen_at = random.uniform(0, 0.3)
    async with trio.open_nursery() as both:
        for seat in (0, 1):
            both.start_soon(talk, seat)
            both.start_soon(move, seat, chosen_at + seat * random.uniform(0, RELAYED))
    await trio.sleep(3 * SILENCE_SECONDS)
    for said, got in zip(sent, heard[::-1], strict=True):
        assert [message for message, _ in got] == [message for message, _ in said]
        assert max(end - start for (_, start), (_, end) in zip(said, got, strict=True)) <= RELAYED
    assert [end.is_closed for end in (*old, *new)] == [True, True, False, False]
    for link in links:
        assert (link.route.kind, link.route.round_trip) == (
            "direct",
            pytest.approx(DIRECT, abs=0.002),
        )


async def test_a_peer_that_moves_to_nowhere_is_an_ordinary_drop(clock):
    ours, theirs = (Link(end, None) for end in line(0))
    await theirs.send(Moved())
    await theirs.send(Chat("after its last word"))
    with pytest.raises(LinkDown):
        await ours.receive()
    assert trio.current_time() == SILENCE_SECONDS


async def test_a_sender_that_is_stopped_leaves_what_is_posted_for_the_next(clock):
    ours, theirs = (Link(end, None) for end in line(0))
    ours.post(Chat("between two games"))
    with trio.CancelScope() as stopped:
        stopped.cancel()
        await ours.flush()
    await ours.flush()
    assert await theirs.receive() == Chat("between two games")


async def test_the_round_trip_follows_the_line_as_the_stamps_wrap(clock, nursery):
    ends = line(RELAYED)
    links = [Link(end, None) for end in ends]
    run(nursery, links)
    for round_trip in (RELAYED, 0.9, 0, DIRECT):
        ends[0].round_trip = ends[1].round_trip = round_trip
        await trio.sleep(5 * HEARTBEAT_SECONDS)
        for _ in range(10):
            await trio.sleep(HEARTBEAT_SECONDS)
            measured = [link.route.round_trip for link in links]
            assert measured == pytest.approx([round_trip] * 2, abs=0.002)


@pytest.mark.slow
async def test_ten_idle_minutes_cost_a_relay_under_50_bytes_a_second(clock, nursery, alice, bob):
    ends, people, links = line(RELAYED), (alice, bob), {}

    async def shake(seat):
        me, peer = people[seat].identity, people[1 - seat].identity.certificate
        links[seat] = await handshake.encrypt(ends[seat], me, peer, answerer=not seat)

    async with trio.open_nursery() as both:
        both.start_soon(shake, 0)
        both.start_soon(shake, 1)
    began = trio.current_time()
    run(nursery, links.values())
    await trio.sleep(600)
    assert sum(size for end in ends for _, size in end.writes) < 50 * 600
    for end in ends:  # a released peer must not take the line for dead
        times = [began, *(time for time, _ in end.writes if time > began)]
        assert max(map(float.__sub__, times[1:], times)) <= SILENCE_SECONDS / 2 + 0.01


async def test_a_peer_that_keeps_no_time_is_sent_none():
    meter = RoundTripMeter(RELAYED)
    meter.hear(Ping())
    assert (meter.ping(), meter.seconds) == (Ping(), RELAYED)


def test_only_a_noticeable_change_is_shown():
    shown = LinkRoute("relay", 0.080)
    assert shown.text == "Connected through a relay, with a round trip of 80 ms."
    assert LinkRoute("relay", 0.085).looks_like(shown)
    assert not LinkRoute("relay", 0.120).looks_like(shown)
    assert not LinkRoute("direct", 0.080).looks_like(shown)


async def test_a_flush_with_nothing_to_send_does_not_stop_the_sender(nursery):
    ours, theirs = (Link(end, None) for end in trio.testing.memory_stream_pair())
    nursery.start_soon(ours.keep_sending)
    await trio.sleep(0.1)
    await ours.flush()
    ours.post(Chat("hello"))
    assert await theirs.receive() == Chat("hello")


async def test_a_failure_that_cancels_its_user_is_still_raised(clock):
    async def listen():
        around.cancel()
        raise OSError("the disk is full")

    with pytest.raises(OSError, match="disk is full"), trio.CancelScope() as around:
        await Link(line(0)[0], None).use(listen)
