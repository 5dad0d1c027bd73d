"""A copy of a match that is fed its records, and checks each one as the players did."""

from collections.abc import Sequence
from pathlib import Path

from facedown.p2p.storage.log_writer import LogWriter
from facedown.protocol.errors import Misfit
from facedown.protocol.header import Header
from facedown.protocol.proofs.batch_check import all_at_once
from facedown.protocol.records import Record
from facedown.protocol.referee import Referee


def _feed(referee: Referee, records: Sequence[Record]) -> tuple[Referee, str | None]:
    try:
        for record in records:
            referee.receive(record)
    except Misfit as fault:
        return referee, str(fault)
    return referee, None


class MatchCopy:
    """Its methods block, and may be called in a thread."""

    def __init__(self, header: Header, records: Sequence[Record], log: Path | None = None) -> None:
        """The proofs in these first records are checked together, as `verify` checks a log's."""
        self.referee, self.misfit = all_at_once(lambda: _feed(Referee(header), records))
        self._held = {record.encode() for record in (*header.records, *records)} if log else set()
        self.log = LogWriter(log, [], self.referee, self._held) if log else None

    def take(self, records: Sequence[Record]) -> None:
        """A repeat does no harm. At a record that does not fit, it stops and sets `misfit`."""
        self.misfit = _feed(self.referee, records)[1]
        if self.log:
            self._held.update(record.encode() for record in records)
            self.log.update()

    def close(self) -> None:
        if self.log:
            self.log.close()
            self.log.check()
