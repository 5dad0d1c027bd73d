"""Whatever a peer signs, the checker answers with a foul or a move, and never crashes."""

from random import Random

import pytest

from facedown.engines.requests import coin
from facedown.engines.secret_choices import ListRules, Quota
from facedown.protocol.encoding import pack
from facedown.protocol.errors import BrokenRule
from facedown.protocol.steps.choices import OpenChoice, Opening, SealedChoice

from support.cheats import Match
from support.forgery import entry
from support.toy import (
    DECKS,
    HANDS,
    TABLES,
    Find,
    Listing,
    Take,
    ToyPair,
    faces,
    kinds,
    one_of,
    payload_of,
)

JUNK = [None, True, -1, 2**64 - 1, "x", b"", b"\xff" * 32, (), (None,), ((),), {}, {"a": 1}]


def variants(value):
    """The value with one part, at any depth, replaced, dropped or repeated."""
    yield from JUNK
    if isinstance(value, dict):
        yield value | {"extra": 0}
        for key in value:
            yield {name: each for name, each in value.items() if name != key}
            yield from (value | {key: other} for other in variants(value[key]))
    elif isinstance(value, tuple) and value:
        yield from (value[:-1], value + value[-1:])
        yield from ((other, *value[1:]) for other in variants(value[0]))
        for at in range(1, min(len(value), 3)):
            yield from ((*value[:at], junk, *value[at + 1 :]) for junk in JUNK)
    elif isinstance(value, bytes) and len(value) > 32:
        yield from (bytes(len(value)), value[:-32], value + b"\0")


def accepts(lockstep, seat, payload):
    try:
        lockstep.judge(seat, pack([lockstep.checkpoint, payload]))
    except BrokenRule:
        return False
    return True


async def everything(hidden):
    rules = ListRules({"": kinds("aabbc")}, range(5, 6), [Quota(frozenset({0}), 1, "soldiers")])
    await hidden.fix_lists(*(Listing(deck, rules, "", "aabbc") for deck in DECKS))
    await hidden.search(Find(0, "f"), None)
    await hidden.search(Find(0, "c"), HANDS[0])
    await hidden.search(Find(0, "a"), None)
    await hidden.reveal_until(0, one_of("a"))
    await hidden.draw({0: 2})
    await hidden.choose(Take(hidden, HANDS[0], "c"))
    await hidden.claim(HANDS[0], one_of("b"))
    await hidden.show({HANDS[0]: None})


def test_no_variant_of_any_kind_of_entry_passes():
    records = [step[0] for step in ToyPair(everything).play().referees[0].steps]
    pair, steps = ToyPair(everything), set()
    for number, record in enumerate(records, 1):
        lockstep = pair.play(until=lambda r, n=number: r.lockstep.step == n).referees[1].lockstep
        steps.add(type(lockstep.current).__name__)
        honest = payload_of(record)
        assert accepts(lockstep, 0, honest)
        for payload in variants(honest):
            if pack(payload) != pack(honest) and accepts(lockstep, 0, payload):
                # Any 32 bytes will do for a seal, until it is opened.
                assert payload.keys() == honest.keys()
                (key,) = (key for key in honest if payload[key] != honest[key])
                assert key in ("seal", "coin")
                assert len(payload[key]) == 32
    assert len(steps) == 9


@pytest.mark.slow
def test_odd_choices_crash_no_question_of_soldiers():
    random, match, refused = Random(0), Match(2), 0
    verbs = "pass done mulligan bottom add destroy draft bluff swap play pitch equip use discard"
    parts = [*verbs.split(), "first", "target", "take", "dig", "flip", -1, 0, 1, 2, 7, 2**64 - 1]

    def odd_answer():
        picks = [[random.choice(parts[:19]), *random.choices(parts[18:], k=random.randrange(3))]]
        picks += [random.choices(parts, k=random.randrange(3)) for _ in range(random.randrange(3))]
        return tuple(map(tuple, picks))

    def probe(referee):
        nonlocal refused
        lockstep = referee.lockstep
        for seat in lockstep.asked:
            for answer in [odd_answer() for _ in range(30)]:
                if isinstance(lockstep.current, Opening):
                    refused += bool(lockstep.request.objection(seat, answer))
                elif not isinstance(lockstep.current, SealedChoice) and lockstep.question(seat):
                    refused += bool(lockstep.question(seat).objection(answer))
        return referee.game.state.turn == 5

    assert match.play(until=probe).referees[0].foul is None
    assert refused > 500


def at_step(number):
    return ToyPair(everything).play(until=lambda referee: referee.lockstep.step == number)


def test_an_unseen_search_cannot_take_an_unwanted_card():
    pair = at_step(4)
    signer, lockstep = pair.signers[0], pair.referees[0].lockstep
    unwanted = [face.kind for face in signer.question.hand].index(0)
    cheat = (("take", unwanted),)
    payload = lockstep.current.write(lockstep.place(0), signer.vault, signer.question, cheat)
    with pytest.raises(BrokenRule, match="a card that it may not"):
        lockstep.judge(0, pack([lockstep.checkpoint, payload]))


def test_one_slot_cannot_be_played_twice_in_a_move():
    pair = ToyPair(everything).play(until=lambda r: isinstance(r.lockstep.current, OpenChoice))
    honest, lockstep = payload_of(pair.act(0)), pair.referees[1].lockstep
    twice = {name: honest[name][:1] + honest[name] for name in ("choice", "cards")}
    with pytest.raises(BrokenRule, match="not in the hand"):
        lockstep.judge(0, pack([lockstep.checkpoint, honest | twice]))


def lists_at_their_proof(rules, cards):
    async def script(hidden):
        await hidden.fix_lists(*(Listing(deck, rules, "", cards) for deck in DECKS))

    pair = ToyPair(script).play(until=lambda referee: referee.lockstep.step == 2)
    return pair.referees[1].lockstep, payload_of(pair.act(0))


def test_a_list_cannot_be_larger_than_its_pool():
    lockstep, honest = lists_at_their_proof(ListRules({"": kinds("ab")}, range(2, 4)), "ab")
    assert accepts(lockstep, 0, honest)
    assert not accepts(lockstep, 0, honest | {"size": 3})


def test_cards_placed_in_order_cannot_be_mixed_again():
    rules = ListRules({"": kinds("ab")}, range(2, 3), ordered=True)
    lockstep, honest = lists_at_their_proof(rules, "ba")
    assert accepts(lockstep, 0, honest)
    assert not accepts(lockstep, 0, honest | {"again": honest["mix"]})


def test_true_is_not_a_list_of_one_card():
    lockstep, honest = lists_at_their_proof(ListRules({"": kinds("ab")}, range(1, 2)), "a")
    assert accepts(lockstep, 0, honest)
    assert not accepts(lockstep, 0, honest | {"size": True})


def test_a_first_step_that_only_seals_coins_holds_nothing_else():
    lockstep = ToyPair(lambda hidden: coin(2)).referees[1].lockstep
    assert accepts(lockstep, 0, {"coin": bytes(32)})
    assert not accepts(lockstep, 0, {"coin": bytes(32), "note": "hi"})


def test_a_forbidden_card_cannot_be_shown_behind_an_allowed_one():
    async def script(hidden):
        await hidden.hide(faces("ab"), TABLES[0])
        await hidden.show({TABLES[0]: None}, lambda face: "no b" if one_of("b")(face) else None)

    pair = ToyPair(script).play(until=lambda referee: referee.lockstep.step == 2)
    referee = pair.referees[1]
    referee.receive(entry(pair, 0, pair.signers[0].payload(None)))
    assert (referee.foul.seat, referee.foul.rule) == (0, "no b")
