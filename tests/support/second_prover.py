"""The proofs as docs/reference gives them, importing nothing from facedown.

The four equations of a mix are checked one by one, and the prover accepts any a and b, so that a
test can forge with it.
"""

from hashlib import sha512
from math import prod

from nacl import bindings as sodium

from support.second_reader import tagged

Q = 2**252 + 27742317777372353535851937790883648493
P = 2**255 - 19
ZERO = (1).to_bytes(32, "little")
G = bytes.fromhex("58" + "66" * 31)


def encoded(*scalars):
    return b"".join((scalar % Q).to_bytes(32, "little") for scalar in scalars)


def pieces(data):
    return [data[at : at + 32] for at in range(0, len(data), 32)]


def decoded(data):
    return [int.from_bytes(piece, "little") for piece in pieces(data)]


def summed(*terms):
    total = ZERO
    for scalar, point in terms:
        if scalar % Q:
            term = sodium.crypto_scalarmult_ed25519_noclamp(encoded(scalar), point)
            total = sodium.crypto_core_ed25519_add(total, term)
    return total


def to_point(purpose, *fields):
    number = int.from_bytes(tagged(purpose, *fields), "little")
    sign, r = divmod(number, 2**255)
    u = -486662 * pow(1 + 2 * r * r, -1, P)
    if pow(u**3 + 486662 * u * u + u, (P - 1) // 2, P) == P - 1:
        u = -u - 486662
    y = (u - 1) * pow(u + 1, -1, P) % P
    point = (y + sign * 2**255).to_bytes(32, "little")
    for _ in range(3):
        point = sodium.crypto_core_ed25519_add(point, point)
    return point


GENERATORS = [to_point("generator", index) for index in range(1, 9)]


def com(values, blind):
    return summed(*zip(values, GENERATORS[: len(values)], strict=True), (blind, G))


def challenger(place, proof, *statement):
    def challenge(name, *sent):
        where = place.match, place.step, place.seat, place.digest
        fields = [b"facedown/1/challenge", name.encode(), proof, *where, *statement, *sent]
        parts = [each.to_bytes(8) if isinstance(each, int) else each for each in fields]
        digest = sha512(b"".join(len(part).to_bytes(4) + part for part in parts)).digest()
        return int.from_bytes(digest, "little") % Q

    return challenge


def mix_equations(place, inputs, mix):
    """Whether each of the four holds."""
    n = len(inputs)
    outputs, sent = pieces(mix)[:n], pieces(mix)[n : n + 7]
    a, b, t1, t2, t3, t4, t5 = sent
    *rest, u1, u2, u3, u4 = decoded(mix)[n + 7 :]
    challenge = challenger(place, b"mix", b"".join(inputs), b"".join(outputs))
    x, y, z = challenge("x", a), challenge("y", a, b), challenge("z", a, b)
    e = challenge("e", *sent)
    v, f = rest[:n], rest[n : 2 * n]
    p = [v[0], *rest[2 * n :], e * prod(y * i + x**i - z for i in range(1, n + 1))]
    links = [e * p[j + 1] - p[j] * v[j + 1] for j in range(n - 1)]
    return [
        com(v, u1) == summed((e * y, a), (e, b), (-e * z, com([1] * n, 0)), (1, t1)),
        com(links, u2) == summed((e, t3), (1, t2)),
        com(f, u3) == summed((e, b), (1, t4)),
        summed(*zip(f, outputs, strict=True), (u4, G))
        == summed(*((e * x**i, slot) for i, slot in enumerate(inputs, 1)), (1, t5)),
    ]


def write_mix(place, inputs, outputs, a, b_from_x, random, z_name="z"):
    """The outputs carry no blinding."""
    n = len(inputs)
    challenge = challenger(place, b"mix", b"".join(inputs), b"".join(outputs))
    r, s, t1, t2, t3, t4, t5 = (random.randrange(Q) for _ in range(7))
    d, k, delta = ([random.randrange(Q) for _ in range(n)] for _ in range(3))
    delta[0], delta[-1] = d[0], 0
    sent = [com(a, r)]
    b = b_from_x(challenge("x", *sent))
    sent.append(com(b, s))
    y, z = challenge("y", *sent), challenge(z_name, *sent)
    v = [y * a[j] + b[j] - z for j in range(n)]
    p = [prod(v[: j + 1]) for j in range(n)]
    sent += [
        com(d, t1),
        com([-delta[j] * d[j + 1] for j in range(n - 1)], t2),
        com([delta[j + 1] - v[j + 1] * delta[j] - p[j] * d[j + 1] for j in range(n - 1)], t3),
        com(k, t4),
        summed(*zip(k, outputs, strict=True), (t5, G)),
    ]
    e = challenge("e", *sent)
    return b"".join(outputs + sent) + encoded(
        *(e * v[j] + d[j] for j in range(n)),
        *(e * b[j] + k[j] for j in range(n)),
        *(e * p[j] + delta[j] for j in range(1, n - 1)),
        *(e * (y * r + s) + t1, e * t3 + t2, e * s + t4, t5),
    )


def tally_holds(place, slots, cards, weights, total, proof):
    e, s0, *s = decoded(proof)
    t = summed((s0, G), *zip(s, cards, strict=True), *((e, slot) for slot in slots))
    w = sum(weight * each for weight, each in zip(weights, s, strict=True)) + e * total
    statement = b"".join(slots), b"".join(cards), encoded(*weights), total
    return e == challenger(place, b"tally", *statement)("e", t, encoded(w))


def _army_point(card_set, army):
    return [(1, to_point("fingerprint-army", card_set, army.encode()))] if army else []


def fingerprint_of(card_set, army, counts, secret):
    kinds = ((n, to_point("fingerprint", card_set, kind)) for kind, n in counts.items())
    return summed(*kinds, *_army_point(card_set, army), (secret, G))


def fingerprint_holds(place, card_set, kinds, slots, army, fingerprint, proof):
    e, s0, *s = decoded(proof)
    cards = [to_point("card", card_set, place.seat, kind) for kind in kinds]
    bases = [to_point("fingerprint", card_set, kind) for kind in kinds]
    gap = summed(*((1, slot) for slot in slots), *_army_point(card_set, army), (-1, fingerprint))
    less = zip((-each for each in s), bases, strict=True)
    t = summed((s0, G), *zip(s, cards, strict=True), *less, (e, gap))
    statement = *map(b"".join, (slots, cards, bases)), army.encode(), fingerprint
    return e == challenger(place, b"fingerprint", *statement)("e", t)
