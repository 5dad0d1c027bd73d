"""The kinds of message that only a watcher's connection carries."""

from dataclasses import dataclass
from typing import Self

from facedown.p2p.net.message_kinds import Message, read_count
from facedown.protocol.encoding import blob, typed
from facedown.protocol.hashing import SIZE

LEFT = "left"  # the reason in a goodbye, if the match may yet be resumed


@dataclass(frozen=True)
class Follow(Message):
    kind = "follow"  # a watcher's one request: what it holds already
    match: bytes | None = None
    steps: int = 0

    def value(self) -> dict[str, object]:
        return {"match": self.match, "steps": self.steps}

    @classmethod
    def read(cls, value: object) -> Self:
        found: dict[str, object] = typed(value, dict, "the request")
        match, steps = found.get("match"), read_count(found.get("steps"), "the step count")
        return cls(None if match is None else blob(match, SIZE, "the match id"), steps)


class Latest(Message):
    kind = "latest"  # the watcher now has all that it may have
