"""Mix: new slots for the same cards, by Bayer and Groth's (2012) shuffle proof in one row.

The letters follow docs/reference/hidden-cards.md. Lists run from 0 here, and indices from 1 there.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate, pairwise

from facedown.protocol.encoding import blob
from facedown.protocol.errors import Breach, BrokenRule
from facedown.protocol.hashing import SIZE, Entropy
from facedown.protocol.proofs import group
from facedown.protocol.proofs.batch_check import Equation, hold
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.group import ORDER, Point, combine
from facedown.protocol.proofs.threads import each_of, in_shares

_COMMITMENTS = 7  # A, B and T1 to T5


@dataclass(frozen=True)
class Mixing:
    """The prover's secret: output j is input order[j], plus blinds[j] times the base point."""

    order: Sequence[int]
    blinds: Sequence[int]

    def outputs(self, inputs: Sequence[Point]) -> list[Point]:
        pairs = list(zip(self.order, self.blinds, strict=True))
        return each_of(lambda pair: group.add(inputs[pair[0]], group.times_base(pair[1])), pairs)


def _product(a: int, b: int) -> int:
    return a * b % ORDER


def _powers(x: int, n: int) -> list[int]:
    return list(accumulate([x] * n, _product))


def generators(n: int) -> list[Point]:
    each_of(group.generator, range(group.generator.cache_info().currsize + 1, n + 1))
    return [group.generator(index) for index in range(1, n + 1)]


def _commit(values: Sequence[int], blind: int) -> Point:
    return combine(values, generators(len(values)), blind)


def _commit_order(order: Sequence[int], blind: int) -> Point:
    """`_commit` of the order counted from 1, by additions: H_j is in a_j of the running sums."""
    by_rank = sorted(zip(order, generators(len(order)), strict=True), reverse=True)
    sums = accumulate((generator for _, generator in by_rank), group.add)
    return group.total([*in_shares(group.total, [*sums]), group.times_base(blind)])


def _over_outputs(k: Sequence[int], inputs: Sequence[Point], mixing: Mixing, blind: int) -> Point:
    """`combine` over the outputs, made from the inputs, since a pool repeats each of its cards."""
    terms = dict.fromkeys(inputs, 0)  # in an order that is no secret
    for k_j, source, rho in zip(k, mixing.order, mixing.blinds, strict=True):
        terms[inputs[source]] += k_j
        blind += k_j * rho
    return combine([*terms.values()], [*terms], blind)


def _challenge(
    place: Place, name: str, inputs: Sequence[Point], outputs: Sequence[Point], *sent: bytes
) -> int:
    return place.challenge(name, "mix", b"".join(inputs), b"".join(outputs), *sent)


class Masks:
    """What hides one proof's secrets. It depends only on the size, so it can be made ahead.

    Two proofs with the same masks would give away both orders.
    """

    def __init__(self, n: int, entropy: Entropy) -> None:
        def fresh(count: int) -> list[int]:
            return [group.random_scalar(entropy) for _ in range(count)]

        self.blinds = _, _, t1, t2, _, t4, _ = fresh(7)
        self.d, self.k = d, k = fresh(n), fresh(n)
        self.delta = delta = [d[0], *fresh(n - 2), 0]
        on_links = [-delta[j] * d[j + 1] for j in range(n - 1)]
        self.commitments = _commit(d, t1), _commit(on_links, t2), _commit(k, t4)


def prove_mix(
    place: Place,
    inputs: Sequence[Point],
    outputs: Sequence[Point],
    mixing: Mixing,
    entropy: Entropy,
    masks: Masks | None = None,
) -> bytes:
    """The outputs followed by the proof, as `check_mix` reads them."""
    n = len(inputs)
    assert n >= 2

    def challenge(name: str) -> int:
        return _challenge(place, name, inputs, outputs, *sent)

    masks = masks or Masks(n, entropy)
    r, s, t1, t2, t3, t4, t5 = masks.blinds
    d, k, delta = masks.d, masks.k, masks.delta
    a = [source + 1 for source in mixing.order]
    sent = [_commit_order(mixing.order, r)]
    powers = _powers(challenge("x"), n)
    b = [powers[source] for source in mixing.order]
    sent.append(_commit(b, s))
    y, z = challenge("y"), challenge("z")

    v = [(y * a_j + b_j - z) % ORDER for a_j, b_j in zip(a, b, strict=True)]
    p = list(accumulate(v, _product))
    links = range(n - 1)
    sent += [
        *masks.commitments[:2],
        _commit([delta[j + 1] - v[j + 1] * delta[j] - p[j] * d[j + 1] for j in links], t3),
        masks.commitments[2],
        _over_outputs(k, inputs, mixing, t5),
    ]
    e = challenge("e")

    blinding = sum(b_j * blind for b_j, blind in zip(b, mixing.blinds, strict=True))
    responses = [
        *(e * v[j] + d[j] for j in range(n)),
        *(e * b[j] + k[j] for j in range(n)),
        *(e * p[j] + delta[j] for j in range(1, n - 1)),
        e * (y * r + s) + t1,
        e * t3 + t2,
        e * s + t4,
        t5 - e * blinding,
    ]
    return b"".join([*outputs, *sent]) + group.scalars_bytes(responses)


def check_mix(
    place: Place, inputs: Sequence[Point], sent: object, *, trusted: bool = False
) -> list[Point]:
    """The new slots. Raises Malformed or BrokenRule."""
    n = len(inputs)
    assert n >= 2
    data = blob(sent, SIZE * (4 * n + _COMMITMENTS + 2), "the mix")
    split = SIZE * (n + _COMMITMENTS)
    points = group.read_points(data[:split], check=False)  # the equations check them
    outputs, commitments = points[:n], points[n:]
    if not trusted and not hold(*_equations(place, inputs, outputs, commitments, data[split:])):
        rule = "the proof fails that the shuffle left the same cards as before"
        raise BrokenRule(Breach.FALSE_MIX, rule)
    return outputs


def _equations(
    place: Place, inputs: Sequence[Point], outputs: list[Point], sent: list[Point], rest: bytes
) -> tuple[Equation, Equation]:
    n = len(inputs)
    *responses, u1, u2, u3, u4 = group.read_scalars(rest)
    big_v, big_f, inner = responses[:n], responses[n : 2 * n], responses[2 * n :]
    x = _challenge(place, "x", inputs, outputs, sent[0])
    y, z = (_challenge(place, name, inputs, outputs, *sent[:2]) for name in "yz")
    e = _challenge(place, "e", inputs, outputs, *sent)
    powers = _powers(x, n)
    whole = reduce(_product, (y * i + power - z for i, power in enumerate(powers, 1)))
    big_p = [big_v[0], *inner, e * whole]
    links = [e * p2 - p1 * v for (p1, p2), v in zip(pairwise(big_p), big_v[1:], strict=True)]

    # The three equations over the generators are folded into one, with weights 1, w2 and w3.
    w2, w3 = (_challenge(place, name, inputs, outputs, *sent, rest) for name in ("w2", "w3"))
    on_generators = [
        v + e * z + w2 * link + w3 * f for v, link, f in zip(big_v, [*links, 0], big_f, strict=True)
    ]
    on_sent = [-e * y, -e - w3 * e, -1, -w2, -w2 * e, -w3]  # A, B, T1, T2, T3, T4
    folded = Equation(on_generators + on_sent, generators(n) + sent[:6], u1 + w2 * u2 + w3 * u3)
    on_slots = [*big_f, *(-e * power for power in powers), -1]
    return folded, Equation(on_slots, [*outputs, *inputs, sent[6]], u4)
