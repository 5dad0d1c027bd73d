import trio

from support.live import until


async def test_a_resignation_ends_the_match_for_both(room):
    alice, bob = await room.begin()
    await room.play_a_little()
    await bob.match.resign()
    assert (await room.agreed_end()).winner == 0
    assert alice.notices == bob.notices == []


async def test_of_two_that_cross_at_one_point_the_hosts_counts(room):
    await room.begin()
    async with trio.open_nursery() as nursery:
        for person in room.both:
            nursery.start_soon(person.match.resign)
    assert (await room.agreed_end()).winner == 1
    assert room.alice.match.referee.resigners == {0, 1}


async def test_of_two_that_cross_the_earlier_counts(wire, room):
    alice, bob = await room.begin()
    await bob.move()
    await room.at_rest()
    wire.cut()
    await alice.move()
    assert (alice.steps, bob.steps) == (1, 0)
    await alice.match.resign()
    await bob.match.resign()
    wire.mend()
    report = await room.agreed_end()
    assert (report.winner, report.steps) == (0, 0)


async def test_both_logs_drop_a_move_that_crosses_a_resignation(wire, room):
    alice, bob = await room.begin()
    await room.play_a_little()
    steps = alice.steps
    await bob.move()
    await room.at_rest()
    wire.cut()
    await alice.move()
    await bob.match.resign()
    wire.mend()
    report = await room.agreed_end()
    assert (report.winner, report.steps) == (0, steps)


async def test_a_resignation_that_could_not_be_sent_is_kept_for_resume(clock, wire, room):
    alice, bob = await room.begin()
    wire.cut()
    await until(lambda: alice.match.absence and bob.match.absence)
    await bob.match.resign()
    clock.jump(10)
    await bob.stopped()
    assert (bob.report.verdict, bob.report.winner, bob.report.countersigned) == ("valid", 0, False)
    assert bob.was_told("`facedown resume` sends it again")
    wire.mend()
    room.resume(bob)
    assert (await room.agreed_end()).winner == 0


async def test_a_player_can_resign_a_resumed_match_before_the_opponent_is_back(room):
    alice, bob = await room.begin()
    await room.leave()
    room.resume(alice)
    await until(lambda: alice.match)
    await alice.match.resign()
    room.resume(bob)
    assert (await room.agreed_end()).winner == 1
