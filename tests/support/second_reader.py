"""A second reader of logs, written from docs/reference/log-format.md alone.

It imports nothing of facedown.
It checks framing, encoding, digests, signatures and seals. It knows no game's rules, so it cannot
tell whom a step asks: a step is complete once both seats have written it or a record names the
next. Its Ed25519 is OpenSSL's, where facedown checks with libsodium's. Of logs with a forfeit, it
reads those that facedown writes when the forfeit stands.
"""

import hashlib
from dataclasses import dataclass, field
from itertools import count

import msgpack
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from nacl.bindings import crypto_core_ed25519_is_valid_point

HEADER = b"facedown-log\n\x00\x01"
RECORD_BYTES, CONTENTS_BYTES, DEPTH, VALUES = 4_194_304, 1_048_576, 16, 100_000
KINDS = ("entry", "resignation", "forfeit", "closing")
IDENTITY = (1).to_bytes(32, "little")


class Misfit(ValueError):
    """The file is not what the page describes."""


def need(condition, otherwise):
    if not condition:
        raise Misfit(otherwise)


def tag(purpose):
    return b"facedown/1/" + purpose.encode("ascii")


def tagged(purpose, *fields):
    parts = [tag(purpose), *(f.to_bytes(8) if isinstance(f, int) else f for f in fields)]
    return hashlib.sha512(b"".join(len(part).to_bytes(4) + part for part in parts)).digest()[:32]


def sample(seed, bounds):
    draws = (int.from_bytes(tagged("sample", seed, i)[:8]) for i in count())
    return [next(draw for draw in draws if draw < 2**64 - 2**64 % b) % b for b in bounds]


def pack(value):
    return msgpack.packb(_sorted(value, DEPTH))


def _sorted(value, depth):
    if not isinstance(value, list | dict):
        need(value is None or type(value) in (bool, int, str, bytes), "a type that is not allowed")
        return value
    need(depth > 0, "nested too deeply")
    if isinstance(value, list):
        return [_sorted(item, depth - 1) for item in value]
    need(all(type(key) is str for key in value), "a key that is not a string")
    return {key: _sorted(value[key], depth - 1) for key in sorted(value, key=str.encode)}


def _count(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    return len(value) + sum(map(_count, value)) if isinstance(value, list) else 0


def unpack(data):
    try:
        value = msgpack.unpackb(data)
    except (ValueError, msgpack.UnpackException) as error:
        raise Misfit("not MessagePack") from error
    need(pack(value) == data, "not canonical")
    need(_count(value) <= VALUES, "too many values")
    return value


def unpack_array(data, *types):
    value = unpack(data)
    need(type(value) is list and tuple(map(type, value)) == types, "an array of the wrong shape")
    return value


def frames(data):
    need(data.startswith(HEADER), "not a log of format 1")
    at = len(HEADER)
    while at < len(data):
        start = at + 4
        length = int.from_bytes(data[at:start])
        at = start + length
        need(length <= RECORD_BYTES and at <= len(data), "a record that is too long or cut short")
        yield data[start:at]


def check_signature(key, kind, body, signature):
    """Raises InvalidSignature."""
    if signature[:32] == IDENTITY:  # the one rule of the page that OpenSSL lacks
        raise InvalidSignature
    Ed25519PublicKey.from_public_bytes(key).verify(signature, tag(kind) + b"\0" + body)


def read_hello(record, seat, extra):
    kind, body, signature = unpack_array(record, str, bytes, bytes)
    hello = unpack(body)
    need(kind == "hello" and type(hello) is dict, "not a hello")
    types = {"seat": int, "key": bytes, "name": str, "nonce": bytes} | extra
    need({key: type(value) for key, value in hello.items()} == types, "a hello of the wrong shape")
    need(hello["seat"] == seat, "the wrong seat")
    need(1 <= len(hello["name"]) <= 40, "a name of the wrong length")
    need(len(hello["key"]) == len(hello["nonce"]) == 32, "a key or nonce of the wrong length")
    need(crypto_core_ed25519_is_valid_point(hello["key"]), "a weak key")
    check_signature(hello["key"], kind, body, signature)
    return hello


@dataclass
class Log:
    keys: list
    arbiter: bytes | None = None
    league: dict | None = None
    registered: list = field(default_factory=list)  # each seat's first opened choice
    fingerprints: list = field(default_factory=list)  # by seat
    lists: dict = field(default_factory=dict)  # seat: (army, slots) for each that it proved
    same: dict = field(default_factory=dict)  # seat: (step, digest, its fingerprint's proof)
    match: bytes | None = None
    digests: list = field(default_factory=list)  # D(0) to D(n)
    checkpoints: dict = field(default_factory=dict)  # by step
    choices: list = field(default_factory=list)
    coin_values: list = field(default_factory=list)
    resigner: int | None = None
    late: int | None = None  # by a forfeit
    closings: list = field(default_factory=list)  # (seat, contents)
    convicted: int | None = None  # by evidence
    _seals: dict = field(default_factory=dict)  # (field, seat): (step, seal)
    _open_step: dict = field(default_factory=dict)  # seat: record
    _after_ending: bytes | None = None

    def _signed(self, record, kinds):
        kind, body, signature = unpack_array(record, str, bytes, bytes)
        need(kind in kinds, f"a record of kind {kind!r} out of place")
        match, step, seat, digest, contents = unpack_array(body, bytes, int, int, bytes, bytes)
        need(match == self.match and seat in (0, 1) and step > 0, "the wrong match, seat or step")
        need(len(digest) == 32 and len(contents) <= CONTENTS_BYTES, "a field of the wrong length")
        key = self.arbiter if kind == "forfeit" else self.keys[seat]
        need(key, "a forfeit with no arbiter")
        check_signature(key, kind, body, signature)
        return kind, step, seat, digest, contents

    def take_evidence(self, body):
        pair = unpack_array(body, bytes, bytes)
        first, second = (self._signed(record, ["entry"]) for record in pair)
        need(pair[0] < pair[1] and first[1:3] == second[1:3] and first != second, "idle evidence")
        self.convicted = first[2]

    def take(self, record):
        kind, step, seat, digest, contents = self._signed(record, KINDS)
        if self._open_step and step == len(self.digests) + 1:
            self._complete_step()
        expected = len(self.digests), self._after_ending or self.digests[-1]
        need((step, digest) == expected, "the wrong step or digest")
        if kind == "closing":
            need(all(earlier < seat for earlier, _ in self.closings), "closings out of order")
            self.closings.append((seat, unpack(contents)))
            return
        need(not self.closings and not self._after_ending, "a record after the end")
        if kind == "forfeit":
            need(not contents and seat not in self._open_step, "a forfeit out of place")
            self.late, self._after_ending = seat, tagged("digest", digest, record)
            return
        if kind == "resignation":
            need(not contents and not self._open_step, "a resignation out of place")
            self.resigner, self._after_ending = seat, tagged("digest", digest, record)
            return
        need(all(earlier < seat for earlier in self._open_step), "entries out of order")
        self._open_step[seat] = record
        self.checkpoints[step], payload = unpack_array(contents, bytes, dict)
        self._take_payload(step, seat, payload)
        if len(self._open_step) == 2:
            self._complete_step()

    def _complete_step(self):
        self.digests.append(tagged("digest", self.digests[-1], *self._open_step.values()))
        self._open_step.clear()

    def _take_payload(self, step, seat, payload):
        if "choice" in payload:
            self.choices.append(payload["choice"])
        if "value" in payload:
            owing = {seat for seat, stated in enumerate(self.fingerprints) if stated}
            need(owing == self.same.keys(), "a coin before a fingerprint's proof")
            self.coin_values.append(payload["value"])
            self._open("coin", seat, payload["salt"], payload["value"])
        elif "army" in payload:
            army, size = payload["army"], payload["size"]
            sealed = pack([army, size, payload["mix"][: 32 * size]])
            self._open("seal", seat, payload["salt"], sealed)
            slots = (payload["again"] or payload["mix"])[: 32 * size]
            self.lists.setdefault(seat, []).append((army, slots))
        elif "salt" in payload:
            self._open("seal", seat, payload["salt"], pack(payload["choice"]))
            if self.registered and step == 2:
                need(payload["choice"] == self.registered[seat], "a choice that is not registered")
        elif "fingerprint" in payload:
            need(step == 1 and self.fingerprints and not self.fingerprints[seat], "a second one")
            stated = payload["fingerprint"]
            self.fingerprints[seat] = None if stated is None else read_point(stated)
        elif "same" in payload:
            need(self.fingerprints and self.fingerprints[seat], "a proof of no fingerprint")
            self.same[seat] = step, self.digests[-1], payload["same"]
        for name in ("seal", "coin"):
            if name in payload:
                self._seals[name, seat] = step, payload[name]

    def _open(self, name, seat, salt, secret):
        step, seal = self._seals.pop((name, seat))
        need(seal == tagged("seal", self.match, seat, step, salt, secret), "a false opening")


def read_point(point):
    is_bytes = type(point) is bytes and len(point) == 32
    need(is_bytes and crypto_core_ed25519_is_valid_point(point), "a weak key or point")
    return point


def need_map(term, **types):
    need(type(term) is dict, "a term that is not a map")
    need({key: type(value) for key, value in term.items()} == types, "a term of the wrong shape")


def by_seat(items, read):
    need(len(items) == 2, "not one for each seat")
    return [*map(read, items)]


def read_fingerprints(term):
    if term == {"named": None}:
        return [None, None]
    need_map(term, named=list)
    return by_seat(term["named"], read_point)


def read_registered(term):
    need_map(term, choices=list)
    return by_seat(term["choices"], list)


def read_league(term):
    need_map(term, id=bytes, round=int, table=int, game=int, keys=list)
    need(len(term["id"]) == 32, "an id of the wrong length")
    need(min(term["round"], term["table"], term["game"]) >= 1, "a number below 1")
    by_seat(term["keys"], read_point)
    return term


def read_arbiter(term):
    need_map(term, key=bytes, limit=int)
    need(5_000 <= term["limit"] <= 2_592_000_000, "a time limit out of range")
    return read_point(term["key"])


OPTIONAL_TERMS = {
    "arbiter": read_arbiter,
    "fingerprints": read_fingerprints,
    "registered": read_registered,
    "league": read_league,
}


def read_log(data):
    """What the log holds. Raises Misfit or InvalidSignature at a fault, whoever is to blame."""
    records = list(frames(data))
    need(records, "no hello")
    host = read_hello(records[0], 0, {"terms": dict})
    log = Log([host["key"]])
    for name in OPTIONAL_TERMS.keys() & host["terms"]:
        setattr(log, name, OPTIONAL_TERMS[name](host["terms"][name]))
    if len(records) == 1:
        return log
    guest = read_hello(records[1], 1, {"host": bytes})
    need(guest["host"] == tagged("hello", records[0]), "an answer to another hello")
    need(guest["key"] not in log.keys, "one key in both seats")
    log.keys.append(guest["key"])
    need(log.arbiter not in log.keys, "a seat that is its own arbiter")
    need(not log.league or log.league["keys"] == log.keys, "keys that the league did not pair")
    log.match = tagged("match", *records[:2])
    log.digests.append(tagged("digest", log.match))
    for record in records[2:]:
        kind, body, signature = unpack_array(record, str, bytes, bytes)
        if (kind, signature) == ("evidence", b""):
            log.take_evidence(body)
            break
        log.take(record)
    return log
