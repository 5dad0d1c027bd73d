"""One fighter's attack: whether it hits, its damage and its stun."""

from facedown.engines.battlecon import events
from facedown.engines.battlecon.effects import resolve, stun
from facedown.engines.battlecon.state import Fighter, Trait, Trigger
from facedown.engines.battlecon.stats import attack_name, figures, range_of, range_text
from facedown.engines.game import GameOver


async def activate(me: Fighter) -> None:
    name = attack_name(me.attack.cards)
    if me.attack.stunned:
        me.report(events.AttackLost(me.seat, name))
        return
    await resolve(me, Trigger.BEFORE)
    if why := why_missed(me):
        me.report(events.Missed(me.seat, name, why))
    else:
        me.report(events.Hit(me.seat, name))
        await resolve(me, Trigger.HIT)
        await resolve(me.opponent, Trigger.WHEN_HIT)
        if deal_damage(me):
            await resolve(me, Trigger.DAMAGE)
            check_stun(me.opponent)
    await resolve(me, Trigger.AFTER)


def why_missed(me: Fighter) -> str | None:
    span = range_of(me)
    if span is None:
        return "it has no range"
    if me.opponent.attack.dodging:
        return "it is dodged"
    source = me.space
    for card in me.attack.in_play:
        if card.hits_if and not card.hits_if(me):
            return card.miss_text or f"the board is not as {card.name} needs it"
        if card.range_from:
            source = card.range_from(me)
    distance = abs(me.opponent.space - source)
    if span != "X" and not span[0] <= distance <= span[1]:
        return f"the distance is {distance} and its range is {range_text(span)}"
    for card in me.opponent.attack.in_play:
        if card.dodges and card.dodges(me.opponent, distance):
            return f"{card.name} dodges it"
    return None


def deal_damage(me: Fighter) -> int:
    target = me.opponent
    power = figures(me).power or 0
    soak = 0 if Trait.IGNORES_SOAK in me.attack.traits else figures(target).soak
    soaked = min(power, max(soak - target.attack.soaked, 0))
    damage = power - soaked
    target.attack.soaked += soaked
    target.attack.damage_taken += damage
    target.life = max(target.life - damage, 0)
    me.report(events.Damaged(target.seat, damage, soaked, target.life))
    if target.life == 0:
        raise GameOver(me.seat, f"by a knockout in beat {me.duel.beat}")
    return damage


def check_stun(target: Fighter) -> None:
    if target.attack.stunned:
        return
    if Trait.IGNORES_GUARD in target.opponent.attack.traits:
        stun(target)
    elif target.attack.unlimited_guard:
        target.report(events.Withstood(target.seat, "unlimited guard"))
    elif target.attack.damage_taken <= (guard := target.attack.printed.guard):
        target.report(events.Withstood(target.seat, f"guard {guard}"))
    else:
        stun(target)
