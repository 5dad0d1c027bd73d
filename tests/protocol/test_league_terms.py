"""Matches whose terms have fingerprints, registered fighters or a league's game."""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from facedown.cli.demo.cheats.fingerprints import with_one_card_changed
from facedown.cli.demo.cheats.lists import as_deck
from facedown.cli.logs.verdicts import explanation
from facedown.engines.cardsets.deck_choice import kinds_in
from facedown.engines.catalog import GAMES
from facedown.engines.game import Unsupported
from facedown.protocol.encoding import pack, unpack
from facedown.protocol.errors import OwnMistake
from facedown.protocol.header import Terms, guest_hello, host_hello
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.proofs import group
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.signer import Signed
from facedown.protocol.steps.fingerprints import ProveFingerprint
from facedown.protocol.verify.verifier import report_on

from support import second_prover, second_reader
from support.fingerprints import (
    FIGHTERS,
    Proving,
    at_first_coin,
    in_league,
    naming_both,
    opening,
    stating,
    with_fighters,
    with_fingerprints,
)
from support.forgery import ALICE, ARBITER, BOB, at_step, blame, entry
from support.pair import Pair, log_of, quick_terms, terms_for, verify_bytes

slow = pytest.mark.slow
KEY = ARBITER.public_key().public_bytes_raw()
LEAGUE = {"id": bytes(32), "round": 1, "table": 1, "game": 1, "keys": [KEY, KEY]}
MIXED_ORDER = group.add(KEY, bytes(32))  # a point on the curve, outside the group
small = cache(quick_terms)


def at_proof(referee):
    return isinstance(referee.lockstep.current, ProveFingerprint)


def unchecked(pair, seat, answer=None, **changes):
    """What a client that checks nothing would send."""
    signer = pair.signers[seat]
    record = entry(pair, seat, signer.payload(answer) | changes)
    pair.send(seat, signer.adopt(Signed(record, signer.vault.fresh)))
    pair.deliver(1 - seat)


def test_a_plain_match_has_none_of_them():
    assert terms_for().as_map().keys() == {"game", "rules", "options", "clock", "cards"}
    report = report_on(Pair().referees[0])
    assert (report.league, report.fingerprints, report.fingerprints_proved) == (None, [], [])


def test_the_terms_are_read_as_they_were_written():
    for terms in (with_fighters(), naming_both(small("cities")), with_fingerprints(small("keeps"))):
        read = Terms.read(unpack(pack(in_league(terms).as_map())))
        assert replace(read, options=terms.options) == in_league(terms)


@pytest.mark.parametrize(
    ("game", "name", "term"),
    [
        *(
            ("cities", "fingerprints", {"named": named})
            for named in ([KEY], [KEY, None], [KEY, group.IDENTITY], [MIXED_ORDER, KEY], KEY, [])
        ),
        *(("cities", "fingerprints", term) for term in ({}, None, {"named": None, "more": 1})),
        *((game, "fingerprints", {"named": None}) for game in ("battlecon", "muster")),
        *(
            ("battlecon", "registered", {"choices": [FIGHTERS[0], *rest]})
            for rest in ([], [[]], [None], [[["fighter", "nobody"]]], [[["fighter", b"luc"]]])
        ),
        ("battlecon", "registered", {"choices": [[["fighter", "nobody"]], FIGHTERS[1]]}),
        ("cities", "registered", {"choices": [[["deck", "Empire"]]] * 2}),
        *(("battlecon", "league", LEAGUE | {n: 0}) for n in ("id", "round", "table", "game")),
        *(
            ("battlecon", "league", LEAGUE | change)
            for change in ({"id": b"x"}, {"round": True}, {"keys": [KEY]}, {"more": 1})
        ),
        ("battlecon", "league", LEAGUE | {"keys": [KEY, group.IDENTITY]}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_term_that_makes_no_sense_is_unsupported(game, name, term):
    with pytest.raises(Unsupported, match="cannot read"):
        Terms.read(unpack(pack(small(game).as_map() | {name: term})))


def test_a_leagues_game_is_reported():
    pair = Pair(terms=in_league(terms_for()))
    report = verify_bytes(pair.log())
    assert report.league == {"id": "4c" * 32, "round": 2, "table": 3, "game": 1}
    assert "league 4c4c4c4c4c4c, round 2, table 3, game 1." in explanation(report)[-1]
    assert second_reader.read_log(pair.log()).league["table"] == 3


@pytest.mark.parametrize("keys", ["Bob Alice", "Alice other", "other Bob"])
def test_only_the_paired_keys_can_play_it_and_in_their_own_seats(keys):
    known = dict(zip(["Alice", "Bob", "other"], [*Pair().keys, ARBITER], strict=True))
    host, guest = map(known.get, keys.split())
    first = host_hello(host, "Alice", in_league(terms_for()))
    log = log_of([first, guest_hello(guest, "Bob", first)])
    report = verify_bytes(log)
    assert (report.verdict, "that the league paired" in report.reason) == ("damaged", True)
    with pytest.raises(second_reader.Misfit, match="did not pair"):
        second_reader.read_log(log)


def test_registered_fighters_are_opened_unasked():
    pair = Pair(terms=with_fighters()).play(at_step(5))
    assert [me.kit.id for me in pair.referees[0].game.state.fighters] == ["hikaru", "luc"]
    assert all(answer[0][0] != "fighter" for _, answer in pair.answers)
    assert verify_bytes(pair.log()).verdict == "unfinished"
    assert second_reader.read_log(pair.log()).choices[1] == [["fighter", "luc"]]


@pytest.mark.parametrize("seat", [ALICE, BOB])
def test_opening_another_fighter_is_a_foul(seat):
    pair = Pair(terms=with_fighters())
    unchecked(pair, seat, FIGHTERS[1 - seat])
    pair.act(1 - seat)
    pair.deliver(seat)
    unchecked(pair, seat)
    report = verify_bytes(pair.log(1 - seat))
    assert blame(report) == ("foul", seat, 1 - seat)
    theirs, own = FIGHTERS[1 - seat][0][1], FIGHTERS[seat][0][1]
    assert f'"fighter {theirs}", though they had registered "fighter {own}"' in report.offence
    with pytest.raises(second_reader.Misfit, match="not registered"):
        second_reader.read_log(pair.log(1 - seat))


@slow
@pytest.mark.parametrize(
    ("game", "is_named", "step"), [("soldiers", False, 4), ("keeps", True, 5), ("cities", False, 4)]
)
def test_both_prove_theirs_as_the_pages_say(game, is_named, step):
    pair = Proving(naming_both(small(game))) if is_named else stating(game)
    pair.play(at_first_coin).play(at_step(step + 3))
    report, log = verify_bytes(pair.log()), second_reader.read_log(pair.log())
    assert (report.verdict, report.fingerprints_proved) == ("unfinished", [True, True])
    assert report.fingerprints == [each.hex() for each in log.fingerprints]
    cards = pair.referees[0].game.card_set
    card_set = second_reader.tagged("cards", pair.header.terms.cards)
    counts = Counter(kinds_in(cards, pair.deck))
    for seat, point in enumerate(log.fingerprints):
        (army, _), (number, digest, proof) = log.lists[seat][0], log.same[seat]
        assert (number, bool(army)) == (step, game == "cities")
        assert point == second_prover.fingerprint_of(card_set, army, counts, 5 + seat)
        slots = second_prover.pieces(b"".join(each for _, each in log.lists[seat]))
        place = Place(log.match, number, seat, digest, FORMAT_1.tags)
        claim = card_set, sorted(counts), slots, army, point
        assert second_prover.fingerprint_holds(place, *claim, proof)


@slow
@pytest.mark.parametrize("seats", [(), (BOB,)], ids=str)
def test_a_seat_may_state_none(seats):
    pair = stating("cities", seats).play(at_first_coin)
    report = verify_bytes(pair.log())
    assert report.fingerprints_proved == [False, bool(seats)]
    assert [bool(each) for each in report.fingerprints] == [False, bool(seats)]
    assert (report.steps, report.checked["proofs"]) == (3 + len(seats), 4 + len(seats))
    assert "  No deck fingerprint" in explanation(report)


@slow
def test_what_a_resignation_takes_out_of_the_log_is_not_reported():
    pair = stating("cities").play(at_proof)
    pair.act(ALICE)
    pair.act(BOB)
    pair.resign(BOB)  # before Alice's proof arrives
    live = report_on(pair.play().referees[ALICE])
    assert live == verify_bytes(pair.log())
    assert (live.verdict, live.fingerprints_proved) == ("valid", [False, False])
    assert f"  Deck fingerprint {live.fingerprints[BOB]}, not proved" in explanation(live)


@pytest.mark.parametrize("is_named", [False, True])
def test_only_named_fingerprints_outlast_a_resignation_at_the_start(is_named):
    pair = Proving(naming_both(small("cities"))) if is_named else stating("cities")
    if not is_named:
        pair.act(ALICE)
        pair.act(BOB)
    pair.resign(BOB)
    pair.deliver(ALICE)
    live = report_on(pair.referees[ALICE])
    assert live == verify_bytes(pair.log())
    assert [*map(bool, live.fingerprints)] == [is_named] * 2


def another_deck(pair):
    cards = pair.referees[0].game.card_set
    return as_deck(with_one_card_changed(cards, kinds_in(cards, pair.deck)))


def assert_false_proof(pair, seat):
    pair.play(at_proof).act(1 - seat)
    unchecked(pair, seat)
    report = verify_bytes(pair.log(1 - seat))
    assert blame(report) == ("foul", seat, 1 - seat)
    assert "a deck that they could not prove to be their fingerprint's." in report.offence
    assert report.fingerprints_proved == [seat != ALICE, seat != BOB]
    assert report.checked["coins"] == 0


@slow
@pytest.mark.parametrize("seat", [ALICE, BOB])
def test_a_changed_card_is_refused_by_ones_own_client_and_is_a_foul(seat):
    pair = Proving(naming_both(small("cities")))
    with pytest.raises(OwnMistake, match="not the ones in your deck's fingerprint"):
        pair.signers[seat].answer(another_deck(pair))
    unchecked(pair, seat, another_deck(pair))
    assert_false_proof(pair, seat)


@pytest.mark.parametrize("secret_of", [None, ALICE])
def test_a_seat_without_its_secret_seals_no_deck(secret_of):
    pair = Proving(naming_both(small("cities")), seats=())
    if secret_of is not None:
        pair.signers[BOB].vault.fingerprinted = opening(pair.header.terms, secret_of)
    with pytest.raises(OwnMistake, match="fingerprint"):
        pair.act(BOB)


def edited(game, change):
    rules = GAMES[game]
    data = change(small(game).new_game().card_set.data)
    return Terms.of(rules({}, rules.card_reader(data)), {}, "off")


@slow
def test_another_keep_is_refused_by_ones_own_client_and_is_a_foul():
    def with_a_fourth_keep(data):
        keep = next(card for card in data["card"] if card["type"] == "keep")
        return data | {"card": [*data["card"], keep | {"name": "Folly"}]}

    pair = Proving(naming_both(edited("keeps", with_a_fourth_keep))).play(at_step(3))
    other = tuple(pair.signers[BOB].question.moves(())[1:])
    with pytest.raises(OwnMistake, match="fingerprint"):
        pair.signers[BOB].answer(other)
    unchecked(pair, BOB, other)
    assert_false_proof(pair, BOB)


@slow
def test_independents_under_another_army_are_a_foul(monkeypatch):
    def independents(data):
        cards = [{k: v for k, v in card.items() if k != "army"} for card in data["card"]]
        return data | {"card": cards}

    pair = Proving(naming_both(edited("cities", independents)))
    cards = pair.referees[BOB].game.card_set
    with monkeypatch.context() as patch:
        patch.setattr(cards, "declared", lambda kinds: (cards.armies[1], kinds))
        unchecked(pair, BOB, pair.deck)
    assert_false_proof(pair, BOB)


@pytest.mark.parametrize(
    "change",
    [{"fingerprint": each} for each in (group.IDENTITY, MIXED_ORDER, b"", False)] + [{"more": 1}],
    ids=range(5),
)
def test_stating_anything_but_a_point_or_nil_is_a_foul(change):
    pair = stating("cities")
    unchecked(pair, BOB, **change)
    assert blame(verify_bytes(pair.log())) == ("foul", BOB, ALICE)


@slow
@pytest.mark.parametrize("change", [{"same": None}, {"more": 1}], ids=str)
def test_sending_anything_but_the_proof_is_a_foul(change):
    pair = stating("cities").play(at_proof)
    unchecked(pair, BOB, **change)
    assert blame(report_on(pair.referees[ALICE])) == ("foul", BOB, ALICE)
