"""A watcher in a third home, with nothing but a short code."""

import re

from support.internet import STUN
from support.lab_matches import SHORT_CODE, LabMatch


def test_a_short_code_is_enough_to_watch_and_asks_no_stun_server(lab, internet):
    hosts, guests, watchers = (internet.home("symmetric") for _ in range(3))
    watchers.machine.watch()
    match = LabMatch(lab, hosts, "--watchers").join(guests)
    code = match.host.events[0]["watch"]
    assert re.fullmatch(SHORT_CODE, code)
    watcher = watchers.machine.facedown("watch", code, "--json", home=lab.folder())
    watcher.next("start")
    match.finish()
    assert (watcher.finish(), watcher.events[-1]["countersigned"]) == (0, True)
    assert "through a relay" in watcher.stderr
    assert STUN not in {each[1] for each in watchers.machine.dialled()}
