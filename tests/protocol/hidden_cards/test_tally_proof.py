"""The proof of a count, and the opening of a slot."""

from dataclasses import replace
from random import Random

import pytest

from facedown.engines.zones import Face
from facedown.protocol.errors import BrokenRule, Malformed
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.proofs import group
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.tally import Tally
from facedown.protocol.steps.slots import Slots

from support.second_prover import Q, decoded, encoded, pieces, tally_holds

PLACE = Place(b"m" * 32, 7, 1, b"d" * 32, FORMAT_1.tags)
CARDS = [group.hash_to_point("example", number) for number in range(3)]


def proved(kinds, weights, total, blind=11, entropy=None):
    slots = [group.add(CARDS[kind], group.times_base(blind)) for kind in kinds]
    tally = Tally(slots, CARDS[: len(weights)], weights, total)
    counts = [kinds.count(kind) for kind in range(len(weights))]
    return tally, tally.prove(PLACE, counts, blind * len(kinds), entropy or Random(0).randbytes)


TALLY, PROOF = proved([0, 2, 2], [0, 1, 1], 2)


@pytest.mark.parametrize(
    ("kinds", "weights", "total"),
    [
        ([0], [1], 1),
        ([0], [0], 0),
        ([1], [1, 0], 0),
        ([0, 1, 1, 2], [1, 1, 0], 3),
        ([0, 2, 2], [5, 1, 3], 11),
    ],
)
def test_the_true_total_passes_and_no_other(kinds, weights, total):
    tally, proof = proved(kinds, weights, total)
    assert len(proof) == 32 * (len(weights) + 2)
    assert tally.is_proved(PLACE, proof)
    assert tally_holds(PLACE, tally.slots, tally.cards, weights, total, proof)
    for lie in {0, total + 1} - {total}:
        tally, proof = proved(kinds, weights, lie)
        assert not tally.is_proved(PLACE, proof)


def test_false_counts_that_give_the_claimed_total_are_refused():
    lie = replace(TALLY, total=0)
    assert not lie.is_proved(PLACE, lie.prove(PLACE, [3, 0, 0], 33, Random(0).randbytes))


def test_zero_scalars_and_the_identity_cause_no_crash():
    tally, proof = proved([0], [0, 0], 0, blind=0, entropy=bytes)
    assert decoded(proof).count(0) == 2
    assert tally.is_proved(PLACE, proof)
    assert not TALLY.is_proved(PLACE, bytes(len(PROOF)))


def test_no_scalar_can_be_changed_or_raised_by_q():
    for index, scalar in enumerate(decoded(PROOF)):
        parts = pieces(PROOF)
        parts[index] = encoded(scalar + 1)
        assert not TALLY.is_proved(PLACE, b"".join(parts))
        parts[index] = (scalar + Q).to_bytes(32, "little")
        with pytest.raises(Malformed, match="not below"):
            TALLY.is_proved(PLACE, b"".join(parts))


@pytest.mark.parametrize(
    "change", [{"match": b"M" * 32}, {"step": 8}, {"seat": 0}, {"digest": b"D" * 32}], ids=str
)
def test_a_tally_is_good_in_one_place_only(change):
    assert not TALLY.is_proved(replace(PLACE, **change), PROOF)


def test_a_tally_covers_the_slots_and_not_only_their_sum():
    assert not replace(TALLY, slots=TALLY.slots[::-1]).is_proved(PLACE, PROOF)


SLOTS = Slots(b"s" * 32, 3)
SLOT = group.add(SLOTS.point(Face(1, 2)), group.times_base(9))


def test_a_slot_opens_as_its_card():
    assert SLOTS.check_opened([SLOT], ((1, 2, encoded(9)),)) == [Face(1, 2)]
    assert SLOTS.check_opened([SLOTS.point(Face(0, 0))], ((0, 0, encoded(0)),)) == [Face(0, 0)]


@pytest.mark.parametrize(("owner", "kind", "blind"), [(0, 2, 9), (1, 1, 9), (1, 2, 8), (1, 2, 0)])
def test_a_slot_opens_as_nothing_else(owner, kind, blind):
    with pytest.raises(BrokenRule, match="not the one that was hidden there"):
        SLOTS.check_opened([SLOT], ((owner, kind, encoded(blind)),))


@pytest.mark.parametrize(
    "opening",
    [
        (2, 2, encoded(9)),
        (True, 2, encoded(9)),
        (1, 3, encoded(9)),
        (1, -1, encoded(9)),
        (1, 2, (9 + Q).to_bytes(32, "little")),
        (1, 2),
    ],
    ids=range(6),
)
def test_an_opening_has_one_form(opening):
    with pytest.raises(Malformed):
        SLOTS.check_opened([SLOT], (opening,))


def test_a_mix_of_fewer_than_two_slots_is_a_foul():
    assert SLOTS.check_mix(PLACE, [SLOT], None) == [SLOT]
    with pytest.raises(BrokenRule, match="never mixed"):
        SLOTS.check_mix(PLACE, [SLOT], SLOT)
