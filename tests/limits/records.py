"""Logs at and past each limit."""

import io
from dataclasses import replace

from limits.capped import case, facedown

from facedown.protocol.encoding import pack
from facedown.protocol.header import guest_hello, host_hello
from facedown.protocol.logfile import FORMAT_1, frame
from facedown.protocol.verify.verifier import verify

from support.forgery import forge, with_arbiter
from support.pair import Pair, log_of, quick_terms, terms_for, verify_bytes

PAIR = Pair()
START = log_of(PAIR.header.records)


def damage(data, then=b"\0"):
    """The reason that a file is damaged which begins so, and never ends."""
    read = io.BytesIO(data).read
    report = verify(lambda size: read(size).ljust(size, then))
    assert report.verdict == "damaged"
    return report.reason


def signed(contents):
    return START + frame(forge(PAIR, 1, contents).encode())


def foul(contents):
    report = verify_bytes(signed(contents))
    assert (report.verdict, report.offender) == ("foul", 1)
    return report.reason


def opened(terms, name="Alice"):
    first = host_hello(PAIR.keys[0], name, terms)
    report = verify_bytes(log_of([first, guest_hello(PAIR.keys[1], "Bob", first)]))
    return f"{report.verdict}: {report.reason}"


def zeros(count):
    return b"\xdd" + count.to_bytes(4) + bytes(count)


@case("protocol.records.MAX_RECORD")
def a_record(most):
    assert f"claims to be over {most}" in damage(FORMAT_1.preamble + (most + 1).to_bytes(4))
    assert "too many values" in damage(START + most.to_bytes(4), then=b"\x91")


@case("protocol.records.MAX_CONTENTS")
def an_entrys_contents(most):
    assert foul(bytes(most))
    assert f"contents are over {most}" in damage(signed(bytes(most + 1)))


@case("protocol.encoding.MAX_DEPTH")
def nested_arrays(most):
    assert "nested" not in foul(b"\x91" * most + b"\0")
    for depth in (most + 1, 90_000):
        assert "nested too deeply" in foul(b"\x91" * depth + b"\0")


@case("protocol.encoding.MAX_VALUES")
def values_in_an_entry(most):
    assert "too many values" not in foul(zeros(most))
    assert "too many values" in foul(zeros(most + 1))


@case("protocol.header.MAX_SET_VALUES", "engines.cardsets.card_set.MAX_SET_BYTES")
def a_hosts_card_set(values, size):
    def reason(cards):
        text = opened(replace(quick_terms("keeps"), cards=cards))
        assert text.startswith("unsupported")
        return text

    assert "table of fields" in reason(zeros(values).replace(bytes(values), b"\x80" * values))
    assert "too many values" in reason(zeros(values + 1))
    assert "table of fields" in reason(pack(bytes(size - 5)))
    assert f"over {size} bytes" in reason(pack(bytes(size - 4)))


@case("protocol.safe_text.MAX_NAME")
def a_players_name(most):
    assert opened(terms_for(), "x" * most).startswith("unfinished")
    assert f"not 1 to {most} characters" in opened(terms_for(), "x" * (most + 1))


@case("protocol.header.MAX_CLOCK")
def the_clock(most):
    assert opened(terms_for(clock=most)).startswith("unfinished")
    assert opened(terms_for(clock=most + 1)).startswith("unsupported")


@case("protocol.header.MAX_TIME_LIMIT")
def an_arbiters_time_limit(most):
    assert opened(with_arbiter(limit=most)).startswith("unfinished")
    assert opened(with_arbiter(limit=most + 1)).startswith("unsupported")


@case()
def logs_without_end():
    assert facedown("verify", "/dev/zero")[0] == 4
    assert "repeat" in damage(START + frame(Pair().act(0).encode()) * 10_000)
