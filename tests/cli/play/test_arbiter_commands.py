"""`--arbiter`, `claim` and `matches`, with real processes."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from facedown.cli import main
from facedown.cli.lobby import menu
from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.play import start
from facedown.cli.play.frontend import Frontend
from facedown.cli.terminal.durations import time_in_words
from facedown.engines.game import Unsupported
from facedown.p2p.addresses import Address
from facedown.p2p.errors import UserError
from facedown.p2p.net.arbiter_code import ArbiterCode
from facedown.p2p.net.network import Network
from facedown.p2p.start.arbiter_offer import kept_private
from facedown.p2p.start.invite import Invite
from facedown.p2p.storage.arbiter_note import ArbiterNote

from support.arbiters import start_arbiter
from support.json_players import resign, set_up, wait_until_asked

slow = pytest.mark.slow
ANY_CODE = f"{'0' * 16}-a-b-c-d-{'a' * 26}"


def meet(facedown, code, hosts=(), guests=None):
    hosting = ["host", "battlecon", "--clock", "off", "--port", 0, "--json", "--name", "Alice"]
    host = facedown(*hosting, *["--arbiter", code] * bool(code), *hosts, home="alice")
    guests = ["--arbiter", code] if guests is None else guests
    invite = host.next("invite")["invite"]
    return host, facedown("join", invite, "--json", "--name", "Bob", *guests, home="bob")


def until_arbiter(player, **wanted):
    while not wanted.items() <= (event := player.next("arbiter")).items():
        pass
    return event


def listed(facedown, home):
    listing = facedown("matches", "--json", home=home)
    assert listing.finish() == 0
    return listing.events[0]


@slow
def test_a_match_is_finished_with_the_players_never_there_together(facedown):
    arbiter = start_arbiter(facedown, "arbiter", "3d")
    players = meet(facedown, arbiter.code)
    wait_until_asked(*players)
    for player in players:
        player.kill()
    ends, visits = {}, 0
    while not (len(ends) == 2 and all(end["countersigned"] for end in ends.values())):
        home, visits = ("alice", "bob")[visits % 2], visits + 1
        visit = facedown("resume", "--json", "--bot", "smart", "--wait", 0, home=home)
        code, ends[home] = visit.finish(), visit.events[-1]
        assert code == (3 if ends[home]["verdict"] == "unfinished" else 0), visit.stderr
        if visits == 3:
            assert "It is Bob's move. Bob has " in visit.stderr
            turns = [listed(facedown, home)["at_arbiter"] for home in ("alice", "bob")]
            assert [each["turn"] for each in turns] == ["theirs", "yours"]
            assert 2 * 86400 < turns[1]["seconds"] <= 3 * 86400 + 60
            arbiter.kill()
            assert listed(facedown, "bob")["at_arbiter"]["turn"] == "unknown"
            arbiter = start_arbiter(facedown, "arbiter", "3d")
    assert Path(ends["alice"]["file"]).read_bytes() == Path(ends["bob"]["file"]).read_bytes()
    assert (ends["bob"]["verdict"], ends["bob"]["steps"] > 8) == ("valid", True)


@slow
def test_a_walk_out_is_claimed_and_counts_in_the_record(facedown, monkeypatch):
    host, guest = meet(facedown, start_arbiter(facedown, "arbiter", "5s").code)
    assert host.next("start")["arbiter"]["limit"] == 5
    wait_until_asked(host, guest)
    guest.kill()
    host.type("claim")
    assert host.next("error")["message"] == "It is your move, so there is nothing to claim."
    host.next("ask")
    set_up(host)
    until_arbiter(host, timed=1, stored=True)
    monkeypatch.setenv("FACEDOWN_HOME", str(guest.home))
    assert "Your move in 1 match." in menu.greeting()
    until_arbiter(host, may_claim=True)
    host.type("claim")
    until_arbiter(host, grace=True, claiming=True)
    host.type("claim off")
    until_arbiter(host, grace=False, claiming=False, may_claim=True)
    host.type("claim")
    end = host.next("end")
    assert (end["verdict"], end["winner"], end["forfeit"], host.finish()) == ("valid", 0, 1, 0)
    assert listed(facedown, "alice")["record"]["wins"] == 1
    assert listed(facedown, "bob")["at_arbiter"]["turn"] == "over"
    late = facedown("resume", "--plain", home="bob")
    assert late.finish() == 0
    assert "This rests on the arbiter's word that Bob did not move in time" in late.stdout
    assert listed(facedown, "bob")["record"]["losses"] == 1


@slow
def test_each_game_of_a_series_is_admitted_and_kept(facedown, tmp_path):
    arbiter = start_arbiter(facedown, "arbiter")
    host, guest = meet(facedown, arbiter.code, ["--best-of", 3])
    for _ in range(2):
        wait_until_asked(host, guest)
        resign(host, guest)
    assert (host.finish(), guest.finish()) == (0, 0)
    assert host.events[-1]["series"]["wins"] == [2, 0]
    arbiter.popen.terminate()
    arbiter.finish()
    kept, own = (
        sorted(log.read_bytes() for log in each.home.rglob("*.fdlog")) for each in (arbiter, host)
    )
    assert (len(kept), kept) == (2, own)


@slow
def test_bad_arbiters_are_refused_before_anything_is_signed(facedown, tmp_path):
    arbiter = start_arbiter(facedown, "arbiter")
    code = ArbiterCode.read(arbiter.code)
    other_key, wrong_words = replace(code, pin="a" * 26), replace(code, words=tuple("abcd"))

    def refusal(process):
        assert process.finish() == 6
        return process.events[-1]["message"]

    def hosting(code):
        return facedown("host", "battlecon", "--json", "--port", 0, "--arbiter", code, home="carol")

    assert "different key" in refusal(hosting(other_key))
    assert "words in the arbiter's code are wrong" in refusal(hosting(wrong_words))
    host, guest = meet(facedown, code, guests=[])
    assert "names an arbiter, with key " in refusal(guest)

    def joining(code):
        return facedown("join", host.events[0]["invite"], "--json", "--arbiter", code, home="bob")

    assert "another arbiter than yours" in refusal(joining(other_key))
    arbiter.kill()
    assert "Cannot reach the arbiter" in refusal(joining(code))
    assert "Cannot reach the arbiter" in refusal(hosting(code))
    host.kill()
    assert "names no arbiter" in refusal(meet(facedown, None, guests=["--arbiter", code])[1])
    assert [*tmp_path.rglob("*.journal")] == []


def test_a_code_that_is_not_an_arbiters_is_a_usage_error(capsys):
    assert main.run(["host", "battlecon", "--arbiter", "123-a-b-c-d", "--json"]) == 2
    assert "not an arbiter's code" in json.loads(capsys.readouterr().out)["message"]


@pytest.mark.parametrize(
    ("invite", "options", "relay"),
    [
        ("123-a-b-c-d", {}, None),
        ("123-a-b-c-d", {"relay": "public"}, "public"),
        ("12345678-a-b-c-d", {}, "public"),
    ],
)
async def test_the_hosts_code_reaches_public_relays_only_by_consent(invite, options, relay):
    code = ArbiterCode.read(f"{ANY_CODE}@127.0.0.1:1+relay=public")
    chosen, frontend = PlayOptions(bind="127.0.0.1", **options), Frontend(None)
    allowed = await start.allowed_code(chosen, frontend, Invite.read(invite), code)
    assert allowed == replace(code, relay=relay)


def test_under_relay_only_the_hosts_code_brings_no_relay_of_its_own():
    code = ArbiterCode.read(f"{ANY_CODE}@relay=127.0.0.1:1")
    at_that, at_another = (Network(relay=Address("127.0.0.1", port)) for port in (1, 2))
    assert kept_private(code, at_another) == kept_private(code, at_that.privately()) == code
    with pytest.raises(UserError, match="would see your address"):
        kept_private(code, at_another.privately())


def test_a_later_releases_note_on_the_arbiter_is_not_taken_for_damage():
    note = ArbiterNote(ANY_CODE, b"token", 3)
    assert ArbiterNote.read(note.as_map()) == note
    with pytest.raises(Unsupported):
        ArbiterNote.read(note.as_map() | {"version": 2, "more": 1})


def test_a_time_is_told_in_its_two_largest_units():
    told = [time_in_words(seconds) for seconds in (0, 4.2, 90, 3600, 3601, 2 * 86400 + 7260)]
    assert told == ["0 s", "5 s", "1 min 30 s", "1 h", "1 h", "2 d 2 h"]
