"""Alexian: so well armoured that he lends the opponent a hand."""

from facedown.engines.battlecon.effects import gain_power
from facedown.engines.battlecon.movement import OR_MORE, advance, close, retreat
from facedown.engines.battlecon.state import Bonus, Card, Effect, Fighter, Kit, Trait, Trigger
from facedown.engines.battlecon.tokens import gain_up_to

MOST_CHIVALRY = 3
NO_CHIVALRY = "The opponent's Chivalry gives no bonus."


def _is_refused(holder: Fighter, cards: tuple[Card, ...]) -> bool:
    alexians = holder.opponent.attack.cards
    return REGAL in alexians or EMPIRE_DIVIDER in alexians


CHIVALRY = Card("Chivalry", power=1, priority=1, blank_if=_is_refused)


async def _grant(me: Fighter) -> None:
    gain_up_to(me.opponent, CHIVALRY, MOST_CHIVALRY)


async def _grant_all(me: Fighter) -> None:
    gain_up_to(me.opponent, CHIVALRY, MOST_CHIVALRY, MOST_CHIVALRY)


async def _charge(me: Fighter) -> None:
    facing = me.facing
    if await advance(me, 0, 3) >= 2 and me.facing == facing:
        gain_power(me, 2)


async def _hail(me: Fighter) -> None:
    gain_power(me, await advance(me, 0, OR_MORE) + me.attack.soaked)


# fmt: off
REGAL = Card("Regal", power=1, priority=1, guard=3, traits=(Trait.PINS,), passive_text=NO_CHIVALRY)

EMPIRE_DIVIDER = Card(
    "Empire Divider", range=(1, 2), power=7, priority=4, soak=4, stun_immunity=True,
    passive_text=NO_CHIVALRY,
    effects=(Effect(Trigger.HIT, "refill the opponent's Chivalry", _grant_all, any_order=True),),
)

ALEXIAN = Kit(
    ability=Card(
        "Alexian",
        passive_text="His opponent starts with 1 Chivalry token, and antes any of them for "
                     "+1 power and +1 priority each.",
        effects=(
            Effect(Trigger.HIT, f"they gain 1, up to {MOST_CHIVALRY}", _grant, any_order=True),
        ),
    ),
    blurb="Armoured and strong, but arms the opponent too.",
    gives=(CHIVALRY,),
    styles=(
        Card("Gestalt", power=2, priority=-1, guard=3,
             traits=(Trait.IGNORES_SOAK, Trait.IMMOVABLE),
             effects=(Effect(Trigger.START, "advance up to 1", lambda me: advance(me, 0, 1)),)),
        REGAL,
        Card("Stalwart", power=1, priority=-3, guard=5,
             effects=(
                 Effect(Trigger.BEFORE,
                        "advance up to 3; +2 power if you go 2 or more without passing", _charge),
             )),
        Card("Mighty", range=(0, 1), power=1, priority=1, guard=2, soak=1,
             effects=(Effect(Trigger.START, "retreat up to 1", lambda me: retreat(me, 0, 1)),)),
        Card("Steeled", power=2, priority=-1, guard=2,
             passive_text="Soak 1 for each space between the fighters.",
             passive=lambda me: Bonus(soak=me.distance - 1),
             effects=(Effect(Trigger.BEFORE, "close 2", lambda me: close(me, 2)),)),
    ),
    base=Card(
        "Divider", range=(1, 1), power=4, priority=2, soak=2, stun_immunity=True,
        effects=(Effect(Trigger.END, "the opponent gains a Chivalry", _grant, any_order=True),),
    ),
    finishers=(
        EMPIRE_DIVIDER,
        Card("Hail the King", range=(1, 1), power=0, soak=6,
             effects=(
                 Effect(Trigger.BEFORE,
                        "advance up to 5; +1 power for each space moved and each damage soaked",
                        _hail),
             )),
    ),
)
# fmt: on
