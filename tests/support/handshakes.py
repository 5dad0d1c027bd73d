"""A host and its callers in one trio loop, over real loopback sockets and real TLS."""

from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

import trio

from facedown.p2p.addresses import Address
from facedown.p2p.errors import UserError
from facedown.p2p.net import handshake
from facedown.p2p.net.network import Network
from facedown.p2p.start.host import hosting
from facedown.p2p.start.invite import room_token
from facedown.p2p.start.join import joining
from facedown.p2p.start.profile import Profile
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import load_identity

from support.pair import terms_for
from support.processes import PATIENCE

LOOPBACK = Network("127.0.0.1", 0)


async def until(condition):
    with trio.fail_after(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await trio.sleep(0.005)


def user_error_in(error):
    while isinstance(error, BaseExceptionGroup):
        (error,) = error.exceptions
    if not isinstance(error, UserError):
        raise error
    return str(error)


class Person:
    """After hosting or joining, either `match` is the match's id or `error` says why not."""

    def __init__(self, home, name, network=LOOPBACK):
        self.home, self.notices = Home(home), []
        self.profile = Profile(self.home, name, network, self.notices.append)
        self.invite = self.reachability = self.match = self.error = None

    @property
    def identity(self):
        return load_identity(self.home)

    @property
    def journals(self):
        return list(self.home.root.glob("matches/*.journal"))

    @asynccontextmanager
    async def hosts(self, terms=None):
        """Yields the invite."""
        self.invite = self.match = self.error = None

        def invited(invite, reachability):
            self.invite, self.reachability = invite, reachability

        async def host():
            try:
                async with hosting(self.profile, terms or terms_for(), invited) as seated:
                    self.match = seated.saved.referee.header.match
                    await (await seated.reconnector.connect(trio.sleep_forever, None)).flush()
                    await trio.sleep_forever()
            except (UserError, ExceptionGroup) as error:
                self.error = user_error_in(error)

        with trio.fail_after(PATIENCE):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(host)
                await until(lambda: self.invite or self.error)
                yield self.invite
                nursery.cancel_scope.cancel()

    async def joins(self, invite, review=None):
        async def accept(host, terms):
            return None

        self.match = self.error = None
        try:
            async with joining(self.profile, invite, review or accept) as seated:
                self.match = seated.saved.referee.header.match
        except (UserError, ExceptionGroup) as error:
            self.error = user_error_in(error)
        return self.match

    @asynccontextmanager
    async def paired_with(self, invite):
        """Yields an encrypted link to the host, on which nothing has been said."""
        async with await dial(invite) as stream:
            host = await handshake.request_game(stream, room_token(invite.room))
            await handshake.pair_as_guest(stream, self.identity, host, invite.password)
            yield await handshake.encrypt(stream, self.identity, host, answerer=False)


async def dial(invite):
    return await LOOPBACK.dial(invite.addresses[0])


def via(invite, *addresses):
    return replace(invite, addresses=addresses)


async def hung_up(stream):
    """Read until the other end closes, and return what it sent."""
    data = b""
    try:
        async for chunk in stream:
            data += chunk
    except trio.BrokenResourceError:
        pass
    return data


@asynccontextmanager
async def server(handle):
    """Yields the address of a loopback port at which `handle(stream)` answers."""
    async with trio.open_nursery() as nursery:
        serve = partial(trio.serve_tcp, handle, 0, host="127.0.0.1")
        (listener,) = await nursery.start(serve)
        yield Address(*listener.socket.getsockname())
        nursery.cancel_scope.cancel()


async def splice(one, other, seen=None):
    """Pass bytes both ways until either end closes, keeping a copy in `seen`."""

    async def copy(source, sink):
        try:
            async for chunk in source:
                if seen is not None:
                    seen.extend(chunk)
                await sink.send_all(chunk)
        except trio.BrokenResourceError:
            pass
        nursery.cancel_scope.cancel()

    async with one, other, trio.open_nursery() as nursery:
        nursery.start_soon(copy, one, other)
        nursery.start_soon(copy, other, one)
