"""The crash suite's match, with an arbiter that can be crashed as a player can."""

import trio

from facedown.p2p.net.network import Network
from facedown.p2p.start.host import hosting
from facedown.p2p.start.join import joining
from facedown.p2p.start.profile import Profile
from facedown.p2p.start.resume import resuming
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.match_info import match_info_in
from facedown.protocol.encoding import pack

from support.arbiters import open_arbiter
from support.arbitrated import LONG, SHORT
from support.crashes import LIFE, Crash, Life, Run, Side
from support.pair import NAMES, quick_terms
from support.processes import PATIENCE
from support.same_game import chooser

ARBITER = 2  # in place of a seat
_MESSAGES = {"holds", "claim", "admitted", "stored", "timer", "ruling"}


def always_reached(point):
    """Timing decides which of the two lines a record takes first, and so who passes it on."""
    if point.action == "send":
        return point.what in _MESSAGES or point.what.startswith(f"seat {point.seat}'s")
    is_written = point.what.startswith("seat ") or point.what in ("arbiter", "claim", "settled")
    return is_written and point.action.endswith("journal")


class _Player(Side):
    def note_sent(self, messages):
        super().note_sent(messages)
        for step in [value for kind, value in messages if kind == "claim"]:
            (path,) = self.journals()
            assert pack("claim") + pack(step) in self.synced(path), "claimed before it was synced"

    async def attend(self, match):
        while True:
            step = match.referee.lockstep.step
            if match.arbitration.state.may_claim and self.run.walks_out == 1 - self.seat:
                await match.arbitration.claim()
                await trio.sleep(0.01)
            elif not match.is_asking or self.run.walks_out == self.seat:
                with trio.move_on_after(0.02):
                    await match.changed()
            elif self.run.resigner == self.seat and step > self.run.resigns_after:
                self.run.resigned = True
                await match.resign()
            else:
                decision, random = match.decision, chooser(self.run.seed, self.seat, step)
                while decision.moves:
                    decision.pick(random.choice(decision.moves))
                await match.submit(decision)

    async def play_until_settled(self, seating):
        await self.live(seating)
        (path,) = self.journals()
        while not match_info_in(path).settled:
            await self.live(resuming(self.home, path, Network("127.0.0.1")))


class _Arbiter(Side):
    def __init__(self, run, folder):
        super().__init__(run, 0, folder)
        self.seat, self.home, self.luck = (
            ARBITER,
            Home(folder / "arbiter"),
            type(self.luck)(ARBITER),
        )

    def journals(self):
        return [*self.home.root.rglob("*.journal")]

    def logs(self):
        return [*self.home.root.rglob("*.fdlog")]

    def note_sent(self, messages):
        super().note_sent(messages)
        forfeits = [value["forfeit"] for kind, value in messages if kind == "ruling"]
        super().note_sent([("record", each) for each in forfeits if each])

    async def serve(self, limit, task_status):
        """Starts again after a crash."""
        is_first = True
        while True:
            LIFE.set(Life(self))
            try:
                async with open_arbiter(self.home.root, limit) as serving:
                    if is_first:
                        task_status.started(serving.code)
                    await trio.sleep_forever()
            except* Crash:
                is_first = False
            LIFE.set(None)
            if self.lost_power:
                self.forget_unsynced()
            self.lost_power = False


class ArbitratedRun(Run):
    limit, walks_out = LONG, None

    def __init__(self, folder, point=None):
        super().__init__(folder, "battlecon", point, resigns_after=3)
        self.sides = [_Player(self, seat, folder) for seat in (0, 1)]
        self._arbiter = _Arbiter(self, folder)

    def arbiters_log(self):
        (log,) = self._arbiter.logs()
        return log.read_bytes()

    async def play(self):
        async def accept(name, terms):
            return None

        def invited(invite, reachability):
            seating = joining(profiles[1], invite, accept)
            players.start_soon(self.sides[1].play_until_settled, seating)

        with trio.fail_after(PATIENCE):
            async with trio.open_nursery() as nursery:
                code, network = (
                    await nursery.start(self._arbiter.serve, self.limit),
                    Network("127.0.0.1", 0),
                )
                profiles = [
                    Profile(side.home, NAMES[side.seat], network, print, arbiter=code)
                    for side in self.sides
                ]
                async with trio.open_nursery() as players:
                    seating = hosting(profiles[0], quick_terms(self.game), invited)
                    players.start_soon(self.sides[0].play_until_settled, seating)
                nursery.cancel_scope.cancel()
        return self


class WalkOut(ArbitratedRun):
    """The guest never moves, and the host claims."""

    limit, walks_out = SHORT, 1
