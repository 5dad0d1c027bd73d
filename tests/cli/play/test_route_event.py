"""The `route` event of `--json`."""

import json
from types import SimpleNamespace

import pytest

from facedown.cli.play.json_frontend import JsonFrontend
from facedown.p2p.net.link_route import LinkRoute

BOT = ("--bot", "random", "--json")


@pytest.mark.slow
def test_each_game_of_a_series_gives_it_after_its_start(facedown):
    host = facedown("host", "battlecon", "--port", 0, "--best-of", 2, *BOT, home="ada")
    guest = facedown("join", host.next("invite")["invite"], *BOT, home="bo")
    assert (host.finish(), guest.finish()) == (0, 0)
    told = [each.get("route", each["event"]) for each in guest.events if each["event"] != "game"]
    assert told == ["start", "lan", "end"] * max(len(told) // 3, 2)


def test_it_comes_only_with_a_new_kind_in_a_game_against_someone(capfd):
    frontend = JsonFrontend(None)

    def change(route, *, kept=None, is_practice=False):
        frontend.route_changed(SimpleNamespace(route=route, kept=kept, is_practice=is_practice))

    change(LinkRoute("lan", 0.001), is_practice=True)
    for route in (LinkRoute("relay", 0.08), LinkRoute("relay", 0.2), None, LinkRoute("relay", 0.1)):
        change(route)
    change(LinkRoute("direct", 0.04))
    change(LinkRoute("lan", 0.001), kept="the link, between games")
    events = [*map(json.loads, capfd.readouterr().out.splitlines())]
    assert [(each["event"], each["route"]) for each in events] == [
        ("route", "relay"),
        ("route", "direct"),
    ]
    assert events[1]["text"] == "Connected directly, with a round trip of 40 ms."
