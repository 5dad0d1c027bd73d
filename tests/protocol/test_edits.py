"""No edit of an honest log makes a foul, and none but losing a closing leaves it valid."""

import io
from itertools import accumulate, combinations
from random import Random

import pytest

from facedown.protocol.encoding import pack, unpack
from facedown.protocol.logfile import FORMAT_1, frame
from facedown.protocol.records import evidence
from facedown.protocol.verify.verifier import verify

from support.forgery import ALICE, BOB, at_step, blame, finished, twin_of, verify_records
from support.pair import Pair, log_of, verify_bytes

DAMAGED = ("damaged", None, None)


def short_match(**more):
    pair = Pair(**more).play(until=at_step(8))
    pair.resign(BOB)
    return list(pair.play().referees[ALICE].records())


@pytest.fixture(scope="module")
def records():
    """Seals, openings, a coin, a move, a resignation and both closings."""
    return short_match()


def test_the_unedited_log_is_valid(records):
    assert blame(verify_records(records)) == ("valid", None, ALICE)


def test_a_flipped_bit_is_damage_or_a_later_format(records):
    log, random = log_of(records), Random(3)
    for at in [*range(24), *random.sample(range(len(log)), 250)]:
        edited = bytearray(log)
        edited[at] ^= 1 << random.randrange(8)
        later_format = int.from_bytes(edited[13:15]) > 1
        expected = ("unsupported", None, None) if later_format else DAMAGED
        assert blame(verify_bytes(bytes(edited))) == expected, at


def test_a_flipped_bit_anywhere_in_a_whole_match_is_damage():
    log, random = finished().log(), Random(4)
    for at in [*random.sample(range(15, len(log)), 10), len(log) - 1]:
        assert blame(verify_bytes(log[:at] + bytes([log[at] ^ 1]) + log[at + 1 :])) == DAMAGED


def test_a_cut_between_records_is_unfinished_until_the_result(records):
    verdicts = [verify_records(records[:count]).verdict for count in range(1, len(records) + 1)]
    assert verdicts == ["unfinished"] * (len(records) - 3) + ["valid"] * 3


def test_a_cut_inside_a_record_is_damage(records):
    log = log_of(records)
    ends = list(
        accumulate((len(FORMAT_1.framed([r])) for r in records), initial=len(FORMAT_1.preamble))
    )
    cuts = [end + offset for end in ends[:-1] for offset in (1, 3, 4, 5, 100)]
    for cut in [*range(len(FORMAT_1.preamble) + 1), *cuts, *(end - 1 for end in ends)]:
        assert blame(verify_bytes(log[:cut])) == DAMAGED, cut


def test_any_two_records_swapped_is_damage(records):
    for i, j in combinations(range(len(records)), 2):
        edited = list(records)
        edited[i], edited[j] = edited[j], edited[i]
        assert blame(verify_records(edited)) == DAMAGED, (i, j)


def test_any_record_repeated_anywhere_is_damage(records):
    for i, record in enumerate(records):
        for at in {2, max(i - 1, 0), i, i + 2, len(records)}:
            assert blame(verify_records([*records[:at], record, *records[at:]])) == DAMAGED, (i, at)


def test_a_removed_record_is_damage_unless_it_is_a_closing(records):
    for i in range(len(records)):
        report = verify_records(records[:i] + records[i + 1 :])
        expected = ("valid", None, ALICE) if i >= len(records) - 2 else DAMAGED
        assert (blame(report), report.countersigned) == (expected, False), i


def test_splicing_in_a_rematch_between_the_same_keys_is_damage(records):
    rematch = short_match(names=("Alice again", "Bob"))
    for i in range(1, len(records)):
        for edited in (
            records[:i] + rematch[i:],
            [*records[:i], rematch[i], *records[i + 1 :]],
            records + rematch[i:],
        ):
            assert blame(verify_records(edited)) == DAMAGED, i


def test_putting_back_an_entry_that_a_resignation_dropped_is_damage():
    pair = Pair().play(until=at_step(3))
    dropped = pair.act(BOB)
    pair.resign(ALICE)
    records = list(pair.play().referees[BOB].records())
    for at in range(2, len(records) + 1):
        assert blame(verify_records([*records[:at], dropped, *records[at:]])) == DAMAGED, at


def test_a_record_is_a_kind_a_body_and_a_signature_of_its_own_length(records):
    *earlier, last = records
    kind, body, signature = unpack(last.encode())
    proof = evidence(records[3], twin_of(Pair(), records[3]))
    assert verify_records([*earlier, proof]).verdict == "foul"
    for odd in (
        5,
        [kind, body],
        [kind, body, signature, b""],
        [[kind], body, signature],
        [kind, unpack(body), signature],
        [kind, body, None],
        [kind, body, signature[:-1]],
        [proof.kind, proof.body, signature],
    ):
        assert blame(verify_bytes(log_of(earlier) + frame(pack(odd)))) == DAMAGED, odd


@pytest.mark.parametrize("extra", [b"\n", bytes(4), FORMAT_1.preamble])
def test_bytes_after_the_closings_are_damage(records, extra):
    assert blame(verify_bytes(log_of(records) + extra)) == DAMAGED


@pytest.mark.parametrize(("size", "why"), [(2**22, "ends inside"), (2**22 + 1, "claims to be")])
def test_a_record_over_four_mebibytes_is_refused_unread(size, why):
    file = io.BytesIO(FORMAT_1.preamble + size.to_bytes(4) + bytes(100))
    assert why in verify(file.read).reason
    assert len(file.read()) == (100 if size > 2**22 else 0)
