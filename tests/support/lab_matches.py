"""A match between two homes of the lab, by short code. It waits until a test plays it."""

import re
from random import Random

from support.json_players import assert_same_valid_log

PUBLIC = ("--relay", "public")
HOST = ("host", "battlecon", "--clock", "off", "--json")
BOT = ("--bot", "random")
SHORT_CODE = r"\d{8}(?:-[a-z]+){4}"


def routes(player):
    """Each route that it has reported, as far as its events have been read."""
    return [event["route"] for event in player.events if event.get("event") == "route"]


def await_route(player, route, times=1):
    """Wait until it has reported this route so many times."""
    while routes(player).count(route) < times:
        player.next("route")


class LabMatch:
    """The host is a bot. Each step is a call of its own, so that many matches can overlap."""

    def __init__(self, lab, home, *options, before=""):
        self._lab, self._random, self._answered = lab, Random(1), None
        arguments = *HOST, *BOT, *PUBLIC, "--port", 0, *options
        self.host = home.machine.facedown(*arguments, home=lab.folder(), before=before)

    @property
    def players(self):
        return self.host, self.guest

    @property
    def code(self):
        if not self.host.lines:
            self.host.next("invite")
        code = self.host.events[0]["invite"]
        assert re.fullmatch(SHORT_CODE, code), self.host.events[0]
        return code

    def join(self, home, *options, before=""):
        arguments = "join", self.code, "--json", *options
        self.guest = home.machine.facedown(*arguments, home=self._lab.folder(), before=before)
        return self

    def resume(self, hosts_home, guests_home):
        """Kill both players, and start them again in these homes with no option about routes."""
        for player in self.players:
            player.kill()
        self.host = hosts_home.machine.facedown("resume", "--json", *BOT, home=self.host.home)
        self.guest = guests_home.machine.facedown("resume", "--json", home=self.guest.home)
        self._answered = None

    def await_route(self, route, times=1):
        for player in self.players:
            await_route(player, route, times)

    def _question(self):
        """The guest's open question, which a wait for a route may have read past."""
        asks = [event for event in self.guest.events if event.get("event") == "ask"]
        return asks[-1] if asks and asks[-1] != self._answered else self.guest.next("ask", "end")

    def play(self, picks=8):
        """Make the guest's next picks. Eight need an answer from the host. False at the end."""
        for _ in range(picks):
            if (ask := self._question())["event"] == "end":
                return False
            self.guest.type(f"#{ask['id']} {self._random.choice(ask['moves'])}")
            self._answered = ask
        return True

    def finish(self):
        """Play to the end of the game. Returns the routes, on which both players must agree."""
        while self.play():
            pass
        assert_same_valid_log(*self.players)
        assert routes(self.host) == routes(self.guest)
        return routes(self.host)
