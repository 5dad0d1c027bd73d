"""Set-up: the decks, the coin and the mulligans."""

from facedown.engines.deckgames.choices import Menu
from facedown.engines.deckgames.game import choose_decks
from facedown.engines.questions import PASS, Question
from facedown.engines.requests import coin, seal, unseal
from facedown.engines.soldiers import choices, events
from facedown.engines.soldiers.effects import (
    draw,
)
from facedown.engines.soldiers.state import Battle, Side

OPENING_HAND = 7


async def set_up(battle: Battle) -> None:
    await choose_decks(battle, battle.card_set)
    (battle.priority,) = await coin(2)
    battle.events.append(events.DecksProved(battle.priority))
    deciding, taken = battle.in_order, 0
    while deciding:
        await draw(battle, dict.fromkeys(deciding, OPENING_HAND))
        deciding = await mulligans(battle, deciding, taken)
        taken += 1
    battle.phase = "Arsenal"


async def mulligans(battle: Battle, deciding: list[Side], taken: int) -> list[Side]:
    """One sealed round. Returns the sides that shuffled their hands back."""
    questions: list[Question] = [
        choices.MulliganChoice(side, taken, offered=taken < OPENING_HAND)
        if side in deciding
        else Menu(side, "You have kept your hand.", [PASS], lambda _: ("pass", ""))
        for side in battle.sides
    ]
    answers = await unseal(await seal(*questions))
    again = []
    for side in deciding:
        if answers[side.seat][0] == PASS:
            bottom = questions[side.seat].positions(answers[side.seat])
            await battle.hidden.move(side.hand, bottom, side.deck, "bottom")
            side.report(events.Kept(side.seat, taken))
        else:
            await battle.hidden.move(side.hand, None, side.deck)
            await battle.hidden.shuffle(side.deck)
            side.report(events.Mulliganed(side.seat))
            again.append(side)
    return again
