"""Mikhail: strong styles, each of which takes a Seal."""

from dataclasses import replace

from facedown.engines.battlecon.effects import REVENGE, may
from facedown.engines.battlecon.movement import pull, push, retreat
from facedown.engines.battlecon.state import Card, Effect, Fighter, Kit, Trigger
from facedown.engines.battlecon.tokens import gain_up_to, spend, spend_for_power

SEAL = Card("Seal", passive_text="Your style has its figures and effects.")
SEALS = 3


def _sealed(style: Card) -> Card:
    return replace(style, blank_if=lambda me, cards: SEAL not in me.attack.antes)


async def _regain(me: Fighter) -> None:
    if APOCALYPTIC not in me.attack.in_play:
        gain_up_to(me, SEAL, SEALS)


async def _harden(me: Fighter) -> None:
    if await may(me, "spend", "a Seal, for soak 3"):
        spend(me, [SEAL], "soak 3")
        me.attack.soak += 3


async def _repel(me: Fighter) -> None:
    await push(me, 0, me.opponent.attack.damage_taken)


# fmt: off
APOCALYPTIC = _sealed(Card(
    "Apocalyptic", range=(2, 4), power=3, priority=-2, soak=2, stun_immunity=True,
    passive_text="You regain no Seal this beat.",
    effects=(Effect(Trigger.START, "retreat 1", lambda me: retreat(me, 1, 1)),),
))

MIKHAIL = Kit(
    ability=Card(
        "Mikhail",
        passive_text=f"Has {SEALS} Seals, and never more. Ante one a beat, or your style is blank.",
        effects=(
            Effect(Trigger.END, "if you took damage, regain a Seal", _regain,
                   only_if=lambda me: me.attack.damage_taken > 0, any_order=True),
        ),
    ),
    blurb="Hits hard at middle range while his Seals last.",
    tokens=(SEAL,) * SEALS,
    warning="With no Seal your style is blank.",
    styles=(
        _sealed(Card(
            "Immutable", range=(0, 1), power=2, priority=-3,
            effects=(
                Effect(Trigger.WHEN_HIT, "you may spend a Seal for soak 3", _harden,
                       only_if=lambda me: SEAL in me.tokens),
            ))),
        _sealed(Card(
            "Transcendent", range=(0, 2), power=-1, priority=-1, guard=5, effects=(REVENGE,))),
        _sealed(Card(
            "Hallowed", range=(0, 1), power=3, priority=1,
            effects=(
                Effect(Trigger.START, "pull 1", lambda me: pull(me, 1, 1)),
                Effect(Trigger.DAMAGE, "push up to 1 for each damage dealt", _repel),
            ))),
        APOCALYPTIC,
        _sealed(Card(
            "Sacred", range=(0, 1), power=1, passive_text="Dodges attacks from 3 or more away.",
            dodges=lambda me, distance: distance >= 3)),
    ),
    base=Card(
        "Scroll", range=(1, 2), power=2, priority=2, guard=3, soak=1,
        effects=(
            Effect(Trigger.END, "if you took no damage, regain a Seal", _regain,
                   only_if=lambda me: me.attack.damage_taken == 0, any_order=True),
        ),
    ),
    finishers=(
        Card("Magnus Malleus", range=(2, 4), power=2, priority=5,
             effects=(
                 Effect(Trigger.HIT, "spend any Seals, for +3 power each",
                        lambda me: spend_for_power(me, SEAL, 3)),
             )),
        Card("The Fourth Seal", range=(1, 2), power=7, priority=6,
             passive_text="Hits only if you hold no Seal.",
             hits_if=lambda me: SEAL not in me.tokens, miss_text="a Seal is still held"),
    ),
)
# fmt: on
