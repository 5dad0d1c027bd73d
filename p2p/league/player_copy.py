"""A player's own copy of each league's file, which is the evidence against a second version."""

from pathlib import Path

from facedown.p2p.errors import UserError
from facedown.p2p.league.stored_file import FILE_NAME, StoredLeague, file_of, locked
from facedown.p2p.storage.home import Home, write_whole
from facedown.protocol.league.file_format import LeagueRecord
from facedown.protocol.league.state import League

_JOINED = "leagues"


class PlayerCopy(StoredLeague):
    def __init__(self, home: Home, first_record: bytes) -> None:
        """Begins the copy, or opens it. Raises Malformed, Unsupported or UserError."""
        league = League(first_record)
        self.folder = Home(home.folder(_JOINED)).folder(league.id.hex()[:24])
        path, lock = self.folder / FILE_NAME, self.folder / "lock"
        with locked(lock, league.rules.name):
            if not path.exists():
                write_whole(path, file_of(league.records))
        super().__init__(path, lock, league.rules.name)
        if self.league.id != league.id:
            self.close()
            raise UserError(f"{path} is another league's file: move it away.")

    def keep_evidence(self, record: bytes) -> Path:
        """After a `Refused`: a file that ends with that record, to give to `league verify`."""
        found = LeagueRecord.decode(record)
        path = self.path.with_stem(f"refused-{found.hash.hex()[:8]}")
        write_whole(path, file_of([*self.league.records, record]))
        return path
