"""A match of Cities, in the order that it is played."""

from facedown.engines.cities import battlefield
from facedown.engines.cities.actions import act, window
from facedown.engines.cities.cards import DEFENSE, ENVIRONMENT, OFFENSE, RESOURCES, When
from facedown.engines.cities.choices.action import ActionChoice
from facedown.engines.cities.effects import gain, resolve_waiting
from facedown.engines.cities.events import ArmiesDeclared
from facedown.engines.cities.state import City, Realm
from facedown.engines.cities.stats import is_held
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


async def turn(realm: Realm) -> None:
    if realm.phase == "Set-up":
        await set_up(realm)
        return
    city = realm.active
    begin_turn(realm, city.seat)
    realm.phase = "Draw"
    if realm.turn > 1:
        await draw_or_lose(city, 1)
    await collect(city)
    await unoccupy(city)
    await action_phase(city)
    await end_phase(city)
    if realm.turn == 2 * TURNS_EACH:
        time_up(realm)
    realm.active = city.enemy


async def set_up(realm: Realm) -> None:
    armies = await choose_decks(realm, realm.card_set)
    for city, army in zip(realm.sides, armies, strict=True):
        city.army = army
    realm.events.append(ArmiesDeclared(tuple(armies)))
    realm.active = realm.sides[await deal_in(realm, OPENING_HAND)]
    prompt = "Choose your starting resource, in secret."
    answers = await unseal(await seal(*(ResourceChoice(city, prompt) for city in realm.sides)))
    for city in realm.sides:
        gain(city, str(answers[city.seat][0][1]), 1)
    realm.phase = "Draw"


async def collect(city: City) -> None:
    city.realm.phase = "Collect"
    (move,) = await choose(ResourceChoice(city, "Collect a resource."))
    gain(city, str(move[1]), 1)


async def unoccupy(city: City) -> None:
    city.realm.phase = "Unoccupy"
    for piece in city.cards:
        piece.new = False
        piece.occupied = is_held(piece) if piece.modifications else False
    if city.corpses:
        await _clear_corpses(city)
    if _set_off(city, When.TURN_BEGINS):
        await resolve_waiting(city.realm)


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
            city.realm.set_off([piece], when)
    for piece in city.enemy.cards:
        if when in piece.card.by_trigger and piece.card.type == ENVIRONMENT:
            city.realm.set_off([piece], when)
    return bool(city.realm.waiting)


async def action_phase(city: City) -> None:
    city.realm.phase = "Action"
    while await act(ActionChoice(city)):
        pass
    await window(city.enemy, "Their turn is ending", urgent=False)


async def end_phase(city: City) -> None:
    city.realm.phase = "End"
    if _set_off(city, When.TURN_ENDS):
        await resolve_waiting(city.realm)
    if city.hand_size > HAND_LIMIT:
        await discard(city, city.hand_size - HAND_LIMIT, f"The hand limit is {HAND_LIMIT}")
    for each in city.realm.sides:
        each.lowered, each.played_event = 0, False
        for piece in each.cards:
            piece.lowered = piece.slot.lowered = 0
            if piece.boosts:
                piece.boosts = [boost for boost in piece.boosts if boost.lasting]


def time_up(realm: Realm) -> None:
    behind, ahead = sorted(realm.sides, key=lambda city: city.lives)
    winner = ahead.seat if ahead.lives > behind.lives else None
    how = f"on lives, {ahead.lives} to {behind.lives}, after {TURNS_EACH} turns each"
    raise GameOver(winner, how, "turn limit")
