"""What a feed gives out, and what a copy makes of it."""

from random import Random

import pytest

from facedown.cli.demo.cheats.gallery import GALLERY
from facedown.p2p.watch.feed import Feed
from facedown.p2p.watch.match_copy import MatchCopy
from facedown.protocol.records import Kind
from facedown.protocol.verify.verifier import report_on

from support.forgery import forfeit_against, forge, with_arbiter
from support.gallery import Trial, small_terms, terms_with
from support.pair import Pair, log_of
from support.watching import fed


def test_half_a_step_is_held_back_even_when_the_player_leaves():
    pair = Pair().play(lambda referee: len(referee.steps) > 2 and len(referee.waiting_for) == 2)
    feed, half = Feed(pair.referees[0]), pair.act(0)
    feed.update()
    feed.end()
    assert [*fed(feed), half] == [*pair.referees[0].records()]
    assert not feed.has_result


def test_what_was_never_stored_is_not_given_out_at_the_end():
    pair = Pair().play(lambda referee: len(referee.steps) > 2)
    feed = Feed(pair.referees[0])
    feed.update()
    stored = fed(feed)
    pair.resign(0)
    feed.end()
    assert fed(feed) == stored


def test_an_unanswered_resignation_is_given_out_only_at_the_end():
    pair = Pair().play(lambda referee: len(referee.steps) > 2)
    feed, resignation = Feed(pair.referees[0]), pair.resign(0)
    feed.update()
    assert resignation not in fed(feed)
    feed.end()
    assert fed(feed)[-1] == resignation


@pytest.mark.parametrize("seed", range(30))
def test_a_copy_ends_as_the_log_does_however_a_resignation_crosses(seed):
    random, pair = Random(seed), Pair(seed)
    referee, resigns_at = pair.referees[0], random.randrange(40)
    feed, copy, sent = Feed(referee), MatchCopy(pair.header, []), 1
    for turn in range(200):
        seat = random.randrange(2)
        if turn >= resigns_at and random.random() < 0.3:
            pair.resign(seat)
        else:
            random.choice([pair.act, pair.deliver])(seat)
        feed.update()
        news, sent = [r for piece in feed.pieces[sent:] for r in piece], len(feed.pieces)
        assert {*news} <= {*referee.records()}
        copy.take(news)
        assert copy.misfit is None
    assert referee.both_closed
    assert log_of(copy.referee.records()) == pair.log()
    assert {*fed(feed)} == {*referee.records()}  # for one who comes late


CHEATS = (
    "illegal-move changed-seal biased-coin two-histories rollback false-result garbled-entry "
    "short-deck swapped-card undrawn-card"
)


@pytest.mark.slow
@pytest.mark.parametrize("name", CHEATS.split())
def test_a_copy_catches_a_cheat_at_the_step_where_the_player_did(name):
    cheat = GALLERY[name]
    game = cheat.games[0]
    terms = terms_with(game, cheat.staged[game]) if cheat.staged else small_terms(game)
    honest = Trial(cheat.script, terms).honest
    feed = Feed(honest)
    feed.update()
    late, live = MatchCopy(honest.header, fed(feed)[2:]), MatchCopy(honest.header, [])
    for piece in feed.pieces[1:]:
        live.take(piece)
    assert honest.foul
    for copy in (late, live):
        assert (copy.referee.foul, report_on(copy.referee)) == (honest.foul, report_on(honest))


def forfeited(late_entry_first):
    """Bob's forfeit, in a feed that has been updated after each record."""
    pair = Pair(terms=with_arbiter()).play(lambda referee: len(referee.steps) == 1)
    referee = pair.referees[0]
    feed = Feed(referee)
    pair.act(0)
    pair.deliver(1)
    forfeit = forfeit_against(1, referee)
    late = pair.act(1)
    for record in [late, forfeit] if late_entry_first else [forfeit, late]:
        referee.receive(record)
        feed.update()
    pair.referees[1].receive(forfeit)
    return pair, feed, forfeit


def copy_of(pair, feed):
    copy = MatchCopy(pair.header, fed(feed)[2:])
    assert not copy.misfit
    return [*copy.referee.records()]


@pytest.mark.parametrize("late_entry_first", [False, True])
def test_a_forfeit_is_given_out_once_its_winner_has_closed(late_entry_first):
    pair, feed, forfeit = forfeited(late_entry_first)
    referee = pair.referees[0]
    referee.receive(forge(pair, 1, referee.closing_contents(), Kind.CLOSING))
    feed.update()
    assert forfeit not in fed(feed)
    pair.act(0)
    feed.update()
    assert copy_of(pair, feed) == [*referee.records()]
    assert referee.countersigned


@pytest.mark.parametrize("late_entry_first", [False, True])
def test_a_feed_goes_on_when_a_forfeit_that_it_gave_out_becomes_void(late_entry_first):
    pair, feed, _ = forfeited(late_entry_first)
    referee = pair.referees[0]
    pair.act(0)
    feed.update()
    unaware = Pair(terms=with_arbiter()).play(lambda referee: len(referee.steps) == 5)
    for record in [*unaware.referees[0].records()][2:]:
        referee.receive(record)
        feed.update()
    assert (referee.result, feed.has_result, feed.steps) == (None, False, 5)
    assert copy_of(pair, feed) == [*referee.records()]
