"""A league whose organiser and players are all behind routers of their own."""

import json

from support.entrants import until
from support.lab_matches import PUBLIC


def test_a_league_is_played_across_nats(lab, internet):
    kinds = ("symmetric", "port-keeping", "symmetric")
    organisers, adas, bos = (internet.home(kind).machine for kind in kinds)
    folder, home = lab.folder() / "cup", lab.folder()

    def organise(*arguments):
        return organisers.facedown("league", *arguments, "--json", home=home)

    assert organise("new", folder, "--game", "battlecon", "--players", 2).finish() == 0
    organiser = organise("run", folder, *PUBLIC)
    code = organiser.next("listening")["league"]
    ada, bo = (
        machine.facedown("league", "join", code, "--json", "--name", name, home=lab.folder())
        for machine, name in ((adas, "Ada"), (bos, "Bo"))
    )
    for player in (ada, bo):
        until(player, "ask")
        assert until(player, "route")["route"] == "relay"
    bo.type("resign")
    for player in (ada, bo):
        until(player, "standings", over=True)
    assert [each.finish() for each in (ada, bo, organiser)] == [0] * 3
    check = organise("verify", folder, until(ada, "entered")["copy"])
    assert (check.finish(), json.loads(check.stdout)["standings"][0]["name"]) == (0, "Ada")
