"""The proof that slots hold a fingerprint's deck, and the vectors on its page."""

import re
import tomllib
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from facedown.engines.zones import Face
from facedown.protocol.errors import Malformed
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.proofs import group
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.fingerprint import Fingerprinted, SameDeck, bases_for
from facedown.protocol.steps.slots import Slots

from support import second_prover as page

PAGE = (Path(__file__).parents[3] / "docs/reference/fingerprints.md").read_text(encoding="utf-8")
VECTORS = tomllib.loads(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])
WHERE = {k: bytes.fromhex(v) if isinstance(v, str) else v for k, v in VECTORS["place"].items()}
PLACE = Place(**WHERE, tags=FORMAT_1.tags)
BASES = bases_for(bytes.fromhex(VECTORS["points"]["cards"]), 3)
CARDS = {kind: Slots(BASES.card_set, 3).point(Face(1, kind)) for kind in range(3)}
DECK = Fingerprinted(BASES, "Nord", [0, 2, 2], 9)


def proved(held, deck=DECK, army="Nord", counted=None, blind=11, entropy=None):
    """`counted` is what the prover says that the slots hold."""
    slots = [group.add(CARDS[kind], group.times_base(blind)) for kind in held]
    claim = SameDeck(slots, CARDS, BASES, army, deck.point)
    counts = [(counted or held).count(kind) for kind in CARDS]
    blinding = blind * len(held) - deck.secret
    return claim, claim.prove(PLACE, counts, blinding, entropy or Random(0).randbytes)


CLAIM, PROOF = proved([2, 0, 2])


def test_the_pages_points():
    points, deck = VECTORS["points"], VECTORS["deck"]
    assert BASES.card_set.hex() == points["set"]
    assert [each.hex() for each in BASES.kinds] == points["kinds"]
    assert BASES.army(deck["army"]).hex() == points["army"]
    counts = dict(enumerate(deck["counts"]))
    kinds = [kind for kind, count in counts.items() for _ in range(count)]
    for army, name in [(deck["army"], "fingerprint"), ("", "with_no_army")]:
        assert Fingerprinted(BASES, army, kinds, deck["secret"]).point.hex() == deck[name]
        assert page.fingerprint_of(BASES.card_set, army, counts, deck["secret"]).hex() == deck[name]


def test_the_pages_proof():
    """The challenge is in it, so it fails if any field of the challenge is dropped or moved."""
    given, point = VECTORS["proof"], bytes.fromhex(VECTORS["deck"]["fingerprint"])
    slots, proof = [*map(bytes.fromhex, given["slots"])], bytes.fromhex("".join(given["bytes"]))
    hidden = zip(given["held"], given["blinds"], strict=True)
    assert slots == [group.add(CARDS[kind], group.times_base(r)) for kind, r in hidden]
    cards = {kind: CARDS[kind] for kind in given["allowed"]}
    assert SameDeck(slots, cards, BASES, "Nord", point).is_proved(PLACE, proof)
    assert page.fingerprint_holds(PLACE, BASES.card_set, cards, slots, "Nord", point, proof)


def test_the_true_deck_passes():
    assert CLAIM.is_proved(PLACE, PROOF)


@pytest.mark.parametrize("held", [[0, 1, 2], [0, 0, 2], [0, 2], [0, 2, 2, 2]], ids=str)
@pytest.mark.parametrize("counted", [None, [0, 2, 2]], ids=["as held", "as fingerprinted"])
def test_no_other_deck_passes(held, counted):
    claim, proof = proved(held, counted=counted)
    assert not claim.is_proved(PLACE, proof)


@pytest.mark.parametrize("army", ["Empire", ""])
def test_the_same_cards_in_another_army_fail(army):
    claim, proof = proved([2, 0, 2], army=army)
    assert not claim.is_proved(PLACE, proof)


def test_the_list_is_not_enough_without_the_secret():
    lie = CLAIM.prove(PLACE, [1, 0, 2], 33 - 10, Random(0).randbytes)
    assert not CLAIM.is_proved(PLACE, lie)


def test_a_fingerprint_of_another_set_fails():
    claim, proof = proved([2, 0, 2], replace(DECK, bases=bases_for(b"abd", 3)))
    assert not claim.is_proved(PLACE, proof)


def test_a_proof_cannot_be_moved_to_a_shifted_fingerprint():
    """It could, if the challenge left the fingerprint out."""
    e, s0, *s = page.decoded(PROOF)
    shifted = replace(CLAIM, fingerprint=replace(DECK, secret=10).point)
    assert not shifted.is_proved(PLACE, page.encoded(e, s0 + e, *s))


def test_it_covers_the_slots_and_not_only_their_sum():
    first, *rest = CLAIM.slots
    assert not replace(CLAIM, slots=[*rest, first]).is_proved(PLACE, PROOF)


@pytest.mark.parametrize(
    "change", [{"match": b"M" * 32}, {"step": 8}, {"seat": 0}, {"digest": b"D" * 32}], ids=str
)
def test_it_is_good_in_one_place_only(change):
    assert not CLAIM.is_proved(replace(PLACE, **change), PROOF)


def test_no_scalar_can_be_changed_or_raised_by_q():
    for index, scalar in enumerate(page.decoded(PROOF)):
        parts = page.pieces(PROOF)
        parts[index] = page.encoded(scalar + 1)
        assert not CLAIM.is_proved(PLACE, b"".join(parts))
        parts[index] = (scalar + page.Q).to_bytes(32, "little")
        with pytest.raises(Malformed, match="not below"):
            CLAIM.is_proved(PLACE, b"".join(parts))


@pytest.mark.parametrize("proof", [PROOF[:-32], PROOF + bytes(32), None, [PROOF]], ids=range(4))
def test_it_has_one_length(proof):
    with pytest.raises(Malformed):
        CLAIM.is_proved(PLACE, proof)


def test_zero_scalars_and_the_identity_cause_no_crash():
    claim, proof = proved([2, 0, 2], replace(DECK, secret=0), blind=0, entropy=bytes)
    assert page.decoded(proof).count(0) == 2
    assert claim.is_proved(PLACE, proof)
    assert not CLAIM.is_proved(PLACE, bytes(len(PROOF)))


def test_every_answer_is_masked_afresh():
    """Or the differences between them would give the counts away."""
    e, *answers = page.decoded(PROOF)
    masks = [(s + e * n) % page.Q for s, n in zip(answers, [33 - 9, 1, 0, 2], strict=True)]
    assert len({0, *masks}) == 5
    assert not {*answers} & {*page.decoded(proved([2, 0, 2], entropy=Random(1).randbytes)[1])}
