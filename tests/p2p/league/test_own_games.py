"""A player signs only what follows from their own copy of the file, and only once."""

from contextlib import closing
from dataclasses import replace

import pytest
import trio

from facedown.p2p.errors import UserError
from facedown.p2p.league import own_games
from facedown.p2p.league.attendance import Attendance, Contradicted
from facedown.p2p.league.league_code import LeagueCode
from facedown.p2p.league.membership import Membership
from facedown.p2p.league.messages import Called, Matched
from facedown.p2p.league.own_games import OwnGames
from facedown.p2p.net.network import Network
from facedown.p2p.start.profile import Profile
from facedown.p2p.storage import identity
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import Identity
from facedown.p2p.storage.journal import journals
from facedown.p2p.storage.match_info import match_info_in
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.header import Header, guest_hello, host_hello
from facedown.protocol.league.events import Admission, How, Result
from facedown.protocol.referee import Referee
from facedown.protocol.signer import Signer

from support.leagues import PaperLeague, key, private_key


class Seat:
    """One player of a league's only table. What they post is kept, and goes nowhere."""

    def __init__(self, cup, folder, seat):
        self.table = cup.league.open_tables[0]
        self.name, network = cup.names_at(self.table)[seat], Network("127.0.0.1")
        me, code = Identity(folder, private_key(self.name), b""), LeagueCode("", (), "")
        self.attendance, self.posted = Attendance(network, code, me, cup.league), []
        self.attendance.post = self.posted.append
        profile = Profile(Home(folder), self.name, network, print)
        self.games = OwnGames(self.attendance, Membership(folder, "", key(self.name)), profile)

    def answer(self, host=None):
        self.attendance.called = Called(self.table.place, host)
        self.games.answer_call()
        return self.posted[-1].hello

    def offered(self, host, guest):
        self.attendance.matched = Matched(host, guest, bytes(32), bytes(32))
        return trio.run(self.games.next_game)


@pytest.fixture
def cup():
    return PaperLeague(2).pair()


def test_a_player_who_is_called_again_signs_the_same_hello(cup, tmp_path):
    host = Seat(cup, tmp_path, 0).answer()
    assert Seat(cup, tmp_path, 0).answer() == host
    assert Seat(cup, tmp_path, 1).answer(host) == Seat(cup, tmp_path, 1).answer(host)


@pytest.mark.parametrize("change", ["clock", "arbiter", "name", "key"])
def test_a_hello_that_does_not_follow_from_the_file_is_not_answered(cup, tmp_path, change):
    guest = Seat(cup, tmp_path, 1)
    name, terms = cup.names_at(guest.table)[0], cup.league.terms(guest.table.place)
    changes = {"clock": {"clock": 9000}, "arbiter": {"arbiter": terms.arbiter._replace(limit=5000)}}
    signer = private_key("Mallory" if change == "key" else name)
    terms = replace(terms, **changes.get(change, {}))
    with pytest.raises(Contradicted, match="does not follow"):
        guest.answer(host_hello(signer, "Eve" if change == "name" else name, terms))
    assert guest.posted == []


def test_a_second_match_for_one_game_is_refused(cup, tmp_path):
    host, guest = Seat(cup, tmp_path, 0), Seat(cup, tmp_path, 1)
    first = host.answer()
    assert guest.offered(first, guest.answer(first)).place == guest.table.place
    other = host_hello(private_key(host.name), host.name, cup.league.terms(host.table.place))
    with pytest.raises(Contradicted, match="had its match already"):
        guest.answer(other)
    with pytest.raises(Contradicted, match="another match"):
        guest.offered(other, guest_hello(private_key(guest.name), guest.name, other))


def test_an_admitted_game_is_never_begun_afresh(cup, tmp_path):
    host = Seat(cup, tmp_path, 0)
    cup.add(Admission(host.table.place, bytes(32)))
    assert (trio.run(host.games.next_game), host.games.lost) == (None, host.table.place)


@pytest.mark.parametrize("is_true", [True, False])
def test_a_filed_result_is_held_against_the_players_own_log(cup, tmp_path, monkeypatch, is_true):
    host, guest = Seat(cup, tmp_path, 0), Seat(cup, tmp_path, 1)
    monkeypatch.setattr(identity, "identity_with", lambda *_: host.attendance.me)
    header, place = Header.read(first := host.answer(), guest.answer(first)), host.table.place
    host.offered(*header.records)
    resigned = Signer(Referee(header), 1, private_key(guest.name)).resign().record
    with closing(SavedMatch.create(Home(tmp_path), header, 0, bytes(32), None)) as saved:
        saved.referee.receive(resigned)
        saved.save([resigned], [])
    winner = key(host.name if is_true else guest.name)
    cup.add(Admission(place, header.match)).add(Result(place, winner, How.PLAYED, bytes(32)))
    assert trio.run(host.games.next_game) is None
    assert ["is not the one in your log" in each for each in host.games.disputes] == [True] * (
        not is_true
    )
    assert match_info_in(journals(Home(tmp_path))[0]).settled


def test_a_player_who_waits_for_a_game_starts_on_its_proof(cup, tmp_path, monkeypatch):
    begun = []
    monkeypatch.setattr(own_games, "prove_ahead", lambda home, terms, deck: begun.append(terms))
    Seat(cup, tmp_path, 0)
    assert begun == [cup.league.rules.terms]


def test_a_membership_comes_back_whole_or_is_named(tmp_path):
    kept = Membership(tmp_path, "code", bytes(32), True, b"t", (("deck", 1),), {"1-1-1": bytes(32)})
    kept.save()
    assert Membership.read(tmp_path) == kept
    path = tmp_path / "membership"
    path.write_bytes(path.read_bytes().replace(b"version\x01", b"version\x02"))
    with pytest.raises(UserError, match="newer facedown"):
        Membership.read(tmp_path)
    path.write_bytes(b"\x81junk")
    with pytest.raises(UserError, match="you keep your place"):
        Membership.read(tmp_path)
