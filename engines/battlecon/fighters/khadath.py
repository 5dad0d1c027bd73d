"""Khadath: sets his Gate where the opponent will have to stop."""

from collections.abc import Sequence

from facedown.engines.battlecon.effects import gain_power, gain_priority
from facedown.engines.battlecon.movement import (
    OR_MORE,
    marker_between,
    move_anywhere,
    move_marker_to,
    move_opponent,
    opponent_on_marker,
    pull,
    retreat,
)
from facedown.engines.battlecon.state import SPACES, Card, Effect, Fighter, Kit, Trait, Trigger
from facedown.engines.battlecon.stats import range_of


def _near_gate(me: Fighter) -> bool:
    """Whether the opponent is on the Gate or next to it."""
    return me.marker in SPACES and abs(me.opponent.space - me.marker) <= 1


async def _place_gate(me: Fighter, spaces: Sequence[int]) -> None:
    if SNARE not in me.attack.cards:
        await move_marker_to(me, spaces)


async def _ambush(me: Fighter) -> None:
    gain_priority(me, 3 if opponent_on_marker(me) else 1)


async def _hunt(me: Fighter) -> None:
    gain_power(me, 2)
    gain_priority(me, 2)


async def _blight(me: Fighter) -> None:
    if isinstance(span := range_of(me), tuple):
        free = [space for space in SPACES if space not in (me.space, me.opponent.space)]
        await _place_gate(me, [s for s in free if span[0] <= abs(s - me.space) <= span[1]])


async def _evacuate(me: Fighter) -> None:
    await _place_gate(me, [me.space])
    await retreat(me, 1, 1)


async def _portal(me: Fighter) -> None:
    await move_anywhere(me)
    await _place_gate(me, [*SPACES, me.marker])  # it may stay as it is, even off the board


async def _lure(me: Fighter) -> None:
    await pull(me, 1, me.distance - 1, stoppable=False)


async def _snare(me: Fighter) -> None:
    if opponent_on_marker(me):
        gain_power(me, 2)


async def _cross(me: Fighter) -> None:
    await move_anywhere(me)
    await move_opponent(me, 0, OR_MORE)
    await _place_gate(me, SPACES)


# fmt: off
SNARE = Card(
    "Snare", range="X", power=3, priority=3, stun_immunity=True, traits=(Trait.IGNORES_SOAK,),
    passive_text="Hits on or next to the Gate, which cannot be placed this beat.",
    hits_if=_near_gate,
    effects=(Effect(Trigger.HIT, "+2 power if the opponent is on the Gate", _snare),),
)

KHADATH = Kit(
    ability=Card(
        "Khadath",
        passive_text="Once his Gate is placed, it halts an opponent who steps onto it.",
        effects=(
            Effect(Trigger.REVEAL, "+3 priority if they are on the Gate, or +1 if next to it",
                   _ambush, only_if=_near_gate, any_order=True),
        ),
    ),
    blurb="Traps the opponent at any range with his Gate.",
    marker="Gate",
    marker_space=0,
    marker_stops=True,
    styles=(
        Card("Hunter's",
             effects=(
                 Effect(Trigger.REVEAL,
                        "+2 power and +2 priority if the opponent is on or next to the Gate",
                        _hunt, only_if=_near_gate, any_order=True),
             )),
        Card("Blight", range=(0, 2),
             effects=(Effect(Trigger.START, "place the Gate on a free space in range", _blight),)),
        Card("Evacuation", range=(0, 1), priority=-1,
             passive_text="Dodges an opponent who is on the Gate.",
             dodges=lambda me, distance: opponent_on_marker(me),
             effects=(
                 Effect(Trigger.START, "place the Gate on your space, then retreat 1", _evacuate),
             )),
        Card("Portal", power=1, priority=-1,
             passive_text="With the Gate between the fighters, dodges.",
             dodges=lambda me, distance: marker_between(me),
             effects=(
                 Effect(Trigger.END, "move anywhere; you may place the Gate anywhere", _portal),
             )),
        Card("Lure", range=(0, 5),
             effects=(
                 Effect(Trigger.HIT, "pull 1 or more, through the Gate but not past you", _lure),
             )),
    ),
    base=SNARE,
    finishers=(
        Card("Dimensional Exile", range="X", power=25, stun_immunity=True,
             passive_text="Hits the Gate's space.", hits_if=opponent_on_marker),
        Card("Planar Crossing", range=(1, 2), power=4, priority=5,
             effects=(
                 Effect(Trigger.HIT,
                        "move anywhere, move the opponent up to 5, then place the Gate", _cross),
             )),
    ),
)
# fmt: on
