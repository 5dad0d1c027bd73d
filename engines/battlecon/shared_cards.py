"""The cards and overloads that every fighter has."""

from facedown.engines.battlecon import events
from facedown.engines.battlecon.effects import gain_force, may
from facedown.engines.battlecon.movement import advance, move, move_opponent, retreat
from facedown.engines.battlecon.state import Card, Effect, Fighter, Trigger


async def _dodge(me: Fighter) -> None:
    facing = me.facing
    await move(me, 1, 3)
    me.attack.dodging = me.facing != facing


async def _flip_finisher(me: Fighter) -> None:
    front, back = me.kit.finishers
    other = back if me.finisher is front else front
    if await may(me, "flip", f"your finisher becomes {other.name}"):
        me.finisher = other
        me.report(events.FinisherFlipped(me.seat, other.name))


async def _switch_force(me: Fighter) -> None:
    before = me.force
    gain_force(me, 1)
    if me.force > before:
        me.report(events.Gained(me.seat, me.state.source, 1, "Force"))


GRASP = Card(
    "Grasp", range=(1, 1), power=2, priority=5,
    effects=(Effect(Trigger.HIT, "move the opponent 1", lambda me: move_opponent(me, 1, 1)),),
)  # fmt: skip
DRIVE = Card(
    "Drive", range=(1, 1), power=3, priority=4,
    effects=(Effect(Trigger.BEFORE, "advance 1 or 2", lambda me: advance(me, 1, 2)),),
)  # fmt: skip
STRIKE = Card("Strike", range=(1, 1), power=4, priority=3, guard=5)
SHOT = Card("Shot", range=(1, 4), power=3, priority=2, guard=2)
BURST = Card(
    "Burst", range=(2, 3), power=3, priority=1,
    effects=(Effect(Trigger.START, "retreat 1 or 2", lambda me: retreat(me, 1, 2)),),
)  # fmt: skip
DODGE = Card(
    "Dodge", range=None, power=None, priority=3,
    effects=(
        Effect(Trigger.START, "move 1 to 3; if you pass the opponent, dodge their attack", _dodge),
    ),
)  # fmt: skip
SWITCH = Card(
    "Switch",
    effects=(
        Effect(
            Trigger.END, "you may flip your finisher", _flip_finisher,
            only_if=lambda me: me.finisher is not None, any_order=True,
        ),
        Effect(Trigger.RECYCLE, "gain 1 Force", _switch_force),
    ),
)  # fmt: skip

BASES = (GRASP, DRIVE, STRIKE, SHOT, BURST, DODGE)

OVERLOADS = (Card("Power", power=1), Card("Priority", priority=2), Card("Guard", guard=2))
