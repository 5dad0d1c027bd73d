"""Puts a match out of the way, and brings it back. Its journal is moved and never deleted."""

from collections.abc import Sequence
from contextlib import ExitStack
from os.path import lexists
from pathlib import Path

from facedown.p2p.errors import UserError, writing
from facedown.p2p.storage.home import Home, sync_folder
from facedown.p2p.storage.journal import DISCARDED, MATCHES
from facedown.p2p.storage.saved_match import locked


def is_discarded(journal: Path) -> bool:
    return journal.parent.name == DISCARDED


def bring_back(home: Home, journal: Path) -> Path:
    """Also brings back the other seat, if this home holds both."""
    match = journal.name.partition("-")[0]
    seats = [journal.with_name(f"{match}-{seat}.journal") for seat in ("host", "guest")]
    move_journals(home, [path for path in seats if lexists(path)], home.folder(MATCHES))
    return home.root / MATCHES / journal.name


def move_journals(home: Home, journals: Sequence[Path], folder: Path) -> None:
    with ExitStack() as locks:
        for path in journals:
            locks.enter_context(locked(home, path))
            if lexists(other := folder / path.name):
                raise UserError(f"{other} already exists and is left as it is: move it away first.")
        for path in journals:
            with writing(folder / path.name):
                path.rename(folder / path.name)
                sync_folder(folder)
                sync_folder(path.parent)
