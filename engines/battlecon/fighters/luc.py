"""Luc: saves up time, and spends it on speed."""

from facedown.engines.battlecon import events
from facedown.engines.battlecon.effects import gain_power, lose_life, may
from facedown.engines.battlecon.movement import advance, close, path, push, retreat
from facedown.engines.battlecon.shared_cards import SWITCH
from facedown.engines.battlecon.state import SPACES, Card, Effect, Fighter, Kit, Trait, Trigger
from facedown.engines.battlecon.stats import attack_name, bring_into_play, figures
from facedown.engines.battlecon.tokens import gain_up_to, spend, spend_for_power, spend_some

TIME = Card("Time")
MOST_TIME = 5
FROZEN = (Trigger.START, Trigger.BEFORE, Trigger.HIT, Trigger.DAMAGE, Trigger.AFTER, Trigger.END)


async def _tick(me: Fighter) -> None:
    gain_up_to(me, TIME, MOST_TIME)


async def _buy_steps(me: Fighter, most: int) -> int:
    spaces = path(me, "advance", most)
    return await spend_some(me, TIME, lambda count: f"to space {spaces[count - 1]}", len(spaces))


async def _chrono(me: Fighter) -> None:
    await close(me, await _buy_steps(me, min(3, me.distance - 1)))


async def _recur(me: Fighter) -> None:
    steps = await _buy_steps(me, 2)
    await advance(me, steps, steps)


async def _endure(me: Fighter) -> None:
    if count := await spend_some(me, TIME, lambda count: f"+{count} soak"):
        me.attack.soak += count
        me.report(events.Gained(me.seat, me.state.source, count, "soak"))


async def _double(me: Fighter) -> None:
    power = figures(me).power or 0
    if await may(me, "spend", f"3 Time, for power {2 * power}"):
        spend(me, [TIME] * 3)
        gain_power(me, power)


async def _slam(me: Fighter) -> None:
    await push(me, 1, 2)
    if me.opponent.space in (SPACES[0], SPACES[-1]):
        lose_life(me.opponent, 2)


async def _freeze(me: Fighter) -> None:
    attack = me.opponent.attack
    attack.lost_effects = tuple(
        (card, effect)
        for card in attack.cards
        if card in attack.in_play and card is not SWITCH and not attack.is_finisher
        for effect in card.effects
        if effect.trigger in FROZEN
    )
    if count := len(attack.lost_effects):
        bring_into_play(me.opponent)
        name = attack_name(attack.cards)
        me.report(events.EffectsLost(me.opponent.seat, me.state.source, name, count))
        gain_power(me, count)


# fmt: off
LUC = Kit(
    ability=Card(
        "Luc",
        passive_text="Starts with 2 Time tokens. Once a beat, ante 1 (+1 priority), "
                     "3 (Start: advance up to 2) or 5 (go first).",
        effects=(Effect(Trigger.END, f"gain 1 Time, up to {MOST_TIME}", _tick, any_order=True),),
    ),
    blurb="Fights close, and saves up Time to buy speed.",
    tokens=(TIME,) * 2,
    antes=(
        Card("Time 1", costs=(TIME,), priority=1),
        Card("Time 3", costs=(TIME,) * 3,
             effects=(Effect(Trigger.START, "advance up to 2", lambda me: advance(me, 0, 2)),)),
        Card("Time 5", costs=(TIME,) * 5, traits=(Trait.GOES_FIRST,)),
    ),
    styles=(
        Card("Chrono", priority=1,
             effects=(
                 Effect(Trigger.START, "spend up to 3 Time, and close 1 for each", _chrono,
                        only_if=lambda me: TIME in me.tokens),
             )),
        Card("Eternal", priority=-4, soak=1,
             effects=(Effect(Trigger.WHEN_HIT, "spend any Time, for +1 soak each", _endure),)),
        Card("Memento", priority=1,
             effects=(
                 Effect(Trigger.HIT, "you may spend 3 Time to double your power", _double,
                        only_if=lambda me: me.tokens.count(TIME) >= 3),
             )),
        Card("Fusion", priority=1,
             effects=(
                 Effect(Trigger.HIT, "push 1 or 2; if now on an edge, they lose 2 life",
                        _slam),
             )),
        Card("Feinting", range=(1, 1), power=1, priority=-2,
             effects=(
                 Effect(Trigger.START, "retreat 1", lambda me: retreat(me, 1, 1)),
                 Effect(Trigger.END, "advance 1 or 2", lambda me: advance(me, 1, 2)),
             )),
    ),
    base=Card(
        "Flash", range=(1, 1), power=1, priority=6, traits=(Trait.IGNORES_GUARD,),
        effects=(Effect(Trigger.START, "advance 1", lambda me: advance(me, 1, 1)),),
    ),
    finishers=(
        Card("Temporal Recursion", range=(1, 1), power=2, priority=5,
             effects=(
                 Effect(Trigger.START, "spend up to 2 Time, and advance 1 for each", _recur,
                        only_if=lambda me: TIME in me.tokens),
                 Effect(Trigger.HIT, "spend any Time, for +2 power each",
                        lambda me: spend_for_power(me, TIME, 2)),
             )),
        Card("Stasis Charge", range=(1, 1), power=4, priority=3, guard=4,
             effects=(
                 Effect(Trigger.REVEAL,
                        "cancel each effect of the opponent's pair from Start to End, "
                        "except When hit, and gain 1 power for each", _freeze),
             )),
    ),
)
# fmt: on
