"""Kimbhe: fights for the space that her Staff stands on."""

from facedown.engines.battlecon.effects import gain_priority
from facedown.engines.battlecon.movement import (
    advance,
    move,
    move_marker,
    move_marker_to,
    move_opponent,
    opponent_on_marker,
    pull,
    push,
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


def _on_staff(me: Fighter) -> bool:
    return me.space == me.marker


def _staff_bonus(kimbhe: Fighter, anyone: Fighter, kimbhes_cards: tuple[Card, ...]) -> Bonus:
    if anyone.space != kimbhe.marker:
        return NO_BONUS
    return Bonus(soak=2) if PENUMBRAL in kimbhes_cards else Bonus(power=2)


async def _quicken(me: Fighter) -> None:
    if _on_staff(me):
        gain_priority(me, 2)


async def _expel(me: Fighter) -> None:
    if not opponent_on_marker(me):
        staff_is_beyond = (me.marker - me.opponent.space) * me.facing > 0
        await (push if staff_is_beyond else pull)(me, 1, 1)


async def _fulminate(me: Fighter) -> None:
    await move_marker(me, 0, 1)
    await advance(me, 0, 1)


async def _staff_anywhere(me: Fighter) -> None:
    await move_marker_to(me, SPACES)


# fmt: off
PENUMBRAL = Card("Penumbral", range=(0, 1), power=2, priority=-2, guard=3,
                 passive_text="The Staff gives 2 soak and no power this beat.")

KIMBHE = Kit(
    ability=Card(
        "Kimbhe",
        passive_text="Her Staff starts on space 4, and gives +2 power to whoever is on it.",
    ),
    blurb="Fights at middle range for the space of her Staff.",
    marker="Staff",
    aura=_staff_bonus,
    styles=(
        Card("Quake", range=(1, 2), power=2, priority=-2, guard=4,
             effects=(
                 Effect(Trigger.BEFORE, "retreat 1 or 2", lambda me: retreat(me, 1, 2)),
                 Effect(Trigger.HIT, "move the opponent 1 or 2",
                        lambda me: move_opponent(me, 1, 2)),
             )),
        Card("Quickening", range=(0, 1), priority=2,
             effects=(
                 Effect(Trigger.REVEAL, "+2 priority if you are on the Staff", _quicken),
                 Effect(Trigger.BEFORE, "move 1", lambda me: move(me, 1, 1)),
             )),
        PENUMBRAL,
        Card("Expulsion", range=(0, 1), priority=-1,
             effects=(
                 Effect(Trigger.START, "move an opponent who is off the Staff 1 toward it",
                        _expel),
                 Effect(Trigger.AFTER, "move the Staff anywhere", _staff_anywhere),
             )),
        Card("Fulminating", power=-1, priority=1,
             effects=(
                 Effect(Trigger.BEFORE, "move the Staff up to 1, then advance up to 1", _fulminate),
             )),
    ),
    base=Card(
        "Caster", range="X", power=5, priority=1, stun_immunity=True,
        passive_text="Hits the Staff's space.", hits_if=opponent_on_marker,
        effects=(Effect(Trigger.START, "move the Staff anywhere", _staff_anywhere),),
    ),
    finishers=(
        Card("Mage Hunter", range="X", power=9, priority=9,
             passive_text="Hits the Staff's space.", hits_if=opponent_on_marker),
        Card("Archmage's Ambition", range=(1, 4), power=9, priority=1, stun_immunity=True,
             passive_text="Hits only while you are on the Staff.", hits_if=_on_staff),
    ),
)
# fmt: on
