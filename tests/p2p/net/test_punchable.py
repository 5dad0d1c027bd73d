"""Which of a peer's addresses may be dialled. Nothing here opens a socket."""

from ipaddress import ip_address

import pytest

from facedown.p2p.addresses import Address
from facedown.p2p.net.punchable import punchable

OWN = [ip_address("203.0.113.9"), ip_address("2001:db8:1::9")]
REFUSED = {
    "this machine": "127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 :: ::1 localhost 203.0.113.9",
    "this home": "10.0.0.1 172.31.0.1 192.168.1.1 100.64.0.1 fd00::1 fec0::1 2001:db8:1::7",
    "link-local": "169.254.0.7 fe80::1 fe80::1%eth0",
    "many at once": "224.0.0.251 239.255.255.250 255.255.255.255 ff02::1 ff0e::1",
    "reserved": "240.0.0.1 192.0.0.8 198.18.0.1 100::1",
    "mapped": "::ffff:127.0.0.1 ::ffff:a00:1 ::ffff:203.0.113.9 ::10.0.0.1 ::ffff:0:10.0.0.1",
    "wrapped": "64:ff9b::10.0.0.1 64:ff9b:1::a00:1 2002:a00:1::1 2001::1 2001:db8:7::5efe:a00:1",
    "not an address": "example.invalid 2130706433 0x7f.1 0177.0.0.1 2001:db8:7::1%eth0",
}


@pytest.mark.parametrize("kind", REFUSED)
def test_only_somebody_elses_public_address_is_dialled(kind):
    assert [host for host in REFUSED[kind].split() if punchable(Address(host, 4747), OWN)] == []


@pytest.mark.parametrize(
    ("host", "plain"),
    [
        ("198.51.100.7", "198.51.100.7"),
        ("::ffff:198.51.100.7", "198.51.100.7"),
        ("2001:DB8:2:0::7", "2001:db8:2::7"),
    ],
)
def test_it_is_dialled_as_it_was_judged_and_never_on_a_low_port(host, plain):
    assert punchable(Address(host, 1024), OWN) == (plain, 1024)
    assert punchable(Address(host, 1023), OWN) is None
