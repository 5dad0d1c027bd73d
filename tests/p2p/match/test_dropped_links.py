import trio

from facedown.p2p.net.link import SILENCE_SECONDS

from support.live import until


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
