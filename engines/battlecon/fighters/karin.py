"""Karin: hunts with her wolf, Jager."""

from facedown.engines.battlecon.effects import gain_power, may, stun
from facedown.engines.battlecon.movement import (
    advance,
    marker_between,
    may_move_opponent,
    move_marker,
    move_marker_to,
    opponent_on_marker,
    place,
    place_marker,
    retreat,
)
from facedown.engines.battlecon.state import (
    NO_BONUS,
    SPACES,
    Bonus,
    Card,
    Effect,
    Fighter,
    Kit,
    Trigger,
)


def _jager_behind(me: Fighter) -> bool:
    return (me.marker - me.opponent.space) * me.facing > 0


def _is_free(me: Fighter, space: int) -> bool:
    return space not in (me.space, me.opponent.space)


def _pincer(me: Fighter) -> bool:
    target = me.opponent.space
    return abs(me.space - target) == 1 and me.marker == target + me.facing


def _swap(me: Fighter) -> None:
    left = me.space
    place(me, me.marker)
    place_marker(me, left)


def _shield(me: Fighter) -> Bonus:
    return Bonus(soak=2) if marker_between(me) else NO_BONUS


def _coordinate(me: Fighter) -> Bonus:
    return Bonus(power=2) if _jager_behind(me) else _shield(me)


async def _prowl(me: Fighter) -> None:
    await move_marker(me, 0, 1)


async def _howl(me: Fighter) -> None:
    if opponent_on_marker(me):
        gain_power(me, 2)


async def _may_swap(me: Fighter) -> None:
    if _is_free(me, me.marker) and await may(me, "swap", f"you go to space {me.marker}"):
        _swap(me)


async def _flank(me: Fighter) -> None:
    if _jager_behind(me):
        gain_power(me, 2)


async def _maul(me: Fighter) -> None:
    if opponent_on_marker(me):
        stun(me.opponent)
    await retreat(me, 2, 2)


async def _drag(me: Fighter) -> None:
    carrying = opponent_on_marker(me)
    await move_marker_to(me, (space for space in SPACES if _is_free(me, space)))
    if carrying and may_move_opponent(me):
        place(me.opponent, me.marker)


async def _claw(me: Fighter) -> None:
    leaving = opponent_on_marker(me)
    await move_marker(me, 1, 1)
    if leaving:
        gain_power(me, 2)


async def _cross(me: Fighter) -> None:
    facing = me.facing
    if _is_free(me, me.marker):
        _swap(me)
    me.attack.switched_sides = me.facing != facing


PROWL = Effect(Trigger.END, "move Jager up to 1", _prowl)
SHIELD_TEXT = "Soak 2 while Jager is between the fighters."

# fmt: off
KARIN = Kit(
    ability=Card(
        "Karin",
        passive_text="Her wolf Jager starts on space 4.",
        effects=(
            Effect(Trigger.END, "unless you are stunned, move Jager up to 1", _prowl,
                   only_if=lambda me: not me.attack.stunned),
        ),
    ),
    blurb="Quick, and flanks the opponent with her wolf.",
    marker="Jager",
    styles=(
        Card("Howling", range=(-1, 0), priority=1, stun_immunity=True,
             passive_text="Range is measured from Jager.", range_from=lambda me: me.marker,
             effects=(Effect(Trigger.HIT, "+2 power if the opponent is on Jager", _howl), PROWL)),
        Card("Coordinated", range=(0, 1), passive=_coordinate,
             passive_text=f"{SHIELD_TEXT} +2 power while he is behind the opponent.",
             effects=(PROWL,)),
        Card("Full Moon", range=(0, 1), priority=1, passive=_shield, passive_text=SHIELD_TEXT,
             effects=(
                 Effect(Trigger.START, "you may swap with Jager if nobody is on him", _may_swap),
                 Effect(Trigger.HIT, "+2 power if Jager is behind the opponent", _flank),
             )),
        Card("Feral", priority=1,
             effects=(
                 Effect(Trigger.START, "advance 1 or 2", lambda me: advance(me, 1, 2)),
                 Effect(Trigger.HIT, "stun the opponent if they are on Jager; retreat 2", _maul),
                 PROWL,
             )),
        Card("Dual", power=1, guard=2,
             effects=(
                 Effect(Trigger.BEFORE,
                        "move Jager to any free space, carrying an opponent who is on him", _drag),
             )),
    ),
    base=Card(
        "Claw", range=(1, 2), power=2, priority=4,
        effects=(
            Effect(Trigger.BEFORE, "advance 1 or 2", lambda me: advance(me, 1, 2)),
            Effect(Trigger.HIT, "move Jager 1, for +2 power if the opponent was on him", _claw),
        ),
    ),
    finishers=(
        Card("Red Moon Rage", range="X", power=10, priority=12, hits_if=_pincer,
             passive_text="Hits if you and Jager are next to the opponent, on opposite sides."),
        Card("Lunar Cross", range="X", power=6, priority=5,
             passive_text="Hits if its swap switched your side.",
             hits_if=lambda me: me.attack.switched_sides,
             effects=(Effect(Trigger.BEFORE, "swap with Jager if nobody is on him", _cross),)),
    ),
)
# fmt: on
