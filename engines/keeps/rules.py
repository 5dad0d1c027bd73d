"""A match of Keeps, in the order that it is played."""

from facedown.engines.deckgames.events import Gained
from facedown.engines.deckgames.game import begin_turn, choose_decks, deal_in
from facedown.engines.deckgames.hands import draw_or_lose
from facedown.engines.keeps.cards import HASTE, When
from facedown.engines.keeps.choices.keeps import KeepChoice
from facedown.engines.keeps.combat import combat
from facedown.engines.keeps.damage import settle
from facedown.engines.keeps.effects import resolve_waiting
from facedown.engines.keeps.mana import NO_MANA, TOKEN
from facedown.engines.keeps.plays import answer_and_resolve, play, window
from facedown.engines.keeps.state import Army, State

OPENING_HAND = 7


async def turn(state: State) -> None:
    if state.phase == "Set-up":
        await set_up(state)
        return
    begin_turn(state, state.active.seat)
    await draw(state)
    await upkeep(state)
    await attack(state)
    await build(state)
    await end(state)
    state.active = state.active.enemy


async def set_up(state: State) -> None:
    await choose_decks(state, state.card_set)
    await state.hidden.fix_lists(*map(KeepChoice, state.sides))
    state.active = state.sides[await deal_in(state, OPENING_HAND)]
    second = state.active.enemy
    second.gain(TOKEN, 1, temporary=False)
    second.report(Gained(second.seat, 1, "token, for 1 mana of any colour"))
    state.phase = "Draw"


async def draw(state: State) -> None:
    state.phase = "Draw"
    await draw_or_lose(state.active, 1)
    if state.card_set.passives_vary:
        await resolve_waiting(state)
    await window(state, "After the draw")


async def upkeep(state: State) -> None:
    state.phase, side = "Upkeep", state.active
    side.ready_resources()
    side.played_resource = False
    for army in side.armies:
        army.exhausted = False
    state.set_off([*side.standing, *side.armies], When.UPKEEP)
    await resolve_waiting(state)
    await window(state, "After Upkeep")


async def attack(state: State) -> None:
    """Armies are summoned after this phase, so only a token can be too new to attack."""
    state.phase, armies = "Attack", state.active.armies
    if state.card_set.tokens:
        armies = [army for army in armies if not (army.card.is_token and army.is_new)]
        for army in armies:
            army.has_hastened = True
    if armies:
        await combat(state, armies)


async def build(state: State) -> None:
    state.phase, side = "Build", state.active
    can_gain_haste = state.rules_version >= 2
    if can_gain_haste:
        await hasten(state)
    while await play(side):
        if state.pending or can_gain_haste:
            await answer_and_resolve(state)
            await hasten(state)


async def hasten(state: State) -> None:
    """Armies that are new and have Haste get a combat of their own, once."""
    armies, turn = state.active.armies, state.turn
    while hasty := [
        a for a in armies if a.arrived == turn and HASTE in a.keywords and not a.has_hastened
    ]:
        for army in hasty:
            army.has_hastened = True
        await combat(state, hasty)
        state.phase = "Build"


async def end(state: State) -> None:
    state.phase, side = "End", state.active
    state.set_off([*side.standing, *side.armies], When.END)
    await resolve_waiting(state)
    await window(state, "The turn is ending")
    await wear_off(state)


async def wear_off(state: State) -> None:
    # An army that dies as its bonus ends may set off another, which must end too.
    while fading := _boosted_for_the_turn(state):
        for army in fading:
            army.boosts = [boost for boost in army.boosts if boost.lasting]
        await settle(state)
        await resolve_waiting(state)
    for each in state.sides:
        if each.temporary != NO_MANA:
            each.pay(each.temporary)


def _boosted_for_the_turn(state: State) -> list[Army]:
    first, second = state.sides
    armies = first.armies + second.armies
    return [army for army in armies if army.boosts and not all(b.lasting for b in army.boosts)]
