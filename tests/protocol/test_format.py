"""The format is frozen: the kept logs, the page's vectors and a second reader all agree on it."""

import json
import re
import tomllib
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

import pytest
from cryptography.exceptions import InvalidSignature

from facedown.protocol import hashing
from facedown.protocol.encoding import pack
from facedown.protocol.logfile import FORMAT_1

from support import second_reader
from support.pair import verify_bytes
from support.second_reader import read_log, tagged

ROOT = Path(__file__).parents[2]
LOGS = ROOT / "tests/fixtures/logs"
EXPECTED = json.loads((LOGS / "expected.json").read_text(encoding="utf-8"))
PAGE = (ROOT / "docs/reference/log-format.md").read_text(encoding="utf-8")
VECTORS = tomllib.loads(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])
MATCH, SALT = bytes.fromhex(VECTORS["match"]), bytes.fromhex(VECTORS["salt"])


def kept(name):
    return (LOGS / f"{name}.fdlog").read_bytes()


@pytest.mark.parametrize("name", sorted({*EXPECTED, *(p.name for p in LOGS.glob("*.fdlog"))}))
def test_a_kept_log_is_unchanged_and_so_is_its_report(name):
    data = (LOGS / name).read_bytes()
    assert sha256(data).hexdigest() == EXPECTED[name]["sha256"]
    assert EXPECTED[name]["report"].items() <= asdict(verify_bytes(data)).items()


@pytest.mark.parametrize("hasher", [FORMAT_1.tags.hash, tagged], ids=["facedown", "second"])
def test_the_hash_vector(hasher):
    vector = VECTORS["hash"]
    result = hasher("example", bytes.fromhex(vector["bytes"]), vector["integer"])
    assert result.hex() == vector["result"]


def test_the_seal_vector():
    vector = VECTORS["seal"]
    assert pack(vector["choice"]).hex() == vector["packed"]
    fields = MATCH, vector["seat"], vector["step"], SALT, pack(vector["choice"])
    assert FORMAT_1.tags.seal(*fields).hex() == tagged("seal", *fields).hex() == vector["result"]


def test_the_coin_vector():
    vector = VECTORS["coin"]
    seed = FORMAT_1.tags.coin_seed(MATCH, vector["number"], [*map(bytes.fromhex, vector["values"])])
    assert seed.hex() == vector["seed"]
    for sample in (
        lambda s, b: [*map(hashing.Chance(FORMAT_1.tags, s).below, b)],
        second_reader.sample,
    ):
        assert sample(seed, vector["bounds"]) == vector["result"]
    unfiltered = [
        int.from_bytes(tagged("sample", seed, i)[:8]) % bound
        for i, bound in enumerate(vector["bounds"])
    ]
    assert unfiltered != vector["result"]


def test_the_digest_and_checkpoint_vectors():
    log, digest, checkpoint = (
        read_log(kept("resignation")),
        VECTORS["digest"],
        VECTORS["checkpoint"],
    )
    assert [each.hex() for each in (log.match, *log.digests[:2])] == list(digest.values())
    assert log.checkpoints[1].hex() == checkpoint["result"]
    assert log.checkpoints[1] == tagged("checkpoint", pack(checkpoint["summary"]))


@pytest.mark.parametrize(
    ("name", "resigner", "convicted"),
    [
        ("fifteen-beats", None, None),
        ("resignation", 0, None),
        ("foul", None, None),
        ("two-histories", None, 1),
    ],
)
def test_a_second_reader_agrees_on_a_kept_log(name, resigner, convicted):
    log, report = read_log(kept(name)), EXPECTED[f"{name}.fdlog"]["report"]
    assert [log.match.hex(), *(key.hex() for key in log.keys)] == [report["match"], *report["keys"]]
    assert (log.resigner, log.convicted) == (resigner, convicted)
    closed = [(seat, {"winner": report["winner"]}) for seat in (0, 1)]
    assert log.closings == (closed if report["countersigned"] else [])
    if log.closings:
        assert len(log.digests) - 1 == report["steps"]


def test_the_second_reader_notices_an_edit():
    data = kept("resignation")
    with pytest.raises(InvalidSignature):
        read_log(data[:-1] + bytes([data[-1] ^ 1]))
    records = list(second_reader.frames(data))
    del records[4]
    with pytest.raises(ValueError, match="digest"):
        read_log(data[:15] + b"".join(len(record).to_bytes(4) + record for record in records))


@pytest.mark.parametrize("name", ["fifteen-beats", "resignation", "foul", "two-histories"])
def test_the_page_is_enough_to_work_out_the_first_beats_checkpoint(name):
    log = read_log(kept(name))
    (active,) = second_reader.sample(tagged("coin", log.match, 0, *log.coin_values), [2])
    fighters = []
    for seat in (0, 1):
        fighter, cards = log.choices[seat][0][1], [pick[1] for pick in log.choices[2 + seat]]
        marker, tokens = (0, ["iron-body"] * 3) if fighter == "cadenza" else (4, [])
        space = 3 if seat == active else 5
        fighters.append([fighter, 20, 2, 0, space, marker, tokens, cards[:2], cards[2:4], cards[4]])
    assert log.checkpoints[6] == tagged("checkpoint", pack([1, active, fighters]))


def test_the_page_lists_every_verb_in_the_long_match():
    verbs = {pick[0] for choice in read_log(kept("fifteen-beats")).choices for pick in choice}
    games = (ROOT / "docs/reference/log-games.md").read_text(encoding="utf-8")
    assert len(verbs) > 10
    assert {verb for verb in verbs if f'["{verb}"' not in games} == set()
