import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from cryptography import x509

from facedown.p2p.errors import UserError
from facedown.p2p.storage.identity import key_in, load_identity
from facedown.protocol.errors import Malformed

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")


def test_a_key_is_made_on_first_use_and_then_kept(alice, bob):
    assert not alice.home.root.exists()
    first = alice.identity
    assert alice.identity.public == first.public == key_in(first.certificate)
    assert bob.identity.public != first.public


def test_first_uses_at_the_same_moment_agree_on_one_key(alice):
    with ThreadPoolExecutor(8) as pool:
        identities = list(pool.map(load_identity, [alice.home] * 8))
    assert len({identity.certificate for identity in identities}) == 1


@on_posix
def test_only_the_owner_can_read_the_key_even_after_a_careless_copy(alice):
    path = alice.identity.path
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert stat.S_IMODE(path.parent.stat().st_mode) == 0o700
    path.chmod(0o644)
    load_identity(alice.home)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_the_certificate_suits_any_clock_and_vouches_for_no_other(alice):
    certificate = x509.load_der_x509_certificate(alice.identity.certificate)
    assert certificate.not_valid_before_utc.year <= 1970
    assert certificate.not_valid_after_utc.year >= 3000
    assert not certificate.extensions.get_extension_for_class(x509.BasicConstraints).value.ca


def test_a_key_file_from_a_later_release_asks_for_an_upgrade(alice):
    path = alice.identity.path
    assert path.read_bytes().startswith(b"facedown identity 1\n")
    path.write_bytes(b"facedown identity 2\nwho knows")
    with pytest.raises(UserError, match="newer facedown: upgrade"):
        load_identity(alice.home)


CERTIFICATE = b"-----BEGIN CERTIFICATE"
DAMAGE = {
    "empty": lambda ours, theirs: b"",
    "binary": lambda ours, theirs: bytes(range(256)),
    "cut short": lambda ours, theirs: ours[:-100],
    "no certificate": lambda ours, theirs: ours[: ours.index(CERTIFICATE)],
    "another's certificate": lambda ours, theirs: (
        ours[: ours.index(CERTIFICATE)] + theirs[theirs.index(CERTIFICATE) :]
    ),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_key_file_is_reported_and_never_replaced(alice, bob, damage):
    path = alice.identity.path
    damaged = DAMAGE[damage](path.read_bytes(), bob.identity.path.read_bytes())
    path.write_bytes(damaged)
    with pytest.raises(UserError, match="is damaged: restore that file"):
        load_identity(alice.home)
    assert path.read_bytes() == damaged


def test_a_certificate_for_another_kind_of_key_is_refused(alice):
    ed25519, x25519 = (bytes.fromhex(f"302a300506032b65{end}") for end in ("70", "6e"))
    with pytest.raises(Malformed, match="not for an Ed25519 key"):
        key_in(alice.identity.certificate.replace(ed25519, x25519))
