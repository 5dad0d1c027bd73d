"""A league of real processes, whose `--json` players resign when a test says so."""

import json

from support.organisers import start_league


def until(process, kind, **fields):
    """The first event of that kind with those fields, whether or not it has been read."""

    def fits(event):
        return event.get("event") == kind and fields.items() <= event.items()

    found = next(filter(fits, process.events), None)
    while not found:
        found = event if fits(event := process.next(kind)) else None
    return found


def events_of(process, kind):
    return [event for event in process.events if event["event"] == kind]


class LiveLeague:
    def __init__(self, facedown, root, game, *options, name="cup"):
        self._facedown, self.folder, self.players = facedown, root / name, {}
        made = facedown("league", "new", self.folder, "--game", game, *options, home="organiser")
        assert made.finish() == 0, made.stderr
        self.organiser = start_league(facedown, self.folder)
        self.code, self.watch_code = self.organiser.code, self.organiser.watch_code

    def restart_organiser(self):
        self.organiser.kill()
        self.organiser = start_league(self._facedown, self.folder)

    def run(self, name, *arguments, **options):
        self.players[name] = self._facedown(*arguments, home=name, **options)
        return self.players[name]

    def join(self, name, *options, **more):
        arguments = "league", "join", self.code, "--name", name, "--json", *options
        return self.run(name, *arguments, **more)

    def enter(self, *names):
        for player in [*map(self.join, names)]:
            player.next("entered")

    def come_back(self, name, *options):
        return self.run(name, "league", "play", "--json", *options)

    def pairing(self, number):
        """The names at each table of that round that has two, and whoever has the bye."""
        found = until(self.organiser, "pairing", round=number)["tables"]
        tables = [[name for name in table["players"] if name] for table in found]
        byes = [names[0] for names in tables if len(names) == 1]
        return [names for names in tables if len(names) == 2], next(iter(byes), None)

    def await_game(self, name, number, game=1):
        """Until that game is admitted, and the player is in it."""
        return until(self.players[name], "status", state="playing", round=number, game=game)

    def resign(self, name, number, game=1):
        self.await_game(name, number, game)
        self.players[name].type("resign")

    def finish(self, *names):
        """Each of those players, and the organiser, must end well. Returns the verified league."""
        copies = []
        for name in names:
            player = self.players[name]
            until(player, "standings", over=True)
            assert player.finish() == 0, player.stderr
            copies.append(until(player, "entered")["copy"])
        assert self.organiser.finish() == 0, self.organiser.stderr
        logs = [log for name in names for log in self.players[name].home.glob("logs/*.fdlog")]
        check = self._facedown("league", "verify", self.folder, *copies, *logs, "--json")
        code, found = check.finish(), json.loads(check.stdout)
        assert (code, found["verdict"], found["problems"]) == (0, "valid", [])
        for name in names:
            assert self.players[name].events[-1]["standings"] == found["standings"]
        return found


def records(found):
    """Each player's points, and how any table that was not played went."""
    return {
        row["name"]: (row["points"], *(each["how"] for each in row["unplayed"]))
        for row in found["standings"]
    }
