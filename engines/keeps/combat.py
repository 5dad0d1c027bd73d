"""The Attack phase, and the Block and Damage phase."""

from collections.abc import Sequence

from facedown.engines.deckgames.watching import happen
from facedown.engines.keeps import events
from facedown.engines.keeps.cards import When
from facedown.engines.keeps.choices.combat import AttackChoice, BlockChoice
from facedown.engines.keeps.damage import remove_casualties, wound
from facedown.engines.keeps.effects import resolve_waiting
from facedown.engines.keeps.plays import window
from facedown.engines.keeps.state import Army, Attack, Piece, State
from facedown.engines.requests import choose


async def combat(state: State, armies: Sequence[Army]) -> None:
    attacker, defender = state.in_order
    if not await declare_attackers(state, armies):
        return
    await window(state, "Attackers are declared", [defender])
    state.phase = "Block"
    blocked = await declare_blockers(state)
    await window(state, "Damage is next", [attacker, defender] if blocked else [attacker])
    state.phase = "Damage"
    await deal_damage(state)
    await window(state, "Damage is dealt")


async def declare_attackers(state: State, armies: Sequence[Army]) -> bool:
    question = AttackChoice(state.active, armies)
    state.attacks = [Attack(*question.pairs[move]) for move in (await choose(question))[:-1]]
    if not state.attacks:
        return False
    state.phase = "Attack"
    for attack in state.attacks:
        attack.army.exhausted = True
    named = [(attack.army.name, attack.target.name) for attack in state.attacks]
    state.events.append(events.Attacked(state.active.seat, tuple(named)))
    happen(state, [attack.army for attack in state.attacks], When.ATTACKS)
    await resolve_waiting(state)
    return True


async def declare_blockers(state: State) -> bool:
    question = BlockChoice(state.active.enemy)
    blocks = [question.pairs[move] for move in (await choose(question))[:-1]]
    for blocker, attacker in blocks:
        next(attack for attack in state.attacks if attack.army is attacker).blocker = blocker
    if question.pairs:
        named = [(attacker.name, blocker.name) for blocker, attacker in blocks]
        state.events.append(events.Blocked(question.seat, tuple(named)))
    if blocks and state.rules_version >= 2:
        happen(state, [*dict.fromkeys(blocker for blocker, _ in blocks)], When.BLOCKS)
        await resolve_waiting(state)
    return bool(blocks)


async def deal_damage(state: State) -> None:
    """Everyone strikes at once, so no blow is weakened by one that came before it."""
    taken: dict[Piece, int] = {}
    for attack in state.attacks:
        army, struck = attack.army, attack.blocker or attack.target
        if army.gone or struck.gone:
            continue
        taken[struck] = taken.get(struck, 0) + army.attack
        if isinstance(struck, Army):
            taken[army] = struck.attack
    for piece, amount in taken.items():
        wound(piece, amount)
    if When.DIES in state.card_set.watched:  # perhaps for attacking armies
        await remove_casualties(state)
    state.attacks = []
    await remove_casualties(state)
    await resolve_waiting(state)
