"""A match of Soldiers, in the order that it is played."""

from facedown.engines.deckgames.choices import Menu
from facedown.engines.deckgames.game import begin_turn
from facedown.engines.game import GameOver
from facedown.engines.questions import PASS, Move
from facedown.engines.requests import choose, seal, unseal
from facedown.engines.soldiers import choices, events
from facedown.engines.soldiers.cards import ANTI_CLASH, FORCED_CLASH, When
from facedown.engines.soldiers.clean_up import clean_up
from facedown.engines.soldiers.effects import (
    due,
    fall,
    return_to_hand,
    trigger,
)
from facedown.engines.soldiers.ranks import duel_has, rank, worth
from facedown.engines.soldiers.reactions import reactions
from facedown.engines.soldiers.set_up import set_up
from facedown.engines.soldiers.state import Battle, Piece, Side
from facedown.engines.zones import Face

QUIET_TURNS = 10

_FLIP: Move = ("flip",)
_LONE_SOLDIER = {
    _FLIP: ("flip", "use its effects, and send it to your survivors"),
    PASS: ("take back", "keep it in your hand, unseen"),
}


async def turn(battle: Battle) -> None:
    if battle.phase == "Set-up":
        await set_up(battle)
        return
    begin_turn(battle)
    await arsenal(battle)
    winner = await duels(battle)
    await score(battle, winner)
    await clean_up(battle, winner)


async def arsenal(battle: Battle) -> None:
    battle.phase = "Arsenal"
    questions = [*map(choices.ArsenalChoice, battle.sides)]
    answers = await unseal(await seal(*questions))
    if answers == ((PASS,), (PASS,)):
        return
    for side in battle.in_order:
        question, answer = questions[side.seat], answers[side.seat]
        if answer == (PASS,):
            continue
        await battle.hidden.move(side.hand, question.positions(answer), side.face_down)
        if destroyed := [question.pieces[move] for move in answer if move in question.pieces]:
            fall(side, destroyed, "destroys {}")

    def not_static(face: Face) -> str | None:
        card = battle.card(face)
        return None if card.is_static else f"{card.name} was put in the arsenal and is not a static"

    added = {side.face_down: None for side in battle.sides}
    shown = await battle.hidden.show(added, not_static, "turned up {} in their arsenal")
    adding = [side for side in battle.in_order if shown[side.face_down]]
    new = {side: [side.bring(face) for face in shown[side.face_down]] for side in adding}
    for side, pieces in new.items():
        side.arsenal += pieces
        side.report(events.AddedToArsenal(side.seat, tuple([p.card.name for p in pieces])))
    for side, pieces in new.items():
        if waiting := due(pieces, When.FLIP):
            await trigger(side, waiting)


async def duels(battle: Battle) -> Side | None:
    """Draft, react and compare until a duel is decided. Returns its winner."""
    while True:
        drafters = await draft(battle)
        if not drafters:
            return _stalemate(battle, "both bluffed")
        if len(drafters) == 1:
            await lone_soldier(drafters[0])
            return drafters[0]
        await flip(battle, drafters)
        await reactions(battle)

        battle.phase = "Ranks"
        first, second = _rank_of(battle.sides[0]), _rank_of(battle.sides[1])
        battle.events.append(events.Compared((first, second)))
        if first is None or second is None:
            standing = [side for side in battle.sides if side.soldier]
            return standing[0] if standing else _stalemate(battle, "both soldiers have left")
        if first != second and not duel_has(battle, FORCED_CLASH):
            return battle.sides[0 if first > second else 1]
        if duel_has(battle, ANTI_CLASH):
            return _stalemate(battle, "Anti-clash stops the clash")
        battle.events.append(events.Clashed(forced=first != second))
        battle.count_action()
        for side in battle.in_order:
            await trigger(side, due(side.in_play, When.CLASH))


def _rank_of(side: Side) -> int | None:
    return rank(soldier) if (soldier := side.soldier) else None


def _stalemate(battle: Battle, why: str) -> Side | None:
    battle.events.append(events.Stalemate(why))
    return None


async def draft(battle: Battle) -> list[Side]:
    """Start a new duel. Returns the sides that put a card face down."""
    battle.phase = "Draft"
    battle.duel_keywords = []
    for side in battle.sides:
        side.front.append(None)
    questions = [*map(choices.DraftChoice, battle.sides)]
    answers = await unseal(await seal(*questions))
    drafters = []
    for side in battle.in_order:
        if card := questions[side.seat].positions(answers[side.seat]):
            await battle.hidden.move(side.hand, card, side.face_down)
            drafters.append(side)
        else:
            side.bluffed = True
            await battle.hidden.remember(side.hand, side.alibi)
            side.report(events.Bluffed(side.seat))
    return drafters


async def lone_soldier(side: Side) -> None:
    battle = side.battle
    prompt = "The opponent bluffed, so you win the duel. Flip your soldier?"
    menu = Menu(side, prompt, [_FLIP, PASS], _LONE_SOLDIER.__getitem__)
    menu.peeks = side.face_down
    (move,) = await choose(menu)
    if move == _FLIP:
        await flip(battle, [side])
        return
    rule = "the card that was drafted and taken back is not a soldier"
    deed = "took back their drafted card, and could not prove that it was a soldier"
    await battle.hidden.claim(side.face_down, lambda f: battle.card(f).is_soldier, 1, rule, deed)
    await battle.hidden.move(side.face_down, None, side.hand)
    side.report(events.TookBack(side.seat))


async def flip(battle: Battle, drafters: list[Side]) -> None:
    def not_soldier(face: Face) -> str | None:
        card = battle.card(face)
        return None if card.is_soldier else f"{card.name} was drafted and is not a soldier"

    drafted = {side.face_down: None for side in drafters}
    shown = await battle.hidden.show(drafted, not_soldier, "flipped {} as their drafted soldier")
    flipped = [side.bring(shown[side.face_down][0]) for side in drafters]
    for soldier in flipped:
        soldier.side.front[-1] = soldier
    ranks = [*map(rank, flipped)]
    for soldier, flipped_at in zip(flipped, ranks, strict=True):
        battle.events.append(events.Flipped(soldier.side.seat, soldier.card.name, flipped_at))
    for side in drafters[::-1] if ranks[-1] < ranks[0] else drafters:  # the lower rank first
        if side.soldier:  # the first player's effects may have sent it back
            soldier = await bodyguard(side, side.soldier)
            if waiting := due([soldier], When.FLIP) | due(side.arsenal, When.YOU_DRAFT):
                await trigger(side, waiting)


async def bodyguard(side: Side, drafted: Piece) -> Piece:
    _, faces = await side.battle.hidden.choose(choices.BodyguardChoice(side))
    if not faces:
        return drafted
    await return_to_hand(drafted)
    guard = side.front[-1] = side.bring(faces[0])
    side.report(events.Flipped(side.seat, guard.card.name, rank(guard), drafted.card.name))
    return guard


async def score(battle: Battle, winner: Side | None) -> None:
    earned = 0
    if winner:
        # A bluffed duel is worth exactly 1, whether or not a soldier is standing in it.
        bluffed = winner.enemy.bluffed
        scoring = winner.front[:-1] if bluffed else winner.front
        earned = bluffed + sum(map(worth, filter(None, scoring)))
        winner.vp += earned
        winner.report(events.Scored(winner.seat, earned, (battle.sides[0].vp, battle.sides[1].vp)))
    battle.quiet_turns = 0 if earned else battle.quiet_turns + 1
    check_end(battle)
    if winner:
        for side in battle.in_order:
            when = When.YOU_WIN if side is winner else When.YOU_LOSE
            if waiting := due(side.in_play, when):
                await trigger(side, waiting)


def check_end(battle: Battle) -> None:
    first, second = battle.sides
    leader, trailer = (first, second) if first.vp > second.vp else (second, first)
    score = f"{leader.vp} VP to {trailer.vp}"
    if leader.vp >= battle.target and leader.vp > trailer.vp:
        raise GameOver(leader.seat, f"with {score} in turn {battle.turn}")
    if battle.quiet_turns == QUIET_TURNS:
        winner = leader.seat if leader.vp > trailer.vp else None
        raise GameOver(winner, f"with {score}, after {QUIET_TURNS} turns without a VP", "stall")
