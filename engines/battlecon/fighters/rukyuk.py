"""Rukyuk: shoots from afar, with six rounds between reloads."""

from dataclasses import replace

from facedown.engines.battlecon.card_text import token_text
from facedown.engines.battlecon.effects import gain_power
from facedown.engines.battlecon.movement import OR_MORE, move, move_anywhere, push, retreat
from facedown.engines.battlecon.state import Card, Effect, Fighter, Kit, Trait, Trigger
from facedown.engines.battlecon.tokens import gain, pick_token, spend


def _ammo(token: Card) -> Card:
    return replace(token, blank_if=lambda me, cards: cards[0] in me.kit.finishers)


def _is_loaded(me: Fighter) -> bool:
    return FORCE_GRENADE in me.attack.cards or any(token in AMMO for token in me.attack.antes)


async def _spend_one(me: Fighter, benefit: str) -> bool:
    token = await pick_token(me, "spend", me.own_tokens, lambda t: f"Gives up: {token_text(t)}")
    if token:
        spend(me, [token], benefit)
    return token is not None


async def _crossfire(me: Fighter) -> None:
    if await _spend_one(me, ""):
        gain_power(me, 2)


async def _take_aim(me: Fighter) -> None:
    if await _spend_one(me, "range -1~+1"):
        me.attack.reach += 1


async def _slip_away(me: Fighter) -> None:
    if me.distance == 1:
        await retreat(me, 0, 1)


async def _reload(me: Fighter) -> None:
    gain(me, [token for token in AMMO if token not in me.tokens])


async def _empty(me: Fighter) -> None:
    tokens = me.own_tokens
    spend(me, tokens)
    gain_power(me, 2 * len(tokens))


# fmt: off
AMMO = (
    _ammo(Card("Explosive", power=2)),
    _ammo(Card("Longshot", range=(-1, 1))),
    _ammo(Card("Piercing", traits=(Trait.IGNORES_SOAK,))),
    _ammo(Card("Swift", priority=2)),
    _ammo(Card("Flash", traits=(Trait.IGNORES_GUARD,))),
    _ammo(Card("Impact", effects=(Effect(Trigger.HIT, "push 2", lambda me: push(me, 2, 2)),))),
)

FORCE_GRENADE = Card(
    "Force Grenade", range=(1, 2), power=4, priority=4,
    passive_text="Needs no Ammo, and anted Ammo gives no bonus.",
    effects=(
        Effect(Trigger.HIT, "push up to 5", lambda me: push(me, 0, OR_MORE)),
        Effect(Trigger.AFTER, "retreat up to 5", lambda me: retreat(me, 0, OR_MORE)),
    ),
)

RUKYUK = Kit(
    ability=Card(
        "Rukyuk",
        passive_text="Ante one Ammo a beat, or miss: Explosive (+2 power), Longshot (range -1~+1), "
                     "Piercing (ignores soak), Swift (+2 priority), Flash (ignores guard) or "
                     "Impact (Hit: push 2).",
        hits_if=_is_loaded, miss_text="no Ammo was anted",
    ),
    blurb="Shoots from afar, with six rounds between reloads.",
    tokens=AMMO,
    warning="With no Ammo you miss.",
    styles=(
        Card("Sniper", range=(3, 5), power=1, priority=2,
             effects=(Effect(Trigger.AFTER, "move 1 to 3", lambda me: move(me, 1, 3)),)),
        Card("Crossfire", range=(2, 3), power=1, priority=-2, guard=1, soak=2,
             effects=(
                 Effect(Trigger.HIT, "you may spend an Ammo for +2 power", _crossfire,
                        any_order=True),
             )),
        Card("Gunner", range=(2, 4),
             effects=(
                 Effect(Trigger.BEFORE, "for range -1~+1, you may spend an Ammo", _take_aim,
                        any_order=True),
                 Effect(Trigger.AFTER, "move 1 or 2", lambda me: move(me, 1, 2)),
             )),
        Card("Point Blank", range=(0, 1), guard=2,
             effects=(Effect(Trigger.DAMAGE, "push up to 2", lambda me: push(me, 0, 2)),)),
        Card("Trick", range=(1, 2), power=1, priority=-3, stun_immunity=True,
             effects=(Effect(Trigger.END, "if adjacent, retreat up to 1", _slip_away),)),
    ),
    base=Card(
        "Reload", range=None, power=None, priority=4,
        effects=(
            Effect(Trigger.AFTER, "move anywhere", move_anywhere),
            Effect(Trigger.END, "regain all your Ammo", _reload, any_order=True),
        ),
    ),
    finishers=(
        Card("Fully Automatic", range=(3, 6), power=1, priority=6,
             passive_text="Anted Ammo gives no bonus.",
             effects=(Effect(Trigger.HIT, "spend all your Ammo, for +2 power each", _empty),)),
        FORCE_GRENADE,
    ),
)
# fmt: on
