"""Many watchers in one process. They only read, since real ones check on machines of their own.

    crowd.py CODE COUNT

The first never reads, and keeps up its heartbeats so as not to be dropped for silence.
"""

import socket
import sys
from contextlib import suppress

import trio

from facedown.p2p.net.link import LinkDown
from facedown.p2p.net.network import Network
from facedown.p2p.start.find_host import HostSearch
from facedown.p2p.start.invite import Invite
from facedown.p2p.storage.home import Home
from facedown.p2p.watch.messages import Follow


async def read(link):
    with suppress(LinkDown):
        while True:
            await link.channel.next(60)


async def main(code, count):
    async with trio.open_nursery() as nursery:
        for number in range(count):
            link = (await HostSearch(Home.default(), Network("127.0.0.1"), code).run(nursery)).link
            link.post(Follow())
            nursery.start_soon(link.keep_sending)
            if number:
                nursery.start_soon(read, link)
            else:
                link.channel.stream.transport_stream.setsockopt(
                    socket.SOL_SOCKET, socket.SO_RCVBUF, 1
                )
        print("ready", flush=True)


trio.run(main, Invite.read(sys.argv[1]), int(sys.argv[2]))
