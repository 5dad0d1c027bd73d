"""Work that is skipped in packing and unpacking, and what must still be refused."""

from contextlib import closing

import msgpack
import pytest

from facedown.p2p.errors import UserError
from facedown.p2p.storage.journal import Journal, read_journal
from facedown.protocol.encoding import pack, unpack
from facedown.protocol.errors import Malformed
from facedown.protocol.records import Kind, Record


@pytest.mark.parametrize("size", [*range(2, 17), 2**16])
def test_a_map_under_any_header_is_sorted_and_must_be(size):
    keys = sorted(map(str, range(size)))
    ordered, backwards = ([1, [dict.fromkeys(each, 0)]] for each in (keys, keys[::-1]))
    assert pack(backwards) == msgpack.packb(ordered)
    with pytest.raises(Malformed, match="not canonical"):
        unpack(msgpack.packb(backwards), most_values=2**18)


def test_a_repeated_key_is_refused():
    with pytest.raises(Malformed, match="not canonical"):
        unpack(b"\x82\xa1a\x01\xa1a\x01")


def test_a_record_cannot_keep_a_second_encoding():
    data = Record(Kind.ENTRY, b"body", bytes(64)).encode()
    assert Record.decode(data).encode() == data
    with pytest.raises(Malformed, match="not canonical"):
        Record.decode(data.replace(b"\xc4\x04body", b"\xc5\x00\x04body"))


def test_a_journal_read_for_its_facts_misses_none_and_still_finds_damage(tmp_path):
    path = tmp_path / "match.journal"
    Journal.create(path, {"seat": 0})
    with closing(Journal(path)) as journal:
        journal.append([{"record": b"theirs"}])
        journal.append([{"record": b"ours", "openings": {}}])
        journal.append([{"settled": True}])
    assert read_journal(path, records=False) == [{"seat": 0}, {"settled": True}]
    path.write_bytes(path.read_bytes().replace(b"theirs", b"others"))
    with pytest.raises(UserError, match="damaged"):
        read_journal(path, records=False)
