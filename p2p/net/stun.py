"""Learns our outside IPv4 address from a STUN server (RFC 8489), and what the router does to it.

Only the Binding request is needed. The libraries that have it run on asyncio or block, and open
their own sockets, whereas the question must come from the port that will punch.
"""

import secrets
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address
from typing import Literal

import trio

from facedown.p2p.addresses import Address, as_ip, is_loopback, own_ips
from facedown.p2p.errors import NoRoute
from facedown.p2p.net.network import Network
from facedown.p2p.net.punchable import is_public, punchable
from facedown.p2p.net.shared_port import SharedPort

STUN_SECONDS = 2
MAX_REPLY = 2048
_RESEND_SECONDS = 0.5
_HEADER = 20
_COOKIE = bytes.fromhex("2112a442")
_BINDING, _SUCCESS, _ERROR = b"\0\1", b"\1\1", b"\1\x11"
_MAPPED, _XOR_MAPPED, _OTHER_ADDRESS = 0x0001, 0x0020, 0x802C
_JUNK = "something other than a STUN server answers there"

NatKind = Literal["open", "keeps-ports", "changes-ports", "symmetric", "changes-ports-or-symmetric"]


@dataclass(frozen=True)
class Reply:
    outside: Address
    other: Address | None  # the server's second address, if it has one


@dataclass(frozen=True)
class NatReport:
    kind: NatKind
    outside: Address
    over_tcp: bool  # if not, a punch has to assume that the router keeps its port


def new_request() -> bytes:
    return _BINDING + bytes(2) + _COOKIE + secrets.token_bytes(12)


def read_reply(data: bytes, request: bytes) -> Reply:
    """Raises NoRoute."""
    if data[4:_HEADER] != request[4:] or int.from_bytes(data[2:4]) != len(data) - _HEADER:
        raise NoRoute(_JUNK)
    if data[:2] != _SUCCESS:
        raise NoRoute("it refused to tell our address" if data[:2] == _ERROR else _JUNK)
    found: dict[int, Address] = {}
    at = _HEADER
    while at < len(data):
        kind, size = int.from_bytes(data[at : at + 2]), int.from_bytes(data[at + 2 : at + 4])
        value = data[at + 4 : at + 4 + size]
        if len(value) == size == 8 and value[1] == 1:  # an IPv4 address
            mask = int.from_bytes(_COOKIE) if kind == _XOR_MAPPED else 0
            host = str(IPv4Address(int.from_bytes(value[4:]) ^ mask))
            if port := int.from_bytes(value[2:4]) ^ (mask >> 16):
                found.setdefault(kind, Address(host, port))
        at += 4 + size + -size % 4
    if not (outside := found.get(_XOR_MAPPED) or found.get(_MAPPED)):
        raise NoRoute("its answer holds no IPv4 address")
    return Reply(outside, found.get(_OTHER_ADDRESS))


def ipv4_port(network: Network) -> SharedPort:
    """Raises NoRoute."""
    bound = as_ip(network.bind or "0.0.0.0")
    if bound is None or bound.version != 4:
        raise NoRoute(f"not tried, since facedown is bound to {network.bind}")
    try:
        return SharedPort(str(bound))
    except OSError as error:
        raise NoRoute(f"no port could be opened to ask from ({error.strerror})") from None


async def outside_address(network: Network, server: Address, port: SharedPort) -> Address:
    """Where a TCP connection from that port seems to come from. Raises NoRoute."""
    reply, over_tcp = await _ask(port, (await _look_up(network, server))[0])
    return reply.outside if over_tcp else Address(reply.outside.host, port.number)


async def examine_nat(network: Network, server: Address) -> NatReport:
    """Raises NoRoute."""
    first, *others = await _look_up(network, server)
    with ipv4_port(network) as port:
        reply, over_tcp = await _ask(port, first)
        outside, own = reply.outside, own_ips()
        ip = IPv4Address(outside.host)
        if is_public(IPv4Address(first.host)) and not is_public(ip):
            raise NoRoute(f"it says that our address is {ip}, which cannot be so")
        if outside.port == port.number:
            is_ours = ip in own or ip.is_loopback
            return NatReport("open" if is_ours else "keeps-ports", outside, over_tcp)
        # Only a second destination shows whether each one is given a port of its own.
        named = reply.other and not network.loopback_only and punchable(reply.other, own)
        second = others[0] if others else named
        kind: NatKind = "changes-ports-or-symmetric"
        if second and second != first:
            with trio.move_on_after(STUN_SECONDS), suppress(NoRoute, OSError):
                again = await (_over_tcp if over_tcp else _over_udp)(port, second)
                kind = "changes-ports" if again.outside == outside else "symmetric"
        return NatReport(kind, outside, over_tcp)


async def _look_up(network: Network, server: Address) -> list[Address]:
    if network.loopback_only and not is_loopback(server.host):
        raise NoRoute(f"not tried, since facedown is bound to {network.bind}")
    if ip := as_ip(server.host):
        if ip.version != 4:
            raise NoRoute("only an IPv4 server can tell what the router does")
        return [Address(str(ip), server.port)]
    with trio.move_on_after(STUN_SECONDS), suppress(OSError, UnicodeError):
        found = await trio.socket.getaddrinfo(*server, socket.AF_INET, socket.SOCK_STREAM)
        return [*dict.fromkeys(Address(str(each[4][0]), server.port) for each in found)]
    raise NoRoute("that name is not known")


async def _ask(port: SharedPort, server: Address) -> tuple[Reply, bool]:
    """The reply, and whether it came over TCP. Both go at once: a server may ignore TCP."""
    replies: dict[bool, Reply] = {}
    fault = NoRoute(f"no answer in {STUN_SECONDS} s, so it is down or a firewall is in the way")
    began = trio.current_time()

    async def ask(over: Callable[[SharedPort, Address], Awaitable[Reply]], is_tcp: bool) -> None:
        nonlocal fault
        try:
            replies[is_tcp] = await over(port, server)
        except NoRoute as junk:
            fault = junk
        except ConnectionRefusedError:
            if not is_tcp:
                fault = NoRoute("the request was refused, so nothing is listening there")
        except OSError:
            pass
        else:
            # TCP takes two round trips to UDP's one.
            more = 0 if is_tcp else 2 * (trio.current_time() - began) + 0.05
            scope.deadline = min(scope.deadline, trio.current_time() + more)

    with trio.move_on_after(STUN_SECONDS) as scope:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(ask, _over_tcp, True)
            nursery.start_soon(ask, _over_udp, False)
    if not replies:
        raise fault
    return replies[max(replies)], max(replies)


async def _over_tcp(port: SharedPort, server: Address) -> Reply:
    # Left open, since a router may forget the port once its connection has ended.
    connected, request = port.enter_context(port.socket()), new_request()
    await connected.connect(server)
    await connected.send(request)
    data = b""
    while len(data) < (size := _HEADER + int.from_bytes(data[2:4].ljust(2, b"\0"))):
        if size > MAX_REPLY or not (chunk := await connected.recv(size - len(data))):
            raise NoRoute(_JUNK)
        data += chunk
    return read_reply(data, request)


async def _over_udp(port: SharedPort, server: Address) -> Reply:
    request = new_request()
    with port.socket(socket.SOCK_DGRAM) as connected:
        await connected.connect(server)  # so that only the server is heard
        while True:
            await connected.send(request)
            with trio.move_on_after(_RESEND_SECONDS):
                return read_reply(await connected.recv(MAX_REPLY), request)
