"""A bot in the guest's seat, over loopback and the real protocol, with a home of its own."""

import math
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing
from dataclasses import replace
from pathlib import Path
from random import Random

import trio

from facedown.engines.bots import BOTS
from facedown.engines.questions import Answer
from facedown.p2p.match.clock import Timeouts
from facedown.p2p.match.live import BotPlayer, Match
from facedown.p2p.match.reconnector import Seated
from facedown.p2p.match.rematch import Rematch
from facedown.p2p.net.network import Network
from facedown.p2p.net.routes import Reachability
from facedown.p2p.start.host import hosting
from facedown.p2p.start.invite import Invite
from facedown.p2p.start.join import joining
from facedown.p2p.start.profile import Profile
from facedown.p2p.start.resume import resuming
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.journal import journal_path
from facedown.p2p.storage.saved_match import BOTS_FOLDER
from facedown.protocol.header import Terms


def _bots_home(home: Home) -> Home:
    return Home(home.folder(BOTS_FOLDER))


async def _play_as(bot: str, seating: AbstractAsyncContextManager[Seated]) -> None:
    async def agree(rematch: Rematch) -> None:
        rematch.agree()

    seated: Seated | None
    async with seating as seated:
        while seated:
            player = BotPlayer(BOTS[bot](Random()))
            match = Match(seated, player, Timeouts(math.inf, 0), stays=lambda _: True)
            with closing(seated.saved):
                await match.play()
            if seated.saved.info.settled:
                seated.saved.delete()  # the player's copy of the log is the same
            seated = await Rematch(match, match.kept, player).run(agree) if match.kept else None


@asynccontextmanager
async def _bots_nursery() -> AsyncIterator[trio.Nursery]:
    async with trio.open_nursery() as nursery:
        yield nursery
        nursery.cancel_scope.deadline = trio.current_time() + 1  # it stops on our goodbye


@asynccontextmanager
async def practising(profile: Profile, terms: Terms, deck: Answer | None) -> AsyncIterator[Seated]:
    bot = profile.practice
    assert bot
    home, network = _bots_home(profile.home), replace(profile.network, port=0)
    guest = Profile(home, f"{bot.title()} bot", network, lambda _: None, practice=bot)

    async def accept(host: str, terms: Terms) -> Answer | None:
        return deck

    def invited(invite: Invite, reachability: Reachability) -> None:
        nursery.start_soon(_play_as, bot, joining(guest, invite, accept))

    async with _bots_nursery() as nursery, hosting(profile, terms, invited) as seated:
        yield seated


@asynccontextmanager
async def resuming_practice(home: Home, path: Path, network: Network) -> AsyncIterator[Seated]:
    async with _bots_nursery() as nursery, resuming(home, path, network) as seated:
        saved, bots_home = seated.saved, _bots_home(home)
        assert saved.info.practice
        theirs = journal_path(bots_home, saved.referee.header.match, 1)
        if saved.referee.result and not theirs.exists():
            saved.note(settled=True)  # the bot leaves only once it has everything
        if not saved.info.settled:
            here = seated.reconnector.listener.addresses()
            seating = resuming(bots_home, theirs, replace(network, port=0), here)
            nursery.start_soon(_play_as, saved.info.practice, seating)
        yield seated
