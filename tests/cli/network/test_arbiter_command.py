"""`facedown arbiter` as a real process, with scripted seats."""

import signal
import sys

import pytest
import trio

from facedown.p2p.net.arbiter_messages import Claim, Ruling
from facedown.protocol.header import Arbiter

from support.arbiters import connect_all, play, scripted_seats, start_arbiter


@pytest.mark.parametrize("limit", ["4s", "31d", "soon"])
def test_a_bad_limit_is_a_usage_error(run, limit):
    assert run("arbiter", "--limit", limit).code == 2


@pytest.mark.slow
async def test_a_forfeit_is_won_across_a_kill_and_its_log_verifies(facedown, tmp_path, run):
    first = start_arbiter(facedown, "arbiter", "5s")
    term = Arbiter(bytes.fromhex(first.events[0]["key"]), 5000)
    second = facedown("arbiter", "--port", 0, home="arbiter")
    assert (second.finish(), "Another arbiter is using" in second.stderr) == (6, True)
    async with trio.open_nursery() as nursery:
        alice, bob = await connect_all(first.code, scripted_seats(tmp_path, term, nursery))
        await alice.move()
        first.kill()
        again = start_arbiter(facedown, "arbiter", "5s")
        assert (again.code, again.events[0]["matches"]) == (first.code, 1)
        await connect_all(again.code, [alice, bob])
        assert bob.held == alice.held
        alice.link.post(Claim(1))
        alice.take((await alice.next(Ruling)).forfeit)
        await play([alice, bob])
        nursery.cancel_scope.cancel()
    assert again.next("claimed")["seat"] == 1
    ended = again.next("ended")
    (report,) = run("verify", "--json", *ended["logs"]).objects
    assert (report["verdict"], report["winner"], report["forfeit"]) == ("valid", 0, 1)
    assert (ended["match"], ended["forfeit"]) == (report["match"], 1)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C as a signal")
def test_it_says_how_to_use_it_and_stops_on_ctrl_c(facedown):
    process = facedown("arbiter", "--port", 0, "--limit", "3d")
    assert "a limit of 3 d for each move" in process.line()
    assert "facedown host GAME --arbiter " in process.line()
    process.popen.send_signal(signal.SIGINT)
    assert process.finish() == 0
    assert process.lines[-1].startswith("Stopped.")
