"""Alice hosts and Bob joins, with their homes side by side in one folder."""

import shutil
from pathlib import Path
from random import Random

from compatibility.comparing import assert_same_answers

GAMES = ["battlecon", "soldiers", "keeps", "cities", "muster"]
BOT = ["--bot", "smart"]
UNFINISHED = 3


def terms(game):
    return [game, "--clock", "off", *["--format", "blitz"] * (game == "soldiers")]


def meet(seats, folder, game, hosts=(), guests=(), front="--json"):
    hosting = ["host", *terms(game), "--name", "Alice", "--port", 0, "--json", *hosts]
    host = seats[0].start(folder / "alice", *hosting)
    joining = ["join", host.next("invite")["invite"], "--name", "Bob", front, *guests]
    return host, seats[1].start(folder / "bob", *joining)


def meet_again(seats, folder, hosts=(), guests=()):
    host = seats[0].start(folder / "alice", "resume", "--port", 0, "--json", *hosts)
    at = ["--at", host.next("start")["addresses"][0]]
    return host, seats[1].start(folder / "bob", "resume", "--port", 0, "--json", *at, *guests)


def play(player, picks, seed=1):
    """Make that many picks at random. Returns the next `ask`, or the `end` if that comes first."""
    random = Random(seed)
    for _ in range(picks):
        if (event := player.next("ask", "end"))["event"] == "end":
            return event
        player.type(f"#{event['id']} {random.choice(event['moves'])}")
    return player.next("ask", "end")


def resign_after(player, picks):
    if play(player, picks)["event"] == "ask":
        player.type("resign")


def pause(program, folder, game, picks=8):
    """Bob leaves at a question, and Alice is stopped as she waits for him."""
    if game == "muster":  # its one question is the deck, which only the shell asks
        host, guest = meet((program, program), folder, game, BOT, ["--yes"], "--plain")
    else:
        host, guest = meet((program, program), folder, game, BOT)
        play(guest, picks)
    guest.finish(UNFINISHED)
    host.next("start")
    host.stop()
    host.finish(UNFINISHED)


def copy_of(folder, name):
    return shutil.copytree(folder, folder.with_name(name))


def assert_agreed(release, today, folder, players):
    """Both finish with the same logs, which both programs find valid. Returns the reports."""
    for player in players:
        player.finish()
    logs, others = ([Path(end["file"]) for end in each.all("end")] for each in players)
    assert logs
    assert set(logs).isdisjoint(others)
    assert [log.read_bytes() for log in logs] == [log.read_bytes() for log in others]
    homes = folder / "reader", folder / "reader"
    results = assert_same_answers(release, today, homes, [["verify", log] for log in logs])
    reports = [result.objects[0] for result in results]
    for report, *ends in zip(reports, *(each.all("end") for each in players), strict=True):
        for each in (report, *ends):
            assert (each["verdict"], each["countersigned"]) == ("valid", True)
            assert each["winner"] == report["winner"]
    return reports
