"""Each kind of message, against the bytes that the wire format gives it."""

import pytest
import trio.testing

from facedown.p2p.addresses import Address
from facedown.p2p.net.link import Link
from facedown.p2p.net.message_kinds import (
    KINDS,
    LINK_KINDS,
    Again,
    BestOf,
    Bye,
    Chat,
    Chosen,
    Done,
    Go,
    HelloMessage,
    Message,
    Moved,
    Over,
    Ping,
    Punch,
    RecordMessage,
    Sync,
)
from facedown.protocol.encoding import pack
from facedown.protocol.errors import Malformed
from facedown.protocol.logfile import frame


async def test_every_kind_is_written_and_read_as_the_wire_format_says(header):
    record, here = header.records[0], Address("127.0.0.1", 4747)
    data = record.encode()
    links_own = [
        (Ping(), ["ping", None]),
        (Ping(7, None), ["ping", [7, None]]),
        (Ping(65535, 0), ["ping", [65535, 0]]),
        (
            Punch(bytes(32), (here,), (here,)),
            ["punch", {"nonce": bytes(32), "dialling": [str(here)], "listening": [str(here)]}],
        ),
        (Go(), ["go", None]),
    ]
    wire = [
        (
            Sync(0, None, (), punch=True),
            ["sync", {"steps": 0, "yours": None, "addresses": [], "punch": True}],
        ),
        (BestOf(3), ["series", 3]),
        (HelloMessage(record), ["hello", data]),
        (Chosen(), ["chosen", None]),
        (Sync(2, record, (here,)), ["sync", {"steps": 2, "yours": data, "addresses": [str(here)]}]),
        (RecordMessage(record), ["record", data]),
        (Chat("gg"), ["chat", "gg"]),
        (Done(), ["done", None]),
        (Over(), ["over", None]),
        (Again(), ["again", None]),
        (Bye(), ["bye", None]),
        (Bye("cards"), ["bye", "cards"]),
    ]
    assert {type(message) for message, _ in links_own + wire} | {Moved} == {*KINDS, *LINK_KINDS}
    ours, theirs = trio.testing.memory_stream_pair()
    link = Link(ours, None)
    for message, array in links_own + wire:
        await link.send(message)
        assert await theirs.receive_some() == frame(pack(array))
        await theirs.send_all(frame(pack(array)))
    await theirs.send_all(frame(pack(["of a later release", 1])))
    expected = [message for message, _ in wire] + [Message()]
    assert [await link.receive() for _ in expected] == expected
    assert [link.punch_messages.receive_nowait() for _ in range(2)] == [links_own[3][0], Go()]
    assert pack([Moved.kind, Moved().value()]) == pack(["moved", None])


def test_a_sync_needs_a_count_and_cannot_make_us_look_up_a_name():
    sync = {"steps": 0, "addresses": ("far.invalid:4747", "127.0.0.1:4747")}
    assert Sync.read(sync).addresses == (("127.0.0.1", 4747),)
    with pytest.raises(Malformed, match="step count"):
        Sync.read(sync | {"steps": "0"})
