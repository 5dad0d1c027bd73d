"""The expert of Soldiers, Keeps and Cities."""

from collections import Counter, defaultdict
from importlib import import_module
from random import Random

import pytest
from tools import strength

from facedown.engines.bots import new_bot
from facedown.engines.catalog import GAMES
from facedown.engines.decision import Decision, finish
from facedown.engines.deckgames.expert import search
from facedown.engines.deckgames.expert.tactics import Change, in_words, so_many
from facedown.engines.deckgames.state import State
from facedown.engines.open_table import OpenTable, seeded_coins
from facedown.engines.questions import DONE, PASS
from facedown.engines.secret_choices import SecretList
from facedown.engines.zones import Face
from facedown.protocol.referee import Referee
from facedown.protocol.signer import Signer

from support.deck_games import effect
from support.fullest.keeps import fullest_keeps
from support.pair import Pair, quick_terms, verify_bytes
from support.tables import open_table
from support.thorough import sampled

TINY = 0.001  # one guess for each decision
each_game = pytest.mark.parametrize("name", ["soldiers", "keeps", "cities"])


def expert_of(name, seed=1, effort=TINY):
    tactics, random = (
        import_module(f"facedown.engines.{name}.bot.expert").ExpertTactics,
        Random(seed),
    )
    return search.Searcher(tactics(new_bot("smart", random), random), effort)


def was_tried(plan):
    """A rule of thumb makes no forecast."""
    return "should" in plan.why


def random_table(name, seed):
    kind, random = GAMES[name], Random(seed)
    version = kind.rules_versions[-1] if seed % 4 else 1
    data = import_module(f"support.random_{name}").random_set(random, version)
    game = kind(kind.default_options(), kind.card_reader(data, version), version)
    return OpenTable(game, seeded_coins(random))


def own_list(card_set, question, random):
    """A legal deck that is like no starter, as the answer to a DeckChoice."""
    rules = question.rules
    starter = card_set.decks[next(iter(card_set.decks))].counts
    army, _ = card_set.declared([card_set.kinds[name] for name in starter])
    pool = rules.pools[army]
    others = [card_set.kinds[name] for name in starter if card_set.kinds[name] not in pool]
    while True:
        answer = (("list", *others, *random.sample(pool, rules.sizes[0])),)
        if not question.objection(answer) and question.listed(answer)[0] == army:
            return answer


def hidden(piles, seat):
    zones = [zone for zone in piles.bags if zone.seat == seat and zone.name != "alibi"]
    return Counter(face for zone in zones for face in piles.cards(zone))


def bags(piles):
    found = {zone: [sorted(bag) for bag in each if bag] for zone, each in piles.bags.items()}
    return {zone: each for zone, each in found.items() if each}


class Audit:
    """Holds each guess against the real hidden cards."""

    def __init__(self, table):
        self.table, self.expert, self.counts = table, expert_of(table.game.name), Counter()
        self.lists = [[], []]  # each with its rules and army
        self.most_out = [Counter(), Counter()]

    def answer(self, question, answer):
        if isinstance(question, SecretList):
            self.lists[question.seat].append((question.rules, *question.listed(answer)))
        self.table.answer(question.seat, answer)

    def out(self, seat):
        """What has left the seat's hidden zones, less what has been put in."""
        out = Counter(Face(seat, kind) for *_, kinds in self.lists[seat] for kind in kinds)
        out.subtract(hidden(self.table.piles, seat))
        return out

    def check(self, decision, random):
        seat, other = decision.question.seat, 1 - decision.question.seat
        guess = self.expert.guesser(self.table.game, decision).deal(random)
        real, guessed = bags(self.table.piles), bags(guess)
        assert {z: [*map(len, b)] for z, b in guessed.items()} == {
            z: [*map(len, b)] for z, b in real.items()
        }
        assert all(guessed[zone] == real[zone] for zone in real if zone.seat == seat)

        self.most_out[other] |= (brought := self.out(other))
        brought.update(hidden(guess, other))
        assert min(brought.values()) >= 0
        assert self.most_out[other] <= brought
        assert {face.owner for face in +brought} == {other}
        for rules, army, _ in self.lists[other]:
            kinds = [face.kind for face in brought.elements() if face.kind in rules.pools[army]]
            assert rules.objection(army, kinds) is None
        self.counts["wrong"] += guessed != real

        holdings = self.expert.witness.holdings[other]
        places = {
            bag: (zone, at)
            for zone, each in holdings.zones.items()
            for at, bag in enumerate(bag for bag in each if holdings.sizes[bag])
        }
        for cards in (real, guessed):
            inside = {bag: cards[zone][at] for bag, (zone, at) in places.items()}
            for face, where in holdings.known:
                assert any(face in inside[bag] for bag in where)
                self.counts["known"] += len(where) == 1
            for test, where in holdings.proved:
                assert any(test(face) for bag in where for face in inside[bag])
                self.counts["proved"] += 1
            for bag, tests in holdings.lacks.items():
                assert not any(test(face) for test in tests for face in inside.get(bag, ()))

    def play(self, random, most, *, starters=True):
        table, bot = self.table, new_bot("random", random)
        for _ in range(most):
            if not table.waiting:
                break
            decision = table.decision()
            if table.game.state.turn and len(decision.moves) > 1:
                self.check(decision, random)
            own = decision.question.picks_deck and not starters
            answer = (
                own_list(table.game.card_set, decision.question, random)
                if own
                else finish(bot, table.game, decision)
            )
            self.answer(decision.question, answer)
        return self.counts


@each_game
@pytest.mark.parametrize("starters", [True, False])
@pytest.mark.slow
def test_its_guesses_are_legal_and_agree_with_every_card_seen(name, starters):
    counts = Counter()
    for seed in sampled(range(40), 2):
        counts += Audit(open_table(name, seed)).play(Random(seed), 250, starters=starters)
    assert counts["wrong"] > 50


@each_game
@pytest.mark.slow
def test_its_guesses_fit_whatever_a_random_set_does_with_hidden_cards(name):
    counts = Counter()
    for seed in sampled(range(150), 6):
        counts += Audit(random_table(name, seed)).play(Random(seed), 120)
    assert counts["known"]


def idle(decision):
    while decision.moves:
        quiet = [move for move in (PASS, DONE, ("bluff",)) if move in decision.moves]
        decision.pick((quiet or decision.moves)[0])
    return decision.picks


def against_an_idler(name, deck_seed, seed=1):
    """The expert's plans and its trials' scores, in turns in which its opponent shows no card."""
    table, expert, plans = open_table(name, 3), expert_of(name, seed, 0.03), []
    leads, lead = [], expert.tactics.lead  # a peek would change these, even if it changed no move
    expert.tactics.lead = lambda *given: leads.append(lead(*given)) or leads[-1]
    while table.game.state.turn < (3 if name == "soldiers" else 5):
        decision = table.decision()
        if decision.question.seat == 1:
            plans.append(expert.plan(table.game, decision))
            table.answer(1, plans[-1].picks)
        elif decision.question.picks_deck:
            table.answer(0, own_list(table.game.card_set, decision.question, Random(deck_seed)))
        else:
            table.answer(0, idle(decision))
    return plans, leads, expert.tactics.random.getstate(), hidden(table.piles, 0)


@each_game
def test_a_seed_repeats_in_matches_that_differ_only_in_unseen_cards(name):
    *first, cards = against_an_idler(name, 1)
    *second, other_cards = against_an_idler(name, 2)
    assert cards != other_cards
    assert first == second
    assert any(map(was_tried, first[0]))


@each_game
@pytest.mark.slow
def test_it_plays_random_sets_and_changes_nothing_as_it_thinks(name):
    searched = 0
    for seed in sampled(range(150), 4):
        table, expert = random_table(name, seed), expert_of(name, seed)
        game, random = table.game, Random(seed)
        for _ in range(70):
            if not table.waiting:
                break
            decision, seat = table.decision(), table.waiting[0].seat
            if random.random() < 0.6:
                table.answer(seat, finish(new_bot("random", random), game, decision))
                continue
            before = game.view(seat, table.secrets(seat)), len(game.events), bags(table.piles)
            plan = expert.plan(game, decision)
            assert (
                game.view(seat, table.secrets(seat)),
                len(game.events),
                bags(table.piles),
            ) == before
            assert decision.picks == ()
            table.answer(seat, plan.picks)
            searched += was_tried(plan)
    assert searched > 10


def first_search(name, expert):
    table = open_table(name, 1)
    while not was_tried(expert.plan(table.game, table.decision())):
        table.answer(
            table.waiting[0].seat, finish(new_bot("smart", Random(1)), table.game, table.decision())
        )
    return table


def reasons(name, turns):
    """What the expert says in a match against itself, for each verb that begins an answer."""
    table, expert, found = open_table(name, 1), expert_of(name), defaultdict(set)
    while table.waiting and table.game.state.turn <= turns:
        decision = table.decision()
        picks, why = expert.plan(table.game, decision)
        found[picks[0][0]].add(why)
        table.answer(decision.question.seat, picks)
    return found


@pytest.mark.slow
def test_a_reason_tells_what_the_move_does_and_not_what_the_rest_of_the_turn_does():
    found = reasons("keeps", 7)
    assert found["resource"] == {"should add a resource"}
    assert "should add an army" in found["play"]
    assert found["attack"]
    assert not any(why.startswith("should") and "add" in why for why in found["attack"])
    assert found["done"] <= {"keeps your armies for later", "keeps your cards for later"}


def test_a_move_that_gains_nothing_at_once_is_told_by_what_it_sets_up():
    def gains(change):
        return [so_many("take", change["lives"], "a life", "lives")]

    def why(at_once, this_turn):
        return in_words(Change({"lives": at_once}, {"lives": this_turn}), gains, "", None)

    assert why(0.6, 2) == "should take a life"
    assert why(0.4, 2) == "sets up a turn that should take 2 lives"
    assert why(0, -1) == "leaves you best placed"


@pytest.mark.parametrize(
    ("name", "verb", "why"),
    [
        ("cities", "collect", "pays towards the cards that you want to play"),
        ("soldiers", "pass", "keeps this hand, since a mulligan would cost you a card"),
    ],
)
def test_an_answer_that_needs_no_trial_has_a_reason_too(name, verb, why):
    assert why in reasons(name, 0)[verb]


def test_even_its_first_trial_is_broken_off_at_the_limit(monkeypatch):
    table = first_search("soldiers", expert_of("soldiers"))
    monkeypatch.setattr(search, "WORK_LIMIT", 1)
    plan = (expert := expert_of("soldiers", effort=1)).plan(table.game, table.decision())
    assert table.waiting[0].objection(plan.picks) is None
    assert expert.tactics.work < search.WORK / 50


@pytest.mark.slow
def test_a_loop_inside_the_smart_bots_looks_ahead_does_not_hold_it_up(monkeypatch):
    def when(moment, do, target=None, **fields):
        return {"when": moment, "effects": [effect(do, target, **fields)]}

    kind, wisp = GAMES["keeps"], {"name": "Wisp", "colour": "gold", "attack": 1, "health": 1}
    wisp["ability"] = [
        when("arrives", "destroy", "this"),
        when("dies", "token", amount=1, token="Wisp"),
    ]
    loop = {"cost": {}, "ability": [when("arrives", "token", amount=1, token="Wisp")]}
    data = kind.card_reader.built_in().data
    cards = [card | loop if card["type"] == "army" else card for card in data["card"]]
    card_set = kind.card_reader(data | {"card": cards, "token": [wisp]}, 2)
    table, expert = OpenTable(kind({}, card_set, 2), seeded_coins(Random(1))), expert_of("keeps")
    while not (table.game.state.phase == "Build" and table.game.state.turn):
        table.answer(table.waiting[0].seat, idle(table.decision()))
    counts, real = [], State.count_action
    monkeypatch.setattr(State, "count_action", lambda s, n=1: counts.append(n) or real(s, n))
    plan = expert.plan(table.game, table.decision())
    assert table.waiting[0].objection(plan.picks) is None
    assert 5000 < sum(counts) < 8000


def test_it_finishes_an_answer_that_a_player_has_begun():
    table = open_table("keeps", 1)
    table.answer(0, table.decision().moves[:1])
    table.answer(1, table.decision().moves[:1])
    decision = table.decision()
    decision.pick(decision.moves[-1])
    plan = expert_of("keeps").plan(table.game, decision)
    assert decision.question.objection(decision.picks + plan.picks) is None


def test_it_answers_as_smart_does_at_a_table_that_it_cannot_replay():
    table = fullest_keeps()
    plan = expert_of("keeps").plan(table.game, table.decision())
    assert plan.picks == finish(new_bot("smart", Random(1)), table.game, table.decision())


class ExpertPair(Pair):
    """Seat 0 is the expert, and seat 1 moves at random."""

    def __init__(self, name):
        super().__init__(1, quick_terms(name))
        self.expert, self.searched, self.signed = expert_of(name), 0, {}

    def send(self, seat, signed):
        self.signed[signed.record] = signed
        return super().send(seat, signed)

    def decision(self):
        signer = self.signers[0]
        return Decision(signer.question, signer.sealed, secrets=lambda: signer.secrets)

    def act(self, seat):
        if seat or self.signers[0].question is None:
            return super().act(seat)
        plan = self.expert.plan(self.referees[0].game, self.decision())
        self.searched += was_tried(plan)
        return self.send(0, self.signers[0].answer(plan.picks))

    def resume(self):
        """Seat 0 starts again from its records and its secrets, as it would from its journal."""
        referee = Referee(self.header)
        signer = Signer(referee, 0, self.keys[0], Random(2).randbytes)
        for record in self.referees[0].records():
            if record in self.signed and record.envelope.seat == 0:
                signer.adopt(self.signed[record])
            elif record in self.signed:
                referee.receive(record)
        self.referees[0], self.signers[0] = referee, signer


@each_game
@pytest.mark.slow
def test_it_plays_a_whole_match_over_the_protocol_and_knows_as_much_after_a_resume(name):
    pair = ExpertPair(name)
    pair.play(until=lambda referee: referee.game.state.turn > 3 and pair.signers[0].question)

    def guess(expert):
        return expert.guesser(pair.referees[0].game, pair.decision()).deal(Random(1)).bags

    before = guess(pair.expert)
    pair.resume()
    pair.expert, pair.searched = expert_of(name), 0
    assert guess(pair.expert) == before
    pair.play()
    assert pair.searched
    assert verify_bytes(pair.log()).verdict == "valid"
    assert pair.referees[0].result.winner == 0


def test_the_strength_tool_gives_the_wilson_interval():
    assert strength.wilson(124, 200) == pytest.approx((0.551, 0.684), abs=0.001)


@pytest.mark.slow
def test_a_run_of_the_strength_tool_goes_on_where_it_was_stopped(tmp_path, capsys):
    out = tmp_path / "run.jsonl"
    arguments = ["cities", "--effort", str(TINY), "--against", "random", "--out", str(out)]
    strength.main([*arguments, "--games", "1"])
    first = out.read_bytes()
    out.write_bytes(first + first[:40])
    strength.main([*arguments, "--games", "2"])
    (one, two), size = strength.stored(out)
    assert out.read_bytes().startswith(first)
    assert size == out.stat().st_size
    assert (one["seat"], two["seat"], one["decks"]) == (0, 1, two["decks"])
    assert "won 2 of 2 against random" in capsys.readouterr().out
