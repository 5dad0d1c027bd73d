"""Addresses as players type them, and this machine's own."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple, Self

IP = IPv4Address | IPv6Address
MAX_ADDRESSES = 16  # from an invite, a peer or an announcement

_HOST_NAME = re.compile(r"([\w-]{1,63}\.)*[a-zA-Z][\w-]{0,62}\.?", re.ASCII)
_INTERFACE = re.compile(r"[\w.-]{1,32}", re.ASCII)


def as_ip(host: str) -> IP | None:
    try:
        ip = ip_address("127.0.0.1" if host.lower() == "localhost" else host)
    except ValueError:
        return None
    if isinstance(ip, IPv4Address):
        return ip
    # Python takes any text after a %, which we would then print, and look up as a name.
    if ip.scope_id and not (ip.is_link_local and _INTERFACE.fullmatch(ip.scope_id)):
        return None
    return ip.ipv4_mapped or ip


def is_loopback(host: str) -> bool:
    ip = as_ip(host)
    return ip is not None and ip.is_loopback


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        # No brackets around IPv6: a shell would need them quoted. The port follows the last colon.
        return f"{self.host}:{self.port}"

    @classmethod
    def read(cls, text: str) -> Self:
        """Raises ValueError."""
        host, _, port = text.strip().rpartition(":")
        host = host.removeprefix("[").removesuffix("]")
        sound = len(text) < 300 and (as_ip(host) or _HOST_NAME.fullmatch(host))
        if not sound or not re.fullmatch("[0-9]{1,5}", port) or not 0 < int(port) < 65536:
            raise ValueError(
                f"{text[:80]!a} is not an address with a port, such as 192.168.1.5:4747"
            )
        return cls(host, int(port))

    @property
    def is_public(self) -> bool:
        ip = as_ip(self.host)
        return ip is not None and ip.is_global


def own_ips() -> list[IP]:
    """The addresses at which another machine might reach this one. No packet is sent."""
    import ifaddr  # slow, and every command reads the settings, which hold addresses

    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # a sandbox forbids it, or descriptors have run out
        return []
    found = [
        ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
        for adapter in adapters
        for each in adapter.ips
    ]
    # A link-local IPv6 address is of no use without the name of the other machine's interface.
    usable = [ip for ip in found if not (ip.is_loopback or (ip.version == 6 and ip.is_link_local))]
    return sorted(dict.fromkeys(usable), key=lambda ip: (ip.version, ip.is_link_local))
