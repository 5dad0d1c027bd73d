"""A player's Ed25519 key, and the certificate that carries it into TLS."""

import warnings
from dataclasses import dataclass
from datetime import UTC, datetime
from os.path import lexists
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import InternalError, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from filelock import FileLock

from facedown.p2p.errors import UserError, from_newer_release, writing
from facedown.p2p.storage.home import Home, is_file, keep_private, write_whole
from facedown.p2p.storage.journal import journals
from facedown.protocol.errors import Malformed
from facedown.protocol.records import public_key

_TITLE = b"facedown identity "
_FIRST_LINE = _TITLE + b"1"
_UNREADABLE = (ValueError, TypeError, UnsupportedAlgorithm, InternalError, x509.InvalidVersion)


@dataclass(frozen=True)
class Identity:
    path: Path  # `ssl` loads keys only from files
    key: Ed25519PrivateKey
    certificate: bytes  # DER

    @property
    def public(self) -> Ed25519PublicKey:
        return self.key.public_key()


def load_identity(home: Home, *, spare: bool = False) -> Identity:
    """Made on first use. The spare lets two terminals that share a home play each other."""
    home.folder()
    path = home.key_file(spare=spare)
    if not path.exists():
        with writing(path), FileLock(home.folder("locks") / "identity"):
            if not path.exists():
                write_whole(path, _new_identity())
    try:
        keep_private(path)
        return _read_identity(path, path.read_bytes())
    except OSError as error:
        raise UserError(f"Cannot read your key in {path} ({error.strerror}).") from None
    except (*_UNREADABLE, Malformed):
        raise UserError(
            f"Your key in {path} is damaged: restore that file, or move it away to get a new key."
        ) from None


def is_own_key(home: Home, key: Ed25519PublicKey) -> bool:
    return any(
        home.key_file(spare=spare).exists() and load_identity(home, spare=spare).public == key
        for spare in (False, True)
    )


def identity_with(home: Home, key: Ed25519PublicKey) -> Identity:
    """The key that a saved match was played with. It never makes one. Raises UserError."""
    unreadable = None
    for spare in (False, True):
        if is_file(path := home.key_file(spare=spare)):
            try:
                if (identity := load_identity(home, spare=spare)).public == key:
                    return identity
            except UserError:  # the match may have been played with the other
                unreadable = unreadable or path
    if unreadable:
        raise UserError(
            f"The key in {unreadable} is damaged or cannot be read, and no other there played this "
            "match: restore that file. A new key cannot continue the match."
        )
    files = [home.key_file(spare=spare) for spare in (False, True)]
    name = next((f" as {path.name}" for path in files if not lexists(path)), "")
    raise UserError(
        f"The key that played this match is no longer in {home.root}: restore it{name}."
    )


def lost_key_warning(home: Home) -> str | None:
    """For before a key is made, in the place of one that older matches need."""
    key, spare = home.key_file(), home.key_file(spare=True)
    if lexists(key) or not journals(home):
        return None
    return (
        f"Your key, {key}, is missing, so you get a new one. Your earlier matches "
        f"need the old key: restore it{'' if lexists(spare) else f' as {spare.name}'}."
    )


def _read_identity(path: Path, text: bytes) -> Identity:
    first_line = text.split(b"\n")[0].strip()
    if first_line.startswith(_TITLE) and first_line != _FIRST_LINE:
        raise from_newer_release(path)
    key = serialization.load_pem_private_key(text, None)
    certificate = x509.load_pem_x509_certificate(text).public_bytes(serialization.Encoding.DER)
    if not isinstance(key, Ed25519PrivateKey) or key_in(certificate) != key.public_key():
        raise Malformed("the certificate is for another key")
    return Identity(path, key, certificate)


def _new_identity() -> bytes:
    key = Ed25519PrivateKey.generate()
    label = key.public_key().public_bytes_raw().hex()
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, label)])
    # From long ago to far ahead, since the players' clocks may differ by any amount.
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), serial_number=1)
        .not_valid_before(datetime(1970, 1, 2, tzinfo=UTC))
        .not_valid_after(datetime(9999, 12, 31, tzinfo=UTC))
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, None)
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return _FIRST_LINE + b"\n" + private + certificate.public_bytes(pem)


def key_in(certificate: bytes) -> Ed25519PublicKey:
    """Raises Malformed."""
    try:
        # For some faults cryptography only warns, which would let a stranger print on our screen.
        with warnings.catch_warnings(action="error"):
            key = x509.load_der_x509_certificate(certificate).public_key()
    except Exception:  # its errors share no base class, and differ from version to version
        raise Malformed("the certificate cannot be read") from None
    if not isinstance(key, Ed25519PublicKey):
        raise Malformed("the certificate is not for an Ed25519 key")
    return public_key(key.public_bytes_raw())
