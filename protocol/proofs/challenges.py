"""The hashes that stand in for a verifier's random questions."""

from dataclasses import dataclass

from facedown.engines.questions import Seat
from facedown.protocol.hashing import Tags
from facedown.protocol.proofs.group import ORDER


@dataclass(frozen=True, slots=True)
class Place:
    """Where in which match a proof stands, so that it cannot be replayed anywhere else."""

    match: bytes
    step: int
    seat: Seat
    digest: bytes
    tags: Tags

    def challenge(self, name: str, proof: str, *fields: bytes | int) -> int:
        """`fields` are the whole statement, then all that the prover has sent so far.

        The name keeps apart challenges that follow the same messages. With y equal to z, a mix
        could be forged.
        """
        where = (self.match, self.step, self.seat, self.digest)
        digest = self.tags.wide_hash("challenge", name.encode(), proof.encode(), *where, *fields)
        return int.from_bytes(digest, "little") % ORDER
