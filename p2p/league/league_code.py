"""A league's two codes. Each is a prefix and an arbiter's code, and is dialled as one."""

from dataclasses import dataclass
from typing import ClassVar, Self

from facedown.p2p.net.arbiter_code import ArbiterCode
from facedown.p2p.net.wire_version import WIRE_TAGS

_PLAY, _WATCH = "league-", "watch-"


@dataclass(frozen=True)
class LeagueCode(ArbiterCode):
    """Both have the arbiter's room, since the public relays allow a program few rooms."""

    owner: ClassVar[str] = "organiser"
    is_for_watching: bool = False

    @classmethod
    def of(cls, code: ArbiterCode, *, is_for_watching: bool = False) -> Self:
        return cls(code.room, code.words, code.pin, code.addresses, code.relay, is_for_watching)

    @classmethod
    def read(cls, text: str) -> Self:
        """Either code. Raises ValueError."""
        bare = "".join(text.lower().split()).strip("'\"`<>.,")
        for command in ("facedownleaguejoin", "facedownleaguewatch"):
            bare = bare.removeprefix(command).lstrip("'\"")
        prefix = next((each for each in (_PLAY, _WATCH) if bare.startswith(each)), "")
        try:
            code = ArbiterCode.read(bare.removeprefix(prefix) if prefix else "")
        except ValueError:
            raise ValueError(
                f'that is not a league\'s code, which begins with "{_PLAY}" or "{_WATCH}": '
                "copy the whole of what the organiser posted"
            ) from None
        return cls.of(code, is_for_watching=prefix == _WATCH)

    def __str__(self) -> str:
        return f"{_WATCH if self.is_for_watching else _PLAY}{self.arbiter}"

    @property
    def arbiter(self) -> ArbiterCode:
        """For a player's games. A watch code's words do not open it."""
        return ArbiterCode(self.room, self.words, self.pin, self.addresses, self.relay)

    @property
    def token(self) -> bytes:
        purpose = "league-watch" if self.is_for_watching else "league-play"
        return WIRE_TAGS.hash(purpose, self.room.encode())
