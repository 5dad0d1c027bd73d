import json
import socket

import pytest

from facedown.cli.main import run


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
