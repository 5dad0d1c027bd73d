"""Who is contacted, as the packets show it: nobody, until the player has chosen so."""

import pytest

from support.internet import NAMES, RELAY_PORT, RELAYS, STUN, STUN_PORT
from support.json_players import assert_same_valid_log
from support.lab_matches import BOT, HOST, PUBLIC, SHORT_CODE, LabMatch, await_route
from support.namespaces import LOOK_UP, eventually

QUESTION = "Use the public relays?"
AT_RELAYS = {("tcp", address, RELAY_PORT) for address in RELAYS.values()}


def watched(home):
    home.machine.watch()
    return home


def third_parties(home):
    """Each look-up, and each packet to a public server."""
    sent = home.machine.dialled()
    return {each for each in sent if each == LOOK_UP or each[1] in NAMES.values()}


def play_bots(machines, folder, *options):
    host = machines[0].facedown(*HOST, *BOT, *options, home=folder / "host")
    invite = host.next("invite")["invite"]
    guest = machines[1].facedown("join", invite, "--json", *BOT, *options, home=folder / "guest")
    assert_same_valid_log(host, guest)


def test_programs_that_have_not_opted_in_contact_nobody(internet, tmp_path):
    """Not even where a person has said yes, since that answer is only for a terminal."""
    home = watched(internet.home("port-keeping"))
    mate = watched(internet.housemate(home))
    assert home.machine.facedown("settings", "public", "on", home=tmp_path / "host").finish() == 0
    doctor = home.machine.facedown("doctor", "--json", "--port", 0, home=tmp_path / "host")
    play_bots([home.machine, mate.machine], tmp_path)
    assert doctor.finish() == 0
    assert third_parties(home) == third_parties(mate) == set()
    assert any(each[1].startswith("10.") for each in mate.machine.dialled())  # it is watching


def test_a_run_that_is_bound_to_loopback_sends_nothing_though_it_has_opted_in(internet, tmp_path):
    home = watched(internet.home("open"))
    options = "--bind", "127.0.0.1", *PUBLIC
    play_bots([home.machine] * 2, tmp_path, *options)
    for command in (["doctor"], ["join", "48210937-amber-otter-piano-storm"]):
        home.machine.facedown(*command, "--json", *options, home=tmp_path / "host").finish()
    sent = home.machine.dialled()
    assert {address for _, address, _ in sent} == {"127.0.0.1"}
    assert LOOK_UP not in sent


def test_a_named_relay_brings_in_no_public_server(lab, internet, tmp_path):
    homes = [watched(internet.home("port-keeping")) for _ in range(2)]
    address = internet.new_address()
    own = internet.server(address).relay(address, tmp_path / "relay")
    play_bots([home.machine for home in homes], tmp_path, "--relay", own)
    assert third_parties(homes[0]) == third_parties(homes[1]) == set()


def test_stun_can_be_turned_off_by_itself(lab, internet):
    homes = [watched(internet.home("port-keeping")) for _ in range(2)]
    match = LabMatch(lab, homes[0], "--stun", "off").join(homes[1])
    eventually(lambda: ("udp", STUN, STUN_PORT) in third_parties(homes[1]))
    assert match.finish() == ["relay"]
    assert third_parties(homes[0]) == {LOOK_UP, *AT_RELAYS}


@pytest.fixture
def person(lab, tmp_path):
    """Types a command at a pseudo-terminal in a home, always as the same player."""
    from support.terminal import Terminal

    def start(home, *arguments):
        options = {"inside": home.machine, "before": lab.before, "columns": 200, "rows": 60}
        terminal = Terminal([*arguments, "--plain"], tmp_path / "person", **options)
        lab.callback(terminal.close)
        return terminal

    return start


def test_a_person_says_yes_once_and_reads_out_a_code(internet, person, tmp_path):
    home, far = watched(internet.home("port-keeping")), internet.home("carrier")
    first = person(home, "host", "keeps")
    first.is_told(QUESTION)
    assert all(name in first.story for name in NAMES)
    assert third_parties(home) == set()
    first.enter("yes")
    code = first.sees(SHORT_CODE)[0]
    assert third_parties(home) >= {LOOK_UP, *AT_RELAYS}

    spoken = f"{code[:4]} {code[4:]}".replace("-", " ").split()
    guest = far.machine.facedown("join", *spoken, "--json", home=tmp_path / "guest")
    first.until(lambda: "deck" in first.text)
    await_route(guest, "direct")
    guest.type("resign")
    assert guest.next("end")["verdict"] == "valid"
    first.close()

    second = person(home, "host", "keeps")
    assert second.sees(SHORT_CODE)[0] != code
    assert QUESTION not in second.story


def test_a_person_says_no_once_and_nobody_is_contacted(internet, person):
    home = watched(internet.home("port-keeping"))
    first = person(home, "host", "keeps")
    first.is_told(QUESTION)
    first.enter("no")
    first.sees(r"@10\.")
    first.close()

    second = person(home, "host", "keeps")
    second.sees(r"@10\.")
    assert QUESTION not in second.story
    assert third_parties(home) == set()


def test_an_arbiter_asks_before_it_uses_the_public_relays(internet, lab, tmp_path):
    from support.terminal import Terminal

    home = watched(internet.home("port-keeping"))
    terminal = Terminal(["arbiter"], tmp_path, inside=home.machine, before=lab.before, columns=200)
    lab.callback(terminal.close)
    terminal.sees("Use them, now and whenever you host")
    assert third_parties(home) == set()
    terminal.enter("y")
    terminal.sees(r"--arbiter \S+@relay=public")
