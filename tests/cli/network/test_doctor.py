import json
import socket
from unittest.mock import AsyncMock

import pytest

from facedown.cli.main import run
from facedown.p2p.addresses import Address
from facedown.p2p.errors import NoRoute
from facedown.p2p.net import stun
from facedown.p2p.net.public_servers import PUBLIC_RELAYS, PUBLIC_STUN


@pytest.fixture
def doctor(capfd):
    def examine(*options):
        code = run(["doctor", "--json", *map(str, options)])
        lines = map(json.loads, capfd.readouterr().out.splitlines())
        return code, {line["check"]: (line["ok"], line["text"]) for line in lines}

    return examine


def test_on_loopback_the_doctor_skips_what_would_leave_the_machine(doctor):
    code, found = doctor("--port", 0)
    assert code == 0
    assert {check: ok for check, (ok, _) in found.items()} == {
        "identity": True,
        "listening": True,
        "discovery": None,
        "router": None,
        "relay": None,
        "nat": None,
        "reach": True,
    }
    assert found["reach"][1].startswith("An invite reaches this machine only.")


def test_the_doctor_tries_the_relay(doctor, relay, closed_port):
    code, found = doctor("--relay", relay, "--relay-only")
    assert (code, found["relay"]) == (0, (True, f"{relay}: works"))
    assert found["listening"] == (None, "--relay-only is set")
    assert "this machine only" in found["reach"][1]
    code, found = doctor("--relay", closed_port, "--port", 0)
    assert (code, found["relay"][0]) == (6, False)
    assert "refused" in found["relay"][1]


def test_the_doctor_finds_a_port_in_use(capfd):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert run(["doctor", "--port", str(port)]) == 6
    assert f"FAILED  listening: Port {port} is already in use" in capfd.readouterr().out


@pytest.fixture
def examine_nat(monkeypatch, outside):
    monkeypatch.delenv("FACEDOWN_BIND")
    monkeypatch.setattr(stun, "examine_nat", AsyncMock(side_effect=NoRoute("no answer")))
    return stun.examine_nat


def test_one_public_relay_is_enough_and_the_doctor_names_both(doctor, outside, relay, examine_nat):
    first, second = PUBLIC_RELAYS
    outside.names[second.host] = relay
    code, found = doctor("--relay", "public")
    assert (code, found["relay"]) == (
        0,
        (True, f"{first}: that name is not known; {second}: works"),
    )
    assert found["nat"][0] is False
    assert found["nat"][1].startswith(f"{PUBLIC_STUN}: no answer. A relayed match works")
    assert "Try another server with --stun" in found["nat"][1]
    outside.names.clear()
    assert doctor("--relay", "public")[0] == 6


@pytest.mark.parametrize(
    ("kind", "over_tcp", "says"),
    [
        ("open", False, "no NAT, though there may be a firewall. A relayed match can go direct"),
        ("keeps-ports", False, "keeps ports. A relayed match can go direct"),
        ("changes-ports", True, "every destination. A relayed match can go direct"),
        ("changes-ports", False, "every destination. Expect a match to stay relayed"),
        ("symmetric", True, "another port. Expect a match to stay relayed"),
        ("changes-ports-or-symmetric", True, "can go direct if it is not"),
        ("changes-ports-or-symmetric", False, "is symmetric. Expect a match to stay relayed"),
    ],
)
def test_the_doctor_says_what_the_nat_means(doctor, examine_nat, kind, over_tcp, says):
    examine_nat.side_effect = [stun.NatReport(kind, Address("198.51.100.7", 5), over_tcp)]
    ok, text = doctor("--stun", "stun.invalid:3478")[1]["nat"]
    assert ok
    assert text.startswith("stun.invalid:3478 sees you as 198.51.100.7.")
    assert says in text


@pytest.mark.parametrize("options", [(), ("--relay", "public", "--stun", "off")])
def test_the_doctor_asks_no_stun_server_unless_it_is_allowed(doctor, examine_nat, options):
    assert doctor(*options)[1]["nat"][0] is None
    examine_nat.assert_not_called()
