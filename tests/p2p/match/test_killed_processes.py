"""Real processes, killed with no chance to tidy up."""

import json
import shutil
import socket
import time
from pathlib import Path

import pytest

from facedown.engines.decision import Decision
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.journal import journals
from facedown.p2p.storage.saved_match import peek

from support.pair import verify_bytes
from support.processes import PATIENCE

STORED = Path(__file__).parents[2] / "fixtures" / "homes"
HOMES = ("alice", "bob")


def begin(facedown):
    host = facedown("host", "battlecon", "--json", "--port", 0, "--clock", "off", home="alice")
    guest = facedown("join", host.next("invite")["invite"], "--json", home="bob")
    return [host, guest], [host.next("start"), guest.next("start")]


def check_same_valid_log(*processes):
    ends = [process.next("end") for process in processes]
    assert [process.finish() for process in processes] == [0] * len(processes)
    (log,) = {Path(end["file"]).read_bytes() for end in ends}
    assert verify_bytes(log).countersigned
    return log


def referee_in(home):
    return peek(journals(Home(home))[0])[1]


def decide(process, seat):
    decision = Decision(referee_in(process.home).lockstep.question(seat), None)
    while decision.moves:
        process.type(decision.texts[0])
        decision.pick(decision.moves[0])


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


@pytest.mark.parametrize("killed", [[0], [1], [0, 1]])
@pytest.mark.slow
def test_a_killed_match_goes_on_at_the_same_step_with_its_sealed_choice(facedown, killed):
    players, starts = begin(facedown)
    sealer, thinker = killed[0], 1 - killed[0]
    asks = [player.next("ask") for player in players]
    opened = referee_in(players[thinker].home).lockstep.seals_opened
    decide(players[sealer], sealer)
    seal = wait_for(lambda: referee_in(players[thinker].home).half_step.get(sealer))
    for seat in killed:
        players[seat].kill()
    for seat in killed:
        players[seat] = facedown("resume", "--json", home=HOMES[seat])
        again = players[seat].next("start")
        assert (again["match"], again["log"]) == (starts[seat]["match"], starts[seat]["log"])
    if thinker in killed:
        ask = players[thinker].next("ask")
        assert (ask["moves"], ask["view"]) == (asks[thinker]["moves"], asks[thinker]["view"])
    decide(players[thinker], thinker)
    wait_for(lambda: referee_in(players[thinker].home).lockstep.seals_opened > opened)
    players[sealer].type("resign")
    assert seal.encode() in check_same_valid_log(*players)


def test_both_come_back_at_new_addresses_and_one_passes_the_others(facedown):
    players, starts = begin(facedown)
    for player in players:
        player.next("ask")
    for player in players:
        player.kill()
    with socket.socket() as first, socket.socket() as second:
        for squatter, start in zip((first, second), starts, strict=True):
            squatter.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            squatter.bind(("127.0.0.1", int(start["addresses"][0].rpartition(":")[2])))
            squatter.listen()
        host = facedown("resume", "--json", "--bot", "random", home="alice")
        (address,) = host.next("start")["addresses"]
        assert address not in starts[0]["addresses"]
        guest = facedown("resume", "--json", "--bot", "random", "--at", address, home="bob")
        check_same_valid_log(host, guest)
    assert f"facedown resume --at {address}" in host.stderr


def test_two_processes_cannot_resume_one_match(facedown):
    (host, guest), starts = begin(facedown)
    second = facedown("resume", starts[0]["match"], home="alice")
    listing = facedown("matches", home="alice")
    assert (second.finish(), listing.finish()) == (6, 0)
    assert "already open in another facedown" in second.stderr
    assert "being played" in listing.stdout
    host.type("resign")
    check_same_valid_log(host, guest)


def test_a_killed_practice_match_resumes_with_its_bot(facedown):
    first = facedown("practice", "battlecon", "--json", "--opponent", "random")
    match = first.next("start")["match"]
    first.next("ask")
    first.kill()
    second = facedown("resume", "--json", "--bot", "random")
    assert second.next("start")["match"] == match
    check_same_valid_log(second)


@pytest.mark.parametrize("game", ["battlecon", "soldiers"])
@pytest.mark.slow
def test_the_stored_match_resumes_in_this_release(facedown, tmp_path, game):
    expected = json.loads((STORED / game / "match.json").read_text())
    for home in HOMES:
        shutil.copytree(STORED / game / home, tmp_path / home)
    sealed = [record.encode() for _, _, record in referee_in(tmp_path / "alice").entries()]
    host = facedown("resume", "--json", "--bot", "random", "--port", 0, home="alice")
    start = host.next("start")
    at = start["addresses"][0]
    guest = facedown("resume", "--json", "--bot", "random", "--port", 0, "--at", at, home="bob")
    log = check_same_valid_log(host, guest)
    assert start["match"] == expected["match"]
    assert Path(start["log"]).is_relative_to(tmp_path / "alice")
    assert len(sealed) == expected["entries"]
    assert all(record in log for record in sealed)
