"""Every named cheat, against an honest seat in memory and then before the verifier."""

import re
from io import BytesIO
from pathlib import Path

import pytest

from facedown.cli.demo.cheats import rigged_cards, staged
from facedown.cli.demo.cheats.gallery import GALLERY, cheats_in
from facedown.engines.catalog import GAMES
from facedown.protocol.steps import cards, choices, fingerprints, lists
from facedown.protocol.steps.base import Step
from facedown.protocol.verify.compare_copies import two_histories
from facedown.protocol.verify.verifier import examine

from support.fingerprints import with_fingerprints
from support.forgery import blame
from support.gallery import Trial, small_terms, terms_with
from support.pair import terms_for, verify_bytes
from support.thorough import THOROUGH

pytestmark = pytest.mark.slow

# So that each is stopped for the reason that it is meant to test.
REASONS = {
    "not a legal move": "illegal-move secret-fighter declined-effect",
    "only in its own lane": "wrong-lane",
    "not a legal move|not a deck": "illegal-seal",
    "incomplete": "no-answer hoarded-hand",
    "checkpoint": "false-checkpoint",
    "not canonical": "padded-encoding",
    "not msgpack": "garbled-entry",
    "must hold exactly": "extra-field",
    "two different entries": "two-histories rollback false-evidence take-back",
    "result is false": "false-result",
    "is over|does not ask": "out-of-turn",
    "is for step 2": "skipped-step",
    "another match": "replayed-entry",
    "signature is wrong": "forged-resignation false-rollback edited-log",
    "closing does not follow": "early-win",
    "choice is not the one that was sealed": "changed-seal replayed-seal borrowed-seal",
    "was sealed|only the cards allowed": "mirrored-seal",
    "seal is not 32 bytes": "unsealed-choice unsealed-deck",
    "coin value is not the one": "biased-coin replayed-coin",
    "seal on the next coin": "unsealed-coin",
    "deck holds only the cards allowed": "fourth-copy foreign-card decked-token",
    "Keeps holds only the cards allowed": "twin-keeps",
    "39 cards": "short-deck",
    "deck is not the one": "changed-deck",
    "deck is the one in the fingerprint": "sideboard",
    "Keeps is not the one": "moved-keeps",
    "same cards as before": "swapped-card cloned-card replayed-proof stacked-mulligan",
    "shuffle left the same cards": "swapped-look",
    "only 1 of the 3 cards looked at": "greedy-look deep-look",
    "X can": "greater-x",
    "0 does not pay for 1 of any colour": "unpaid-x false-discount unpaid-ability",
    "only 2 options|does not offer": "third-option",
    "already exhausted": "exhausted-ability",
    "needs a target Goblin": "wrong-subtype",
    "due a shuffle": "skipped-shuffle",
    "outside the group": "weak-point weak-fingerprint",
    "not below": "padded-scalar",
    "not the one that was hidden there": "undrawn-card false-flip unplaced-keep false-gift",
    "not in the hand": "card-up-sleeve",
    "a card that it may not": "greedy-search",
    "passed over a card": "empty-search",
    "in a discard|in discard 1": "double-discard discarded-attack",
    "Force": "free-finisher free-ante",
    "needs 15 soldiers": "too-few-soldiers",
    "not a static": "false-arsenal",
    "not a soldier": "false-draft",
    "may not dig": "false-dig",
    "do not stop at the first": "deep-dig",
    "does not pay|not enough": "free-keep false-payment",
    "the payment takes": "forged-mana",
    "one resource": "second-resource",
    "only a Reaction": "army-as-reaction",
    "declares an army": "unknown-army",
    "goes on after": "double-income",
    "this needs": "unpaid-unit",
    "one event": "second-event",
    "Deck Power is given": "false-power",
    "only once": "repeated-card",
    "set has no": "invented-card",
    "must be Complete": "missing-commander",
    "": "truncated-log",
    "ends inside a record": "torn-log",
    "follows different steps": "spliced-log",
    "weak": "weak-key",
}
REASON_OF = {name: reason for reason, names in REASONS.items() for name in names.split()}
# For each kind of step, a cheat that is caught in it.
STEP_OF = {
    "illegal-move": choices.OpenChoice,
    "unsealed-choice": choices.SealedChoice,
    "changed-seal": choices.Opening,
    "biased-coin": choices.Flip,
    "short-deck": lists.ProveList,
    "unplaced-keep": cards.ShowCards,
    "stacked-mulligan": cards.MixZones,
    "false-dig": cards.CountCards,
    "deep-dig": cards.TurnOver,
    "greedy-search": cards.SearchDeck,
    "unsealed-deck": lists.SealList,
    "weak-fingerprint": fingerprints.StateFingerprint,
    "sideboard": fingerprints.ProveFingerprint,
}


def cases():
    """Each cheat in one of its games, taken in turn. A thorough run has every game and seat."""
    for number, cheat in enumerate(GALLERY.values()):
        for game in cheat.games if THOROUGH else [cheat.games[number % len(cheat.games)]]:
            for seat in (0, 1) if THOROUGH and cheat.name != "spliced-log" else (1,):
                yield pytest.param(cheat, game, seat, id=f"{cheat.name}-{game}-{seat}")


def terms_of(cheat, game):
    if cheat.staged:
        return terms_with(game, cheat.staged[game])
    if cheat.name == "foreign-card" and not THOROUGH:
        rival = (
            '[[card]]\nname = "Rival"\ntype = "environment"\narmy = "Nord"\ncost = { gold = 1 }\n'
        )
        return terms_with(game, staged.CITIES.replace('"Empire"]', f'"Empire", "Nord"]\n{rival}'))
    terms = terms_for(game) if THOROUGH else small_terms(game)
    return with_fingerprints(terms) if cheat.fingerprints else terms


def check(trial, cheat):
    honest, peer, last = trial.honest, trial.peer, trial.sent[-1]
    assert peer.had_chance
    report = verify_bytes(peer.doctored_log or trial.log(trial.victim))
    if cheat.verdict == "foul" and peer.doctored_log:
        true = trial.log(trial.victim)
        assert (verify_bytes(true).winner, report.offender) == (trial.victim, None)
        assert honest.receive(
            two_histories([examine(BytesIO(log).read)[1] for log in (true, peer.doctored_log)])
        )
        assert blame(verify_bytes(trial.log(trial.victim))) == ("foul", peer.seat, trial.victim)
        reason = honest.foul.rule
    elif cheat.verdict == "foul":
        assert blame(report) == ("foul", peer.seat, trial.victim)
        foul, reason = honest.foul, honest.foul.rule
        assert foul.step == last.envelope.step
        assert last.body in foul.proof.body  # evidence holds it beside the earlier entry
        assert trial.act(trial.victim) is None
        assert isinstance(honest.lockstep.current, STEP_OF.get(cheat.name, object))
    else:
        assert blame(report) == (cheat.verdict, None, None)
        assert honest.foul is None
        reason = report.reason if peer.doctored_log else trial.refusal
        if peer.doctored_log:
            assert blame(verify_bytes(trial.log(trial.victim))) == ("valid", None, trial.victim)
        else:
            assert last not in honest.records()
    assert re.search(REASON_OF[cheat.name], reason), reason


@pytest.mark.parametrize(("cheat", "game", "seat"), [*cases()])
def test_the_honest_seat_stops_there_and_the_verifier_agrees(cheat, game, seat):
    check(Trial(cheat.script, terms_of(cheat, game), seat=seat), cheat)


def test_a_peer_that_never_gets_its_chance_leaves_a_valid_match():
    async def wait_for_ever(peer):
        await peer.until(when=lambda: False)

    trial = Trial(wait_for_ever, small_terms("muster"))
    assert not trial.peer.had_chance
    report = verify_bytes(trial.log(0))
    assert (report.verdict, report.countersigned) == ("valid", True)


def test_the_page_is_the_gallery():
    page = (Path(__file__).parents[3] / "docs" / "reference/cheats.md").read_text(encoding="utf-8")

    def row(cheat):
        titles = ", ".join(GAMES[game].title for game in cheat.games)
        games = "All" if len(cheat.games) == len(GAMES) else titles
        staged = " (staged)" * bool(cheat.staged)
        return f"| `{cheat.name}` | {games} | {cheat.tries}{staged} | `{cheat.verdict}` |"

    by_a_host = f"| `{rigged_cards.NAME}` | Cities | {rigged_cards.TRIES} | none |"
    assert re.findall(r"^\| `.*", page, re.MULTILINE) == [*map(row, GALLERY.values()), by_a_host]
    assert REASON_OF.keys() == GALLERY.keys()  # so no cheat has taken another's name


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_cheats_on_its_own_rules(game):
    assert sum(cheat.games == (game,) for cheat in cheats_in(game).values()) >= 3


def test_every_kind_of_step_has_a_cheat():
    def kinds(base):
        return {leaf for each in base.__subclasses__() for leaf in kinds(each)} or {base}

    ours = {kind for kind in kinds(Step) if kind.__module__.startswith("facedown.")}
    assert ours - {choices.Nothing} == set(STEP_OF.values())
    assert STEP_OF.keys() <= GALLERY.keys()
