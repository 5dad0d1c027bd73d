"""A log as bytes: a magic string, a format version, then length-prefixed records."""

from collections.abc import Callable, Iterable, Iterator

from facedown.engines.game import Unsupported
from facedown.protocol.errors import Malformed
from facedown.protocol.hashing import FORMAT_VERSION
from facedown.protocol.records import MAX_RECORD, Record

MAGIC = b"facedown-log\n"
PREAMBLE = MAGIC + FORMAT_VERSION.to_bytes(2)

Read = Callable[[int], bytes]  # returns fewer bytes than asked only at the end of the file


def frame(data: bytes) -> bytes:
    return len(data).to_bytes(4) + data


def framed(records: Iterable[Record]) -> bytes:
    return b"".join(frame(record.encode()) for record in records)


def read_preamble(read: Read) -> None:
    """Raises Malformed or Unsupported."""
    preamble = read(len(PREAMBLE))
    if not preamble:
        raise Malformed("the file is empty")
    version = int.from_bytes(preamble[len(MAGIC) :])
    if len(preamble) < len(PREAMBLE) or not preamble.startswith(MAGIC) or version == 0:
        raise Malformed("the file is not a facedown log")
    if version > FORMAT_VERSION:
        raise Unsupported(
            f"the log is in format {version} and this facedown reads format {FORMAT_VERSION}"
        )


def read_records(read: Read) -> Iterator[Record]:
    """One record at a time, so that a huge file costs no more than its first fault."""
    while prefix := read(4):
        size = int.from_bytes(prefix)
        if size > MAX_RECORD:
            raise Malformed(f"a record claims to be over {MAX_RECORD} bytes")
        data = read(size)
        if len(prefix) < 4 or len(data) < size:
            raise Malformed("the file ends inside a record")
        yield Record.decode(data)
