"""The part of an arbiter's code that is kept across restarts, with the port and relay in it."""

import secrets
from dataclasses import dataclass, replace
from os.path import lexists
from pathlib import Path
from typing import Self

from facedown.p2p.errors import UserError, from_newer_release, reading
from facedown.p2p.net.arbiter_code import ROOM_DIGITS, ArbiterCode, pin_of
from facedown.p2p.start.invite import fresh_words
from facedown.p2p.storage.home import write_whole
from facedown.p2p.storage.identity import Identity

_TITLE = "facedown arbiter code "
_FIRST_LINE = f"{_TITLE}1"


@dataclass(frozen=True)
class KeptArbiterCode:
    code: ArbiterCode
    port: int = 0  # where it last listened, if it did

    @classmethod
    def load(cls, path: Path, me: Identity) -> Self:
        """A fresh one if there is no file. Raises UserError."""
        pin = pin_of(me.public)
        if not lexists(path):
            return cls(ArbiterCode(secrets.token_hex(ROOM_DIGITS // 2), fresh_words(), pin))
        with reading(path), path.open(encoding="utf-8", errors="replace") as file:
            title, *rest = file.read(4096).split("\n")
        if title.startswith(_TITLE) and title != _FIRST_LINE:
            raise from_newer_release(path)
        try:
            kept = cls(ArbiterCode.read(rest[0]), int(rest[1]))
            if not 0 <= kept.port < 2**16:
                raise ValueError
        except (ValueError, IndexError):
            raise UserError(
                f"{path} is damaged: restore it, or move it away to get a new code."
            ) from None
        if kept.code.pin != pin:
            raise UserError(
                f"The key in {me.path} is not the one in this arbiter's code: restore the old key, "
                f"or move {path.parent} away to begin a new arbiter."
            )
        return kept

    def with_new_words(self) -> Self:
        """The room stays, so that admitted seats still find the arbiter."""
        return replace(self, code=replace(self.code, words=fresh_words()))

    def save(self, path: Path) -> None:
        write_whole(path, f"{_FIRST_LINE}\n{self.code}\n{self.port}\n".encode())
