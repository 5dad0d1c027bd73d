"""Two `--json` BattleCON processes whose moves a test makes, so that it can stop in mid-match."""

from pathlib import Path


def wait_until_asked(*players):
    for player in players:
        player.next("ask")


def set_up(*players):
    """Make the five picks that each has begun to be asked. What comes next needs the other's."""
    for player in players:
        ask = next(event for event in reversed(player.events) if event["event"] == "ask")
        player.type(ask["moves"][0])
        for _ in range(4):
            player.type(player.next("ask")["moves"][0])


def resign(host, guest):
    guest.type("resign")
    host.next("end")
    guest.next("end")


def assert_same_valid_log(host, guest):
    assert (host.finish(), guest.finish()) == (0, 0), host.stderr + guest.stderr
    ends = [player.events[-1] for player in (host, guest)]
    assert [(end["verdict"], end["countersigned"]) for end in ends] == [("valid", True)] * 2
    assert Path(ends[0]["file"]).read_bytes() == Path(ends[1]["file"]).read_bytes()
