import math
from dataclasses import replace
from types import SimpleNamespace

import pytest
import trio
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from facedown.cli.play.shell import Shell
from facedown.engines.game import Outcome
from facedown.p2p.match import connection as connection_module
from facedown.p2p.match import live
from facedown.p2p.match.score import Score
from facedown.p2p.net import link
from facedown.p2p.net.message_kinds import Again, Chosen, HelloMessage, RecordMessage
from facedown.p2p.net.wire_version import WIRE_TAGS
from facedown.p2p.storage.journal import journals
from facedown.p2p.storage.match_info import match_info_in
from facedown.protocol.encoding import unpack
from facedown.protocol.header import guest_hello, host_hello

from support.live import RawMessage, until
from support.pair import verify_bytes
from support.processes import PATIENCE

pytestmark = pytest.mark.usefixtures("_unhurried")


def reports(person):
    return [verify_bytes(game.saved.info.log_path.read_bytes()) for game in person.games]


def intercept(person, kind, act):
    """`act(message)` runs as they post one of that kind, and returns what to post, if anything."""
    post = person.match.kept.post

    def post_instead(message):
        if message := act(message) if isinstance(message, kind) else message:
            post(message)

    person.match.kept.post = post_instead


async def check_it_ends_with_one_game(club):
    for person in club.both:
        await person.stopped()
        assert [(r.verdict, r.countersigned) for r in reports(person)] == [("valid", True)]
        assert len(journals(person.home)) == 1


async def test_each_game_is_a_new_match_on_the_same_connection(club, wire, tmp_path):
    club.alice.named_log = tmp_path / "cup-7.fdlog"
    (tmp_path / "cup-7-2.fdlog").write_text("mine")
    alice, bob = await club.begin()
    for loser in (alice, bob):
        await club.end_game(loser)
        await club.next_game()
    await club.end_game(bob)

    assert len(wire.connections) == 1
    assert bob.match.reconnector.listener.expected == {}  # no game that is over can be called
    assert reports(alice) == reports(bob)
    assert [(r.winner, r.countersigned) for r in reports(bob)] == [(1, True), (0, True), (0, True)]
    assert alice.rematch.score == bob.rematch.score == Score(1, (2, 1))
    headers = [game.referee.header for game in alice.games]
    assert len({unpack(r.body)["nonce"] for each in headers for r in each.records}) == 6
    assert len({match_info_in(path).secret for path in journals(bob.home)}) == 3
    first, second = (game.saved.info.secret for game in alice.games[:2])
    assert second == WIRE_TAGS.hash("next-secret", first, headers[1].match)
    assert all(each.terms == headers[0].terms for each in headers)
    assert len({tuple(report.keys) for report in reports(bob)}) == 1
    names = [game.saved.info.log_path.name for game in alice.games]
    assert names == ["cup-7.fdlog", "cup-7-3.fdlog", "cup-7-4.fdlog"]
    assert (tmp_path / "cup-7-2.fdlog").read_text() == "mine"
    assert len(list(bob.home.root.glob("logs/*"))) == 3


@pytest.mark.parametrize("how", ["host declines", "guest declines", "link drops", "no answer"])
async def test_without_both_consents_there_is_no_game(clock, club, wire, monkeypatch, how):
    monkeypatch.setattr(link.Link.receive, "__defaults__", (math.inf,))  # time may jump
    alice, bob = await club.begin()
    await club.end_game(bob)
    keen, other = (bob, alice) if how == "host declines" else (alice, bob)
    keen.timeouts = keen.match.timeouts = live.Timeouts(away=40)
    keen.rematch.agree()
    await until(lambda: other.was_told(f"{keen.name} would like a rematch."))
    if how == "link drops":
        wire.cut()
    elif how == "no answer":
        clock.jump(40)
    else:
        other.rematch.leave()
    await check_it_ends_with_one_game(club)
    assert keen.was_told("There is no further game.")


@pytest.mark.parametrize(
    ("trick", "told"),
    [
        ("terms", "it changed the terms"),
        ("name", "it changed its name"),
        ("key", "a different key"),
        ("replay", "its hello is the last game's"),
        ("unasked", "before you had agreed"),
    ],
)
async def test_a_host_cannot_begin_anything_but_the_agreed_game(club, trick, told):
    alice, bob = await club.begin()
    await club.end_game(bob)
    header, key = alice.match.referee.header, alice.match.saved.identity.key
    hello = {
        "terms": host_hello(key, "Alice", replace(header.terms, clock=1)),
        "name": host_hello(key, "Carol", header.terms),
        "key": host_hello(Ed25519PrivateKey.generate(), "Alice", header.terms),
        "replay": header.records[0],
        "unasked": host_hello(key, "Alice", header.terms),
    }[trick]
    if trick != "unasked":
        bob.rematch.agree()
    alice.match.kept.post(Again())
    alice.match.kept.post(HelloMessage(hello))
    await check_it_ends_with_one_game(club)
    assert bob.was_told(told)


@pytest.mark.parametrize(("name", "told"), [("Bob", "a different key"), ("Eve", "its name")])
async def test_a_guest_cannot_come_back_as_someone_else(club, name, told):
    alice, bob = await club.begin()
    await club.end_game(bob)
    key = Ed25519PrivateKey.generate() if name == "Bob" else bob.match.saved.identity.key
    offers = []
    intercept(alice, HelloMessage, lambda hello: offers.append(hello.record) or hello)
    intercept(bob, HelloMessage, lambda _: HelloMessage(guest_hello(key, name, offers[0])))
    for person in club.both:
        person.rematch.agree()
    await alice.stopped()
    assert alice.was_told(told)
    assert len(journals(alice.home)) == 1


async def test_a_link_that_drops_once_both_have_saved_the_next_game_comes_back(club, wire):
    alice, bob = await club.begin()
    await club.end_game(bob)
    intercept(alice, Chosen, lambda _: wire.cut() or wire.mend())
    await club.next_game()
    await club.end_game(alice)
    assert len(wire.connections) > 1
    assert [report.winner for report in reports(bob)] == [0, 1]


async def test_a_guest_is_told_of_a_game_that_the_host_may_never_have_begun(club, wire, capsys):
    def told():
        return " ".join(capsys.readouterr().out.split())

    club.bob.started = Shell(None).started
    alice, bob = await club.begin()
    await club.end_game(bob)
    await club.next_game()
    assert "never" not in told()
    await club.end_game(bob)
    intercept(bob, HelloMessage, lambda _: wire.cut())
    for person in club.both:
        person.rematch.agree()
    await alice.stopped()
    await until(lambda: len(bob.games) == 3)
    assert len(journals(alice.home)) == 2
    assert f"does not list {bob.journal.stem[:12]}, type leave and start a new match" in told()


async def test_a_game_that_the_host_leaves_before_beginning_is_not_kept(club):
    alice, bob = await club.begin()
    await club.end_game(bob)
    intercept(bob, HelloMessage, lambda _: None)
    for person in club.both:
        person.rematch.agree()
    await until(lambda: len(journals(bob.home)) == 2)
    alice.rematch.leave()
    await check_it_ends_with_one_game(club)


async def test_a_guest_cannot_start_an_earlier_match_again(club):
    alice, bob = await club.begin()
    await club.end_game(bob)
    await club.next_game()
    await club.end_game(bob)
    alice.rematch.agree()
    bob.match.kept.post(Again())
    bob.match.kept.post(HelloMessage(bob.games[0].referee.header.records[1]))
    await alice.stopped()
    assert alice.was_told("answers a different host's")
    assert len(journals(alice.home)) == 2


async def test_a_record_of_the_last_game_is_no_foul_in_the_next(club):
    alice, bob = await club.begin()
    await bob.move()
    await club.end_game(bob)
    connection, old = bob.match.kept, bob.match.saved.own
    for record in old:
        connection.post(RecordMessage(record))
    connection.post(RawMessage("record", b"junk"))
    bob.match.say("gg")
    await club.next_game()
    assert alice.heard == ["gg"]
    connection.post(RecordMessage(old[0]))
    await alice.stopped()
    assert alice.was_told("from another match")
    assert [(r.verdict, r.offender) for r in reports(alice)] == [
        ("valid", None),
        ("unfinished", None),
    ]


@pytest.mark.parametrize("leaver", [0, 1])
async def test_leaving_as_the_match_ends_costs_nobody_the_signature(club, monkeypatch, leaver):
    for module in (live, connection_module):
        monkeypatch.setattr(module, "GOODBYE_SECONDS", PATIENCE)
    _, bob = await club.begin()
    club.both[leaver].update = lambda game, _: game.referee.result and game.leave()
    await bob.match.resign()
    await check_it_ends_with_one_game(club)


async def test_a_later_game_resumes_and_its_series_goes_on(club, tmp_path):
    club.alice.best_of, club.bob.named_log = 5, tmp_path / "b.fdlog"
    alice, bob = await club.begin()
    await club.end_game(bob)
    await club.next_game()
    await bob.move()
    await bob.leave()
    club.resume(bob)
    await alice.move()
    await club.at_rest()
    await club.end_game(alice)
    await club.next_game()
    assert Score.before(bob.match.saved.info) == Score(5, (1, 1))
    assert Score.before(alice.match.saved.info) == Score(5, (1, 1))
    assert bob.log.name == "b-3.fdlog"


async def test_a_player_who_slept_past_the_clock_still_has_the_move(clock, club, wire):
    alice, bob = await club.begin(clock=60_000)
    wire.cut()
    clock.jump(61)  # before anyone has run to notice the cut
    await until(lambda: alice.match.absence and bob.match.absence)
    wire.mend()
    await until(lambda: alice.match.clock.running and bob.match.clock.running)
    await trio.sleep(0.3)
    for person in club.both:
        assert (person.asked, person.match.saved.own) == (True, [])
        assert not person.was_told("Time is up")


@pytest.mark.parametrize(
    ("score", "final", "winner"),
    [
        (Score(3, (1, 1)), False, None),
        (Score(3, (1, 1), draws=2), False, None),
        (Score(3, (0, 2)), True, 1),
        (Score(3, (1, 0), draws=3), True, 0),
        (Score(3, (0, 0), draws=3), True, None),
        (Score(4, (2, 1)), False, None),
        (Score(4, (2, 2)), True, None),
        (Score(5, (1, 2), offender=1), True, 0),
    ],
)
def test_when_a_series_is_over(score, final, winner):
    assert (score.is_final, score.winner) == (final, winner)
    assert score.carried() == ((0, 0, 0) if final else (*score.wins, score.draws))


def test_a_drawn_game_is_added_to_the_draws_alone():
    referee = SimpleNamespace(result=Outcome(None, "on time"), foul=None)
    saved = SimpleNamespace(info=SimpleNamespace(best_of=3, score=(1, 0, 1)), referee=referee)
    assert Score.after(saved) == Score(3, (1, 0), draws=2)


async def test_a_player_hears_that_the_other_is_waiting_for_the_series_to_go_on(club):
    club.alice.best_of = 3
    alice, bob = await club.begin()
    await club.end_game(bob)
    alice.rematch.agree()
    await until(lambda: bob.was_told("Alice is ready."))
    assert not bob.was_told("rematch")
