"""What each word of the cards' vocabulary does. Effects resolve at once, with no stack."""

from collections.abc import Sequence

from facedown.engines.cities import battlefield, fights
from facedown.engines.cities.card_text import ability_text
from facedown.engines.cities.cards import Card, Do, When
from facedown.engines.cities.state import CardInPlay, City, Piece, State
from facedown.engines.cities.stats import current_stats, ignores, is_held
from facedown.engines.deckgames import hands
from facedown.engines.deckgames.cards import Ability, Effect, UnhandledEffect, add_boost
from facedown.engines.deckgames.events import Affected, Fizzled, Gained, Played
from facedown.engines.deckgames.targets import aimed, resolve_next, targets_still_fit
from facedown.engines.deckgames.vocabulary import DRAW


async def resolve_waiting(state: State) -> None:
    if state.unguided:
        await battlefield.break_up_groups(state)
    while state.waiting:
        await resolve_next(state, resolve, ability_text)


async def resolve(
    ability: Ability, city: City, card: Card, source: Piece | None, chosen: Sequence[Piece]
) -> None:
    if not targets_still_fit(ability, city, source, chosen):
        city.report(Fizzled(card.name, "its target is gone"))
        return
    for effect, pieces in aimed(ability, city, source, chosen):
        if not effect.target:
            await _apply(effect, city, card)
        elif effect.do in (Do.STRIKE, Do.FIGHT, Do.KILL):
            _hit([piece for piece in pieces if not ignores(piece, card)], effect, card, source)
        else:
            for member in [member for piece in pieces for member in piece.members]:
                reachable = not member.dead or effect.do in (Do.BANISH, Do.CARRY)
                if reachable and not member.gone and not ignores(member, card):
                    await _apply_to(member, effect, city, card.name)
        if city.state.unguided:
            await battlefield.break_up_groups(city.state)


def _lives(piece: Piece | None) -> bool:
    return piece is not None and any(member.works for member in piece.members)


def _hit(pieces: Sequence[Piece], effect: Effect, card: Card, source: Piece | None) -> None:
    """Strikes on several land at once, so each meets the defense from before any of them."""
    for piece, defense in [(piece, current_stats(piece)[1]) for piece in pieces if _lives(piece)]:
        if effect.do == Do.STRIKE:
            fights.strike(piece, effect.amount, defense, card.name)
        elif effect.do == Do.KILL:
            fights.slay(piece, card.name)
        elif effect.do != Do.FIGHT:
            raise UnhandledEffect(effect)
        elif source and _lives(source) and source not in piece.members:
            fights.fight(source, piece)


async def _apply_to(piece: CardInPlay, effect: Effect, city: City, source: str) -> None:
    match effect.do:
        case Do.BOOST:
            add_boost(piece.boosts, effect)
            until = "permanently" if effect.lasting else "this turn"
            Affected.tell(piece, f"gets {effect.attack:+}/{effect.defense:+} {until}", source)
        case Do.OCCUPY | Do.UNOCCUPY:
            piece.occupied = effect.do == Do.OCCUPY or is_held(piece)
            Affected.tell(piece, "is occupied" if piece.occupied else "is unoccupied", source)
        case Do.DESTROY:
            _die(piece, "is destroyed", source)
        case Do.SACRIFICE if piece.side is city:
            _die(piece, "is sacrificed", source)
        case Do.CARRY if piece.dead:
            Affected.tell(piece, "is carried to the graveyard", source)
            battlefield.bury(piece)
        case Do.BANISH:
            Affected.tell(piece, "is banished", source)
            piece.owner.banished += battlefield.remove(piece)
        case Do.FLEE:
            await battlefield.flee(piece, source)
        case Do.GIFT | Do.TAKE:
            receiver = city if effect.do == Do.TAKE else city.enemy
            if piece.side is not receiver:
                await battlefield.hand_over(piece, receiver, source)
        case Do.SACRIFICE | Do.CARRY:
            pass  # it is not this player's to sacrifice, or it is no corpse
        case _:
            raise UnhandledEffect(effect)


def _die(piece: CardInPlay, how: str, source: str) -> None:
    """Without being killed, and so with no corpse."""
    Affected.tell(piece, how, source)
    battlefield.bury(piece)
    piece.side.state.set_off([piece], When.DIES)


async def _apply(effect: Effect, city: City, card: Card) -> None:
    enemy, amount = city.enemy, effect.amount
    match effect.do:
        case Do.GAIN:
            gain(city, str(effect.word), amount, card.name)
        case Do.STEAL:
            _steal(city, str(effect.word), amount, card.name)
        case Do.TOKEN:
            await _create(city, city.state.card_set.tokens[str(effect.word)], amount)
        case Do.BREACH:
            fights.lower_defense(enemy, amount, card.name)
        case Do.SACK:
            fights.lose_life(enemy)
        case Do.RESTORE:
            fights.regain_life(city)
        case Do.GIFT_CARD | Do.DEMAND_CARD:
            giver = city if effect.do == Do.GIFT_CARD else enemy
            faces = await hands.give_up(giver, "gift", amount, card.name)
            await city.state.hidden.hide(faces, giver.enemy.hand)
        case _ if effect.do == DRAW:
            await hands.draw_or_lose(city, amount)
        case _:
            await hands.apply(effect, city, card)


def gain(city: City, resource: str, amount: int, source: str = "") -> None:
    city.treasury[resource] += amount
    city.report(Gained(city.seat, amount, resource, source))


def _steal(city: City, resource: str, most: int, source: str) -> None:
    if amount := min(most, city.enemy.treasury[resource]):
        gain(city.enemy, resource, -amount, source)
        gain(city, resource, amount, source)
    else:
        city.report(Fizzled(source, f"the opponent has no {resource} to take"))


async def _create(city: City, token: Card, amount: int) -> None:
    for made in range(amount):
        if not (slots := city.free_slots()):
            city.report(Fizzled(f"A {token.name} token", "there is no free slot for it"))
            continue
        which = f" {made + 1} of {amount}." * (amount > 1)
        prompt = f"Where does the {token.name} token go?{which}"
        rule = "a token needs a free slot in Offense or Defense"
        slot = await battlefield.pick_slot(prompt, slots, token, rule, amount - made)
        city.report(Played(city.seat, "creates", token.name, f"at {slot.square}"))
        await battlefield.enter(city, city, token, slot)
