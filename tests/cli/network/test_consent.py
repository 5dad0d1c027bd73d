"""Who is asked about the public relays, and who uses them. Nothing here leaves the machine."""

import pytest

from facedown.cli.lobby.menu import filled_in
from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.play import pregame
from facedown.cli.play.json_frontend import JsonFrontend
from facedown.cli.play.shell import Shell
from facedown.p2p.addresses import Address
from facedown.p2p.errors import UserError
from facedown.p2p.net.public_servers import PUBLIC_RELAYS, PUBLIC_STUN
from facedown.p2p.start.invite import Invite

QUESTION = "Use the public relays?"
NAMES = {each.host for each in PUBLIC_RELAYS}

# The interpreter reports each look-up and each send, whichever library makes it.
ONLY_LOOPBACK = """
import os, sys
def watch(event, arguments):
    if event.startswith(("socket.getaddrinfo", "socket.gethostby")):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto", "socket.sendmsg") and arguments[1]:
        host = arguments[1][0]
    else:
        return
    if host not in ("127.0.0.1", b"127.0.0.1"):
        os._exit(99)
sys.addaudithook(watch)
"""


@pytest.fixture
def host(run, outside, relay, monkeypatch):
    """Hosts, unbound, as far as the invite."""
    monkeypatch.delenv("FACEDOWN_BIND")
    outside.names = dict.fromkeys(NAMES, relay)

    def then_stop(show):
        def invited(*arguments):
            show(*arguments)
            raise UserError("That is far enough.")

        return invited

    monkeypatch.setattr(pregame, "show_invite", then_stop(pregame.show_invite))
    monkeypatch.setattr(JsonFrontend, "invited", then_stop(JsonFrontend.invited))

    def host(*options, lines=(), person=False):
        outside.clear()
        with monkeypatch.context() as patch:
            if person:
                patch.setattr(Shell, "is_person", True)
            result = run("host", "battlecon", *options, lines=lines)
        assert "far enough" in result.err
        result.contacted = {*outside.of("dial"), *outside.of("look up")}
        return result

    return host


@pytest.mark.slow
def test_a_person_is_asked_once_and_told_who_sees_what(host, home):
    first = host(lines=["maybe", "yes"], person=True)
    for fact in (QUESTION, *NAMES, PUBLIC_STUN.host, "IP addresses", "settings public on, or off"):
        assert fact in first.told
    again = host(person=True)
    assert QUESTION not in again.told
    for result in (first, again):
        assert result.contacted == NAMES
        assert "@" not in result.told
    assert not (home / "settings.toml").exists()  # which an earlier release must still read


@pytest.mark.slow
def test_no_is_kept_until_the_setting_changes(host, run):
    assert host(lines=["no"], person=True).contacted == set()
    again = host(person=True)
    assert (QUESTION in again.told, again.contacted) == (False, set())
    run("settings", "public", "on")
    assert host(person=True).contacted == NAMES
    run("settings", "public", "--reset")
    for _ in range(2):  # the end of input is no answer
        unanswered = host(person=True)
        assert (QUESTION in unanswered.told, unanswered.contacted) == (True, set())


@pytest.mark.parametrize("options", [("--json",), ("--bot", "random"), ()])
@pytest.mark.parametrize("kept", [(), ("on",)])
def test_a_program_is_never_asked_and_contacts_nobody_unbidden(host, run, options, kept):
    run("settings", "public", *kept)
    result = host(*options, lines=["yes"])
    assert (QUESTION in result.told, result.contacted) == (False, set())


@pytest.mark.slow
def test_a_program_opts_in_by_an_option_or_the_relay_setting(host, run):
    told = host("--json", "--relay", "public").objects[0]
    assert (told["invite"], told["reach"]) == (Invite.read(told["invite"]).code, "internet")
    run("settings", "relay", "public")
    assert host("--json").contacted == NAMES
    assert host("--json", "--relay", "off").contacted == set()


@pytest.mark.parametrize("options", [("--bind", "127.0.0.1"), ("--relay", "off")])
def test_a_person_who_has_ruled_them_out_is_not_asked(host, options):
    result = host(*options, lines=["yes"], person=True)
    assert (QUESTION in result.told, result.contacted) == (False, set())


@pytest.mark.slow
def test_an_answer_that_cannot_be_kept_still_counts(host, monkeypatch):
    def refuse(*_):
        raise UserError("The disk is full.")

    monkeypatch.setattr("facedown.cli.settings.write_whole", refuse)
    result = host(lines=["yes"], person=True)
    assert ("for this match only" in result.told, result.contacted) == (True, NAMES)


@pytest.mark.slow
def test_bound_to_loopback_a_whole_match_looks_up_no_name_and_sends_nothing_out(facedown):
    options = ("--bot", "random", "--json", "--relay", "public", "--stun", "stun.invalid:3478")
    host = facedown("host", "battlecon", "--port", 0, *options, home="a", before=ONLY_LOOPBACK)
    invite = host.next("invite")["invite"]
    by_code = facedown("join", invite.partition("@")[0], "--json", home="b", before=ONLY_LOOPBACK)
    assert by_code.finish() == 6
    assert "needs the public relays, and facedown is bound to 127.0.0.1" in by_code.stderr
    guest = facedown("join", invite, *options, home="b", before=ONLY_LOOPBACK)
    assert (guest.finish(), host.finish()) == (0, 0)
    assert facedown("doctor", "--port", 0, *options[2:], before=ONLY_LOOPBACK).finish() == 6
    caught = f"{ONLY_LOOPBACK}\nimport socket; socket.getaddrinfo('127.0.0.2', 1)\n"
    assert facedown("matches", before=caught).finish() == 99


OWN = Address("stun.invalid", 3478)


@pytest.mark.parametrize(
    ("options", "stun"),
    [
        ({}, None),
        ({"relay": Address("relay.invalid", 4001)}, None),
        ({"relay": "public"}, PUBLIC_STUN),
        ({"relay": "public", "stun": "off"}, None),
        ({"relay": "public", "stun": OWN}, OWN),
        ({"stun": OWN}, OWN),
        ({"relay": "public", "relay_only": True}, None),
        ({"relay": "public", "stun": OWN, "relay_only": True}, None),
        ({"relay": "public", "stun": OWN, "bind": "127.0.0.1"}, None),
    ],
)
def test_the_public_stun_server_comes_only_with_the_public_relays(options, stun):
    assert PlayOptions(**options).network().stun == stun


def test_the_settings_take_public_and_off_and_say_so_after_a_mistake(run, home):
    for name, value in [("relay", "PUBLIC"), ("stun", "off"), ("stun", str(OWN))]:
        assert run("settings", name, value, "--json").objects[0]["value"] == value.lower()
    resumed = PlayOptions().network_to_resume()
    assert (resumed.relay, resumed.relays, resumed.stun) == (None, PUBLIC_RELAYS, OWN)
    assert "nor is it public or off" in " ".join(run("settings", "relay", "pubic").err.split())
    assert "nor is it off" in " ".join(run("host", "keeps", "--stun", "public").err.split())
    (home / "settings.toml").write_text("public = true")
    assert "belongs in consent.toml" in run("settings").err


@pytest.mark.parametrize("room", ["48210937-", "4821 0937 ", "4 8 2 1 0 9 3 7 ", "4 4821-0937-"])
def test_the_lobby_takes_a_code_as_it_was_read_out(room):
    command, *words = filled_in(f"{room}amber otter piano storm".split(), None)
    assert (command, Invite.read(" ".join(words)).room) == ("join", "48210937")
