"""A journal as bytes: its frames, and how a torn last one is told from damage before the end."""

import os
import re
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass
from typing import BinaryIO, NamedTuple, Self

import msgpack

from facedown.protocol.errors import Malformed

_MAGIC = b"facedown-journal\n"
_VERSION_1, PREAMBLE = (_MAGIC + version.to_bytes(2) for version in (1, 2))
_START = len(PREAMBLE)
_MARK_SIZE, _TIME_SIZE = 16, 8
_TAIL = 4096  # bytes, in which a journal's last frame usually fits
# An append holds either records or match info, and its first key tells which.
OF_RECORDS = re.compile(rb"[\x91-\x9f](\x81\xa6record|\x82\xa8openings)")
_ARRAY_OF_MAPS = re.compile(rb"(?=(?:[\x91-\x9f]|\xdc..)[\x80-\x8f\xde])", re.DOTALL)


class Frame(NamedTuple):
    body: bytes
    written: int  # Unix time in nanoseconds, or 0 in version 1
    end: int


@dataclass(frozen=True)
class Framing:
    """Each frame begins with its journal's mark, which is random and never leaves the file.

    A peer chooses some bytes of a body, but cannot make them look like the start of a frame.
    """

    mark: bytes  # empty in version 1, which is only read

    @classmethod
    def new(cls) -> Self:
        return cls(os.urandom(_MARK_SIZE))

    @classmethod
    def of(cls, data: bytes) -> Self:
        """Raises Malformed."""
        if not data.startswith((_VERSION_1, PREAMBLE)):
            raise Malformed("the file is not a journal")
        return cls(data[_START : _START + _MARK_SIZE] if data.startswith(PREAMBLE) else b"")

    @property
    def _size_at(self) -> int:
        return _MARK_SIZE + _TIME_SIZE if self.mark else 0

    def frame(self, body: bytes) -> bytes:
        head = self.mark + time.time_ns().to_bytes(_TIME_SIZE) + len(body).to_bytes(4)
        return head + zlib.crc32(body, zlib.crc32(head)).to_bytes(4) + body

    def claimed_end(self, data: bytes, start: int) -> int:
        size_at = start + self._size_at
        return size_at + 8 + int.from_bytes(data[size_at : size_at + 4])

    def frame_at(self, data: bytes, start: int) -> Frame | None:
        end, check_at = self.claimed_end(data, start), start + self._size_at + 4
        if end > len(data) or not data.startswith(self.mark, start):
            return None
        head, body = data[start:check_at], data[check_at + 4 : end]
        if zlib.crc32(body, zlib.crc32(head)).to_bytes(4) != data[check_at : check_at + 4]:
            return None
        return Frame(body, int.from_bytes(head[len(self.mark) : -4]), end)

    def has_frame_after(self, data: bytes, start: int) -> bool:
        if self.mark:
            return data.find(self.mark, start + 1) >= 0
        return not self._is_one_torn_frame(data, start) and self._finds_unmarked(data, start)

    def _is_one_torn_frame(self, data: bytes, start: int) -> bool:
        """Whether the frame's length and its body's own structure agree that nothing follows it."""
        body = data[start + 8 :].rstrip(b"\0")  # unsynced bytes can read as zeros
        if self.claimed_end(data, start) < len(data) or not OF_RECORDS.match(body):
            return False
        unpacker = msgpack.Unpacker(max_buffer_size=len(body))
        unpacker.feed(body)
        try:
            unpacker.skip()
        except msgpack.OutOfData:
            return True
        except ValueError:
            return False
        return unpacker.tell() == len(body)

    def _finds_unmarked(self, data: bytes, start: int) -> bool:
        """Also true of bytes with so many likely frames that trying them all would take long."""
        budget = 8 * len(data)
        for body in _ARRAY_OF_MAPS.finditer(data, start + 9):
            at = body.start() - 8
            if (end := self.claimed_end(data, at)) <= len(data):
                budget -= end - at
                if budget < 0 or self.frame_at(data, at):
                    return True
        return False


def is_from_newer_release(data: bytes) -> bool:
    return data.startswith(_MAGIC) and data[:_START] > PREAMBLE


def frames_in(data: bytes) -> list[Frame]:
    """All but a torn last one. Raises Malformed."""
    framing, end = Framing.of(data), _START
    frames: list[Frame] = []
    while frame := framing.frame_at(data, end):
        frames.append(frame)
        end = frame.end
    # Only the last append can be torn. Cutting at an earlier fault would forget what we signed.
    if not frames or framing.has_frame_after(data, end):
        raise Malformed("the journal is damaged before its end")
    return frames


def dating_frame(file: BinaryIO) -> Frame | None:
    """The last whole frame, or in version 1 the first. It reads little of a long journal."""
    with suppress(Malformed):
        head = file.read(_START + _MARK_SIZE)
        framing, size = Framing.of(head), os.fstat(file.fileno()).st_size
        if not framing.mark:
            file.seek(0)
            return framing.frame_at(file.read(min(size, framing.claimed_end(head, _START))), _START)
        for start in (max(size - _TAIL, 0), 0):
            file.seek(start)
            data = file.read()
            at = len(data)
            while (at := data.rfind(framing.mark, 0, at)) >= 0:
                if frame := framing.frame_at(data, at):
                    return frame
    return None
