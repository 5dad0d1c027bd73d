"""A league whose organiser, players and watcher are all behind routers of their own."""

import json

from support.entrants import until
from support.lab_matches import PUBLIC


def test_a_league_is_played_and_watched_across_nats(lab, internet):
    kinds = ("symmetric", "port-keeping", "symmetric", "carrier")
    organisers, adas, bos, watchers = (internet.home(kind).machine for kind in kinds)
    folder, home = lab.folder() / "cup", lab.folder()

    def organise(*arguments):
        return organisers.facedown("league", *arguments, "--json", home=home)

    assert organise("new", folder, "--game", "battlecon", "--players", 2).finish() == 0
    organiser = organise("run", folder, *PUBLIC)
    codes = organiser.next("listening")
    ada, bo = (
        machine.facedown(
            "league", "join", codes["league"], "--json", "--name", name, home=lab.folder()
        )
        for machine, name in ((adas, "Ada"), (bos, "Bo"))
    )
    watcher = watchers.facedown(
        "league", "watch", codes["watch"], "--table", 1, "--json", home=lab.folder()
    )
    watcher.next("start")
    for player in (ada, bo):
        until(player, "ask")
        assert until(player, "route")["route"] == "relay"
    bo.type("resign")
    for player in (ada, bo):
        until(player, "standings", over=True)
    assert [each.finish() for each in (ada, bo, watcher, organiser)] == [0] * 4
    assert watcher.events[-1]["verdict"] == "valid"
    check = organise("verify", folder, until(ada, "entered")["copy"])
    assert (check.finish(), json.loads(check.stdout)["standings"][0]["name"]) == (0, "Ada")
