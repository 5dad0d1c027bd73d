"""What a journal keeps about its match's arbiter. A match with none has no such note."""

from dataclasses import dataclass
from typing import Self

from facedown.engines.game import Unsupported
from facedown.protocol.encoding import typed

_VERSION = 1


@dataclass(frozen=True)
class ArbiterNote:
    code: str  # with only the routes that the player allows
    token: bytes | None = None  # once the arbiter has admitted the match
    claim: int = 0  # the step of our latest claim, unless that was withdrawn or turned down
    copy: bytes | None = None  # the arbiter's log, if it holds a win that our own cannot
    early_token: bytes | None = None  # a league's, to call with before the match is admitted

    def as_map(self) -> dict[str, object]:
        return {"version": _VERSION, **vars(self)}

    @classmethod
    def read(cls, value: object) -> Self:
        """Raises Malformed, TypeError or Unsupported."""
        found = dict(typed(value, dict, "the arbiter"))
        if found.pop("version", None) != _VERSION:
            raise Unsupported("it holds facts about its arbiter that this one does not know")
        return cls(**found)
