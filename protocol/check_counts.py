"""How much a verifier has checked, in things that a player knows."""

from collections.abc import Mapping
from typing import Any

COUNTED = ("signatures", "moves", "seals", "coins", "draws", "shown", "proofs")

_PROOF = dict.fromkeys(("mix", "again", "tally", "none"), "proofs")
_HOLDS_ONE = {"choice": "moves", "salt": "seals", **_PROOF}
_HOLDS_SEVERAL = {"cards": "shown", "mixes": "proofs", "tallies": "proofs"}


def checked_in(payload: Mapping[str, Any]) -> list[str]:
    """A word of COUNTED for each thing in an entry that passed its checks."""
    found: list[str] = []
    if "value" in payload:  # half of a coin, which is counted when it is whole
        return found
    # Fewer than two slots are mixed with no proof, and None stands in its place.
    for field, held in payload.items():
        if field in _HOLDS_SEVERAL:
            found += [_HOLDS_SEVERAL[field]] * (len(held) - held.count(None))
        elif field in _HOLDS_ONE and held is not None:
            found.append(_HOLDS_ONE[field])
    return found
