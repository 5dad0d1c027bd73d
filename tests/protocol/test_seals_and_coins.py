"""Sealed choices and coins: nothing shows early, and nothing can be changed or borrowed."""

from collections import Counter
from dataclasses import replace

import pytest

from facedown.engines import catalog
from facedown.engines.battlecon.game import BattleCON
from facedown.engines.game import GameOver
from facedown.engines.requests import coin
from facedown.protocol import hashing
from facedown.protocol.encoding import pack, unpack
from facedown.protocol.hashing import Chance
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.records import Envelope
from facedown.protocol.signer import Signer

from support.forgery import (
    ALICE,
    BOB,
    at_coin,
    at_opening,
    at_seal,
    at_step,
    blame,
    entry,
    finished,
    judged,
)
from support.pair import Pair, terms_for, verify_bytes

SALT = b"s" * 32


def sample(seed, bounds):
    return [*map(Chance(FORMAT_1.tags, seed).below, bounds)]


def payload_of(record):
    return unpack(Envelope.decode(record.body).contents)[1]


def bob_seals(pair, seal):
    """Bob's client sends this seal, and play goes on to the opening."""
    record = entry(pair, BOB, {"seal": seal})
    for referee in pair.referees:
        referee.receive(record)
    pair.play(until=at_opening)


def bob_opens(pair, opening):
    report = judged(pair, ALICE, entry(pair, BOB, opening))
    assert blame(report) == ("foul", BOB, ALICE)
    return report.reason


def test_opening_another_legal_choice_is_a_foul():
    pair = Pair().play(until=at_seal)
    first, second = pair.signers[BOB].question.moves(())[:2]
    sealed = pair.signers[BOB].answer((first,))
    pair.send(BOB, sealed)
    pair.play(until=at_opening)
    opening = {**sealed.openings["seal"], "choice": [second]}
    assert "not the one that was sealed" in bob_opens(pair, opening)


def test_an_illegal_choice_is_a_foul_when_it_is_opened():
    pair = Pair().play(until=at_seal)
    choice = [
        ["attack", *(card.id for card in pair.referees[0].game.state.fighters[BOB].discard_1)]
    ]
    step = pair.referees[BOB].lockstep.step
    bob_seals(pair, FORMAT_1.tags.seal(pair.header.match, BOB, step, SALT, pack(choice)))
    assert "is in discard 1" in bob_opens(pair, {"salt": SALT, "choice": choice})


def test_a_mirrored_seal_cannot_be_opened():
    pair = Pair().play(until=at_seal)
    bob_seals(pair, payload_of(pair.act(ALICE))["seal"])
    assert "not the one that was sealed" in bob_opens(pair, payload_of(pair.act(ALICE)))


def test_a_seal_replayed_from_an_earlier_step_cannot_be_opened():
    pair = Pair().play(until=at_seal)
    sealed, opened = (payload_of(step[BOB]) for step in pair.referees[0].steps[2:4])
    bob_seals(pair, sealed["seal"])
    assert "not the one that was sealed" in bob_opens(pair, opened)


def test_a_seal_made_for_another_match_cannot_be_opened():
    pair = Pair().play(until=at_seal)
    choice, step = pair.signers[BOB].question.moves(())[:1], pair.referees[BOB].lockstep.step
    bob_seals(pair, FORMAT_1.tags.seal(bytes(32), BOB, step, SALT, pack(choice)))
    assert "not the one that was sealed" in bob_opens(pair, {"salt": SALT, "choice": choice})


def test_anteing_away_the_force_for_a_sealed_finisher_is_a_foul_at_its_opening():
    def can_only_just_pay(referee):
        bob = referee.game.state.fighters[BOB] if at_seal(referee) else None
        return (
            bob
            and not bob.attack.cards
            and bob.finisher
            and 0 <= bob.force - bob.life < 2 <= bob.force
        )

    pairs = (Pair(seed).play(until=can_only_just_pay) for seed in range(100))
    pair = next(pair for pair in pairs if not pair.referees[0].result)
    signer = pair.signers[BOB]
    sealed = signer.answer((signer.question.moves(())[-1],))
    pair.send(BOB, sealed)
    pair.act(ALICE)
    pair.play(until=lambda referee: signer.question)
    pair.send(BOB, signer.answer((("ante", "power"), ("done",))))
    pair.play(until=at_opening)
    assert "the finisher costs" in bob_opens(pair, sealed.openings["seal"])


@pytest.mark.parametrize("field", ["value", "salt"])
def test_a_false_coin_is_a_foul(field):
    honest = payload_of(Pair().play(until=at_coin).act(BOB))
    reason = bob_opens(Pair().play(until=at_coin), {**honest, field: bytes(32)})
    assert "coin value is not the one that was sealed" in reason


def test_step_one_must_carry_a_coin_seal():
    assert "lacks its seal on the next coin" in bob_opens(Pair(), {"seal": bytes(32)})


@pytest.mark.parametrize("seal", [bytes(31), None])
def test_a_coin_seal_is_32_bytes(seal):
    assert "coin must be sealed" in bob_opens(Pair(), {"seal": bytes(32), "coin": seal})


def test_a_signer_draws_on_the_systems_generator():
    pair = Pair()
    signers = [Signer(pair.referees[ALICE], ALICE, pair.keys[ALICE]) for _ in range(2)]
    first, second = (signer.payload((("fighter", "karin"),)) for signer in signers)
    assert all(first[name] != second[name] for name in ("seal", "coin"))


def test_a_choice_is_no_longer_sealed_once_it_is_opened():
    pair = Pair().play(until=at_opening)
    assert pair.signers[BOB].sealed
    opened = at_step(pair.referees[BOB].lockstep.step + 1)
    assert pair.play(until=opened).signers[BOB].sealed is None


def test_nobody_opens_until_both_seals_are_in():
    pair = Pair()
    pair.act(ALICE)
    assert pair.act(ALICE) is None
    pair.act(BOB)
    pair.deliver(ALICE)
    assert payload_of(pair.act(ALICE)).keys() == {"salt", "choice"}


def test_each_secret_is_fresh_and_first_appears_in_its_opening():
    pair, secrets = finished(), []
    log = pair.log()
    for _, _, record in pair.referees[0].entries():
        payload = payload_of(record)
        secrets += [payload[name] for name in ("salt", "value") if name in payload]
    assert len(secrets) > 20
    assert {log.count(secret) for secret in secrets} == {1}
    assert not any(key.private_bytes_raw() in log for key in pair.keys)


def test_a_log_that_stops_at_the_seals_holds_none_of_their_secrets():
    pair = Pair()
    signed = pair.signers[ALICE].answer((("fighter", "karin"),))
    pair.resign(ALICE)
    assert pair.signers[ALICE].sealed == (("fighter", "karin"),)
    assert b"karin" not in signed.record.encode()
    for name, field in (("seal", "salt"), ("coin", "salt"), ("coin", "value")):
        assert signed.openings[name][field] not in signed.record.encode() + pair.log(ALICE)


class ThreeCoins(BattleCON):
    """A game that starts with a coin, flips more than one, and is drawn."""

    name = "three-coins"

    async def turn(self):
        self.rolls = [await coin(1000, 6) for _ in range(3)]
        raise GameOver(None, "after three coins")


def test_each_coin_opening_carries_the_seal_for_the_next(monkeypatch):
    monkeypatch.setattr(catalog, "GAMES", {"three-coins": ThreeCoins})
    pair = Pair(terms=replace(terms_for(), game="three-coins")).play()
    first, *coins = ([payload_of(r) for r in step.values()] for step in pair.referees[0].steps)
    assert [payload.keys() for payload in first] == [{"coin"}, {"coin"}]
    seeds = [
        FORMAT_1.tags.hash("coin", pair.header.match, k, alice["value"], bob["value"])
        for k, (alice, bob) in enumerate(coins)
    ]
    assert pair.referees[BOB].game.rolls == [sample(seed, [1000, 6]) for seed in seeds]
    report = verify_bytes(pair.log())
    assert (*blame(report), report.steps, report.countersigned) == ("valid", None, None, 4, True)


def test_a_draw_that_would_bias_the_remainder_is_thrown_away(monkeypatch):
    # 2**64 is 6 more than a multiple of 10, so the top six draws are unusable.
    draws = [2**64 - 1, 2**64 - 6, 2**64 - 7, 2**64 - 1]
    monkeypatch.setattr(hashing.Tags, "hash", lambda tags, tag, seed, i: draws[i].to_bytes(8))
    assert sample(b"", [10, 2]) == [9, 1]


def test_coins_are_even_where_a_plain_remainder_would_not_be():
    third = 2**62  # a plain remainder by 3 * third falls in the first third half of the time
    seeds = [FORMAT_1.tags.coin_seed(bytes(32), k, [b"a" * 32, b"b" * 32]) for k in range(3000)]
    counts = Counter(sample(seed, [3 * third])[0] // third for seed in seeds)
    assert all(900 < counts[n] < 1100 for n in range(3))
