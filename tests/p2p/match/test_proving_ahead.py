"""Every way into a match starts on the deck's proof before the proof is due."""

from dataclasses import replace

import pytest

from facedown.p2p.match.prove_ahead import prove_ahead
from facedown.p2p.start.practice import practising
from facedown.protocol.proofs import ahead
from facedown.protocol.steps import vault

from support.live import until
from support.pair import quick_terms, terms_for


@pytest.fixture(autouse=True)
def jobs(monkeypatch):
    monkeypatch.setattr(ahead, "_under_way", jobs := {})
    return jobs


@pytest.fixture
def taken(monkeypatch):
    """The masks, made ahead, that proofs have used."""
    taken = []

    def take(size):
        masks = ahead.take_masks(size)
        taken.extend(filter(None, [masks]))
        return masks

    monkeypatch.setattr(ahead, "_WORTH_IT", 2)
    monkeypatch.setattr(vault, "take_masks", take)
    return taken


@pytest.mark.slow
@pytest.mark.usefixtures("_unhurried")
async def test_both_seats_start_early_for_a_match_and_its_rematch(club, taken, jobs):
    both = await club.begin(terms=quick_terms("soldiers"))
    for person in both:
        await person.move()
    await until(lambda: all(person.steps >= 2 for person in both))
    assert (len({*taken}), jobs) == (2, {})
    await club.end_game(club.bob)
    assert {*jobs} == {person.home for person in both}


@pytest.mark.slow
async def test_a_resumed_match_starts_early_only_if_its_deck_is_unproved(room, taken, jobs):
    both = await room.begin(terms=quick_terms("soldiers"))
    await room.leave()
    jobs.clear()  # as in a new process
    room.resume(*both)
    await until(lambda: all(person.asked for person in both))
    for person in both:
        await person.move()
    await until(lambda: all(person.steps >= 2 and person.asked for person in both))
    assert len({*taken}) == 2
    await room.leave()
    room.resume(*both)
    await until(lambda: all(person.asked for person in both))
    assert jobs == {}


@pytest.mark.slow
async def test_a_practice_bot_and_its_opponent_have_masks_of_their_own(room, taken):
    alice = room.alice
    profile = replace(alice.profile, practice="random")
    room.seat(alice, practising(profile, quick_terms("soldiers"), None))
    await until(lambda: alice.asked)
    await alice.move()
    await until(lambda: alice.steps >= 2)
    assert len({*taken}) == 2


def test_a_deck_that_is_chosen_narrows_the_work_to_its_army(home, monkeypatch):
    begun, terms = [], terms_for("cities")
    monkeypatch.setattr(ahead, "begin", lambda sizes, player: begun.append(sizes))
    game = terms.new_game()
    prove_ahead(home, terms, None)
    prove_ahead(home, terms, next(iter(game.decks().values())))
    prove_ahead(home, terms_for("battlecon"), None)
    assert [*map(len, begun)] == [len(game.card_set.armies), 1]
