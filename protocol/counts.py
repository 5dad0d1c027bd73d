"""How much a verifier has checked, in things that a player knows."""

from collections.abc import Mapping

COUNTED = ("signatures", "moves", "seals", "coins", "draws", "shown", "proofs")

_ONE_PROOF, _SEVERAL_PROOFS = ("mix", "again", "tally", "none"), ("mixes", "tallies")


def counts_in(payload: Mapping[str, object]) -> dict[str, int]:
    """What an entry that passed its checks held. Fewer than two slots are mixed with no proof."""

    def items(name: str) -> tuple[object, ...]:
        return found if isinstance(found := payload.get(name), tuple) else ()

    proofs = [*map(payload.get, _ONE_PROOF), *(p for name in _SEVERAL_PROOFS for p in items(name))]
    is_coin = "value" in payload
    return {
        "moves": int("choice" in payload),
        "seals": int("salt" in payload and not is_coin),
        "shown": len(items("cards")),
        "proofs": sum(proof is not None for proof in proofs),
    }
