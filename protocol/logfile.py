"""A log as bytes: a magic string, a format version, then length-prefixed records."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from facedown.engines.game import Unsupported
from facedown.protocol.errors import Malformed
from facedown.protocol.hashing import Tags
from facedown.protocol.records import MAX_RECORD, Record

MAGIC = b"facedown-log\n"

Read = Callable[[int], bytes]  # returns fewer bytes than asked only at the end of the file


@dataclass(frozen=True)
class LogFormat:
    """A released format never changes. A later one overrides what it does differently."""

    version: int
    tags: Tags  # under every hash and signature, so that no log can pass for another format's

    @property
    def preamble(self) -> bytes:
        return MAGIC + self.version.to_bytes(2)

    def framed(self, records: Iterable[Record]) -> bytes:
        return b"".join(frame(record.encode()) for record in records)

    def file(self, records: Iterable[Record]) -> bytes:
        return self.preamble + self.framed(records)

    def read_records(self, read: Read) -> Iterator[Record]:
        """One record at a time, so that a huge file costs no more than its first fault."""
        while (data := read_frame(read, MAX_RECORD)) is not None:
            yield Record.decode(data)


FORMAT_1 = LogFormat(1, Tags(b"facedown/1/"))
FORMATS = {1: FORMAT_1}


def frame(data: bytes) -> bytes:
    return len(data).to_bytes(4) + data


def read_frame(read: Read, most: int) -> bytes | None:
    """None at the end of the file. Raises Malformed."""
    if not (prefix := read(4)):
        return None
    if (size := int.from_bytes(prefix)) > most:
        raise Malformed(f"a record claims to be over {most} bytes")
    data = read(size)
    if len(prefix) < 4 or len(data) < size:
        raise Malformed("the file ends inside a record")
    return data


def read_preamble(read: Read) -> LogFormat:
    """Raises Malformed or Unsupported."""
    preamble = read(len(MAGIC) + 2)
    if not preamble:
        raise Malformed("the file is empty")
    version = int.from_bytes(preamble[len(MAGIC) :])
    if len(preamble) < len(MAGIC) + 2 or not preamble.startswith(MAGIC) or version == 0:
        raise Malformed("the file is not a facedown log")
    if version not in FORMATS:
        raise Unsupported(
            f"the log is in format {version} and this facedown reads format {max(FORMATS)}"
        )
    return FORMATS[version]
