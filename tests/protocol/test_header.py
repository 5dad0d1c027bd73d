"""The two hellos: what they must hold, and whom a log is attributed to."""

from dataclasses import replace

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from nacl.bindings import crypto_core_ed25519_add

from facedown.protocol.encoding import pack, unpack
from facedown.protocol.header import Header, guest_hello, host_hello
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.records import Kind, Record, evidence

from support.forgery import ALICE, BOB, finished, twin_of, verify_records
from support.pair import Pair, terms_for, verify_bytes

HOST, GUEST = (Ed25519PrivateKey.from_private_bytes(bytes([n]) * 32) for n in (1, 2))
IDENTITY_POINT = (1).to_bytes(32, "little")
OF_ORDER_TWO = (2**255 - 20).to_bytes(32, "little")


def resigned(hello, signer, **changes):
    return Record.sign(Kind.HELLO, pack({**unpack(hello.body), **changes}), signer, FORMAT_1.tags)


def hellos(host=None, guest=None):
    first = resigned(host_hello(HOST, "Alice", terms_for()), HOST, **host or {})
    return [first, resigned(guest_hello(GUEST, "Bob", first), GUEST, **guest or {})]


def with_terms(**changes):
    return hellos(host={"terms": terms_for().as_map() | changes})


def assert_damaged(records, why):
    report = verify_records(records)
    assert report.verdict == "damaged"
    assert why in report.reason


def test_two_hellos_are_an_unfinished_match_that_waits_for_both():
    report = verify_records(hellos())
    assert (report.verdict, report.steps, report.waiting_for) == ("unfinished", 0, [0, 1])
    assert (report.game, report.players) == ("battlecon", ["Alice", "Bob"])


def test_the_hosts_hello_alone_is_unfinished_and_names_nobody():
    report = verify_records(hellos()[:1])
    assert (report.verdict, report.match, report.keys) == ("unfinished", None, [])


def test_a_fresh_nonce_from_either_seat_makes_a_new_match():
    first = host_hello(HOST, "Alice", terms_for())
    assert first != host_hello(HOST, "Alice", terms_for())
    matches = {Header.read(first, guest_hello(GUEST, "Bob", first)).match for _ in range(2)}
    assert len(matches) == 2


def test_the_keys_must_differ():
    first = host_hello(HOST, "Alice", terms_for())
    assert_damaged([first, guest_hello(HOST, "Bob", first)], "same key")


def test_a_guests_hello_fits_only_the_hello_that_it_answered():
    assert_damaged([hellos()[0], hellos()[1]], "different host")


@pytest.mark.parametrize(
    "key",
    [
        IDENTITY_POINT,
        OF_ORDER_TWO,
        bytes(32),
        b"\xff" * 32,
        crypto_core_ed25519_add(GUEST.public_key().public_bytes_raw(), OF_ORDER_TWO),
    ],
    ids=["identity", "order 2", "order 4", "not canonical", "mixed order"],
)
def test_a_key_outside_the_prime_order_group_is_refused(key):
    assert_damaged(hellos(guest={"key": key}), "weak")


def test_a_hello_must_be_signed_by_the_key_in_it():
    first, second = hellos()
    assert_damaged([first, resigned(second, HOST)], "signature")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"seat": 0}, "other seat"),
        ({"seat": True}, "wrong type"),
        ({"name": ""}, "1 to 40"),
        ({"name": "x" * 41}, "1 to 40"),
        ({"name": b"Bob"}, "wrong type"),
        ({"nonce": bytes(31)}, "32 bytes"),
        ({"key": bytes(31)}, "32 bytes"),
        ({"key": "k" * 32}, "wrong type"),
        ({"more": 1}, "exactly"),
    ],
)
def test_a_signed_but_malformed_hello_blames_nobody(change, why):
    assert_damaged(hellos(guest=change), why)


def test_a_hello_is_a_map_signed_as_a_hello():
    first, second = hellos()
    assert_damaged(
        [first, Record.sign(Kind.ENTRY, second.body, GUEST, FORMAT_1.tags)], "hello is missing"
    )
    assert_damaged([first, Record.sign(Kind.HELLO, pack([1]), GUEST, FORMAT_1.tags)], "wrong type")


@pytest.mark.parametrize("name", ["B", "é" * 40], ids=len)
def test_a_name_may_reach_either_limit(name):
    assert verify_records(hellos(guest={"name": name})).players == ["Alice", name]


@pytest.mark.parametrize(("name", "shown"), [("Bob\x1b[2J\n", "Bob?[2J?"), ("\u202eBob", "?Bob")])
def test_a_name_is_shown_without_its_controls(name, shown):
    assert verify_records(hellos(guest={"name": name})).players == ["Alice", shown]


@pytest.mark.parametrize(
    "change",
    [
        {"game": "chess"},
        {"rules": 2},
        {"options": {"fighters": ["nobody"]}},
        {"options": {"fighters": []}},
        {"options": {"fighters": ["karin"], "arena": 1}},
        {"clock": "blitz"},
        {"clock": True},
        {"clock": 0},
        {"clock": 86_400_001},
        {"cards": pack({})},
        {"game": "soldiers", "cards": 5},
        {"stakes": 5},
    ],
    ids=str,
)
def test_terms_from_a_later_release_are_unsupported(change):
    records = with_terms(**change)
    for report in map(verify_records, (records, records[:1])):
        assert (report.verdict, report.offender) == ("unsupported", None)
        assert "newer facedown" in report.reason


def test_a_later_game_is_named_whatever_else_its_terms_hold():
    assert "chess" in verify_records(with_terms(game="chess", stakes=5)).reason


@pytest.mark.parametrize("clock", ["off", "standard", 1, 86_400_000])
def test_each_kind_of_clock_is_read_back(clock):
    assert Header.read(*with_terms(clock=clock)).terms.clock == clock


@pytest.mark.parametrize("change", [{"rules": True}, {"game": 5}, {"options": []}], ids=str)
def test_terms_of_the_wrong_type_are_damaged(change):
    assert_damaged(with_terms(**change), "wrong type")
    assert_damaged(hellos(host={"terms": [change]}), "wrong type")


def test_terms_edited_after_signing_are_damaged_not_unsupported():
    first, second = hellos()
    assert_damaged([replace(first, body=with_terms(rules=2)[0].body), second], "signature")


@pytest.mark.parametrize(("version", "verdict"), [(0, "damaged"), (2, "unsupported")])
def test_another_format_version(version, verdict):
    log = finished().log()
    assert verify_bytes(log[:13] + version.to_bytes(2) + log[15:]).verdict == verdict


def test_half_a_format_version_is_no_later_format():
    assert verify_bytes(finished().log()[:13] + b"\2").verdict == "damaged"


def test_a_log_is_attributed_to_the_host_only_once_it_signs_for_this_match():
    pair = Pair()
    alice, bob = (key.public_key().public_bytes_raw().hex() for key in pair.keys)
    pair.act(BOB)
    assert verify_bytes(pair.log(BOB)).keys == [None, bob]
    pair.act(ALICE)
    assert verify_bytes(pair.log(ALICE)).keys == [alice, bob]


def test_two_histories_of_the_first_step_name_the_hosts_key():
    pair = Pair()
    first = pair.act(ALICE)
    report = verify_records([*pair.header.records, evidence(first, twin_of(pair, first))])
    assert report.keys[ALICE] == pair.keys[ALICE].public_key().public_bytes_raw().hex()


def test_a_stranger_who_answers_a_hello_and_resigns_gets_no_log_in_the_hosts_key():
    pair = Pair()
    pair.resign(BOB)
    report = verify_bytes(pair.log(BOB))
    assert (report.verdict, report.keys[ALICE], report.countersigned) == ("valid", None, False)
