"""What every game must do. Nothing here names one."""

import copy
import json
import os
from collections import defaultdict
from functools import cache
from pathlib import Path
from random import Random

import pytest
from tools.fuzz.matches import MAKERS

from facedown.engines.bots import RandomBot
from facedown.engines.catalog import GAMES, find_game
from facedown.engines.decision import Decision
from facedown.engines.game import Playthrough
from facedown.engines.move_text import BadMove, IllegalMove, read_picks
from facedown.engines.open_table import OpenTable, seeded_coins
from facedown.engines.requests import Coin
from facedown.engines.secret_choices import SearchChoice, SecretList
from facedown.engines.words import words_of
from facedown.engines.zones import Face, Piles
from facedown.protocol.header import Terms
from facedown.protocol.verify.verifier import Verdict

from support.pair import NAMES, Pair, verify_bytes
from support.thorough import sampled

GOLDEN = Path(__file__).parent / "golden"
MOST_DECISIONS = 20_000
RANDOM, SETS = " with a random set", 6

WITH_PLAY = [name for name, game in GAMES.items() if game.has_play]


def needs_play(test):
    """For a test of turns, winners or hands, which a game that only checks decks lacks."""
    test.games = WITH_PLAY
    return test


def also_with_random_sets(test):
    """For each game that has them, with every word of its newest rules."""
    test.random_sets = [pytest.param(f"{name}{RANDOM}", marks=pytest.mark.slow) for name in MAKERS]
    return test


def for_no_built_in_set(test):
    test.games = ()
    return test


def pytest_generate_tests(metafunc):
    test = metafunc.function
    metafunc.parametrize(
        "name", [*getattr(test, "games", GAMES), *getattr(test, "random_sets", ())]
    )


@cache
def random_set(name, seed):
    game = GAMES[name]
    return game.card_reader(MAKERS[name].random_set(Random(seed), 2), game.rules_versions[-1])


def new_game(name, seed):
    game = GAMES[name.removesuffix(RANDOM)]
    if not name.endswith(RANDOM):
        return game(game.default_options())
    return game(game.default_options(), random_set(game.name, seed % SETS), game.rules_versions[-1])


def new_terms(name, seed):
    game = new_game(name, seed)
    return Terms.of(game, game.default_options(), "off")


def new_table(name, seed):
    return OpenTable(new_game(name, seed), seeded_coins(Random(f"coins {seed}")))


def finished(decision, random):
    """The decision's picks, completed at random."""
    rest = Decision(decision.question, decision.sealed, decision.picks)
    while rest.moves:
        rest.pick(random.choice(rest.moves))
    return rest.picks


def each_pick(table, random):
    """Plays a random match, stopping before every pick."""
    while table.waiting:
        decision = table.decision()
        while decision.moves:
            yield decision
            decision.pick(random.choice(decision.moves))
        table.answer(decision.question.seat, decision.picks)


@needs_play
@pytest.mark.slow
@also_with_random_sets
def test_random_games_end_with_a_result_and_either_seat_can_win(name):
    winners = set()
    for seed in sampled(range(100), 25):
        table = new_table(name, seed)
        for count, _ in enumerate(each_pick(table, Random(seed))):
            assert count < MOST_DECISIONS
        assert table.game.events[-1] is table.outcome
        winners.add(table.outcome.winner)
    assert winners >= {0, 1}


@pytest.mark.slow
@also_with_random_sets
def test_every_listed_move_is_accepted_and_is_read_back_from_its_text(name):
    for seed in range(3):
        random = Random(seed)
        for decision in each_pick(new_table(name, seed), random):
            texts = decision.texts
            assert len({tuple(words_of(text)) for text in texts}) == len(texts)
            assert decision.prompt
            for number, (move, text) in enumerate(zip(decision.moves, texts, strict=True), 1):
                picks = (*decision.picks, move)
                assert read_picks(decision, text)[: len(picks)] == picks
                assert read_picks(decision, str(number))[: len(picks)] == picks
                assert isinstance(decision.question.detail(move), str)
                answer = finished(Decision(decision.question, decision.sealed, picks), random)
                assert decision.question.objection(answer) is None


@pytest.mark.slow
@also_with_random_sets
def test_a_move_that_is_not_listed_is_refused_and_changes_nothing(name):
    seen = {("no-such-verb",), ()}
    for seed in range(3):
        table, random = new_table(name, seed), Random(seed)
        for decision in each_pick(table, random):
            question, picks, before = decision.question, decision.picks, table.game.summary()
            whole = finished(decision, random)
            listed = set(question.moves(picks))
            strangers = sorted([m for m in seen if question.bare(m) not in listed], key=repr)
            wrong = [picks, (*whole, whole[-1])]
            wrong += [(*picks, move) for move in random.sample(strangers, min(len(strangers), 8))]
            for answer in wrong:
                with pytest.raises(IllegalMove):
                    table.answer(question.seat, answer)
            if len(table.waiting) == 1:
                with pytest.raises(IllegalMove):
                    table.answer(1 - question.seat, whole)
            assert table.game.summary() == before
            seen |= set(decision.moves)


@needs_play
@pytest.mark.slow
def test_a_barred_move_is_never_listed_and_typing_it_names_the_rule(name):
    tried = 0
    random = Random(0)
    for decision in each_pick(new_table(name, 0), random):
        barred = list(decision.question.barred(decision.picks, decision.sealed))
        assert not {move for move, _ in barred} & set(decision.moves)
        for move, rule in random.sample(barred, min(len(barred), 3)):
            with pytest.raises(BadMove) as refusal:
                read_picks(decision, decision.question.text(move))
            assert rule in str(refusal.value)
            tried += 1
    assert tried


@needs_play
@also_with_random_sets
def test_the_mover_and_the_checker_agree(name):
    """The mover sees every face, and the checker only those that the answer shows."""
    random, seen, verdicts = Random(1), [], set()
    for decision in each_pick(new_table(name, 1), random):
        mover = decision.question
        seen.append(finished(decision, random))
        if isinstance(mover, SecretList | SearchChoice):
            continue  # their answers are proved, not sent
        for answer in [seen[-1], *random.sample(seen, min(len(seen), 10))]:
            shown = mover.positions(answer) if mover.shows else []
            backs = [face if at in shown else None for at, face in enumerate(mover.hand)]
            allowed = mover.seeing(backs).objection(answer) is None
            assert allowed == (mover.objection(answer) is None)
            verdicts.add(allowed)
    assert verdicts == {True, False}


def replayed(name, seed, answers):
    table = new_table(name, seed)
    for seat, answer in answers:
        table.answer(seat, answer)
    return table


def what_it_sees(table, seat):
    asked = [question for question in table.waiting if question.seat == seat]
    decisions = [Decision(question, table.sealed.get(seat)) for question in asked]
    return (
        json.dumps(table.game.view(seat, table.secrets(seat))),
        [event.text(NAMES) for event in table.game.events],
        table.game.summary(),
        [question.seat for question in table.waiting],
        [(d.prompt, d.texts, list(map(d.question.detail, d.moves))) for d in decisions],
    )


def test_a_seat_sees_the_same_whatever_the_other_has_sealed(name):
    compared = 0
    for seed in range(3):
        table, random, answers, twins = new_table(name, seed), Random(seed), [], {}
        while table.waiting:
            decision = table.decision()
            seat, answer = decision.question.seat, finished(decision, random)
            other = finished(decision, random)
            was_sealed = seat in table.sealed
            table.answer(seat, answer)
            for sealer in list(twins):
                twin, sealed = twins.pop(sealer)
                # A twin is of use until the seals open, or its sealer would have played otherwise.
                if table.sealed.get(sealer) is sealed and not (seat == sealer and was_sealed):
                    twin.answer(seat, answer)
                    twins[sealer] = twin, sealed
            if isinstance(decision.question, SecretList) and seat == 0 and other != answer:
                twin = replayed(name, seed, [*answers, (seat, other)])
                assert what_it_sees(twin, 1) == what_it_sees(table, 1)
                compared += 1
            if table.sealed.get(seat) is answer and not was_sealed and other != answer:
                twins[seat] = replayed(name, seed, [*answers, (seat, other)]), answer
            answers.append((seat, answer))
            for sealer, (twin, _) in twins.items():
                assert twin.sealed[sealer] != table.sealed[sealer]
                assert what_it_sees(twin, 1 - sealer) == what_it_sees(table, 1 - sealer)
                compared += 1
    assert compared


@needs_play
@also_with_random_sets
def test_a_seat_sees_the_same_whatever_the_other_holds(name):
    table, random, changed = new_table(name, 4), Random(4), False
    for decision in each_pick(table, random):
        seat, bags = decision.question.seat, table.piles.bags
        before, theirs = what_it_sees(table, seat), [z for z in bags if z.seat != seat]
        truth = {zone: bags[zone] for zone in theirs}
        for zone in theirs:
            bags[zone] = [[Face(zone.seat, random.randrange(9)) for _ in b] for b in truth[zone]]
            changed |= bags[zone] != truth[zone]
        assert what_it_sees(table, seat) == before
        bags |= truth
    assert changed == bool(table.game.card_reader)


@needs_play
@pytest.mark.slow
def test_the_same_seed_gives_the_same_digest_under_any_hash_seed(name, facedown):
    def digest(seed, **env):
        process = facedown("simulate", name, "--games", 20, "--seed", seed, "--json", env=env)
        assert process.finish() == 0
        return process.events[0]["digest"]

    assert digest(7, PYTHONHASHSEED="1") == digest(7, PYTHONHASHSEED="2") != digest(8)


def real_match(name, seed, monkeypatch):
    """A match through the protocol, with its coins, and the cards dealt from each zone."""
    pair, coins, dealt = Pair(seed, new_terms(name, seed)), [], defaultdict(list)
    reply, deal = Playthrough.reply, Piles.deal

    def note_coin(play, value):
        if play is pair.referees[0].lockstep.play and isinstance(play.request, Coin):
            coins.append(value)
        reply(play, value)

    def note_deal(piles, zone, count, below):
        slots = deal(piles, zone, count, below)
        if piles is pair.referees[zone.seat].lockstep.slots.piles:
            dealt[zone] += pair.signers[zone.seat].vault.faces(slots)
        return slots

    def no_foregone_step(referee):
        questions = [q for seat in (0, 1) if (q := referee.lockstep.question(seat))]
        assert not questions or any(q.only_answer() is None for q in questions)

    with monkeypatch.context() as patch:
        patch.setattr(Playthrough, "reply", note_coin)
        patch.setattr(Piles, "deal", note_deal)
        return pair.play(until=no_foregone_step), coins, dealt


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_the_open_table_and_the_real_protocol_tell_the_same_story(name, seed, monkeypatch):
    pair, coins, dealt = real_match(name, seed, monkeypatch)
    deal = Piles.deal

    def deal_the_same(piles, zone, count, below):
        def place_of_next(size):
            return next(bag for bag in piles.bags[zone] if bag).index(dealt[zone].pop(0))

        return deal(piles, zone, count, place_of_next)

    with monkeypatch.context() as patch:
        patch.setattr(Piles, "deal", deal_the_same)
        table = OpenTable(new_terms(name, seed).new_game(), lambda bounds: coins.pop(0))
        for seat, line in pair.typed:
            (question,) = [question for question in table.waiting if question.seat == seat]
            table.answer(seat, read_picks(Decision(question, table.sealed.get(seat)), line))

    assert table.game.events == pair.referees[0].game.events == pair.referees[1].game.events
    assert pair.log(0) == pair.log(1)
    report = verify_bytes(pair.log())
    assert (report.verdict, report.countersigned) == (Verdict.VALID, True)
    assert report.winner == table.outcome.winner


@also_with_random_sets
@for_no_built_in_set
def test_they_tell_the_same_story_of_any_cards(name, monkeypatch):
    test_the_open_table_and_the_real_protocol_tell_the_same_story(name, 1, monkeypatch)


@needs_play
@pytest.mark.slow
@also_with_random_sets
def test_a_copy_from_the_start_of_a_turn_plays_on_the_same(name):
    game = new_game(name, 0)
    copies, script, coins, piles = [], [], Random(0), Piles()
    kind, turn = type(game), type(game).turn

    class Watched(type(game)):
        async def turn(self):
            copies.append((*copy.deepcopy((self, piles)), len(script), coins.getstate()))
            await turn(self)

    game.__class__ = Watched
    table, random = OpenTable(game, seeded_coins(coins), piles), Random(0)
    while table.waiting:
        decision = table.decision()
        script.append((decision.question.seat, finished(decision, random)))
        table.answer(*script[-1])

    assert len(copies) > 2
    for twin, cards, answered, state in copies[:: len(copies) // 3]:
        twin.__class__ = kind
        coins.setstate(state)
        again = OpenTable(twin, seeded_coins(coins), cards)
        for seat, answer in script[answered:]:
            again.answer(seat, answer)
        assert twin.events == game.events


def playthrough(name):
    table, lines, told = new_table(name, 3), [], 0
    bot = RandomBot(Random(3))
    while True:
        lines += [event.text(NAMES) for event in table.game.events[told:]]
        told = len(table.game.events)
        if not table.waiting:
            return "\n".join([*lines, f"Summary: {table.game.summary()}", ""])
        decision = table.decision()
        offered = len(decision.moves)
        while decision.moves:
            decision.pick(bot.pick(table.game, decision))
        typed = ", ".join(map(decision.question.text, decision.picks))
        lines.append(f"    {NAMES[decision.question.seat]} (of {offered})> {typed}")
        table.answer(decision.question.seat, decision.picks)


def test_the_golden_playthrough_is_unchanged(name):
    """A difference in more than wording is a rules change, which needs a new rules version."""
    path = GOLDEN / f"{name}.txt"
    if os.environ.get("FACEDOWN_TESTS_REWRITE_GOLDEN"):
        path.write_text(playthrough(name), encoding="utf-8")
    assert playthrough(name) == path.read_text(encoding="utf-8")


def test_the_catalog_lists_it_under_its_own_name_and_rules_versions(name):
    game = GAMES[name]
    assert game.rules_versions == tuple(range(1, len(game.rules_versions) + 1))
    for version in game.rules_versions:
        assert find_game(game.name, version) is game
        assert game(game.default_options(), None, version).rules_version == version
