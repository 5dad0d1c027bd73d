"""What the table says that an attack can hit, against beats that are really played."""

from itertools import product
from random import Random

import pytest

from facedown.cli.games.battlecon.reach import IN_RANGE, Reach
from facedown.engines.battlecon import events
from facedown.engines.battlecon.fighters import KITS
from facedown.engines.battlecon.shared_cards import OVERLOADS
from facedown.engines.battlecon.state import SPACES
from facedown.engines.questions import DONE, PASS

from support.battlecon import IDLE, arrange


def can_hit(arranged, attack, ante, choices=()):
    """Whether any choices make it hit an opponent who does nothing."""
    duel = arrange(**arranged).play(attack, IDLE)
    table, antes, left = duel.open_table, [(ante, DONE)] * bool(ante), list(choices)
    while not any(
        isinstance(e, events.Hit | events.Missed) and not e.seat for e in duel.game.events
    ):
        question = table.waiting[0]
        if not duel.ada.attack.cards:
            table.answer(question.seat, antes.pop() if antes and not question.seat else (PASS,))
        elif left:
            table.answer(0, (left.pop(0),))
        else:
            return any(can_hit(arranged, attack, ante, (*choices, m)) for m in question.options)
    return "Ada" in duel.hitters


def position(kit, random):
    return {
        "ada": kit,
        "spaces": tuple(random.sample(SPACES, 2)),
        "markers": (random.choice([*SPACES, None]) if kit.marker else None, None),
        "tokens": (
            ["Time"] * random.randint(0, 5)
            if kit.antes
            else [token.name for token in kit.tokens if random.random() < 0.5],
            None,
        ),
        "life": (2, 20),
        "force": (2, 0),
    }


def check(kit, random, every):
    styles, bases = (ada := arrange(kit).ada).styles, ada.bases
    pairs = [*product(styles, bases)][::every]
    for cards in [*pairs, *((card,) for card in kit.finishers)]:
        arranged = position(kit, random)
        line = " ".join(card.name for card in cards)
        if len(cards) == 1:
            arranged["finishers"], line = (line, None), f"finisher {line}"
        here, there = arranged["spaces"]
        target = random.choice([there, *(space for space in SPACES if space != here)])
        reach = Reach(arrange(**arranged).ada, cards)
        verdict = reach.spaces[target]
        arranged["spaces"] = (here, target)
        asked = arrange(**arranged).play(line, IDLE).decision.question
        own = [m for m in asked.moves(()) if asked.tokens.get(m) not in (*OVERLOADS, None)]
        supposed = next((("ante", token.id) for token in reach.supposed), None)
        assert verdict.hits == can_hit(arranged, line, supposed), (line, arranged)
        if not verdict.hits:
            possible = any(can_hit(arranged, line, ante) for ante in (None, *own))
            assert verdict.needs_ante == possible, (line, arranged)


@pytest.mark.parametrize("fighter", KITS)
@pytest.mark.slow
def test_attacks_hit_just_the_spaces_that_are_marked(fighter):
    check(KITS[fighter], Random(1), every=3)  # each style, and each base twice


@pytest.mark.parametrize(
    ("fighter", "attack", "arranged", "words"),
    [
        ("hikaru", "sweeping shot", {}, "in range"),
        ("hikaru", "sweeping drive", {}, "can reach"),
        ("hikaru", "sweeping strike", {}, "ante Water"),
        ("hikaru", "sweeping strike", {"tokens": (0, 0)}, "short by 1"),
        ("hikaru", "trance strike", {"spaces": (2, 5)}, "short by 1"),  # Water would return unused
        ("hikaru", "geomantic strike", {}, "can reach"),
        ("hikaru", "sweeping dodge", {}, "no range"),
        ("cadenza", "grapnel strike", {}, "too close"),
        ("cadenza", "hydraulic drive", {"spaces": (1, 7)}, "short by 2"),
        ("cadenza", "battery drive", {"bo": "khadath", "spaces": (1, 4)}, "can reach"),
        (
            "cadenza",
            "battery drive",
            {"bo": "khadath", "spaces": (1, 4), "markers": (None, 2)},
            "short by 1",
        ),
        ("karin", "howling strike", {"spaces": (1, 5)}, "in range"),
        ("kimbhe", "penumbral caster", {}, "can reach"),
        ("khadath", "lure snare", {}, "misses"),
        ("luc", "memento strike", {"tokens": (["Time"] * 3, None)}, "ante Time 3"),
        ("mikhail", "apocalyptic strike", {"spaces": (1, 2)}, "ante no Seal"),
        ("rukyuk", "switch shot", {}, "in range"),
        ("rukyuk", "switch shot", {"tokens": (0, 0)}, "misses"),
        ("rukyuk", "switch strike", {}, "ante Longshot"),
    ],
)
def test_the_verdict_says_how_near_it_comes(fighter, attack, arranged, words):
    ada = arrange(fighter, **arranged).ada
    assert Reach(ada, tuple(map(ada.card, attack.split()))).verdict.words == words


def test_in_a_clash_the_opponents_style_is_known_and_counts():
    duel = arrange("cadenza", "mikhail", spaces=(2, 5))
    duel.attack("switch strike", "sacred strike", antes=("", "ante seal"))
    assert duel.clashes == [3]
    pair = duel.ada.card("switch"), duel.ada.card("shot")
    reach = Reach(duel.ada, pair)
    assert reach.verdict.words == "misses"  # Sacred dodges from 3 away
    assert reach.spaces[4].hits
    assert Reach(arrange("cadenza", "mikhail", spaces=(2, 5)).ada, pair).verdict == IN_RANGE
