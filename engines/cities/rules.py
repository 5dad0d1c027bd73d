"""A match of Cities, in the order that it is played."""

from facedown.engines.cities import battlefield
from facedown.engines.cities.actions import act, window
from facedown.engines.cities.cards import DEFENSE, ENVIRONMENT, OFFENSE, RESOURCES, When
from facedown.engines.cities.choices.action import ActionChoice
from facedown.engines.cities.effects import resolve_waiting
from facedown.engines.cities.events import ArmiesDeclared
from facedown.engines.cities.state import City, State
from facedown.engines.cities.stats import is_held
from facedown.engines.cities.verbs import gain
from facedown.engines.deckgames.choices import Menu
from facedown.engines.deckgames.events import Affected
from facedown.engines.deckgames.game import begin_turn, choose_decks, deal_in
from facedown.engines.deckgames.hands import discard, draw_or_lose
from facedown.engines.game import GameOver
from facedown.engines.questions import Answer, Move
from facedown.engines.requests import choose, seal, unseal
from facedown.engines.words import Words

OPENING_HAND = 5
HAND_LIMIT = 7
TURNS_EACH = 40

_COLLECT: list[Move] = [("collect", resource) for resource in RESOURCES]


class ResourceChoice(Menu):
    rule = "a player collects one resource, gold or blood"

    def __init__(self, city: City, prompt: str) -> None:
        def words(move: Move) -> tuple[str, str]:
            return f"collect {move[1]}", f"you have {city.treasury[str(move[1])]}"

        super().__init__(city, prompt, _COLLECT, words)
        self.peeks = city.hand

    def only_answer(self) -> None:
        return None

    def shorthand(self, picks: Answer, words: Words) -> tuple[Answer, Words]:
        said = words[1:] if words[0] in ("take", "gain", "get") and words[1:] else words
        return picks, [name for name in RESOURCES if said == [name[0]]] or said


async def turn(state: State) -> None:
    if state.phase == "Set-up":
        await set_up(state)
        return
    city = state.active
    begin_turn(state, city.seat)
    state.phase = "Draw"
    if state.turn > 1:
        await draw_or_lose(city, 1)
    await collect(city)
    await unoccupy(city)
    await action_phase(city)
    await end_phase(city)
    if state.turn == 2 * TURNS_EACH:
        time_up(state)
    state.active = city.enemy


async def set_up(state: State) -> None:
    armies = await choose_decks(state, state.card_set)
    for city, army in zip(state.sides, armies, strict=True):
        city.army = army
    state.events.append(ArmiesDeclared(tuple(armies)))
    state.active = state.sides[await deal_in(state, OPENING_HAND)]
    prompt = "Choose your starting resource, in secret."
    answers = await unseal(await seal(*(ResourceChoice(city, prompt) for city in state.sides)))
    for city in state.sides:
        gain(city, str(answers[city.seat][0][1]), 1)
    state.phase = "Draw"


async def collect(city: City) -> None:
    city.state.phase = "Collect"
    (move,) = await choose(ResourceChoice(city, "Collect a resource."))
    gain(city, str(move[1]), 1)


async def unoccupy(city: City) -> None:
    city.state.phase = "Unoccupy"
    for piece in city.cards:
        piece.new = False
        piece.occupied = is_held(piece) if piece.modifications else False
    if city.corpses:
        await _clear_corpses(city)
    if _set_off(city, When.TURN_BEGINS):
        await resolve_waiting(city.state)


async def _clear_corpses(city: City) -> None:
    """Where no unit is left to carry them, and none could be recruited."""
    for zone in (OFFENSE, DEFENSE):
        if all(slot.corpses and not slot.cards for slot in city.zones[zone]):
            prompt = f"Only corpses are left in your {zone}: clear one slot."
            rule = f"that slot is not in {zone}"
            slot = await battlefield.pick_slot(prompt, city.zones[zone], None, rule)
            for corpse in [*slot.corpses]:
                Affected.tell(corpse, "is cleared away")
                battlefield.bury(corpse)


def _set_off(city: City, when: When) -> bool:
    """The player's own cards, and then the opponent's environments, which serve both."""
    for piece in (*city.cards, *city.modifications):
        if when in piece.card.by_trigger and piece.works:
            city.state.set_off([piece], when)
    for piece in city.enemy.cards:
        if when in piece.card.by_trigger and piece.card.type == ENVIRONMENT:
            city.state.set_off([piece], when)
    return bool(city.state.waiting)


async def action_phase(city: City) -> None:
    city.state.phase = "Action"
    while await act(ActionChoice(city)):
        pass
    await window(city.enemy, "Their turn is ending", urgent=False)


async def end_phase(city: City) -> None:
    city.state.phase = "End"
    if _set_off(city, When.TURN_ENDS):
        await resolve_waiting(city.state)
    if city.hand_size > HAND_LIMIT:
        await discard(city, city.hand_size - HAND_LIMIT, f"The hand limit is {HAND_LIMIT}")
    for each in city.state.sides:
        each.lowered, each.played_event = 0, False
        for piece in each.cards:
            piece.lowered = piece.slot.lowered = 0
            if piece.boosts:
                piece.boosts = [boost for boost in piece.boosts if boost.lasting]


def time_up(state: State) -> None:
    behind, ahead = sorted(state.sides, key=lambda city: city.lives)
    winner = ahead.seat if ahead.lives > behind.lives else None
    how = f"on lives, {ahead.lives} to {behind.lives}, after {TURNS_EACH} turns each"
    raise GameOver(winner, how, "turn limit")
