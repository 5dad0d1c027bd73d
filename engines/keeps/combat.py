"""The Attack phase, and the Block and Damage phase."""

from collections.abc import Sequence

from facedown.engines.keeps import events
from facedown.engines.keeps.cards import When
from facedown.engines.keeps.choices.combat import AttackChoice, BlockChoice
from facedown.engines.keeps.damage import settle, wound
from facedown.engines.keeps.effects import resolve_waiting
from facedown.engines.keeps.plays import window
from facedown.engines.keeps.state import Army, Attack, Piece, Siege
from facedown.engines.requests import choose


async def combat(siege: Siege, armies: Sequence[Army]) -> None:
    attacker, defender = siege.in_order
    if not await declare_attackers(siege, armies):
        return
    await window(siege, "Attackers are declared", [defender])
    siege.phase = "Block"
    blocked = await declare_blockers(siege)
    await window(siege, "Damage is next", [attacker, defender] if blocked else [attacker])
    siege.phase = "Damage"
    await deal_damage(siege)
    await window(siege, "Damage is dealt")


async def declare_attackers(siege: Siege, armies: Sequence[Army]) -> bool:
    question = AttackChoice(siege.active, armies)
    siege.attacks = [Attack(*question.pairs[move]) for move in (await choose(question))[:-1]]
    if not siege.attacks:
        return False
    siege.phase = "Attack"
    for attack in siege.attacks:
        attack.army.exhausted = True
    named = [(attack.army.name, attack.target.name) for attack in siege.attacks]
    siege.events.append(events.Attacked(siege.active.seat, tuple(named)))
    siege.set_off([attack.army for attack in siege.attacks], When.ATTACKS)
    await resolve_waiting(siege)
    return True


async def declare_blockers(siege: Siege) -> bool:
    question = BlockChoice(siege.active.enemy)
    blocks = [question.pairs[move] for move in (await choose(question))[:-1]]
    for blocker, attacker in blocks:
        next(attack for attack in siege.attacks if attack.army is attacker).blocker = blocker
    if question.pairs:
        named = [(attacker.name, blocker.name) for blocker, attacker in blocks]
        siege.events.append(events.Blocked(question.seat, tuple(named)))
    return bool(blocks)


async def deal_damage(siege: Siege) -> None:
    """Everyone strikes at once, so no blow is weakened by one that came before it."""
    taken: dict[Piece, int] = {}
    for attack in siege.attacks:
        army, struck = attack.army, attack.blocker or attack.target
        if army.gone or struck.gone:
            continue
        taken[struck] = taken.get(struck, 0) + army.attack
        if isinstance(struck, Army):
            taken[army] = struck.attack
    for piece, amount in taken.items():
        wound(piece, amount)
    siege.attacks = []
    await settle(siege)
    await resolve_waiting(siege)
