"""The shuffle proof: what is honest passes, and each check and challenge input earns its place."""

from dataclasses import replace
from random import Random

import pytest

from facedown.protocol.errors import BrokenRule, Malformed
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.proofs import group
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.mix import Mixing, check_mix, prove_mix

from support import second_prover as page
from support.second_prover import Q, decoded, encoded, pieces

PLACE = Place(b"m" * 32, 7, 1, b"d" * 32, FORMAT_1.tags)
CARDS = [group.hash_to_point("example", number) for number in range(8)]
INPUTS = CARDS[:3]
ORDER_TWO = (page.P - 1).to_bytes(32, "little")


def mixed(inputs, order=None, blinds=None, outputs=None):
    random = Random(1)
    order = order or random.sample(range(len(inputs)), len(inputs))
    mixing = Mixing(order, blinds or [random.randrange(Q) for _ in inputs])
    return prove_mix(PLACE, inputs, outputs or mixing.outputs(inputs), mixing, random.randbytes)


HONEST = mixed(INPUTS)


def with_piece(index, piece):
    parts = pieces(HONEST)
    parts[index] = piece
    return b"".join(parts)


def with_last_four_moved(*changes):
    moved = (u + change for u, change in zip(decoded(HONEST[-128:]), changes, strict=True))
    return HONEST[:-128] + encoded(*moved)


def refused(mix, inputs=INPUTS, place=PLACE):
    try:
        check_mix(place, inputs, mix)
    except BrokenRule:
        return True
    return False


@pytest.mark.parametrize("size", range(2, 9))
def test_an_honest_mix_passes_here_and_by_the_pages_four_equations(size):
    mix = mixed(CARDS[:size])
    assert len(mix) == 32 * (4 * size + 9)
    assert check_mix(PLACE, CARDS[:size], mix) == pieces(mix)[:size]
    assert page.mix_equations(PLACE, CARDS[:size], mix) == [True] * 4


def test_a_mix_written_from_the_page_passes():
    order = [2, 3, 1]
    outputs = [INPUTS[i - 1] for i in order]
    mix = page.write_mix(PLACE, INPUTS, outputs, order, lambda x: [x**i for i in order], Random(0))
    assert check_mix(PLACE, INPUTS, mix) == outputs


def test_sixty_cards_fit_in_eight_kilobytes():
    assert len(mixed(CARDS[:6] * 10)) <= 8000


def test_equal_slots_and_zero_blinding_are_legal():
    inputs = [CARDS[0]] * 3
    assert check_mix(PLACE, inputs, mixed(inputs, [0, 1, 2], [0, 0, 0])) == inputs


def test_responses_of_zero_are_refused_without_a_crash():
    assert refused(HONEST[: 32 * 10].ljust(len(HONEST), b"\0"))


def test_the_arithmetic_takes_zero_and_the_identity():
    zero = group.IDENTITY
    assert group.times(0, CARDS[0]) == group.times(Q, CARDS[0]) == group.times(5, zero) == zero
    assert group.times_base(0) == group.total([]) == zero
    assert group.combine([1, -1], [CARDS[0]] * 2, 0) == zero


def test_a_swapped_card_is_refused():
    outputs = [CARDS[0], CARDS[1], CARDS[7]]
    assert refused(mixed(INPUTS, [0, 1, 2], [0, 0, 0], outputs))


def test_a_duplicated_card_is_refused():
    assert refused(mixed(INPUTS, [0, 1, 1]))


@pytest.mark.parametrize("equation", range(4))
def test_a_proof_that_fails_just_one_equation_is_refused(equation):
    mix = with_last_four_moved(*(int(each == equation) for each in range(4)))
    assert page.mix_equations(PLACE, INPUTS, mix) == [each != equation for each in range(4)]
    assert refused(mix)


def test_errors_in_two_folded_equations_cannot_cancel():
    parts = pieces(HONEST)
    challenge = page.challenger(PLACE, b"mix", b"".join(INPUTS), b"".join(parts[:3]))
    guesses = [(1, 1)]
    for seen in ([], [HONEST[320:]]):
        guesses.append([challenge(name, *parts[3:10], *seen) for name in ("w2", "w3")])
    for w2, w3 in guesses:
        for changes in ((w2, -1, 0, 0), (w3, 0, -1, 0), (0, w3, -w2, 0)):
            assert refused(with_last_four_moved(*changes))


def test_no_part_of_a_mix_can_be_changed():
    for index in range(len(HONEST) // 32):
        assert refused(with_piece(index, CARDS[7] if index < 10 else encoded(5)))


@pytest.mark.parametrize(
    "change", [{"match": b"M" * 32}, {"step": 8}, {"seat": 0}, {"digest": b"D" * 32}], ids=str
)
def test_a_mix_is_good_in_one_place_only(change):
    assert refused(HONEST, place=replace(PLACE, **change))


def test_a_mix_is_good_for_its_own_inputs_only():
    assert refused(HONEST, INPUTS[::-1])


class Careless(Place):
    def challenge(self, name, proof, *fields):
        return super().challenge("y" if name == "z" else name, proof, *fields)


def fifteen_from_one(z_name):
    """One slot becomes 15 times its card, which a tally would count as 15 soldiers."""
    scales = [pow(15, -1, Q), 15, 1]
    outputs = [group.times(pow(c, -1, Q), slot) for c, slot in zip(scales, INPUTS, strict=True)]
    a = [1 + c * j for j, c in enumerate(scales)]

    def b(x):
        return [c * x**j for j, c in enumerate(scales, 1)]

    return page.write_mix(PLACE, INPUTS, outputs, a, b, Random(0), z_name)


def test_a_mix_can_be_forged_if_y_equals_z():
    careless = Careless(PLACE.match, PLACE.step, PLACE.seat, PLACE.digest, PLACE.tags)
    assert check_mix(careless, INPUTS, fifteen_from_one("y"))[0] == group.times(15, INPUTS[0])


def test_that_forgery_is_refused_because_they_differ():
    assert refused(fifteen_from_one("y"))
    assert page.mix_equations(PLACE, INPUTS, fifteen_from_one("z")) == [True, False, True, True]
    assert refused(fifteen_from_one("z"))


@pytest.mark.parametrize(
    "point",
    [
        group.IDENTITY,
        ORDER_TWO,
        bytes(32),
        group.add(CARDS[0], ORDER_TWO),
        (2).to_bytes(32, "little"),
        (page.P + 3).to_bytes(32, "little"),
    ],
    ids=["identity", "order 2", "order 4", "order 2q", "off the curve", "not canonical"],
)
def test_every_point_must_be_in_the_group(point):
    for index in range(10):
        with pytest.raises(Malformed, match="outside the group"):
            check_mix(PLACE, INPUTS, with_piece(index, point))


def test_every_scalar_must_be_below_q():
    for index in range(10, len(HONEST) // 32):
        same_mod_q = (decoded(HONEST)[index] + Q).to_bytes(32, "little")
        with pytest.raises(Malformed, match="not below"):
            check_mix(PLACE, INPUTS, with_piece(index, same_mod_q))


def test_q_itself_is_not_a_scalar():
    assert group.read_scalars(encoded(Q - 1)) == [Q - 1]
    with pytest.raises(Malformed):
        group.read_scalars(Q.to_bytes(32, "little"))


@pytest.mark.parametrize("mix", [HONEST[:-1], HONEST + bytes(32), b"", None], ids=range(4))
def test_a_mix_has_one_length(mix):
    with pytest.raises(Malformed):
        check_mix(PLACE, INPUTS, mix)
