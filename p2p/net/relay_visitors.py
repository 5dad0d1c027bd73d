"""How many watchers and players one listener may serve through the public relays."""

import math
from collections import Counter

from facedown.p2p.net.handshake import Stream
from facedown.p2p.net.link_route import kind_of
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.public_servers import PUBLIC_RELAYS
from facedown.p2p.storage.identity import key_in

MAX_PUBLIC_WATCHERS = 16  # and an arbiter's players, through the public relays: others own those


def uses_public_relays(listener: Listener) -> bool:
    return any(relay in PUBLIC_RELAYS for relay in listener.network.relays)


def overfills_public_relays(listener: Listener, stream: Stream, certificate: bytes) -> bool:
    if kind_of(stream) != "relay" or not uses_public_relays(listener):
        return False
    links = Counter(link.peer.public_bytes_raw() for link in listener.relayed_visitors())
    if links[key_in(certificate).public_bytes_raw()] % (each := listener.links_per_visitor):
        return False  # it is counted already
    return sum(math.ceil(count / each) for count in links.values()) >= MAX_PUBLIC_WATCHERS
