"""The format is frozen: the page's vectors hold for facedown and for a verifier written from it."""

import re
import tomllib
from pathlib import Path

from facedown.engines.zones import Face
from facedown.protocol.encoding import pack
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.proofs import group
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.mix import Mixing, check_mix
from facedown.protocol.steps.slots import Slots

from support import second_prover as page
from support.cheats import SET_DATA, at_arsenal
from support.second_reader import sample, tagged
from support.toy import payload_of

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/reference/hidden-cards.md").read_text(encoding="utf-8")
VECTORS = tomllib.loads(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])


def strings(table, key):
    return [*map(bytes.fromhex, VECTORS[table][key])]


WHERE = {k: bytes.fromhex(v) if isinstance(v, str) else v for k, v in VECTORS["place"].items()}
PLACE = Place(**WHERE, tags=FORMAT_1.tags)
SET = bytes.fromhex(VECTORS["points"]["set"])
CARDS = strings("points", "seat_1")
INPUTS = [CARDS[kind] for kind in VECTORS["mix"]["inputs"]]
MIX, OUTPUTS = b"".join(strings("mix", "bytes")), strings("mix", "bytes")[:3]


def test_the_points():
    assert FORMAT_1.tags.hash("cards", bytes.fromhex(VECTORS["points"]["cards"])) == SET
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

    check_mix(Noting(**WHERE, tags=FORMAT_1.tags), INPUTS, MIX)
    assert {name: page.encoded(each).hex() for name, each in asked.items()} == VECTORS["challenges"]


def test_the_tally():
    weights, total = VECTORS["tally"]["weights"], VECTORS["tally"]["total"]
    proof = b"".join(strings("tally", "bytes"))
    tally = Slots(SET, 2).tally(1, OUTPUTS, lambda face: weights[face.kind], total)
    assert tally.is_proved(PLACE, proof)
    assert page.tally_holds(PLACE, OUTPUTS, CARDS, weights, total, proof)


def test_the_pages_are_enough_to_follow_a_match_of_soldiers_to_its_first_arsenal():
    match = at_arsenal()
    match_id, steps = match.header.match, match.referees[0].steps
    payloads = [[payload_of(record) for record in step.values()] for step in steps]
    card_set = tagged("cards", pack(SET_DATA))
    seeds = [tagged("coin", match_id, k, *(p["value"] for p in payloads[2 + k])) for k in (0, 1)]
    picks = iter(sample(seeds[1], [*range(40, 33, -1)] * 2))
    for seat, proof in enumerate(payloads[1]):
        listed = page.pieces(proof["mix"])[:40]
        sealed = pack(["", 40, b"".join(listed)])
        assert payloads[0][seat]["seal"] == tagged("seal", match_id, seat, 1, proof["salt"], sealed)

        place = Place(match_id, 2, seat, steps[1][seat].envelope.digest, FORMAT_1.tags)
        cards = [page.to_point("card", card_set, seat, kind) for kind in range(15)]
        soldiers = [int(card["type"] == "soldier") for card in SET_DATA["card"]]
        assert page.tally_holds(place, listed[:15], cards, soldiers, 15, *proof["tallies"])

        deck = page.pieces(proof["again"])[:40]
        hand = [deck.pop(next(picks)) for _ in range(7)]
        assert match.lockstep().slots.piles.cards((seat, "hand")) == hand
    summary = [1, *sample(seeds[0], [2]), 0, [[0, [7, 33, 0], [0, 0], [], []]] * 2]
    assert match.lockstep().checkpoint == tagged("checkpoint", pack(summary))


def test_the_log_format_lists_every_verb_of_soldiers():
    source = "".join(p.read_text(encoding="utf-8") for p in ROOT.glob("engines/soldiers/*.py"))
    verbs = {*re.findall(r'(?:Move = |{|_offer\()\("([a-z]+)",', source)}
    verbs |= {*re.findall(r'"([a-z]+)"', "".join(re.findall(r"takes = .*", source)))}
    text = (ROOT / "docs/reference/log-games.md").read_text(encoding="utf-8")
    section = text.split("\n## Soldiers")[1].split("\n## ")[0]
    shared = {"pass", "done", "discard", "target", "take"}  # asked for in engines/deckgames
    assert {*re.findall(r'\["([a-z]+)"', section)} == verbs | shared
