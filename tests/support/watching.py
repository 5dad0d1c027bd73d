"""An audience on loopback, with watchers who follow it and watchers who misbehave."""

from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import trio

from facedown.p2p.match.clock import Timeouts
from facedown.p2p.net.link import LinkDown
from facedown.p2p.net.listener import listening
from facedown.p2p.net.message_kinds import KINDS, Watchers
from facedown.p2p.net.network import Network
from facedown.p2p.start.find_host import HostSearch
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import load_identity
from facedown.p2p.watch.audience import Audience, fresh_code
from facedown.p2p.watch.failed_watch import not_found
from facedown.p2p.watch.feed import Feed
from facedown.p2p.watch.follower import Follower, Spectator
from facedown.p2p.watch.messages import Follow, Latest
from facedown.protocol.verify.verifier import report_on

from support.live import LOOPBACK
from support.processes import PATIENCE


def fed(feed):
    return [record for piece in feed.pieces for record in piece]


class Onlooker(Spectator):
    def __init__(self):
        self.notices, self.reports, self.link, self.copy = [], [], None, None
        self.steps, self.done = None, trio.Event()

    def notice(self, text):
        self.notices.append(text)

    def connected(self, link):
        self.link = link

    async def advanced(self, copy):
        self.copy, self.steps = copy, len(copy.referee.steps)

    async def ended(self, copy):
        self.reports.append(report_on(copy.referee))

    async def finished(self):
        with trio.fail_after(PATIENCE):
            await self.done.wait()
        return self.reports


class Stage:
    def __init__(self, folder, listener, code=None):
        self.folder, self.listener = folder, listener
        self.code = replace(code or fresh_code(listener), addresses=listener.addresses())
        self.audience = Audience(listener, load_identity(Home(folder / "a")), self.code, list)

    def show(self, referee):
        feed = Feed(referee)
        feed.update()
        self.audience.show(feed)
        return feed

    def watch(self, log=None, wait=PATIENCE, nursery=None):
        onlooker = Onlooker()

        async def follow():
            follower = Follower(Home(self.folder / "w"), LOOPBACK, self.code, onlooker, log)
            await follower.run(Timeouts(wait, wait))
            onlooker.done.set()

        (nursery or self.listener.nursery).start_soon(follow)
        return onlooker

    async def link(self, code=None, home="w", request=Follow()):  # noqa: B008
        """A watcher that does nothing more unless the test does it."""
        search = HostSearch(Home(self.folder / home), LOOPBACK, code or self.code, not_found)
        link = (await search.run(self.listener.nursery)).link
        self.listener.nursery.start_soon(_close_at_the_end, link)
        assert isinstance(await link.receive(PATIENCE, only=(Watchers,)), Watchers)
        if request:
            await link.send(request)
        return link


async def _close_at_the_end(link):
    try:
        await trio.sleep_forever()
    finally:
        await link.close()


async def all_heard(link):
    """Every message until it is hung up on."""
    heard = []
    with trio.fail_after(PATIENCE), suppress(LinkDown):
        while True:
            heard.append(await link.receive(PATIENCE, only=(*KINDS, Latest)))
    return heard


@asynccontextmanager
async def open_stage(folder, port=0, code=None, relay=None):
    async with listening(Network("127.0.0.1", port, relay), 0) as listener:
        yield Stage(folder, listener, code)
