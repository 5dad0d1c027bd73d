import trio

from facedown.p2p.match.live import CHAT_BURST
from facedown.p2p.net.link import SILENCE_SECONDS
from facedown.p2p.net.pinned_calls import PinnedCalls
from facedown.p2p.start.resume import resuming

from support.live import LOOPBACK, until


async def test_a_dropped_link_comes_back_by_itself(wire, room):
    alice, bob = await room.begin()
    await room.play_a_little()
    wire.cut()
    await until(lambda: alice.was_told("line to Bob is down") and bob.match.absence)
    wire.mend()
    await until(lambda: alice.was_told("Play goes on") and not bob.match.absence)
    await room.play_out()


async def test_moves_made_while_the_link_is_down_arrive_when_it_is_back(wire, room):
    alice, bob = await room.begin()
    wire.cut()
    await alice.move()
    await bob.move()
    assert alice.steps == bob.steps == 0
    wire.mend()
    await until(lambda: alice.steps and bob.steps)


async def test_heartbeats_notice_a_silent_drop_and_the_lost_move_is_sent_again(clock, wire, room):
    alice, bob = await room.begin()
    wire.go_silent()
    await alice.move()
    clock.rate = 20
    await until(lambda: alice.match.absence and bob.match.absence)
    clock.rate = 1
    assert bob.match.referee.waiting_for == [0, 1]
    wire.mend()
    await until(lambda: bob.match.referee.waiting_for == [1])


async def test_heartbeats_keep_an_idle_link_up(clock, wire, room):
    alice, bob = await room.begin()
    for _ in range(4 * SILENCE_SECONDS):
        clock.jump(0.5)
        await trio.testing.wait_all_tasks_blocked(0.005)
    assert alice.notices == bob.notices == []
    assert len(wire.connections) == 1


async def test_the_player_is_given_an_address_to_pass_on(wire, room):
    alice, _ = await room.begin()
    wire.cut()
    await until(lambda: alice.addresses)
    assert list(alice.addresses) == [("127.0.0.1", alice.match.reconnector.listener.port)]


async def test_chat_straight_after_the_start_is_heard(club):
    accepted = []
    for person in club.both:
        person.started = lambda game: accepted.extend(map(game.say, ["hello", "have fun"]))
    alice, bob = await club.begin()
    await until(lambda: alice.heard == bob.heard == ["hello", "have fun"])
    assert accepted == [True] * 4


async def test_chat_waits_for_the_link_up_to_what_the_opponent_would_show(wire, room):
    alice, bob = await room.begin()
    wire.cut()
    await until(lambda: alice.match.absence)
    said = [str(number) for number in range(CHAT_BURST)]
    assert all(map(alice.match.say, said))
    assert not alice.match.say("one too many")
    wire.mend()
    await until(lambda: bob.heard == said)


async def test_a_player_who_leaves_is_told_of_chat_that_never_went(wire, room):
    alice, _ = await room.begin()
    wire.cut()
    await until(lambda: alice.match.absence)
    alice.match.say("are you there?")
    await alice.leave()
    assert alice.was_told("chat was not sent")
    assert not alice.match.say("too late")


async def test_there_is_a_route_only_while_there_is_a_link(wire, room):
    alice, _ = await room.begin()
    assert alice.match.route.round_trip > 0
    wire.cut()
    await until(lambda: alice.match.absence)
    assert alice.match.route is None
    wire.mend()
    await until(lambda: alice.routes == ["lan", None, "lan"])


async def test_a_link_that_comes_as_the_search_is_cancelled_is_closed(room, monkeypatch):
    alice, bob = await room.begin()
    await room.leave()
    chosen, links = PinnedCalls.chosen, []

    async def then_cancel(calls):
        links.append(await chosen(calls))
        search.cancel()
        return links[-1]

    monkeypatch.setattr(PinnedCalls, "chosen", then_cancel)
    async with (
        resuming(alice.home, alice.journal, LOOPBACK) as hers,
        resuming(bob.home, bob.journal, LOOPBACK) as his,
    ):
        with trio.CancelScope() as search:
            async with trio.open_nursery() as nursery:
                for seated in (hers, his):
                    nursery.start_soon(seated.reconnector.connect, trio.sleep_forever, None)
    assert [link.closed.is_set() for link in links] == [True]
