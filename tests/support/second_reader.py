"""A reader of logs that follows docs/log-format.md and imports nothing from facedown.

It checks the framing, signatures, digests and seals of a log in its written order. It knows no
game, and its Ed25519 is OpenSSL's where facedown checks with libsodium's.
"""

from dataclasses import dataclass, field
from hashlib import sha512
from itertools import count

import msgpack
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

pack = msgpack.packb


def tagged(purpose, *fields):
    parts = [f"facedown/1/{purpose}".encode()]
    parts += [each.to_bytes(8, "big") if isinstance(each, int) else each for each in fields]
    return sha512(b"".join(len(part).to_bytes(4, "big") + part for part in parts)).digest()[:32]


def sample(seed, bounds):
    index, numbers = count(), []
    for bound in bounds:
        draw = 2**64
        while draw >= 2**64 - 2**64 % bound:
            draw = int.from_bytes(tagged("sample", seed, next(index))[:8], "big")
        numbers.append(draw % bound)
    return numbers


def require(condition, what):
    if not condition:
        raise ValueError(what)


def unpack(data):
    def sorted_map(pairs):
        return dict(sorted(pairs))

    value = msgpack.unpackb(data, object_pairs_hook=sorted_map)
    require(pack(value) == data, "encoding")
    return value


def frames(data):
    require(data[:15] == b"facedown-log\n\x00\x01", "preamble")
    at = 15
    while at < len(data):
        start, at = at + 4, at + 4 + int.from_bytes(data[at : at + 4], "big")
        require(at <= len(data), "framing")
        yield data[start:at]


def check_signature(record, key):
    kind, body, signature = unpack(record)
    signed = f"facedown/1/{kind}\0".encode() + body
    Ed25519PublicKey.from_public_bytes(key).verify(signature, signed)


@dataclass
class Log:
    match: bytes
    keys: list
    digests: list  # D(0), D(1), ...
    step: list = field(default_factory=list)  # the records of the step being read
    checkpoints: dict = field(default_factory=dict)
    seals: dict = field(default_factory=dict)
    coin_values: list = field(default_factory=list)
    choices: list = field(default_factory=list)
    resigner: int | None = None
    closings: list = field(default_factory=list)
    convicted: int | None = None

    def envelope(self, record):
        match, step, seat, digest, contents = unpack(unpack(record)[1])
        check_signature(record, self.keys[seat])
        require(match == self.match, "match")
        return step, seat, digest, contents

    def take(self, record):
        kind, body, _ = unpack(record)
        if kind == "evidence":
            first, second = map(self.envelope, unpack(body))
            require(first[:2] == second[:2] and first != second, "evidence")
            self.convicted = first[1]
            return
        step, seat, digest, contents = self.envelope(record)
        if step == len(self.digests) + 1 and self.step:
            self.digests.append(tagged("digest", self.digests[-1], *self.step))
            self.step = []
        require((step, digest) == (len(self.digests), self.digests[-1]), "step or digest")
        if kind == "entry":
            self.step.append(record)
            self.checkpoints[step], payload = unpack(contents)
            self.take_payload(step, seat, payload)
        elif kind == "resignation":
            self.resigner = seat
            self.digests[-1] = tagged("digest", digest, record)
        else:
            self.closings.append((seat, unpack(contents)))

    def take_payload(self, step, seat, payload):
        if "salt" in payload:
            name = "coin" if "value" in payload else "seal"
            secret = payload["value"] if name == "coin" else pack(payload["choice"])
            made_at, seal = self.seals.pop((name, seat))
            opened = tagged("seal", self.match, seat, made_at, payload["salt"], secret)
            require(seal == opened, "seal")
        for name in payload.keys() & {"seal", "coin"}:
            self.seals[name, seat] = step, payload[name]
        self.coin_values += [payload["value"]] if "value" in payload else []
        self.choices += [payload["choice"]] if "choice" in payload else []


def read_log(data):
    first, second, *rest = frames(data)
    host, guest = (unpack(unpack(record)[1]) for record in (first, second))
    check_signature(first, host["key"])
    check_signature(second, guest["key"])
    require(guest["host"] == tagged("hello", first), "host")
    match = tagged("match", first, second)
    log = Log(match, [host["key"], guest["key"]], [tagged("digest", match)])
    for record in rest:
        log.take(record)
    return log
