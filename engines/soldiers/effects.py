"""What each word of the cards' vocabulary does. Effects resolve at once, with no stack."""

from collections.abc import Mapping, Sequence

from facedown.engines.game import GameOver
from facedown.engines.questions import Move
from facedown.engines.requests import choose
from facedown.engines.secret_choices import SearchChoice
from facedown.engines.soldiers import events
from facedown.engines.soldiers.cards import Ability, Card, Do, Effect, Sort, When
from facedown.engines.soldiers.choices import DiscardChoice, Menu, piece_text
from facedown.engines.soldiers.ranks import amount_of, equipment_on, holds, rank, targets
from facedown.engines.soldiers.state import Battle, Piece, Side
from facedown.engines.soldiers.texts import KEYWORDS, ability_text, card_text, effect_text
from facedown.engines.zones import Face

MOST_ACTIONS = 200  # in one turn, counting each duel as one


def count_action(battle: Battle) -> None:
    """A player's own card set can make an endless loop, and every game must end."""
    battle.actions += 1
    if battle.actions >= MOST_ACTIONS:
        raise GameOver(None, f"because one turn ran to {MOST_ACTIONS} actions")


async def trigger(side: Side, due: Sequence[tuple[Piece, When]]) -> None:
    """Resolve what these cards do at those moments, in the order that their player picks."""
    waiting = {piece: when for piece, when in due if when in piece.card.by_trigger}
    while waiting:
        if ready := {piece: when for piece, when in waiting.items() if _works(piece, when)}:
            piece = await _first_of(ready, side)
            for ability in piece.card.by_trigger[ready.pop(piece)]:
                await resolve(ability, side, piece.card, piece)
        waiting = ready


def _works(piece: Piece, when: When) -> bool:
    """An earlier effect may have sent a soldier back, and so idled its equipment."""
    return piece in piece.side.in_play and (not piece.idle or when is When.FLIP)


async def _first_of(ready: Mapping[Piece, When], side: Side) -> Piece:
    if len({piece.card for piece in ready}) == 1:  # copies of one card are not worth a question
        return next(iter(ready))
    pieces: dict[Move, Piece] = {("first", piece.id): piece for piece in ready}

    def words(move: Move) -> tuple[str, str]:
        piece = pieces[move]
        abilities = piece.card.by_trigger[ready[piece]]
        return f"first {piece_text(piece, side)}", " ".join(map(ability_text, abilities))

    (move,) = await choose(Menu(side, "Which effect comes first?", list(pieces), words))
    return pieces[move]


async def resolve(ability: Ability, side: Side, card: Card, source: Piece | None) -> None:
    if not holds(ability, side):
        return
    for effect in ability.effects:
        if not effect.target:
            await _apply(effect, side, card)
        elif piece := await _pick_target(effect, side, card, source):
            await _apply_to(piece, effect, side, card)
        else:
            side.report(events.Fizzled(card.name, "it has no target"))


async def _pick_target(
    effect: Effect, side: Side, card: Card, source: Piece | None
) -> Piece | None:
    found = targets(effect.target, side, source)
    if len(found) < 2:
        return found[0] if found else None
    pieces: dict[Move, Piece] = {("target", piece.id): piece for piece in found}

    def words(move: Move) -> tuple[str, str]:
        return f"target {piece_text(pieces[move], side)}", card_text(pieces[move].card)

    prompt = f"{card.name}: {effect_text(effect, When.PLAYED)}."
    (move,) = await choose(Menu(side, prompt, list(pieces), words))
    return pieces[move]


async def _apply_to(piece: Piece, effect: Effect, side: Side, card: Card) -> None:
    match effect.do:
        case Do.RANK:
            amount = amount_of(effect, side)
            piece.bonus += amount
            how = f"gets {amount:+} rank, making {rank(piece)}"
        case Do.DESTROY:
            piece.marked = True
            how = "is marked for destruction"
        case Do.SUPPLY:
            piece.supply += effect.amount
            how = f"gains {effect.amount} supply"
        case _:
            await return_to_hand(piece)
            how = "returns to the hand"
    side.report(events.Affected(piece.side.seat, piece.card.name, how, card.name))


async def return_to_hand(soldier: Piece) -> None:
    side = soldier.side
    for piece in equipment_on(soldier):
        piece.bearer = None
    side.front[side.front.index(soldier)] = None
    await side.battle.hidden.hide(side.faces([soldier.card]), side.hand)


async def _apply(effect: Effect, side: Side, card: Card) -> None:
    if effect.do is Do.DRAW:
        await draw(side.battle, {side: effect.amount})
    elif effect.do is Do.DISCARD:
        await _discard(side.enemy, effect.amount, card)
    elif effect.find:
        find = _recover if effect.do is Do.RECOVER else _search
        if found := await find(side, effect.find, card):
            await side.battle.hidden.hide(side.faces([found]), side.hand)
            side.report(events.CardsMoved(side.seat, "takes {} into the hand", (found.name,)))
        else:
            side.report(events.Fizzled(card.name, f"there is no {effect.find} to take"))
    else:
        side.battle.duel_keywords.append(effect.do)
        side.report(events.DuelChanged(card.name, KEYWORDS[effect.do]))


async def draw(battle: Battle, counts: Mapping[Side, int]) -> None:
    """Both sides draw on one coin. Whoever's deck runs out goes on into their survivors."""
    drawn = await battle.hidden.draw({side.seat: count for side, count in counts.items()})
    short = {}
    for side, count in counts.items():
        if count > drawn[side.seat]:
            short[side.seat] = count - drawn[side.seat]
            await shuffle_in_survivors(side)
    more = await battle.hidden.draw(short) if short else {}
    for side in counts:
        side.report(events.Drew(side.seat, drawn[side.seat] + more.get(side.seat, 0)))


async def shuffle_in_survivors(side: Side) -> None:
    if survivors := side.survivors:
        side.survivors = []
        await side.battle.hidden.hide(side.faces(survivors), side.deck)
        await side.battle.hidden.shuffle(side.deck)
        side.report(events.Reshuffled(side.seat, len(survivors)))


async def _discard(side: Side, count: int, source: Card) -> None:
    _, faces = await side.battle.hidden.choose(DiscardChoice(side, count, source.name))
    cards = [side.battle.card(face) for face in faces]
    side.fallen += cards
    side.report(events.CardsMoved(side.seat, "discards {}", tuple([c.name for c in cards])))


async def _recover(side: Side, sort: Sort, source: Card) -> Card | None:
    cards: dict[Move, Card] = {("take", c.kind): c for c in side.fallen if sort.fits(c)}
    if not cards:
        return None

    def words(move: Move) -> tuple[str, str]:
        return f"take {cards[move].typed}", card_text(cards[move])

    prompt = f"{source.name}: take one {sort} from your fallen pile."
    (move,) = await choose(Menu(side, prompt, list(cards), words))
    side.fallen.remove(cards[move])
    return cards[move]


async def _search(side: Side, sort: Sort, source: Card) -> Card | None:
    card = side.battle.card
    question = SearchChoice(
        side.seat,
        lambda face: sort.fits(card(face)),
        f"{source.name}: take one {sort} from your deck.",
        lambda face: (card(face).typed, card_text(card(face))),
    )
    found = await side.battle.hidden.search(question, None)
    return card(found) if isinstance(found, Face) else None
