"""A release plays today's code between two homes of the lab, through a relay that is named."""

import time

from compatibility.matches import BOT, assert_agreed, play, terms
from compatibility.programs import Process, new_interpreter

from support.internet import RELAY_PORT

RELEASED_SILENCE = 4  # seconds, after which it drops the connection


def test_they_stay_on_one_relayed_connection(release, today, seats, internet, started, tmp_path):
    """These routers could be punched, and today's code is given all that it needs to try."""
    relay = internet.relays[0]
    machines = [internet.home("port-keeping").machine for _ in seats]

    def start(seat, *arguments):
        stun = ["--stun", internet.tcp_stun] if seats[seat] is today else []
        unbound = *machines[seat].prefix, "env", "--unset", "FACEDOWN_BIND"
        command = *unbound, seats[seat].python.with_name("facedown"), *arguments, *stun, "--json"
        started.append(Process(new_interpreter([*map(str, command)], tmp_path / str(seat))))
        return started[-1]

    host = start(0, "host", *terms("battlecon"), *BOT, "--relay", f"{relay.address}:{RELAY_PORT}")
    guest = start(1, "join", host.next("invite")["invite"])
    ask = play(guest, 8)
    for machine in machines:
        machine.watch()
    time.sleep(RELEASED_SILENCE + 2)
    guest.type(ask["moves"][0])
    assert play(guest, 10_000)["event"] == "end"

    assert_agreed(release, today, tmp_path, [host, guest])
    for machine in machines:
        assert ("tcp", relay.address, RELAY_PORT) not in machine.dialled()
    ours = (host, guest)[seats.index(today)]
    assert [event["route"] for event in ours.all("route")] == ["relay"]
