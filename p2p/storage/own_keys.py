"""Finds the key that a saved match was played with. It never makes one."""

from os.path import lexists

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home, is_file
from facedown.p2p.storage.identity import Identity, load_identity
from facedown.p2p.storage.match_info import journals


def identity_with(home: Home, key: Ed25519PublicKey) -> Identity:
    """Raises UserError."""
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
