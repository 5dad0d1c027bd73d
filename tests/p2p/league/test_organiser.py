"""A running league, with players who do only what each test says."""

from dataclasses import replace

import pytest
import trio

from facedown.p2p.addresses import Address
from facedown.p2p.arbiter import arbiter_access, service
from facedown.p2p.league import league_access, running
from facedown.p2p.league.folder import log_path
from facedown.p2p.league.game_call import seconds_to_sit
from facedown.p2p.league.messages import (
    Board,
    Called,
    Declined,
    Doing,
    Entered,
    HelloFor,
    Leave,
    Listening,
    Matched,
)
from facedown.p2p.net import relay as relays
from facedown.p2p.net import relay_visitors
from facedown.p2p.net.arbiter_calls import NoArbiter, keep_dialling
from facedown.p2p.net.arbiter_messages import Claim, TurnedAway
from facedown.p2p.net.arbiter_messages import Ruling as ClaimRuling
from facedown.p2p.net.message_kinds import Bye
from facedown.p2p.net.network import Network
from facedown.protocol.header import Header, guest_hello, host_hello
from facedown.protocol.league.events import How, Place, Ruling
from facedown.protocol.league.state import Refused

from support.arbiters import ScriptedSeat, play
from support.organisers import verdict_on

SIT = 240  # seconds, at the usual limit
slow = pytest.mark.slow


def outcome(hall, number=1, round_number=1):
    found = hall.league.table(round_number, number).outcome
    return found and (found.how, {hall.league.name_of(key) for key in found.losers})


async def present_and_leave(hall, player):
    seat = await player.seat()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(seat.connect, hall.code.arbiter, nursery.cancel_scope.cancel)
    await seat.leave()
    await player.leave()
    return seat


@pytest.mark.parametrize(("limit", "seconds"), [(5, 20), (120, 240), (86_400, 86_700)])
def test_a_seat_has_longer_than_a_move(limit, seconds):
    assert seconds_to_sit(limit) == seconds


@slow
async def test_a_series_is_called_played_and_published_and_its_players_are_sent_the_end(hall):
    async with hall.open(players=2, best_of=3):
        players = await hall.entered("Ada", "Bo")
        await hall.until(lambda: hall.league.rounds)
        first = await hall.game(players, loser=1)
        second = await hall.game(players, loser=0)
        assert first[0].me == second[1].me
        async with trio.open_nursery() as nursery:
            nursery.start_soon(hall.running.finished)
            for player in players:
                await player.next(Bye)
                await player.leave()
                assert player.league.records == hall.league.records
    assert hall.league.table(1, 1).winner == first[0].header.terms.league.keys[0]
    log = log_path(hall.folder, Place(1, 1, 2)).read_bytes()
    assert log == second[0].header.format.file(second[0].referee.records())
    assert verdict_on(hall.folder) == "valid"


async def test_entries_are_refused_with_the_reason_and_a_repeat_is_harmless(hall):
    async with hall.open(players=2):
        hall.organiser.pause()
        (ada,) = await hall.entered("Ada")
        assert isinstance(await ada.ask_to_enter(), Entered)
        assert 'entered already, as "Ada"' in (await ada.ask_to_enter("Eve")).reason
        bo = await hall.player("Bo").connect()
        assert (await bo.ask_to_enter("ADA")).reason == 'the name "Ada" is taken'
        await bo.ask_to_enter()
        cy = await hall.player("Cy").connect()
        assert await cy.ask_to_enter() == Declined("the league is full", is_final=True)
        assert not hall.league.rounds
        await hall.organiser.start()
        bo.link.post(Leave())
        await hall.until(lambda: hall.league.is_over)
        assert (await cy.ask_to_enter()).reason == "the league is over"
        assert outcome(hall) == (How.DROP, {"Bo"})


@slow
async def test_the_watch_code_follows_the_file_but_opens_nothing_else(hall):
    async with hall.open():
        (ada,) = await hall.entered("Ada")
        eve = await hall.player("Eve").connect(hall.watch_code)
        assert eve.league.records == hall.league.records
        assert "watch code" in (await eve.ask_to_enter()).reason
        for code in (replace(hall.watch_code, is_for_watching=False), hall.watch_code.arbiter):
            with pytest.raises(NoArbiter, match="code are wrong"):
                await eve.dial(code)
        eve.token = ada.token
        with pytest.raises(NoArbiter, match="Cannot reach the organiser"):
            await eve.dial()
        assert hall.organiser.connected == {ada.key}


@slow
async def test_the_codes_last_and_new_ones_strand_no_player(hall):
    async with hall.open(players=2):
        players, codes = await hall.entered("Ada", "Bo"), (hall.code, hall.watch_code)
    async with hall.open():
        assert (hall.code, hall.watch_code) == codes
    async with hall.open(new_words=True):
        for old in codes:
            with pytest.raises(NoArbiter, match="code are wrong"):
                await hall.player("Eve").dial(old)
        hall.code = codes[0]
        await hall.game([await player.connect() for player in players])
        assert hall.league.is_over


@slow
@pytest.mark.parametrize("gone", [{0}, {1}, {0, 1}])
async def test_whoever_does_not_come_loses_the_table(hall, gone):
    async with hall.open():
        players = await hall.entered("Ada", "Bo")
        for player in players:
            await player.leave()
        await hall.organiser.start()
        seated = hall.seated(players)
        if 0 not in gone:
            await (await seated[0].connect()).answer_call()
        if 1 not in gone:
            await (await seated[1].connect()).leave()  # coming was all that it could do
        await hall.pass_time(SIT - 20)
        assert not outcome(hall)
        await hall.pass_time(20)
        assert outcome(hall) == (How.NO_SHOW, {seated[seat].name for seat in gone})


@slow
async def test_players_who_are_never_online_together_have_fresh_time_for_each_step(hall):
    async with hall.open(players=2):
        players = await hall.entered("Ada", "Bo")
        await hall.until(lambda: hall.organiser.notes.calls)
        host, guest = hall.seated(players)
        await guest.leave()
        await hall.pass_time(SIT - 20)
        await host.answer_call()
        await host.leave()
        await hall.pass_time(SIT - 20)
    async with hall.open():
        await (await guest.connect()).answer_call()
        await present_and_leave(hall, guest)
        await hall.pass_time(SIT - 20)
    async with hall.open():
        seat = await (await host.connect()).seat()
        await seat.connect(hall.code.arbiter)
        assert hall.league.table(1, 1).live_match == seat.header.match
        await hall.pass_time(10 * SIT)
        assert not outcome(hall)


@slow
async def test_a_seat_that_signs_and_never_presents_is_a_no_show(hall):
    async with hall.open(players=2):
        players = await hall.entered("Ada", "Bo")
        await hall.until(lambda: hall.league.rounds)
        host, guest = hall.seated(players)
        await host.answer_call()
        await guest.answer_call()
        await present_and_leave(hall, host)
        await hall.pass_time(SIT)
        assert outcome(hall) == (How.NO_SHOW, {guest.name})


@slow
async def test_time_spent_is_kept_and_an_outage_is_followed_by_time_to_return(hall):
    async with hall.open(players=2):
        ada, _ = await hall.entered("Ada", "Bo")
        await hall.until(lambda: hall.league.rounds)
        await hall.pass_time(SIT - 10)
    async with hall.open():
        await hall.pass_time(15)
        (left,) = {seat.left for seat in (await ada.connect()).board.tables[1]} - {None}
        assert 5000 < left <= 15_000
        hall.organiser.service.uptime.set_fault("test", "its relay is down")
        await ada.next(Board, lambda board: not board.is_running)
        await hall.pass_time(SIT)
        hall.organiser.service.uptime.set_fault("test", None)
        await hall.pass_time(20)
        assert not outcome(hall)
        await hall.pass_time(10)
        assert outcome(hall)[0] is How.NO_SHOW


@slow
async def test_only_the_leagues_terms_and_the_called_match_are_taken(hall):
    async with hall.open(players=2):
        players = await hall.entered("Ada", "Bo")
        await hall.until(lambda: hall.league.rounds)
        host, guest = hall.seated(players)
        place = (await host.next(Called)).place
        terms = hall.league.terms(place)
        for hello, said in [
            (host_hello(host.me.key, host.name, replace(terms, league=None)), "league's terms"),
            (host_hello(host.me.key, "Eve", terms), "name that you entered"),
            (host_hello(guest.me.key, host.name, terms), "the key"),
        ]:
            host.link.post(HelloFor(place, hello))
            assert said in (await host.next(Declined)).reason
        await (await host.connect()).answer_call()
        await guest.next(Called)
        other = host_hello(host.me.key, host.name, terms)
        rival = Header.read(other, guest_hello(guest.me.key, guest.name, other))
        guest.link.post(HelloFor(place, rival.records[1]))
        assert "answers a different host's" in (await guest.next(Declined)).reason
        await (await guest.connect()).answer_call()
        host.link.post(HelloFor(place, other))
        assert (await guest.next(Matched)).host != other
        with pytest.raises(NoArbiter, match="has not called this match"):
            await ScriptedSeat(rival, 0, host.me, hall.nursery).connect(hall.code.arbiter)


@slow
async def test_the_board_and_the_addresses_reach_those_whom_they_concern(hall):
    async with hall.open(players=3):
        players = await hall.entered("Ada", "Bo", "Cy")
        await hall.until(lambda: hall.league.rounds)
        (table,) = hall.league.open_tables
        host, guest = hall.seated(players, table.number)
        (third,) = {*players} - {host, guest}

        async def shows(*doing):
            await third.next(
                Board, lambda b: [s.doing for s in b.tables.get(table.number, ())] == [*doing]
            )

        await shows(Doing.CALLED, Doing.WAITING)
        seats = await hall.begin(players, table.number)
        await shows(Doing.PLAYING, Doing.PLAYING)
        host.link.post(at := Listening(table.place, (Address("127.0.0.1", 9),)))
        assert await guest.next(Listening) == await (await guest.connect()).next(Listening) == at
        await seats[1].leave()
        await shows(Doing.PLAYING, Doing.ABSENT)
        assert not any(isinstance(each, Listening | Matched) for each in third.heard)


@slow
async def test_the_rounds_time_ends_each_kind_of_table(hall):
    async with hall.open(round_time=100_000, rounds=1):
        players = await hall.entered(*"ABCDEF")
        for player in players:
            await player.leave()
        await hall.organiser.start()
        for player in hall.seated(players, 1):
            await player.connect()
        await hall.begin(players, 1)
        came, absent = hall.seated(players, 2)
        await came.connect()
        await hall.pass_time(80)
        assert len(hall.league.open_tables) == 3
        await hall.pass_time(20)
        assert outcome(hall, 1) == (How.TIME, set())
        assert outcome(hall, 2) == (How.NO_SHOW, {absent.name})
        assert outcome(hall, 3) == (How.TIME, {each.name for each in hall.seated(players, 3)})
    assert log_path(hall.folder, Place(1, 1, 1)).exists()
    assert verdict_on(hall.folder) == "valid"


@slow
async def test_a_forfeit_counts_in_the_end_though_its_winner_never_closes(hall):
    async with hall.open(players=2):
        players = await hall.entered("Ada", "Bo")
        await hall.until(lambda: hall.league.rounds)
        host, guest = await hall.begin(players)
        await host.move()
        host.link.post(Claim(1))
        await hall.pass_time(200)
        await hall.until(lambda: hall.organiser.games[host.header.match].state.timer.is_grace)
        await hall.pass_time(30)
        await host.next(ClaimRuling)
    async with hall.open():
        await hall.until(lambda: hall.organiser.games)
        await hall.pass_time(SIT - 20)
        assert not outcome(hall)
        await hall.pass_time(21)
        assert outcome(hall) == (How.FORFEIT, {guest.header.hellos[1].name})
    assert verdict_on(hall.folder) == "valid"


@slow
async def test_a_pause_a_late_entry_and_a_ruling_shape_the_next_round(hall):
    async with hall.open(rounds=2):
        players = await hall.entered("Ada", "Bo")
        await hall.organiser.start()
        with pytest.raises(Refused, match="still being played"):
            await hall.organiser.start()
        hall.organiser.pause()
        seats = await hall.begin(players)
        await hall.organiser.rule(Ruling(1, 1, (players[0].key,), "Outside help"))
        await seats[0].send(seats[0].resign())
        await play(seats)
    async with hall.open():
        await hall.entered("Cy")
        await hall.settle()
        assert (len(hall.league.rounds), outcome(hall)) == (1, (How.RULING, {"Ada"}))
        assert not hall.league.table(1, 1).results
        await hall.organiser.start()
        assert sum(len(table.players) for table in hall.league.rounds[1]) == 3
    assert verdict_on(hall.folder) == "unfinished"


@slow
async def test_a_finished_league_stays_for_the_players_whom_a_restart_cut_off(hall, monkeypatch):
    monkeypatch.setattr(running, "PARTING_SECONDS", 600)
    async with hall.open(players=2):
        ada, bo = await hall.entered("Ada", "Bo")
        await hall.until(lambda: hall.league.rounds)
        await hall.organiser.drop(bo.key)
    async with hall.open(), trio.open_nursery() as nursery:
        nursery.start_soon(hall.running.finished)
        await trio.sleep(0.2)
        assert nursery.child_tasks
        await (await ada.connect()).next(Bye)
        await ada.leave()
    assert ada.league.is_over


@slow
async def test_guesses_at_the_words_keep_no_player_from_the_league_or_a_game(hall, monkeypatch):
    async with hall.open(players=2):
        players = await hall.entered("Ada", "Bo")
    for module in (league_access, arbiter_access):
        monkeypatch.setattr(module, "ARBITER_TRY_BURST", 0)  # as if they were all used up
    async with hall.open():
        with pytest.raises(NoArbiter, match="tried too often"):
            await hall.player("Eve").dial()
        await hall.game([await player.connect() for player in players])
        assert hall.league.is_over


@slow
async def test_full_public_relays_ask_for_a_port_and_make_way_for_a_player(
    hall, relay, monkeypatch
):
    monkeypatch.setattr(relay_visitors, "PUBLIC_RELAYS", [relay])
    for module in (relay_visitors, league_access):
        monkeypatch.setattr(module, "MAX_PUBLIC_WATCHERS", 2)
    hall.network = Network("127.0.0.1", 0, relay, relay_only=True)
    async with hall.open():
        ada, bo = await hall.entered("Ada", "Bo")
        with pytest.raises(NoArbiter, match="needs a forwarded port or a relay of its own"):
            await hall.player("Cy").dial()
        assert "forward a port" in hall.notices[0]
        await bo.leave()
        cy = await hall.player("Cy").connect()
        assert "needs a forwarded port" in (await cy.ask_to_enter()).reason
        await bo.connect()
        assert not (await cy.next(TurnedAway)).is_final
        await hall.organiser.start()
        await hall.game([ada, bo])  # on a second connection each
        assert hall.league.is_over


@slow
async def test_watchers_who_fill_the_public_relays_make_way_for_entrants(hall, relay, monkeypatch):
    monkeypatch.setattr(relay_visitors, "PUBLIC_RELAYS", [relay])
    for module in (relay_visitors, league_access):
        monkeypatch.setattr(module, "MAX_PUBLIC_WATCHERS", 2)
    hall.network = Network("127.0.0.1", 0, relay, relay_only=True)
    async with hall.open():
        watchers = [await hall.player(name).connect(hall.watch_code) for name in ("Yan", "Zoe")]
        for name, watcher in zip(("Ada", "Bo"), watchers, strict=True):
            await hall.entered(name)
            assert not (await watcher.next(TurnedAway)).is_final
        with pytest.raises(NoArbiter, match="needs a forwarded port"):
            await hall.player("Xi").dial(hall.watch_code)
        assert len(hall.organiser.connected) == 2


@slow
async def test_those_who_never_enter_make_way_once_they_have_had_time(hall, relay, monkeypatch):
    monkeypatch.setattr(relay_visitors, "PUBLIC_RELAYS", [relay])
    for module in (relay_visitors, league_access):
        monkeypatch.setattr(module, "MAX_PUBLIC_WATCHERS", 2)
    hall.network = Network("127.0.0.1", 0, relay, relay_only=True)
    async with hall.open():
        await hall.entered("Ada")
        idle = await hall.player("Zoe").connect(hall.code)
        with pytest.raises(NoArbiter, match="needs a forwarded port"):
            await hall.player("Bo").dial(hall.code)
        monkeypatch.setattr(league_access, "ENTERING_SECONDS", 0)
        await hall.entered("Bo")
        assert not (await idle.next(TurnedAway)).is_final
        with pytest.raises(NoArbiter, match="needs a forwarded port"):
            await hall.player("Xi").dial(hall.code)
        assert len(hall.organiser.connected) == 2


async def test_a_league_has_room_for_more_games_than_an_arbiter(hall, monkeypatch):
    monkeypatch.setattr(service, "MAX_MATCHES", 0)
    async with hall.open():
        players = await hall.entered("Ada", "Bo")
        await hall.organiser.start()
        await hall.game(players)
        assert outcome(hall)[0] is How.PLAYED


@slow
async def test_a_late_player_gets_past_someone_who_sits_in_the_room_at_a_relay(
    hall, relay, monkeypatch
):
    async def meet(stream, token, seat, seconds):
        return await real(stream, bytes(32) if token == room and seat else token, seat, 0.3)

    hall.network, real = Network("127.0.0.1", 0, relay, relay_only=True), relays.meet
    async with hall.open(players=2):
        (ada,), room = await hall.entered("Ada"), hall.code.relay_token
        await ada.leave()
        await hall.entered("Bo")
        await hall.until(lambda: hall.organiser.notes.calls)
        assert not hall.organiser.summoned()
        await hall.pass_time(SIT - 25)
        monkeypatch.setattr(relays, "meet", meet)
        called = await keep_dialling(
            hall.network, hall.code, ada.me, hall.nursery, ada.token, print
        )
        assert called.link.route.kind == "relay"
        await called.link.close()
