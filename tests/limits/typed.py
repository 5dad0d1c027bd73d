"""The worst files and lines that we can think of. Each function runs under the caps."""

import io
import os
import threading

from fuzz.playing import decisions, set_up
from limits.capped import MEGABYTES

from facedown.cli.main import run
from facedown.cli.stdin import Lines
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.catalog import GAMES
from facedown.engines.lists import MAX_BYTES
from facedown.engines.lists.text import MAX_LINES
from facedown.engines.move_text import MAX_LINE, BadMove, read_picks
from facedown.p2p.home import Home
from facedown.p2p.invite import MAX_INVITE, Invite
from facedown.protocol.logfile import PREAMBLE, frame
from facedown.protocol.records import MAX_CONTENTS, MAX_RECORD
from facedown.protocol.verifier import verify

from support.forgery import forge
from support.pair import Pair, log_of

READERS = [game.card_reader for game in GAMES.values() if game.card_reader]
# Every game but Muster reads its files with the same code.
DISTINCT = list({reader.check_list: reader for reader in READERS}.values())


def refusal(kind, read, *arguments):
    try:
        read(*arguments)
    except kind as fault:
        return str(fault)
    raise AssertionError("it was accepted")


def more_than_the_cap():
    return bytearray((MEGABYTES + 1) * 2**20)


def files_without_end():
    assert run(["verify", "/dev/zero"]) == 4
    for reader in READERS:
        assert run(["deck", "check", reader.game, "/dev/zero"]) == 1
        assert run(["cards", reader.game, "--cards", "/dev/zero"]) == 6
    settings = Home.default().folder() / "settings.toml"
    settings.symlink_to("/dev/zero")
    assert run(["doctor"]) == 6
    settings.unlink()
    settings.write_bytes(b"a." * 16_000 + b"a = 1")
    assert run(["doctor"]) == 6
    assert not (Home.default().root / "fault.txt").exists()


def logs_past_the_limits():
    pair = Pair()
    start = log_of(pair.header.records)

    def reason(data, then=b"\0"):
        """The file never ends."""
        read = io.BytesIO(data).read
        report = verify(lambda size: read(size).ljust(size, then))
        assert report.verdict == "damaged"
        return report.reason

    assert "claims to be over" in reason(PREAMBLE + (MAX_RECORD + 1).to_bytes(4))
    assert "too many values" in reason(start + MAX_RECORD.to_bytes(4), then=b"\x91")
    assert "contents are over" in reason(
        start + frame(forge(pair, 1, bytes(MAX_CONTENTS + 1)).encode())
    )
    assert "repeat" in reason(start + frame(pair.act(0).encode()) * 10_000)


def card_sets_at_the_limits():
    for reader in DISTINCT:
        size = reader.max_bytes - 100
        assert "is over" in refusal(BadCardSet, reader.from_toml, b"#" * (size + 101))
        for text in (b"a = " + b"[" * size, b"a = " + b"{a=" * (size // 3), b"a = " + b"9" * 10**5):
            refusal(BadCardSet, reader.from_toml, text)
        for text in (b"a." * 16_000 + b"a = 1", b"[" + b"'a' . \"b\" . " * 8000 + b"c]"):
            assert "words with dots" in refusal(BadCardSet, reader.from_toml, text)
        tables = b"".join(b"[t%d.a.a.a.a.a.a.a]\n" % number for number in range(50_000))
        assert "dots and opening brackets" in refusal(BadCardSet, reader.from_toml, tables)
        data = reader.built_in().data
        crowd = {**data, "card": data["card"][:1] * (reader.max_kinds + 1)}
        assert "the limit is" in refusal(BadCardSet, reader, crowd)


def deck_lists_at_the_limits():
    for reader in DISTINCT:
        cards = reader.built_in()
        for data in (
            b"1 " * (MAX_BYTES // 2),
            b"\n" * MAX_BYTES,
            b'count,name\n"' + b"x\n" * (MAX_LINES - 2),
            b"".join(b"1 %s%d (a) (b) # c\n" % (cards.names[0].encode(), n) for n in range(2000)),
        ):
            assert cards.check_list(data).problems


def typed_lines_at_the_limits():
    for game in GAMES.values():
        _, decision = next(decisions(set_up(game), 1))
        for line in ("9" * MAX_LINE, "a " * (MAX_LINE // 2), "a" * 10**7):
            refusal(BadMove, read_picks, decision, line)
    for text in ("7-a@" + "a." * (MAX_INVITE // 2 - 9) + "!:1", "7-a" * 10**6):
        refusal(ValueError, Invite.read, text)


def a_line_of_input_without_end():
    ours, theirs = os.pipe()

    def write():
        with os.fdopen(theirs, "wb") as file:
            file.writelines(b"x" * 2**20 for _ in range(MEGABYTES + 1))
            file.write(b"\npass\n")

    threading.Thread(target=write, daemon=True).start()
    lines = Lines(ours)
    lines.wait()
    assert MAX_LINE < len(lines.next_line()) < 10 * MAX_LINE
    lines.take()
    lines.wait()
    assert lines.next_line() == "pass"
