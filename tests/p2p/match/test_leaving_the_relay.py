"""A relayed match moves to a direct connection, and nothing else about it changes."""

from dataclasses import replace

import pytest
import trio

from facedown.p2p.match import search_advice
from facedown.p2p.match.live import CHAT_BURST
from facedown.p2p.net import punch
from facedown.p2p.net.link import Link
from facedown.p2p.net.message_kinds import Go, Moved, Punch, Sync
from facedown.p2p.net.routes.direct import DirectRoute
from facedown.p2p.net.shared_port import SharedPort
from facedown.p2p.start.resume import resuming
from facedown.p2p.storage.match_info import match_info_in

from support.live import LOOPBACK, punch_on_loopback, until
from support.pair import quick_terms

pytestmark = pytest.mark.slow


@pytest.fixture
def gate(monkeypatch):
    """Holds back every punch until it is set."""
    punch_on_loopback(monkeypatch)
    opened, run = trio.Event(), punch.PunchAttempt.run

    async def run_when_told(attempt):
        await opened.wait()
        await run(attempt)

    monkeypatch.setattr(punch.PunchAttempt, "run", run_when_told)
    return opened


@pytest.fixture
def posted(monkeypatch):
    """Each different message, and the first link that it was posted on."""
    messages, post = {}, Link.post
    monkeypatch.setattr(Link, "post", lambda on, it: (messages.setdefault(it, on), post(on, it)))
    return messages


def at_relay(room, relay, **options):
    room.alice.network = replace(room.alice.network, relay=relay, **options)
    return room


def are_direct(room):
    return all(person.routes[-1] == "lan" for person in room.both)


async def test_moves_and_chat_cross_once_and_in_order_while_the_link_moves(gate, wire, room, relay):
    alice, bob = await at_relay(room, relay).begin()
    gate.set()
    said = [str(number) for number in range(CHAT_BURST)]
    for text in said:
        for person in room.both:
            person.match.say(text)
            if person.asked:
                await person.move()
    await until(lambda: are_direct(room))
    to_relay = [each for each in wire.connections if each.socket.fileno() != -1]
    await until(lambda: all(is_closed_or_direct(each, relay) for each in to_relay))
    assert alice.routes == bob.routes == ["relay", "lan"]
    await room.play_out()
    assert alice.heard == bob.heard == said
    assert alice.notices == bob.notices == []


def is_closed_or_direct(stream, relay):
    try:
        return stream.socket.getpeername() != relay
    except OSError:
        return stream.socket.fileno() == -1


async def test_neither_clock_nor_the_open_decision_is_disturbed(clock, gate, room, relay):
    def timed():
        now, matches = trio.current_time(), [person.match for person in room.both]
        return [(it.decision, it.clock.deadline, now + it.their_seconds) for it in matches]

    await at_relay(room, relay).begin(clock=600_000)
    before = timed()
    clock.jump(1)
    gate.set()
    await until(lambda: are_direct(room))
    assert timed() == [(*ours, pytest.approx(theirs, abs=0.5)) for *ours, theirs in before]


async def test_it_moves_while_the_decks_are_being_proved(gate, room, relay, monkeypatch):
    alice, bob = await at_relay(room, relay).begin(terms=quick_terms("soldiers"))
    run_sync, moved = trio.to_thread.run_sync, trio.Event()

    async def slowly(*arguments, **options):
        if alice.match.progress or bob.match.progress:
            await moved.wait()
        return await run_sync(*arguments, **options)

    monkeypatch.setattr(trio.to_thread, "run_sync", slowly)
    for person in room.both:
        room.nursery.start_soon(person.move)
    await until(lambda: alice.match.progress and bob.match.progress)
    gate.set()
    await until(lambda: are_direct(room))
    moved.set()
    await until(lambda: alice.steps and bob.steps)
    await room.at_rest()
    assert alice.notices == bob.notices == []


@pytest.mark.usefixtures("_unhurried")
@pytest.mark.parametrize("waits", [True, False], ids=["between games", "as the next begins"])
async def test_a_punch_outlasts_the_game_that_began_it(gate, club, relay, posted, waits):
    alice, bob = await at_relay(club, relay).begin()
    await club.end_game(bob)
    gate.set()
    if waits:
        await until(lambda: are_direct(club))
    await club.next_game()
    await until(lambda: are_direct(club))
    await club.end_game(alice)
    assert alice.routes == bob.routes == ["relay", "lan"]
    assert sum(isinstance(message, Punch) for message in posted) == 2


async def test_it_tries_again_after_a_reconnect_and_stores_no_punched_port(
    gate, room, relay, posted, monkeypatch
):
    async def find_nothing(*_):
        pass

    monkeypatch.setattr(DirectRoute, "reconnect", find_nothing)
    alice, bob = await at_relay(room, relay).begin()
    gate.set()
    await until(lambda: are_direct(room))
    await next(iter(posted.values())).close()
    await until(lambda: alice.routes == bob.routes == ["relay", "lan", None, "relay", "lan"])
    await room.play_out()
    punched = {str(at) for each in posted if isinstance(each, Punch) for at in each.dialling}
    assert len(punched) == 4
    for person in room.both:
        assert punched.isdisjoint(match_info_in(person.journal).addresses)


async def test_a_side_that_cannot_be_dialled_reaches_the_others_port(
    gate, room, relay, monkeypatch
):
    async def unanswered(*_):
        await trio.sleep_forever()

    monkeypatch.setattr(SharedPort, "connect", unanswered)
    await at_relay(room, relay).begin()
    gate.set()
    await until(lambda: are_direct(room))
    await room.play_out()


@pytest.mark.parametrize("why", ["relay only", "loopback", "released peer"])
async def test_otherwise_no_new_kind_of_message_is_sent(room, relay, posted, monkeypatch, why):
    if why != "loopback":
        punch_on_loopback(monkeypatch)
    if why == "released peer":
        answers = iter([True, False])
        monkeypatch.setattr(punch.Puncher, "wants", lambda *_: next(answers))
    alice, bob = await at_relay(room, relay, relay_only=why == "relay only").begin()
    await room.play_out()
    assert alice.routes == bob.routes == ["relay", None]
    assert not [message for message in posted if isinstance(message, (Punch, Go, Moved))]
    asked = sum(message.punch for message in posted if isinstance(message, Sync))
    assert asked == (why == "released peer")


async def test_a_player_is_told_when_the_relay_has_gone(wire, room, relay, monkeypatch):
    monkeypatch.setattr(search_advice, "_LOOK_SECONDS", 0.05)
    alice, bob = await at_relay(room, relay, relay_only=True).begin()
    wire.cut()
    await until(lambda: alice.was_told(f"No relay can be reached (relay {relay}: "))
    assert alice.was_told("resume --relay HOST:PORT")
    wire.mend()
    await room.play_out()
    assert sum("No relay" in notice for notice in alice.notices) == 1
    assert bob.routes == ["relay", None, "relay", None]


async def test_a_match_that_is_resumed_relay_only_stays_so(room, relay):
    alice, _ = await at_relay(room, relay).begin()
    await room.leave()
    for network in (LOOPBACK.privately(), LOOPBACK):
        async with resuming(alice.home, alice.journal, network) as seated:
            assert seated.reconnector.listener.addresses() == ()
    room.seat(alice, resuming(alice.home, alice.journal, replace(LOOPBACK, relay_off=True)))
    await alice.stopped()
    assert alice.error.endswith(f"relays are off: add --relay {relay}.")
