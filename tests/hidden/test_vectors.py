"""The format is frozen: the page's vectors hold for facedown and for a verifier written from it."""

import re
import tomllib
from pathlib import Path

from facedown.engines.zones import Face
from facedown.protocol import group
from facedown.protocol.challenges import Place
from facedown.protocol.hashing import tagged_hash
from facedown.protocol.mix import Mixing, check_mix
from facedown.protocol.slots import Slots

from support import second_prover as page

PAGE = (Path(__file__).parents[2] / "docs/hidden-cards.md").read_text(encoding="utf-8")
VECTORS = tomllib.loads(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])


def strings(table, key):
    return [*map(bytes.fromhex, VECTORS[table][key])]


WHERE = {k: bytes.fromhex(v) if isinstance(v, str) else v for k, v in VECTORS["place"].items()}
PLACE = Place(**WHERE)
SET = bytes.fromhex(VECTORS["points"]["set"])
CARDS = strings("points", "seat_1")
INPUTS = [CARDS[kind] for kind in VECTORS["mix"]["inputs"]]
MIX, OUTPUTS = b"".join(strings("mix", "bytes")), strings("mix", "bytes")[:3]


def test_the_points():
    assert tagged_hash("cards", bytes.fromhex(VECTORS["points"]["cards"])) == SET
    assert [Slots(SET, 2).point(Face(1, kind)) for kind in (0, 1)] == CARDS
    assert [page.to_point("card", SET, 1, kind) for kind in (0, 1)] == CARDS
    assert [*map(group.generator, range(1, 9))] == page.GENERATORS
    assert page.GENERATORS[:3] == strings("points", "generators")


def test_the_mix():
    order = [index - 1 for index in VECTORS["mix"]["order"]]
    assert Mixing(order, VECTORS["mix"]["blinds"]).outputs(INPUTS) == OUTPUTS
    assert check_mix(PLACE, INPUTS, MIX) == OUTPUTS
    assert page.mix_equations(PLACE, INPUTS, MIX) == [True] * 4


def test_every_challenge_of_the_mix():
    asked = {}

    class Noting(Place):
        def challenge(self, name, proof, *fields):
            asked[name] = super().challenge(name, proof, *fields)
            return asked[name]

    check_mix(Noting(**WHERE), INPUTS, MIX)
    assert {name: page.encoded(each).hex() for name, each in asked.items()} == VECTORS["challenges"]


def test_the_tally():
    weights, total = VECTORS["tally"]["weights"], VECTORS["tally"]["total"]
    proof = b"".join(strings("tally", "bytes"))
    tally = Slots(SET, 2).tally(1, OUTPUTS, lambda face: weights[face.kind], total)
    assert tally.is_proved(PLACE, proof)
    assert page.tally_holds(PLACE, OUTPUTS, CARDS, weights, total, proof)
