"""Asking servers on loopback, some of them broken. The lab's tests ask coturn, through routers."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address

import pytest
import trio

from facedown.p2p.addresses import Address
from facedown.p2p.errors import NoRoute
from facedown.p2p.net import stun
from facedown.p2p.net.network import Network

LOOPBACK, FAR = Network("127.0.0.1"), Address("198.51.100.7", 40000)


def attribute(kind, address, mask=0):
    port, ip = address.port ^ (mask >> 16), int(IPv4Address(address.host)) ^ mask
    return kind.to_bytes(2) + b"\0\x08\0\1" + port.to_bytes(2) + ip.to_bytes(4)


def reply(request, body, kind=b"\1\1"):
    return kind + len(body).to_bytes(2) + request[4:] + body


def telling(address=None):
    def answer(request, seen):
        return reply(request, attribute(0x20, address or seen, 0x2112A442))

    return answer


async def serve(nursery, tcp=None, udp=None):
    """Each is given the request and its sender, and returns the answer or None for silence."""

    async def answer_stream(stream):
        with suppress(trio.BrokenResourceError, OSError):
            request, seen = await stream.receive_some(), Address(*stream.socket.getpeername())
            if tcp and (data := tcp(request, seen)) is not None:
                for at in range(0, len(data), 7):
                    await stream.send_all(data[at : at + 7])
            else:
                await stream.receive_some()

    async def answer_datagrams(task_status):
        with trio.socket.socket(type=socket.SOCK_DGRAM) as server:
            await server.bind(address)
            task_status.started()
            while True:
                request, seen = await server.recvfrom(100)
                if udp and (data := udp(request, Address(*seen))) is not None:
                    await server.sendto(data, seen)

    listeners = await trio.open_tcp_listeners(0, host="127.0.0.1")
    address = Address(*listeners[0].socket.getsockname())
    await nursery.start(trio.serve_listeners, answer_stream, listeners)
    await nursery.start(answer_datagrams)
    return address


async def ask(server):
    with stun.ipv4_port(LOOPBACK) as port:
        return await stun.outside_address(LOOPBACK, server, port), port.number


def test_the_masked_address_is_preferred_wherever_it_stands():
    request = stun.new_request()
    software, masked = "8022 0003 616263 00", "0020 0008 0001 a147 e112a643"
    body = attribute(1, FAR) + bytes.fromhex(software + masked)
    assert stun.read_reply(reply(request, body), request).outside == ("192.0.2.1", 32853)
    assert stun.read_reply(reply(request, attribute(1, FAR)), request).outside == FAR


async def test_the_question_comes_over_tcp_from_the_port_that_will_punch(nursery):
    outside, port = await ask(await serve(nursery, tcp=telling()))
    assert outside == ("127.0.0.1", port)
    assert (await ask(await serve(nursery, tcp=telling(FAR))))[0] == FAR


@pytest.mark.parametrize("tcp", [None, lambda *_: b"HTTP/1.1 400 Bad Request\r\n\r\n"])
async def test_over_udp_only_the_address_is_taken(nursery, tcp):
    outside, port = await ask(await serve(nursery, tcp, udp=telling(FAR)))
    assert outside == (FAR.host, port)


async def test_a_lost_datagram_is_sent_again(nursery, monkeypatch):
    monkeypatch.setattr(stun, "_RESEND_SECONDS", 0.01)
    answers = iter([lambda *_: None, *[telling(FAR)] * 1000])
    server = await serve(nursery, udp=lambda *asked: next(answers)(*asked))
    assert (await ask(server))[0].host == FAR.host


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        (lambda *_: b"", "something other than"),
        (lambda *_: b"\1\1\xff\xff" + bytes(3000), "something other than"),
        (lambda _, seen: telling()(stun.new_request(), seen), "something other than"),
        (lambda request, seen: telling()(request, seen)[:-1], "something other than"),
        (lambda request, _: request, "something other than"),
        (lambda request, _: reply(request, b"", kind=b"\1\x11"), "refused to tell"),
        (lambda request, _: reply(request, b"\0\x20\xff\xff\0\1"), "holds no IPv4 address"),
        (telling(Address(FAR.host, 0)), "holds no IPv4 address"),
    ],
)
async def test_junk_is_named(nursery, answer, says):
    with pytest.raises(NoRoute, match=says):
        await ask(await serve(nursery, answer, answer))


async def test_silence_and_a_closed_port_are_named(nursery, closed_port, monkeypatch):
    with pytest.raises(NoRoute, match="nothing is listening"):
        await ask(closed_port)
    monkeypatch.setattr(stun, "STUN_SECONDS", 0.02)
    with pytest.raises(NoRoute, match="no answer"):
        await ask(await serve(nursery))


async def test_bound_to_loopback_no_name_is_looked_up(monkeypatch):
    monkeypatch.delattr(trio.socket, "getaddrinfo")
    with pytest.raises(NoRoute, match="not tried"):
        await ask(Address("stun.invalid", 3478))


@pytest.mark.parametrize(
    ("ports", "kind"),
    [
        ([None], "keeps-ports"),
        ([1], "changes-ports-or-symmetric"),
        ([1, 1], "changes-ports"),
        ([1, 2], "symmetric"),
    ],
)
async def test_a_second_address_tells_the_routers_that_change_ports_apart(
    nursery, monkeypatch, ports, kind
):
    def through(port):
        return lambda request, seen: telling(Address(FAR.host, port or seen.port))(request, seen)

    async def look_up(*_):
        return servers

    servers = [await serve(nursery, tcp=through(port)) for port in ports]
    monkeypatch.setattr(stun, "_look_up", look_up)
    report = await stun.examine_nat(LOOPBACK, servers[0])
    assert (report.kind, report.outside.host, report.over_tcp) == (kind, FAR.host, True)


async def test_with_no_router_the_machine_is_open(nursery):
    report = await stun.examine_nat(LOOPBACK, await serve(nursery, udp=telling()))
    assert (report.kind, report.over_tcp) == ("open", False)
