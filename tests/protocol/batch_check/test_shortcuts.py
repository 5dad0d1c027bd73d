"""A forgery aimed at each saving that hidden-cards.md lists under "Checking quickly"."""

from dataclasses import replace
from hashlib import sha256
from itertools import accumulate
from random import Random

import pytest

from facedown.protocol.errors import BrokenRule, Malformed
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.proofs import batch_check, group
from facedown.protocol.proofs.batch_check import Equation, all_at_once, hold
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.mix import Mixing, check_mix, prove_mix

from support.second_prover import P, Q, decoded, encoded, mix_equations

PLACE = Place(bytes(32), 2, 0, bytes(32), FORMAT_1.tags)
A, B, C = (group.hash_to_point("example", number) for number in range(3))
ORDER_EIGHT = bytes.fromhex("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05")
TORSION = list(accumulate([ORDER_EIGHT] * 8, group.add))  # ends in the identity
OUTSIDE = [
    *TORSION,
    *(group.add(A, small) for small in TORSION[:-1]),
    *((y + sign).to_bytes(32, "little") for y in range(P, 2**255) for sign in (0, 2**255)),
    (1 + 2**255).to_bytes(32, "little"),  # the identity, with x as minus zero
    (2).to_bytes(32, "little"),  # off the curve
]


@pytest.fixture(autouse=True)
def _nothing_remembered(monkeypatch):
    monkeypatch.setattr(batch_check, "remembered", set())


@pytest.fixture
def multiplications():
    made = []
    earlier = group.on_multiply.set(lambda: made.append(1))
    yield made
    group.on_multiply.reset(earlier)


def mixed(inputs, order=None, change=list, seed=1):
    random = Random(seed)
    order = order or random.sample(range(len(inputs)), len(inputs))
    mixing = Mixing(order, [random.randrange(Q) for _ in inputs])
    return prove_mix(PLACE, inputs, change(mixing.outputs(inputs)), mixing, random.randbytes)


def moved(mix, u1=0, u4=0):
    """Both multiply the base point, one in each of a mix's two equations."""
    old = decoded(mix[-128:])
    return mix[:-128] + encoded(old[0] + u1, old[1], old[2], old[3] + u4)


def off_by(error, secret=5):
    return Equation([1], [group.times_base(secret)], error - secret)


def test_the_small_points_are_the_eight_there_are():
    assert len(set(TORSION)) == 8
    assert TORSION[-1] == group.IDENTITY


@pytest.mark.parametrize("scalars", [[1], [8], [0], [Q], [3, -3]], ids=str)
def test_a_point_is_checked_even_where_its_scalar_would_hide_it(scalars):
    for point in OUTSIDE:
        with pytest.raises(Malformed, match="outside the group"):
            hold(Equation([*scalars, -sum(scalars)], [point] * len(scalars) + [A], 0))
    assert hold(Equation([*scalars, -sum(scalars)], [A] * len(scalars) + [A], 0))


def test_a_mix_proved_over_a_twisted_slot_is_refused():
    for small in TORSION[:-1]:
        mix = mixed([A, B], change=lambda slots, by=small: [group.add(slots[0], by), slots[1]])
        with pytest.raises(Malformed, match="outside the group"):
            all_at_once(lambda mix=mix: check_mix(PLACE, [A, B], mix))


def test_a_pool_with_repeats_cannot_trade_one_card_for_another():
    pool = [A, A, B, B]
    assert check_mix(PLACE, pool, mixed(pool, [3, 0, 2, 1]))
    for order in ([0, 1, 0, 2], [0, 0, 2, 3]):  # the second even keeps the cards
        with pytest.raises(BrokenRule):
            check_mix(PLACE, pool, mixed(pool, order))


def test_each_distinct_point_is_multiplied_once(multiplications):
    pool = [A, B, C] * 2
    first = mixed(pool)
    slots = group.read_points(first[: 32 * 6])
    second = mixed(slots, seed=2)
    multiplications.clear()
    all_at_once(lambda: check_mix(PLACE, check_mix(PLACE, pool, first), second))
    assert len(multiplications) == 3 + 6 + 2 * (6 + 7)  # cards, generators, and what was sent


def test_errors_in_the_two_equations_of_a_mix_do_not_cancel():
    with pytest.raises(BrokenRule):
        check_mix(PLACE, [A, B], moved(mixed([A, B]), u1=1, u4=-1))


def test_errors_in_two_mixes_do_not_cancel():
    first, second = moved(mixed([A, B]), u4=1), moved(mixed([B, C]), u4=-1)
    with pytest.raises(BrokenRule):
        all_at_once(lambda: [check_mix(PLACE, [A, B], first), check_mix(PLACE, [B, C], second)])


@pytest.mark.parametrize("adapted", [0, 1])
def test_errors_cannot_be_fitted_to_weights_that_were_seen(monkeypatch, adapted):
    real, seen = group.cancels, []

    def watching(terms, base):
        seen.append([*terms.values()])
        return real(terms, base)

    monkeypatch.setattr(group, "cancels", watching)
    assert not hold(off_by(1, 5), off_by(1, 6))
    weights, errors = seen[0], [1, 1]
    errors[adapted] = -weights[1 - adapted] * pow(weights[adapted], -1, Q)
    assert (weights[0] * errors[0] + weights[1] * errors[1]) % Q == 0
    assert not hold(off_by(errors[0], 5), off_by(errors[1], 6))


def test_a_remembered_mix_is_free_and_vouches_for_nothing_else(multiplications):
    mix = mixed([A, B])
    outputs = check_mix(PLACE, [A, B], mix)
    multiplications.clear()
    assert check_mix(PLACE, [A, B], mix) == outputs
    assert not multiplications
    for near in (
        (replace(PLACE, step=3), [A, B], mix),
        (PLACE, [B, A], mix),
        (PLACE, [A, B], moved(mix, u1=1)),
        (PLACE, [A, B], moved(mix, u4=1)),
        (PLACE, [A, B], C + mix[32:]),
    ):
        with pytest.raises(BrokenRule):
            check_mix(*near)


def test_a_remembered_equation_vouches_for_no_other_points():
    assert hold(Equation([1, -1], [A, A], 0))
    assert not hold(Equation([1, -1], [A, B], 0))


def test_what_was_only_trusted_or_was_refused_is_not_remembered():
    assert [all_at_once(lambda: hold(off_by(1))) for _ in range(2)] == [False, False]
    assert not hold(off_by(1))


def test_the_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(batch_check, "MOST_REMEMBERED", 4)
    for count in (3, 5, 11):
        assert hold(*(off_by(0, secret) for secret in range(1, count + 1)))
        assert len(batch_check.remembered) <= 4


def test_a_crash_that_a_false_equation_led_to_is_thrown_away():
    assert all_at_once(lambda: 1 / 0 if hold(off_by(1)) else "refused") == "refused"


def test_any_other_crash_is_not():
    runs = []
    with pytest.raises(ZeroDivisionError):
        all_at_once(lambda: runs.append(hold(off_by(0))) or 1 / 0)
    assert runs == [True]
    assert not hold(off_by(1))


def test_the_provers_savings_change_no_byte():
    plain = "d9a85d015f433393bc2bb055ee5e3674ba391d2a6d9194af024255d1fcc62518"
    assert sha256(mixed([A, B, C] * 3)).hexdigest() == plain  # by the page's formulas, term by term
    assert mix_equations(PLACE, [A, B] * 4, mixed([A, B] * 4)) == [True] * 4
