"""The code, who is let in, which matches are taken, and what an embedder is told."""

from dataclasses import replace

import pytest
import trio

from facedown.p2p.addresses import Address
from facedown.p2p.arbiter import awake_match
from facedown.p2p.errors import UserError
from facedown.p2p.net import relay as relays
from facedown.p2p.net import relay_visitors
from facedown.p2p.net.arbiter_calls import NoArbiter, dial_arbiter
from facedown.p2p.net.arbiter_code import ArbiterCode, pin_of
from facedown.p2p.net.arbiter_messages import Claim, Timer, TurnedAway
from facedown.p2p.net.handshake import Refused, Status
from facedown.p2p.net.message_kinds import Chat
from facedown.p2p.net.network import Network
from facedown.p2p.net.public_servers import PUBLIC
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import load_identity
from facedown.protocol.header import Arbiter

from support.arbiters import LOOPBACK, Operator, connect_all, open_arbiter, play
from support.forgery import ARBITER, ARBITER_KEY
from support.live import until
from support.watching import Stage

CODE = ArbiterCode(
    "0123456789abcdef", ("amber", "otter", "piano", "storm"), pin_of(ARBITER.public_key())
)


@pytest.mark.parametrize("relay", [None, PUBLIC, Address("relay.example", 4001)])
@pytest.mark.parametrize("addresses", [(), (Address("192.0.2.1", 1), Address("2001:db8::1", 2))])
def test_a_code_reads_back_however_it_was_pasted(addresses, relay):
    code = replace(CODE, addresses=addresses, relay=relay)
    assert ArbiterCode.read(f" '{str(code).upper()[:30]}\n{str(code)[30:]}'.") == code


@pytest.mark.parametrize(
    "text", ["", "48210937-amber-otter-piano-storm", str(CODE)[:-1], f"{CODE}@x"]
)
def test_anything_else_is_not_a_code(text):
    with pytest.raises(ValueError, match="is not an"):
        ArbiterCode.read(text)


async def refusal(attempt):
    with pytest.raises(NoArbiter) as raised:
        await attempt
    return str(raised.value), raised.value.is_final


async def test_a_match_is_stored_only_once_both_seats_have_presented_it(court):
    alice, bob = court.seats()
    waiting = trio.Event()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(alice.connect, court.code, waiting.set)
        await waiting.wait()
        assert not court.service.store.matches
        await bob.connect(court.code)
    assert alice.token != bob.token
    assert court.log(alice).exists()


@pytest.mark.slow
async def test_a_wrong_code_says_what_is_wrong_and_retires_nothing(court, closed_port):
    alice, _ = court.seats()
    for change, text, is_final in [
        ({"words": CODE.words}, "words in the arbiter's code are wrong", True),
        ({"pin": CODE.pin}, "different key", False),
        ({"room": CODE.room}, "not as the arbiter in that code", False),
        ({"addresses": (closed_port,)}, "nothing is listening", False),
        ({"addresses": ()}, "names no address", False),
    ]:
        said, final = await refusal(alice.dial(replace(court.code, **change)))
        assert (text in said, final) == (True, is_final), said
    own = load_identity(Home(court.folder / "home"))
    assert (
        "your own key" in (await refusal(dial_arbiter(LOOPBACK, court.code, own, court.nursery)))[0]
    )
    assert court.operator.notices == ["Someone called with the wrong words. The code still works."]
    await court.match()


@pytest.mark.slow
async def test_terms_that_are_not_its_own_are_refused(court):
    for term, text in [
        (Arbiter(ARBITER_KEY, 120_000), "does not name it"),
        (court.service.term._replace(limit=5000), "a limit of 5 s, and its own is 120 s"),
    ]:
        said, is_final = await refusal(court.seats(term=term)[0].connect(court.code))
        assert (text in said, is_final) == (True, True)


@pytest.mark.slow
async def test_only_a_seat_can_present_a_match_and_a_token_opens_no_other(court):
    alice, _ = await court.match()
    other, _ = court.seats()
    other.token = alice.token
    assert "not from a seat" in (await refusal(other.connect(court.code)))[0]
    alice.me = load_identity(Home(court.folder / "carol"))
    assert "not from a seat" in (await refusal(alice.connect(court.code)))[0]


@pytest.mark.slow
async def test_new_words_shut_out_the_old_code_but_no_admitted_seat(closed_court):
    async with closed_court.open() as court:
        alice, _ = await court.match()
        old = court.code
    async with closed_court.open(new_words=True) as court:
        assert "wrong" in (await refusal(court.seats()[0].dial(old)))[0]
        await alice.connect(old)
        alice.token = bytes(32)  # one that it does not know
        await alice.connect(court.code)


@pytest.mark.slow
async def test_a_second_connection_is_kept_and_a_third_replaces_the_first(court):
    alice, bob = await court.match()
    first = alice.link
    await alice.connect(court.code)
    second = alice.link
    await alice.connect(court.code)
    await bob.move()
    alice.link = first
    assert "connected again" in (await alice.next(TurnedAway)).reason
    alice.link = second
    await alice.next(Timer, lambda timer: timer.seat == 0)


@pytest.mark.slow
async def test_junk_ends_only_its_own_connection(court):
    alice, bob = await court.match()
    bob.link.post(Chat("an unknown kind is ignored"))
    await bob.sync()
    bob.link.post(Claim("soon"))
    assert "cannot read" in (await bob.next(TurnedAway)).reason
    await alice.move()
    await bob.connect(court.code)
    assert bob.held == alice.held


@pytest.mark.slow
@pytest.mark.parametrize("stage", ["objection", "admit"])
async def test_an_overseer_can_refuse_a_match(closed_court, stage):
    async def admit(header):
        return "that game has been played"

    overseer = Operator()
    setattr(overseer, stage, admit if stage == "admit" else lambda _: "that game has been played")

    async def is_refused(seat):
        said = await refusal(seat.connect(court.code))
        assert said == ("The arbiter says: that game has been played.", True)

    async with closed_court.open(overseer=overseer) as court, trio.open_nursery() as nursery:
        for seat in court.seats():
            nursery.start_soon(is_refused, seat)
    assert not court.service.store.matches


async def test_a_second_arbiter_on_the_same_folder_is_refused(court):
    with pytest.raises(UserError, match="Another arbiter is using"):
        async with open_arbiter(court.folder / "home"):
            pass


@pytest.mark.slow
async def test_a_match_sleeps_when_both_leave_and_its_clock_runs_on(court, monkeypatch):
    monkeypatch.setattr(awake_match, "LINGER_SECONDS", 0)
    alice, bob = await court.match()
    await alice.move()
    await alice.leave()
    await bob.leave()
    await until(lambda: not court.service._awake)  # noqa: SLF001
    court.pass_time(100)
    await bob.connect(court.code)
    assert bob.held == alice.held
    assert bob.timer.seat == 1
    assert bob.timer.left <= 20_000
    assert court.operator.states[-1].connected == {1}


@pytest.mark.slow
async def test_a_watcher_follows_a_match_through_the_arbiters_listener(court):
    alice, bob = await court.match()
    stage = Stage(court.folder, court.listener)
    async with court.service.watching(alice.header.match) as feed:
        stage.audience.show(feed)
        onlooker = stage.watch()
        await play([alice, bob], until=lambda referee: len(referee.steps) == 3)
        await until(lambda: onlooker.steps == 3)
        await bob.send(bob.resign())
        await play([alice, bob])
        await stage.audience.close()
    assert [(each.winner, each.countersigned) for each in await onlooker.finished()] == [(0, True)]
    with pytest.raises(UserError, match="has no match"):
        await court.service.state(bytes(32))


@pytest.mark.slow
async def test_a_late_seat_gets_past_someone_who_sits_in_the_codes_room_at_a_relay(
    closed_court, relay, monkeypatch
):
    network = Network("127.0.0.1", 0, relay, relay_only=True)
    async with closed_court.open(network=network) as court:
        assert (court.code.addresses, court.code.relay) == ((), relay)
        alice, bob = await connect_all(court.code, court.seats())
        assert alice.link.route.kind == "relay"
        await bob.leave()
        await alice.move()
        meet = relays.meet

        async def meet_but_for_that_room(stream, token, seat, seconds):
            is_taken = token == court.code.token and seat == 1
            return await meet(
                stream, *((bytes(32), seat, 0.05) if is_taken else (token, seat, seconds))
            )

        monkeypatch.setattr(relays, "meet", meet_but_for_that_room)
        court.pass_time(120)
        alice.link.post(Claim(1))
        await bob.connect(court.code)
        assert bob.timer.is_grace


@pytest.mark.slow
async def test_the_clock_stops_while_its_relay_is_down(closed_court, closed_port):
    async with closed_court.open(network=Network("127.0.0.1", 0, closed_port)) as court:
        await until(lambda: not court.service.uptime.is_running)
        assert f"relay {closed_port} cannot be reached" in court.operator.notices[0]


@pytest.mark.slow
async def test_full_public_relays_refuse_a_newcomer_and_make_way_for_a_seat(
    closed_court, relay, monkeypatch
):
    monkeypatch.setattr(relay_visitors, "PUBLIC_RELAYS", [relay])
    monkeypatch.setattr(relay_visitors, "MAX_PUBLIC_WATCHERS", 2)
    async with closed_court.open(network=Network("127.0.0.1", 0, relay, True)) as court:
        alice, bob = await court.match()
        said, _ = await refusal(court.seats()[0].dial(court.code))
        assert "public relays carry no more" in said
        await alice.move()
        await alice.connect(court.code)
        assert "too many connections" in (await bob.next(TurnedAway)).reason
        assert "forward a port" in court.operator.notices[0]


@pytest.mark.slow
async def test_a_refusal_in_the_codes_room_does_not_keep_a_late_seat_from_its_own(
    closed_court, relay, monkeypatch
):
    async with closed_court.open(network=Network("127.0.0.1", 0, relay, relay_only=True)) as court:
        alice, bob = await connect_all(court.code, court.seats())
        await bob.leave()
        await alice.move()
        meet = relays.meet

        async def refused_in_that_room(stream, token, seat, seconds):
            if (token, seat) == (court.code.token, 1):
                await stream.aclose()
                raise Refused(Status.NO_SUCH_GAME)
            return await meet(stream, token, seat, seconds)

        monkeypatch.setattr(relays, "meet", refused_in_that_room)
        court.pass_time(120)
        alice.link.post(Claim(1))
        await bob.connect(court.code)
        assert bob.timer.is_grace
