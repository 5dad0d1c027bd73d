import shlex
from dataclasses import replace
from random import Random

import pytest

from facedown.p2p.addresses import Address, is_loopback
from facedown.p2p.net.public_servers import PUBLIC
from facedown.p2p.start.invite import Invite
from facedown.p2p.start.wordlist import WORDS

PLACES = (Address("192.168.1.5", 4747), Address("2001:db8::5", 4747))
INVITE = Invite("7", ("amber", "otter", "piano", "storm"), PLACES, Address("relay.example", 4001))
TEXT = "7-amber-otter-piano-storm@192.168.1.5:4747+2001:db8::5:4747+relay=relay.example:4001"


def test_the_words_are_worth_32_bits():
    invites = [Invite.fresh(None) for _ in range(3000)]
    assert len(set(WORDS)) ** len(invites[0].words) >= 2**32
    assert {word for invite in invites for word in invite.words} == set(WORDS)
    assert any(len(set(invite.words)) < 4 for invite in invites)  # each is drawn from them all


def test_a_room_is_a_short_number_but_has_64_bits_with_a_relay():
    assert 1 <= int(Invite.fresh(None).room) <= 999
    rooms = [int(Invite.fresh(INVITE.relay).room, 16) for _ in range(100)]
    for bit in range(64):
        assert {room >> bit & 1 for room in rooms} == {0, 1}


def test_an_invite_needs_no_quoting_and_reads_back():
    assert str(INVITE) == TEXT
    for invite in (INVITE, replace(INVITE, words=WORDS), replace(INVITE, addresses=())):
        assert shlex.quote(str(invite)) == str(invite)
        assert Invite.read(str(invite)) == invite


@pytest.mark.parametrize(
    "pasted",
    [
        TEXT.upper(),
        f"  {TEXT}\r\n",
        f'"{TEXT}".',
        f"`{TEXT}`",
        f"\u201c{TEXT}\u201d,",
        f"({TEXT})!",
        f"facedown join {TEXT}",
        TEXT.replace("-", " "),
        TEXT.replace("-", "\u2013"),
        TEXT.replace("+", "+\n"),
        TEXT.replace("2001:db8::5", "[2001:db8::5]"),
    ],
)
def test_reading_forgives_what_chat_programs_and_people_do(pasted):
    assert Invite.read(pasted) == INVITE


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "an invite looks like"),
        ("7", "an invite looks like"),
        ("192.168.1.5:4747", "an invite looks like"),
        ("7-amb\x1ber", "an invite looks like"),
        ("7-amber@192.168.1.5", "not an address with a port"),
        ("7-amber@192.168.1.5:0", "not an address with a port"),
        ("7-amber@192.168.1.5:65536", "not an address with a port"),
        ("7-amber@192.168.1.256:1", "not an address with a port"),
        ("7-amber@relay=", "not an address with a port"),
        ("7-amber@\u017fite.example:1", "not an address with a port"),
        ("7-amber@fe80::1%\x1b[2j:1", "not an address with a port"),
        ("7-amber@::1%name.example:1", "not an address with a port"),
        ("7-" + "a" * 2000, "too long"),
        ("7-amber@" + "+".join(f"127.0.0.1:{port}" for port in range(1, 19)), "too long"),
    ],
)
def test_what_is_not_an_invite_is_refused_in_printable_words(text, reason):
    with pytest.raises(ValueError, match=reason) as refusal:
        Invite.read(text)
    assert str(refusal.value).isprintable()


def test_a_mangled_invite_is_refused_or_is_safe_to_print():
    random, accepted = Random(0), 0
    for _ in range(3000):
        text = list(TEXT)
        for _ in range(random.randint(1, 3)):
            text[random.randrange(len(text))] = random.choice("@+:%-=[] \0\x1b\u202ea1.")
        try:
            invite = Invite.read("".join(text))
        except ValueError:
            continue
        accepted += 1
        assert shlex.quote(str(invite)) == str(invite)
    assert accepted


@pytest.mark.parametrize("host", ["127.0.0.1", "127.8.9.1", "::1", "LocalHost", "::ffff:127.0.0.1"])
def test_every_spelling_of_loopback_counts(host):
    assert is_loopback(host)


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "localhost.example", "127.0.0.1.example"])
def test_what_only_looks_like_loopback_does_not(host):
    assert not is_loopback(host)


SHORT = Invite("04821093", INVITE.words, (), PUBLIC)


def test_with_the_public_relays_the_code_is_eight_digits_and_is_the_whole_invite():
    invites = [Invite.fresh(PUBLIC) for _ in range(300)]
    assert all(Invite.read(str(each)) == each and str(each) == each.code for each in invites)
    for digits in zip(*(each.room for each in invites), strict=True):
        assert set(digits) == set("0123456789")
    assert len(invites[0].room) == 8


@pytest.mark.parametrize("room", ["0482 1093", "0482-1093", "04 82 10 93", "048 - 210\u201393"])
def test_the_digits_may_be_typed_in_groups(room):
    assert Invite.read(f"{room} amber otter piano storm") == SHORT


@pytest.mark.parametrize("room", ["4821093", "048210933", "0482"])
def test_a_digit_too_few_or_too_many_is_caught_before_anything_is_dialled(room):
    with pytest.raises(ValueError, match=f"8 digits and this one has {len(room)}"):
        Invite.read(f"{room}-amber-otter-piano-storm")


@pytest.mark.parametrize("room", ["O4821093", "0482l093", "0482109e", "04821093amber"])
def test_so_is_a_letter_among_the_digits(room):
    with pytest.raises(ValueError, match=f'8 digits and this one begins with "{room.lower()}"'):
        Invite.read(f"{room}-amber-otter-piano-storm")


def test_a_code_may_be_written_down_with_commas():
    assert Invite.read("0482, 1093, Amber, otter,piano, storm.") == SHORT


def test_only_eight_digits_with_no_named_relay_stand_for_the_public_relays():
    assert Invite.read(f"{SHORT}@192.168.1.5:4747").relay == PUBLIC
    assert Invite.read(f"{SHORT}@relay={INVITE.relay}").relay == INVITE.relay
    for room in ("7", "999", "1234567890123456", "12345678abcdef12"):
        assert Invite.read(f"{room}-amber").relay is None
    assert Invite.read("1234567a-amber@192.168.1.5:4747").relay is None
