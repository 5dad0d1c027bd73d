"""The leagues that a home has joined, read without a lock, and found by a name, code or match."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from facedown.p2p.errors import UserError
from facedown.p2p.league.league_code import LeagueCode
from facedown.p2p.league.membership import Membership, membership_folders
from facedown.p2p.league.stored_file import FILE_NAME, read_league
from facedown.p2p.storage.home import Home
from facedown.protocol.league.names import look_of
from facedown.protocol.league.state import League


@dataclass(frozen=True)
class Joined:
    """Its properties raise UserError."""

    folder: Path

    @cached_property
    def membership(self) -> Membership:
        return Membership.read(self.folder)

    @cached_property
    def league(self) -> League:
        return read_league(self.folder / FILE_NAME)

    @property
    def code(self) -> LeagueCode:
        try:
            return LeagueCode.read(self.membership.code)
        except ValueError:
            raise UserError(
                f"The code in {self.folder} is damaged: run `facedown league join` with it again."
            ) from None

    @property
    def is_open(self) -> bool:
        """Whether the player may have more to play, as far as the copy goes."""
        key, league = self.membership.key, self.league
        return key in league.players and key not in league.dropped and not league.is_over


def all_joined(home: Home) -> list[Joined]:
    return [*map(Joined, membership_folders(home))]


def readable(home: Home) -> Iterator[Joined]:
    for each in all_joined(home):
        with suppress(UserError):
            _ = each.membership, each.league
            yield each


def joined_by(home: Home, code: LeagueCode) -> Joined | None:
    """A league keeps its key, though its code may change."""
    for each in all_joined(home):
        with suppress(UserError):
            if each.code.pin == code.pin:
                return each
    return None


def joined_with_id(home: Home, league: bytes) -> Joined | None:
    found = (each for each in all_joined(home) if league.hex().startswith(each.folder.name))
    return next(found, None)


def joined_called(home: Home, wanted: str) -> list[Joined]:
    """By the start of its id, or else by its name, or else by the start of that."""
    if by_id := [each for each in all_joined(home) if each.folder.name.startswith(wanted.lower())]:
        return by_id
    names = {each: look_of(each.league.rules.name) for each in readable(home)}
    whole = [each for each, name in names.items() if name == look_of(wanted)]
    return whole or [each for each, name in names.items() if name.startswith(look_of(wanted))]
