"""What `facedown doctor` says in each kind of home, against the real relay and coturn."""

from support.internet import KINDS
from support.lab_matches import PUBLIC

DIRECT, RELAYED, EITHER = "can go direct, if", "stay relayed, unless", "may otherwise stay relayed"
# A server with one address cannot tell the two kinds of router that change ports apart.
CHANGES = "Your NAT changes ports"
OVER_UDP = {
    "open": ("You have no NAT", DIRECT),
    "port-keeping": ("Your NAT keeps ports", DIRECT),
    "carrier": ("Your NAT keeps ports", DIRECT),
    "port-changing": (CHANGES, RELAYED),
    "symmetric": (CHANGES, RELAYED),
    "ipv6": (CHANGES, "you both have IPv6"),
    "udp-blocked": ("no answer", "may stay relayed"),
}
OVER_TCP = {"udp-blocked": ("Your NAT keeps ports", DIRECT), "port-changing": (CHANGES, EITHER)}


def start(lab, home, *options):
    return home.machine.facedown("doctor", "--json", *PUBLIC, *options, home=lab.folder())


def checks(doctor, code=0):
    assert doctor.finish() == code, doctor.stdout
    return {row["check"]: (row["ok"], row["text"]) for row in doctor.events}


def test_it_names_each_kind_of_nat_and_what_it_means(lab, internet):
    cases = [(kind, [], OVER_UDP[kind]) for kind in KINDS]
    cases += [(kind, ["--stun", internet.tcp_stun], says) for kind, says in OVER_TCP.items()]
    homes = [internet.home(kind) for kind, _, _ in cases]
    doctors = [start(lab, home, *case[1]) for home, case in zip(homes, cases, strict=True)]
    for (kind, _, says), home, doctor in zip(cases, homes, doctors, strict=True):
        found = checks(doctor)
        assert found["relay"][1].count("works") == 2
        assert "reaches the internet" in found["reach"][1]
        answered, text = found["nat"]
        assert all(words in text for words in says), (kind, text)
        assert answered == ("no answer" not in says) == (f"sees you as {home.address}." in text)


def test_it_names_a_relay_that_is_down_and_a_stun_server_that_lies(lab, internet):
    home = internet.home("port-keeping")
    internet.relays[1].kill()
    internet.make_stun_lie(f"{home.subnet}.9")
    found = checks(start(lab, home))
    assert found["relay"][0] is True
    assert "relay.mw.leastauthority.com:4001: the connection was refused" in found["relay"][1]
    assert found["nat"][0] is False
    assert f"{home.subnet}.9, which cannot be so" in found["nat"][1]


def test_it_fails_with_no_relay_and_names_a_stun_server_that_sends_junk(lab, internet):
    for relay in internet.relays:
        relay.kill()
    internet.make_stun_babble()
    found = checks(start(lab, internet.home("port-keeping")), code=6)
    assert (found["relay"][0], found["nat"][0]) == (False, False)
    assert "something other than a STUN server" in found["nat"][1]
