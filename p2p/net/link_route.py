"""What a player is told of a connection: which way it goes, and how long a round trip takes."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_network
from socket import AF_INET, AF_INET6
from typing import Literal
from weakref import WeakSet

import trio

from facedown.p2p.addresses import IP, as_ip
from facedown.p2p.net.message_kinds import STAMPS, Ping

RouteKind = Literal["lan", "direct", "relay"]

_IN_WORDS = {"lan": "on the LAN", "direct": "directly", "relay": "through a relay"}
_IN_A_WORD = {"lan": "LAN", "direct": "direct", "relay": "relayed"}
_PRIVATE = [*map(ip_network, ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"])]
_relayed: WeakSet[trio.abc.Stream] = WeakSet()


@dataclass(frozen=True)
class LinkRoute:
    kind: RouteKind
    round_trip: float | None = None  # seconds

    @property
    def text(self) -> str:
        return f"Connected {_IN_WORDS[self.kind]}{self._timing(', with a round trip of')}."

    @property
    def brief(self) -> str:
        return _IN_A_WORD[self.kind] + self._timing(",")

    def _timing(self, lead: str) -> str:
        seconds = self.round_trip
        return "" if seconds is None else f"{lead} {max(round(1000 * seconds), 1)} ms"

    def looks_like(self, other: "LinkRoute") -> bool:
        """Whether the difference is too small to be worth showing."""
        ours, theirs = self.round_trip or 0, other.round_trip or 0
        return self.kind == other.kind and abs(ours - theirs) <= max(0.003, 0.15 * theirs)


def mark_relayed(stream: trio.abc.Stream) -> None:
    _relayed.add(stream)


def share_a_prefix(one: IP, other: IP) -> bool:
    """Machines of one home have global IPv6 addresses that begin alike."""
    return one.version == other.version == 6 and one.packed[:8] == other.packed[:8]


def kind_of(stream: trio.abc.Stream) -> RouteKind:
    if stream in _relayed:
        return "relay"
    with suppress(OSError):
        if isinstance(stream, trio.SocketStream) and stream.socket.family in (AF_INET, AF_INET6):
            ours, theirs = (
                as_ip(name[0])
                for name in (stream.socket.getsockname(), stream.socket.getpeername())
            )
            if ours and theirs and _is_near(ours, theirs):
                return "lan"
    return "direct"


def _is_near(ours: IP, theirs: IP) -> bool:
    local = theirs.is_loopback or theirs.is_link_local or any(theirs in each for each in _PRIVATE)
    return local or theirs == ours or share_a_prefix(ours, theirs)


class RoundTripMeter:
    """Times the link with the heartbeats themselves, so that measuring adds no message.

    A ping carries its sender's clock, and hands back the last reading from the other side plus
    the time for which that was held. What is missing from the result was spent on the way.
    """

    def __init__(self, first: float | None) -> None:
        # A busy machine only ever adds to a sample, so the least of the last few is the truth.
        self._samples = deque([] if first is None else [first], maxlen=3)
        self._their_lead: int | None = None  # how far their last reading was ahead of our clock
        self._awaits_echo, self._peer_echoes = False, True

    @property
    def seconds(self) -> float | None:
        return min(self._samples, default=None)

    def ping(self) -> Ping:
        if not self._peer_echoes:
            return Ping()  # shorter, as such a peer also pings twice as often
        now, lead, self._awaits_echo = _now(), self._their_lead, True
        return Ping(now % STAMPS, None if lead is None else (now + lead) % STAMPS)

    def hear(self, ping: Ping) -> None:
        self._peer_echoes = ping.stamp is not None
        if ping.stamp is not None:
            self._their_lead = ping.stamp - _now()
        if ping.echo is not None and self._awaits_echo:
            self._awaits_echo = False
            taken = (_now() - ping.echo + STAMPS // 2) % STAMPS - STAMPS // 2
            self.add(max(taken, 0) / 1000)

    def add(self, seconds: float) -> None:
        self._samples.append(seconds)


def _now() -> int:
    return round(1000 * trio.current_time())
