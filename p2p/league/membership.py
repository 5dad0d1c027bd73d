"""What a player keeps beside their copy of a league's file, in order to come back to it."""

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Self

from facedown.engines.questions import Answer
from facedown.p2p.errors import UserError, from_newer_release, reading
from facedown.p2p.storage.home import Home, is_file, write_whole
from facedown.protocol.encoding import blob, pack, typed, unpack
from facedown.protocol.errors import Malformed

_VERSION = 1
_NAME = "membership"
SHORT_LEAGUE_ID = 8  # hex digits


def has_leagues(home: Home) -> bool:
    return bool(membership_folders(home))


def membership_folders(home: Home) -> list[Path]:
    return sorted(path.parent for path in home.root.glob(f"leagues/*/{_NAME}") if is_file(path))


@dataclass
class Membership:
    """It is saved before the organiser hears of anything in it."""

    folder: Path  # the copy's, which is not stored
    code: str
    key: bytes  # that the player entered with
    relay_only: bool = False
    token: bytes | None = None
    deck: Answer | None = None  # the latest choice, in a league of free decks
    # The one match taken up for each game, as "round-table-game", until that game is put away.
    matches: dict[str, bytes] = field(default_factory=dict)

    @classmethod
    def read(cls, folder: Path) -> Self:
        """Raises UserError."""
        path = folder / _NAME
        with reading(path):
            data = path.read_bytes()
        try:
            found = dict(typed(unpack(data), dict, "it"))
            if typed(found.pop("version", None), int, "the version") > _VERSION:
                raise from_newer_release(path)
            membership = cls(folder, **found)
            typed(membership.code, str, "the code")
            for each in (membership.key, *typed(membership.matches, dict, "the games").values()):
                blob(each, 32, "an id")
        except (Malformed, TypeError):
            raise UserError(
                f"{path} is damaged. Move it away, and run `facedown league join` with the "
                "league's code again: you keep your place."
            ) from None
        return membership

    def save(self) -> None:
        stored = {each.name: getattr(self, each.name) for each in fields(self)[1:]}
        write_whole(self.folder / _NAME, pack({"version": _VERSION, **stored}))

    @property
    def short_id(self) -> str:
        return self.folder.name[:SHORT_LEAGUE_ID]
