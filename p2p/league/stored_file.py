"""A league's file on disk, to which one process appends, and syncs, before anything is sent."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from io import BytesIO
from pathlib import Path
from typing import Self

from facedown.engines.game import Unsupported
from facedown.p2p.errors import UserError, reading, writing
from facedown.p2p.storage.home import is_file, sync_file
from facedown.p2p.storage.locks import exclusively
from facedown.protocol.errors import Malformed
from facedown.protocol.league.file_format import MAX_EVENT, PREAMBLE, LeagueRecord, read_records
from facedown.protocol.league.state import League, Refused
from facedown.protocol.logfile import frame

SUFFIX = ".fdleague"
FILE_NAME = f"league{SUFFIX}"


def file_of(records: Sequence[bytes]) -> bytes:
    return PREAMBLE + b"".join(map(frame, records))


def size_of(league: League) -> int:
    return len(PREAMBLE) + sum(4 + len(record) for record in league.records)


def read_sound_part(path: Path) -> tuple[League | None, Exception | None]:
    """The league as far as its file is sound, and the Malformed, Refused or Unsupported after.

    Swiss pairings are left in the league's `unchecked`.
    """
    league = None
    if path.exists() and not is_file(path):
        raise UserError(f"{path} is not an ordinary file.")
    with reading(path), path.open("rb") as file:
        try:
            records = read_records(file.read)
            league = League(next(records, b""))
            with league.trusting_pairings():
                for record in records:
                    if not league.receive(record):
                        raise Malformed("the record is a repeat")
        except (Malformed, Refused, Unsupported) as fault:
            return league, fault
    return league, None


def _is_torn(tail: bytes, league: League) -> bool:
    """Whether a crash in one append could have left it. To cut more would forget signed records."""
    if len(tail) > 4 + MAX_EVENT:
        return False
    for start in range(len(tail)):
        with suppress(Malformed):
            data = next(read_records(BytesIO(PREAMBLE + tail[start:]).read))
            if LeagueRecord.decode(data).is_signed_by(league.rules.key):
                return False
    return True


def read_league(path: Path) -> League:
    """Without checking Swiss pairings, or a last record torn by a crash. Raises UserError."""
    league, fault = read_sound_part(path)
    if isinstance(fault, Unsupported):
        raise UserError(f"{path} needs a newer facedown: {fault}.")
    if league and fault:
        with reading(path), path.open("rb") as file:
            file.seek(size_of(league))
            fault = None if _is_torn(file.read(5 + MAX_EVENT), league) else fault
    if fault or not league:
        where = f" at record {len(league.records) + 1}" if league else ""
        raise UserError(
            f"{path} is damaged{where}: {fault}. It is left as it is. The organiser and every "
            "player hold a copy, so replace it with one of those."
        )
    return league


def locked(lock_file: Path, name: str) -> AbstractContextManager[None]:
    taken = f'"{name}" is open in another facedown: use that one, or stop it.'
    return exclusively(lock_file, taken)


class StoredLeague:
    """It blocks on the disk. Only one thread at a time may change it."""

    def __init__(self, path: Path, lock_file: Path, name: str) -> None:
        with ExitStack() as stack:
            stack.enter_context(locked(lock_file, name))
            self.path, self.league = path, read_league(path)
            self._size = size_of(self.league)
            self._stored = len(self.league.records)
            self._write(b"")  # a crash may have left its last record unsynced, or torn
            self._held = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def close(self) -> None:
        self._held.close()

    def _write(self, data: bytes) -> None:
        with writing(self.path), self.path.open("r+b") as file:
            if file.seek(0, os.SEEK_END) < self._size:
                raise UserError(f"{self.path} was replaced while in use: start the command again.")
            file.truncate(self._size)
            file.seek(self._size)
            file.write(data)
            file.flush()
            sync_file(file.fileno())
        self._size += len(data)

    def store_then_receive(self, record: bytes) -> None:
        """For a record that is known to follow. If the disk fails, nothing has changed."""
        self._write(frame(record))
        self._stored += 1
        with self.league.trusting_pairings():
            self.league.receive(record)

    def sync(self) -> None:
        """Stores whatever `league` has taken in since the last time."""
        if new := self.league.records[self._stored :]:
            self._write(b"".join(map(frame, new)))
            self._stored += len(new)
