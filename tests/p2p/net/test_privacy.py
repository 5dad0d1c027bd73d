"""What facedown would send, and to whom. Everything that could leave the machine is a stand-in."""

import re
import sys
from dataclasses import replace

import pytest
import trio

from facedown.cli.main import run
from facedown.p2p.addresses import Address
from facedown.p2p.match.clock import Timeouts
from facedown.p2p.match.live import Match, Player
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.network import Network
from facedown.p2p.start.invite import Invite
from facedown.p2p.start.resume import resuming

from support.handshakes import LOOPBACK, Person, server, until, via
from support.live import open_room

FAR = (Address("192.0.2.1", 4747), Address("2001:db8::1", 4747), Address("far.invalid", 4747))

pytestmark = pytest.mark.usefixtures("outside")


class Idle(Player):
    async def attend(self, match):
        await trio.sleep_forever()


async def host_join_and_resume(tmp_path, bind):
    chosen = Network(bind, 0, Address("relay.invalid", 4001))
    alice, bob = (Person(tmp_path / name, name, chosen) for name in ("Alice", "Bob"))
    async with alice.hosts() as invite:
        here = Address("127.0.0.1", invite.addresses[0].port)
        assert await bob.joins(via(invite, *FAR, here))
    async with resuming(bob.home, bob.journals[0], chosen, FAR) as seated:
        await Match(seated, Idle(), Timeouts(away=0.6)).play()
    return alice


async def test_bound_to_loopback_nothing_leaves_the_machine(tmp_path, outside):
    alice = await host_join_and_resume(tmp_path, "127.0.0.1")
    assert outside == []
    assert alice.reachability.text.startswith("This invite reaches this machine only.")


async def test_unbound_the_same_story_tries_every_way_out(tmp_path, outside):
    await host_join_and_resume(tmp_path, None)
    assert {kind for kind, _ in outside} == {"listen", "dial", "announce", "browse", "router"}


@pytest.mark.parametrize(
    ("command", "code", "says"),
    [
        ("games", 0, "does not look on the LAN"),
        ("doctor --relay relay.invalid:4001", 6, "not tried, since facedown is bound to 127.0.0.1"),
        ("join 7-amber-otter-piano-storm@192.0.2.1:4747", 6, "not tried, since facedown is bound"),
    ],
)
def test_bound_to_loopback_the_commands_say_what_they_left_out(outside, capfd, command, code, says):
    assert run([*command.split(), "--json"]) == code
    assert says in "".join(capfd.readouterr())
    assert outside == []


async def test_relay_only_uses_nothing_but_the_relay(tmp_path, outside, relay):
    alice = Person(tmp_path / "alice", "Alice", Network(None, 0, relay, relay_only=True))
    bob = Person(tmp_path / "bob", "Bob", Network(None, 0))  # the invite alone tells him
    async with alice.hosts() as invite:
        assert await bob.joins(invite)
    async with resuming(bob.home, bob.journals[0], Network()) as seated:
        await Match(seated, Idle(), Timeouts(away=0.1)).play()
    assert outside == []


async def test_an_announcement_holds_the_room_but_none_of_the_words(tmp_path, outside):
    async with Person(tmp_path, "Alice", Network(None, 0)).hosts() as invite:
        await until(lambda: "announce" in dict(outside))
    assert dict(outside)["announce"] == {"room": invite.room, "game": "battlecon", "name": "Alice"}


async def test_the_relays_token_follows_the_room_and_not_the_words(bob):
    lines = []

    async def note_the_request(stream):
        lines.append(await stream.receive_some())

    async with server(note_the_request) as address:
        invite = Invite.fresh(address)
        await bob.joins(invite)
        await bob.joins(replace(invite, words=("four", "quite", "different", "words")))
        await bob.joins(replace(invite, room="0123456789abcdef"))
    assert re.fullmatch(rb"please relay [0-9a-f]{64} for side [0-9a-f]{16}\n", lines[0])
    assert lines[0] == lines[1] != lines[2]


async def test_without_miniupnpc_the_host_is_told_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "miniupnpc", None)
    alice = Person(tmp_path, "Alice", replace(LOOPBACK, bind=None))
    async with alice.hosts():
        assert alice.reachability.extent == "lan"
        assert "needs facedown's upnp extra" in alice.reachability.text


async def test_a_host_that_listens_only_on_ipv6_does_not_ask_for_an_ipv4_port(outside):
    async with trio.open_nursery() as nursery:
        listener = Listener(Network("2001:db8::7"), nursery, 4747)
        await listener.ask_router()
    assert (outside, listener.forwarded) == ([], None)


async def test_a_guest_tries_each_address_and_relay_once_and_lists_them_in_order(tmp_path, outside):
    theirs, ours = Address("theirs.invalid", 4001), Address("ours.invalid", 4001)
    bob = Person(tmp_path, "Bob", Network(None, 0, ours))
    await bob.joins(via(Invite.fresh(theirs), *FAR, *FAR))
    tried = [line.strip().partition(": ")[0] for line in bob.error.splitlines()[1:-1]]
    assert tried == [*map(str, FAR), f"relay {theirs}", f"relay {ours}", "the LAN"]
    assert [kind for kind, _ in outside].count("dial") == 5


@pytest.mark.parametrize(
    ("network", "places", "advice"),
    [
        (Network(relay_off=True), "@relay=far.invalid:1", "off, so add --relay far.invalid:1."),
        (Network(relay="public", relay_only=True), "@192.0.2.1:1", "host add --relay public."),
        (LOOPBACK, "", "so use the whole invite, with its part after the @."),
    ],
)
async def test_a_guest_who_may_try_nothing_is_told_the_real_cause(
    tmp_path, outside, network, places, advice
):
    bob = Person(tmp_path, "Bob", network)
    await bob.joins(Invite.read(f"7-amber-otter-piano-storm{places}"))
    assert (bob.error.endswith(advice), outside) == (True, [])
    assert ("--relay-only" in bob.error) == network.relay_only


@pytest.mark.slow
async def test_a_peer_at_a_relay_cannot_have_us_redial_this_machine(
    tmp_path, outside, relay, monkeypatch
):
    kept = ["10.0.0.5:4747", "198.51.100.9:443", "2001:db8::9:4747"]
    ours = ["127.0.0.1:6379", "::ffff:127.0.0.1:6379", "0.0.0.0:6379", "192.0.2.7:6379"]
    named = [*ours, "::1:6379", "169.254.0.9:8080", "224.0.0.9:4747", "10.0.0.1:80", *kept]
    async with open_room(tmp_path) as room:
        room.alice.network = Network("127.0.0.1", 0, relay)
        room.bob.network = Network(None, 0)
        joining = await room.host()
        monkeypatch.setattr(Listener, "addresses", lambda _: tuple(map(Address.read, named)))
        room.seat(room.bob, joining)
        await until(lambda: room.bob.match and kept[0] in room.bob.match.saved.info.addresses)
        *stored, _from_the_invite = room.bob.match.saved.info.addresses
    assert stored == kept
