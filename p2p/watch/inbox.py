"""Reads a watcher's connection ahead of the checking, which can be slower than play.

Otherwise the ending could still be unread when the player's facedown closes the connection.
"""

import math

import trio

from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.message_kinds import Bye, HelloMessage, Message, Over, RecordMessage
from facedown.p2p.watch.messages import Latest
from facedown.p2p.watch.served_watcher import STALL_SECONDS
from facedown.protocol.errors import Malformed

MAX_UNCHECKED = 2**23  # bytes that are read ahead, and again that are gathered for one check
_OVERHEAD = 512  # roughly what holding any message costs
_SHOWN = (HelloMessage, RecordMessage, Latest, Over, Bye)


def size_of(message: Message) -> int:
    return _OVERHEAD + (len(value) if isinstance(value := message.value(), bytes) else 0)


class Inbox:
    def __init__(self, link: Link) -> None:
        self._link, self._size = link, 0
        self._put, self._get = trio.open_memory_channel[Message | Exception](math.inf)
        self._taken = trio.lowlevel.ParkingLot()

    async def fill(self) -> None:
        try:
            while True:
                while self._size > MAX_UNCHECKED:
                    await self._taken.park()
                message = await self._link.receive(STALL_SECONDS, only=_SHOWN)
                self._size += size_of(message)
                self._put.send_nowait(message)
                if isinstance(message, Bye):
                    await self._link.close()  # the player is waiting for that
                    return
        except (LinkDown, Malformed) as fault:
            self._put.send_nowait(fault)

    async def next(self) -> Message:
        """Raises LinkDown or Malformed, once all that came before has been taken."""
        try:
            message = self._get.receive_nowait()
        except trio.WouldBlock:
            message = await self._get.receive()
        if isinstance(message, Exception):
            raise message
        self._size -= size_of(message)
        self._taken.unpark_all()
        return message
