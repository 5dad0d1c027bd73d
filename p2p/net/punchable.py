"""Which addresses we will dial on another's word."""

from collections.abc import Iterable
from ipaddress import ip_network

from facedown.p2p.addresses import IP, Address, as_ip
from facedown.p2p.net.link_route import share_a_prefix

LEAST_PORT = 1024

# Listed here because `is_global` changes between Pythons, and refuses the documentation ranges.
_GLOBAL_IPV6 = ip_network("2000::/3")
_NOT_PUBLIC = [
    ip_network(text)
    for text in (
        "0.0.0.0/8",
        "10.0.0.0/8",
        "100.64.0.0/10",  # inside a carrier's NAT
        "127.0.0.0/8",
        "168.63.129.16/32",  # looks public, but is the host of an Azure machine
        "169.254.0.0/16",
        "172.16.0.0/12",
        "192.0.0.0/24",
        "192.88.99.0/24",
        "192.168.0.0/16",
        "198.18.0.0/15",
        "224.0.0.0/3",  # multicast, reserved and broadcast
        "2001::/23",  # Teredo and other special uses
        "2002::/16",  # 6to4, which like Teredo wraps an IPv4 address
    )
]
_ISATAP = (b"\0\0\x5e\xfe", b"\2\0\x5e\xfe")  # wraps one too, under any prefix


def is_public(ip: IP) -> bool:
    if ip.version == 6 and (ip not in _GLOBAL_IPV6 or ip.packed[8:12] in _ISATAP):
        return False
    return not any(ip in each for each in _NOT_PUBLIC)


def punchable(address: Address, own: Iterable[IP]) -> Address | None:
    """The address in its plain form, unless it could be a service of this machine or this home."""
    ip = as_ip(address.host)
    if ip is None or not is_public(ip) or address.port < LEAST_PORT:
        return None
    if any(ip == each or share_a_prefix(ip, each) for each in own):
        return None
    return Address(str(ip), address.port)


def redialable(address: Address, own: Iterable[IP]) -> bool:
    """Whether to keep an address at which a peer that is not on our LAN says that it listens.

    A private one may serve another day, but not if it is this machine's or a usual service's.
    """
    ip = as_ip(address.host)
    if ip is None or ip.is_loopback or ip.is_link_local or ip.is_multicast or ip.is_unspecified:
        return False
    return ip not in own and (address.port >= LEAST_PORT or is_public(ip))
