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
from facedown.engines.keeps.state import Army, Siege

OPENING_HAND = 7


async def turn(siege: Siege) -> None:
    if siege.phase == "Set-up":
        await set_up(siege)
        return
    begin_turn(siege, siege.active.seat)
    await draw(siege)
    await upkeep(siege)
    await attack(siege)
    await build(siege)
    await end(siege)
    siege.active = siege.active.enemy


async def set_up(siege: Siege) -> None:
    await choose_decks(siege, siege.card_set)
    await siege.hidden.fix_lists(*map(KeepChoice, siege.sides))
    siege.active = siege.sides[await deal_in(siege, OPENING_HAND)]
    second = siege.active.enemy
    second.gain(TOKEN, 1, passing=False)
    second.report(Gained(second.seat, 1, "token, for 1 mana of any colour"))
    siege.phase = "Draw"


async def draw(siege: Siege) -> None:
    siege.phase = "Draw"
    await draw_or_lose(siege.active, 1)
    await window(siege, "After the draw")


async def upkeep(siege: Siege) -> None:
    siege.phase, side = "Upkeep", siege.active
    side.ready_resources()
    side.played_resource = False
    for army in side.armies:
        army.exhausted = False
    siege.set_off([*side.standing, *side.armies], When.UPKEEP)
    await resolve_waiting(siege)
    await window(siege, "After Upkeep")


async def attack(siege: Siege) -> None:
    """Armies are summoned after this phase, which is all that summoning sickness comes to."""
    siege.phase = "Attack"
    if siege.active.armies:
        await combat(siege, siege.active.armies)


async def build(siege: Siege) -> None:
    siege.phase, side = "Build", siege.active
    while await play(side):
        if not siege.pending:
            continue
        played = siege.pending[0].id
        await answer_and_resolve(siege)
        if hasty := [a for a in side.armies if a.id == played and HASTE in a.keywords]:
            await combat(siege, hasty)
            siege.phase = "Build"


async def end(siege: Siege) -> None:
    siege.phase, side = "End", siege.active
    siege.set_off([*side.standing, *side.armies], When.END)
    await resolve_waiting(siege)
    await window(siege, "The turn is ending")
    await wear_off(siege)


async def wear_off(siege: Siege) -> None:
    # An army that dies as its bonus ends may set off another, which must end too.
    while fading := _boosted_for_the_turn(siege):
        for army in fading:
            army.boosts = [boost for boost in army.boosts if boost.lasting]
        await settle(siege)
        await resolve_waiting(siege)
    for each in siege.sides:
        if each.passing != NO_MANA:
            each.pay(each.passing)


def _boosted_for_the_turn(siege: Siege) -> list[Army]:
    first, second = siege.sides
    armies = first.armies + second.armies
    return [army for army in armies if army.boosts and not all(b.lasting for b in army.boosts)]
