"""Cadenza: slow, heavy, and hard to stun."""

from facedown.engines.battlecon import events
from facedown.engines.battlecon.effects import REVENGE, gain_power, may
from facedown.engines.battlecon.movement import OR_MORE, advance, pull
from facedown.engines.battlecon.state import Card, Effect, Fighter, Kit, Trait, Trigger
from facedown.engines.battlecon.tokens import spend

IRON_BODY = Card("Iron Body", stun_immunity=True)


async def _brace(me: Fighter) -> None:
    if await may(me, "spend", "no amount of damage stuns you this beat"):
        spend(me, [IRON_BODY], "unlimited guard")
        me.attack.unlimited_guard = True


def _can_brace(me: Fighter) -> bool:
    return IRON_BODY in me.tokens and Trait.IGNORES_GUARD not in me.opponent.attack.traits


async def _battery(me: Fighter) -> None:
    me.next_priority += 3
    me.report(events.Gained(me.seat, me.state.source, 3, "priority for the next beat"))


async def _feedback(me: Fighter) -> None:
    gain_power(me, 2 * me.attack.soaked)


# fmt: off
CADENZA = Kit(
    ability=Card(
        "Cadenza",
        passive_text="Has 3 Iron Body tokens, never regained. Ante one a beat for stun immunity.",
        effects=(
            Effect(Trigger.WHEN_HIT, "you may spend an Iron Body for unlimited guard this beat",
                   _brace, only_if=_can_brace),
        ),
    ),
    blurb="Slow, heavy and hard to stun. The easiest to learn.",
    tokens=(IRON_BODY,) * 3,
    styles=(
        Card("Battery", power=1, priority=-1,
             effects=(Effect(Trigger.END, "+3 priority next beat", _battery, any_order=True),)),
        Card("Clockwork", power=3, priority=-3, soak=3),
        Card("Hydraulic", power=1, priority=-1, soak=1,
             effects=(Effect(Trigger.BEFORE, "advance 1", lambda me: advance(me, 1, 1)),)),
        Card("Grapnel", range=(2, 4),
             effects=(Effect(Trigger.HIT, "pull up to 3", lambda me: pull(me, 0, 3)),)),
        Card("Mechanical", power=2, priority=-2,
             effects=(Effect(Trigger.END, "advance up to 3", lambda me: advance(me, 0, 3)),)),
    ),
    base=Card("Press", range=(1, 2), power=1, guard=6, effects=(REVENGE,)),
    finishers=(
        Card("Rocket Press", range=(1, 1), power=8, soak=3, stun_immunity=True,
             effects=(
                 Effect(Trigger.BEFORE, "advance 2 or more", lambda me: advance(me, 2, OR_MORE)),
             )),
        Card("Feedback Field", range=(1, 2), power=1, soak=5,
             effects=(
                 Effect(Trigger.HIT, "+2 power for each damage soaked this beat", _feedback),
             )),
    ),
)
# fmt: on
