"""A match of Soldiers, in the order that it is played."""

from dataclasses import replace

from facedown.engines.deckgames.cards import Bound
from facedown.engines.deckgames.choices import Menu
from facedown.engines.deckgames.events import Affected, CardsMoved, Chose
from facedown.engines.deckgames.game import begin_turn, choose_decks
from facedown.engines.deckgames.picks import x_in
from facedown.engines.deckgames.watching import notice, notice_play
from facedown.engines.game import GameOver
from facedown.engines.questions import PASS, Answer, Move, Question
from facedown.engines.requests import choose, coin, seal, unseal
from facedown.engines.soldiers import choices, effects, events, piles
from facedown.engines.soldiers.cards import ANTI_CLASH, FALLS, FORCED_CLASH, Card, When
from facedown.engines.soldiers.state import Piece, Side, State
from facedown.engines.soldiers.stats import duel_has, lower_first, rank, winnings
from facedown.engines.zones import Face

OPENING_HAND = 7
EMPTY_HAND_DRAW = 3
QUIET_TURNS = 10

_FLIP: Move = ("flip",)
_LONE_SOLDIER = {
    _FLIP: ("flip", "use its effects, and send it to your survivors"),
    PASS: ("take back", "keep it in your hand, unseen"),
}
# The better move is the pass, which is what a player who runs out of time makes.
_DRAW_ONE: Move = ("draw", 1)
_EMPTY_HAND = {PASS: ("draw three", ""), _DRAW_ONE: ("draw one", "")}


async def turn(state: State) -> None:
    if state.phase == "Set-up":
        await set_up(state)
        return
    begin_turn(state)
    await arsenal(state)
    winner = await duels(state)
    await score(state, winner)
    await clean_up(state, winner)


async def set_up(state: State) -> None:
    await choose_decks(state, state.card_set)
    (state.priority,) = await coin(2)
    state.events.append(events.DecksProved(state.priority))
    deciding, taken = state.in_order, 0
    while deciding:
        await piles.draw(state, dict.fromkeys(deciding, OPENING_HAND))
        deciding = await mulligans(state, deciding, taken)
        taken += 1
    state.phase = "Arsenal"


async def mulligans(state: State, deciding: list[Side], taken: int) -> list[Side]:
    """One sealed round. Returns the sides that shuffled their hands back."""
    questions: list[Question] = [
        choices.MulliganChoice(side, taken, offered=taken < OPENING_HAND)
        if side in deciding
        else Menu(side, "You have kept your hand.", [PASS], lambda _: ("pass", ""))
        for side in state.sides
    ]
    answers = await unseal(await seal(*questions))
    again = []
    for side in deciding:
        if answers[side.seat][0] == PASS:
            bottom = questions[side.seat].positions(answers[side.seat])
            await state.hidden.move(side.hand, bottom, side.deck, "bottom")
            side.report(events.Kept(side.seat, taken))
        else:
            await state.hidden.move(side.hand, None, side.deck)
            await state.hidden.shuffle(side.deck)
            side.report(events.Mulliganed(side.seat))
            again.append(side)
    return again


async def arsenal(state: State) -> None:
    state.phase = "Arsenal"
    questions = [*map(choices.ArsenalChoice, state.sides)]
    answers = await unseal(await seal(*questions))
    if answers == ((PASS,), (PASS,)):
        return
    for side in state.in_order:
        question, answer = questions[side.seat], answers[side.seat]
        if answer == (PASS,):
            continue
        await state.hidden.move(side.hand, question.positions(answer), side.face_down)
        if destroyed := [question.pieces[move] for move in answer if move in question.pieces]:
            notice(state, destroyed, FALLS)
            piles.fall(side, destroyed, "destroys {}")

    def not_static(face: Face) -> str | None:
        card = state.card(face)
        return None if card.is_static else f"{card.name} was put in the arsenal and is not a static"

    added = {side.face_down: None for side in state.sides}
    shown = await state.hidden.show(added, not_static, "turned up {} in their arsenal")
    adding = [side for side in state.in_order if shown[side.face_down]]
    new = {side: [side.new_piece(face) for face in shown[side.face_down]] for side in adding}
    for side, pieces in new.items():
        side.arsenal += pieces
        side.report(events.AddedToArsenal(side.seat, tuple([p.card.name for p in pieces])))
    for side, pieces in new.items():
        if waiting := effects.due(pieces, When.FLIP):
            await effects.trigger(side, waiting)
    if state.card_set.watched:
        await effects.watch(state, [piece for each in new.values() for piece in each], When.FLIP)


async def duels(state: State) -> Side | None:
    """Draft, react and compare until a duel is decided. Returns its winner."""
    while True:
        drafters = await draft(state)
        if not drafters:
            return _stalemate(state, "both bluffed")
        if len(drafters) == 1:
            await lone_soldier(drafters[0])
            return drafters[0]
        await flip(state, drafters)
        await reactions(state)

        state.phase = "Ranks"
        first, second = _rank_of(state.sides[0]), _rank_of(state.sides[1])
        state.events.append(events.Compared((first, second)))
        if first is None or second is None:
            standing = [side for side in state.sides if side.soldier]
            return standing[0] if standing else _stalemate(state, "both soldiers have left")
        if first != second and not duel_has(state, FORCED_CLASH):
            return state.sides[0 if first > second else 1]
        if duel_has(state, ANTI_CLASH):
            return _stalemate(state, "Anti-clash stops the clash")
        state.events.append(events.Clashed(forced=first != second))
        state.count_action()
        for side in state.in_order:
            await effects.trigger(side, effects.due(side.in_play, When.CLASH))


def _rank_of(side: Side) -> int | None:
    return rank(soldier) if (soldier := side.soldier) else None


def _stalemate(state: State, why: str) -> Side | None:
    state.events.append(events.Stalemate(why))
    return None


async def draft(state: State) -> list[Side]:
    """Start a new duel. Returns the sides that put a card face down."""
    state.phase = "Draft"
    state.duel_keywords = []
    for side in state.sides:
        side.front.append(None)
    questions = [*map(choices.DraftChoice, state.sides)]
    answers = await unseal(await seal(*questions))
    drafters = []
    for side in state.in_order:
        if card := questions[side.seat].positions(answers[side.seat]):
            await state.hidden.move(side.hand, card, side.face_down)
            drafters.append(side)
        else:
            side.bluffed = True
            await state.hidden.remember(side.hand, side.alibi)
            side.report(events.Bluffed(side.seat))
    return drafters


async def lone_soldier(side: Side) -> None:
    state = side.state
    prompt = "The opponent bluffed, so you win the duel. Flip your soldier?"
    menu = Menu(side, prompt, [_FLIP, PASS], _LONE_SOLDIER.__getitem__)
    menu.peeks = side.face_down
    (move,) = await choose(menu)
    if move == _FLIP:
        await flip(state, [side])
        return
    rule = "the card that was drafted and taken back is not a soldier"
    deed = "took back their drafted card, and could not prove that it was a soldier"
    await state.hidden.claim(side.face_down, lambda f: state.card(f).is_soldier, 1, rule, deed)
    await state.hidden.move(side.face_down, None, side.hand)
    side.report(events.TookBack(side.seat))


async def flip(state: State, drafters: list[Side]) -> None:
    def not_soldier(face: Face) -> str | None:
        card = state.card(face)
        return None if card.is_soldier else f"{card.name} was drafted and is not a soldier"

    drafted = {side.face_down: None for side in drafters}
    shown = await state.hidden.show(drafted, not_soldier, "flipped {} as their drafted soldier")
    flipped = [side.new_piece(shown[side.face_down][0]) for side in drafters]
    for soldier in flipped:
        soldier.side.front[-1] = soldier
    ranks = [*map(rank, flipped)]
    for soldier, flipped_at in zip(flipped, ranks, strict=True):
        state.events.append(events.Flipped(soldier.side.seat, soldier.card.name, flipped_at))
    for side in drafters[::-1] if ranks[-1] < ranks[0] else drafters:  # the lower rank first
        if side.soldier:  # the first player's effects may have sent it back
            await flip_step(side, side.soldier)
    if state.card_set.watched:
        await effects.watch(state, [side.soldier for side in drafters if side.soldier], When.FLIP)


async def flip_step(side: Side, drafted: Piece) -> None:
    own = effects.due([await bodyguard(side, drafted)], When.FLIP)
    if waiting := own | effects.due(side.arsenal, When.YOU_DRAFT):
        await effects.trigger(side, waiting)


async def bodyguard(side: Side, drafted: Piece) -> Piece:
    _, faces = await side.state.hidden.choose(choices.BodyguardChoice(side))
    if not faces:
        return drafted
    await piles.return_to_hand(drafted)
    guard = side.front[-1] = side.new_piece(faces[0])
    side.report(events.Flipped(side.seat, guard.card.name, rank(guard), drafted.card.name))
    return guard


async def reactions(state: State) -> None:
    """From the second go on, the first idle one closes the phase."""
    state.phase = "Reactions"
    side, goes_on = lower_first(state)[0], True
    while True:
        while await react(side):
            goes_on = True
        if not goes_on:
            return
        side, goes_on = side.enemy, False


async def react(side: Side) -> bool:
    """One action, or False for a pass."""
    question = choices.ReactionChoice(side)
    answer, faces = await side.state.hidden.choose(question)
    if answer[0] == PASS:
        side.report(events.Passed(side.seat))
        return False
    await _act(side, question, answer, [side.state.card(face) for face in faces])
    if side.state.waiting:
        await effects.resolve_waiting(side.state)
    side.state.count_action()
    return True


async def _act(
    side: Side, question: choices.ReactionChoice, picks: Answer, cards: list[Card]
) -> None:
    move = picks[0]
    if move[0] == "play":
        (card,) = cards
        side.playing = card
        side.report(events.Acted(side.seat, "plays", card.name, ()))
        if side.state.card_set.watched:
            notice_play(side, card)
        for ability in card.from_hand:
            await effects.resolve(ability, side, card, None)
        side.playing = None
        side.fallen.append(card)
        return
    piece, pitched = question.pieces[move], tuple([card.name for card in cards])
    side.survivors += cards
    if move[0] == "equip":
        assert side.soldier
        piece.bearer = side.soldier
        side.report(events.Acted(side.seat, "equips", piece.card.name, pitched))
        how = f"has rank {rank(side.soldier)}"
        Affected.tell(side.soldier, how, piece.card.name)
    else:
        ability = question.ability(move)
        piece.supply -= x_in(picks) if ability.x == "supply" else ability.costs["supply"]
        side.report(events.Acted(side.seat, "uses", piece.card.name, pitched))
        if ability.x:
            side.report(Chose(side.seat, piece.card.name, f"X = {x_in(picks)}."))
            ability = ability.with_x(x_in(picks))
        if isinstance(ability.condition, Bound):  # it held when offered, whatever paying changed
            ability = replace(ability, condition=None)
        await effects.resolve(ability, side, piece.card, piece)


async def score(state: State, winner: Side | None) -> None:
    earned = 0
    if winner:
        earned = winnings(winner)
        winner.vp += earned
        winner.report(events.Scored(winner.seat, earned, (state.sides[0].vp, state.sides[1].vp)))
    state.quiet_turns = 0 if earned else state.quiet_turns + 1
    check_end(state)
    if winner:
        for side in state.in_order:
            when = When.YOU_WIN if side is winner else When.YOU_LOSE
            if waiting := effects.due(side.in_play, when):
                await effects.trigger(side, waiting)


def check_end(state: State) -> None:
    first, second = state.sides
    leader, trailer = (first, second) if first.vp > second.vp else (second, first)
    score = f"{leader.vp} VP to {trailer.vp}"
    if leader.vp >= state.target and leader.vp > trailer.vp:
        raise GameOver(leader.seat, f"with {score} in turn {state.turn}")
    if state.quiet_turns == QUIET_TURNS:
        winner = leader.seat if leader.vp > trailer.vp else None
        raise GameOver(winner, f"with {score}, after {QUIET_TURNS} turns without a VP", "stall")


def _falls(piece: Piece, winner: Side | None) -> bool:
    return piece.marked or (winner is piece.side.enemy and piece.card.is_soldier)


async def clean_up(state: State, winner: Side | None) -> None:
    state.phase = "Clean-up"
    state.duel_keywords = []
    if FALLS in state.card_set.watched:
        notice(
            state, [p for side in state.in_order for p in side.in_play if _falls(p, winner)], FALLS
        )
    for side in (in_order := state.in_order):
        for soldier in filter(None, side.front):
            (side.fallen if _falls(soldier, winner) else side.survivors).append(soldier.card)
        side.front = []
        marked = []
        for piece in side.arsenal:
            piece.bearer = None
            if piece.marked:
                marked.append(piece)
        if marked:
            piles.fall(side, marked, "loses {} from the arsenal")
    if state.departed:
        await effects.resolve_waiting(state)
    counts = {}
    for side in in_order:
        if not (side.bluffed and await dig(side)):
            counts[side] = 1 if side.hand_size else await empty_hand_draw(side)
    await piles.draw(state, counts)


async def empty_hand_draw(side: Side) -> int:
    if side.deck_size + len(side.survivors) < 2:
        return 1
    prompt = "Your hand is empty, so you may draw three cards."
    (move,) = await choose(Menu(side, prompt, [PASS, _DRAW_ONE], _EMPTY_HAND.__getitem__))
    return 1 if move == _DRAW_ONE else EMPTY_HAND_DRAW


async def dig(side: Side) -> bool:
    """A player who had to bluff may show their hand and dig for a soldier. True if they do."""
    state, hidden = side.state, side.state.hidden

    def is_soldier(face: Face) -> bool:
        return state.card(face).is_soldier

    def names(faces: list[Face]) -> tuple[str, ...]:
        return tuple([state.card(face).name for face in faces])

    side.bluffed = False
    await hidden.remember(side.hand, side.alibi)
    digs = await choose(choices.DigChoice(side)) != (PASS,)
    if digs:
        rule = "a player who held a soldier may not dig"
        deed = "bluffed and chose to dig, and could not prove that they had held no soldier"
        await hidden.claim(side.alibi, is_soldier, 0, rule, deed)
    await hidden.forget(side.alibi)
    if not digs:
        return False
    hand = sorted((await hidden.show({side.hand: None}))[side.hand])
    await hidden.hide(hand, side.hand)
    how = "shows a hand of {}, and digs" if hand else "has an empty hand, and digs"
    side.report(CardsMoved(side.seat, how, names(hand)))
    passed, found = await hidden.reveal_until(side.seat, is_soldier, "soldier")
    if not found and side.survivors:
        side.report(CardsMoved(side.seat, "turns over {}", names(sorted(passed))))
        await piles.shuffle_in_survivors(side)
        passed, found = await hidden.reveal_until(side.seat, is_soldier, "soldier")
    if passed:
        side.report(CardsMoved(side.seat, "turns over {}", names(sorted(passed))))
    await hidden.hide([found] if found else [], side.hand)
    how = "finds {}" if found else "finds no soldier"
    side.report(CardsMoved(side.seat, how, names([found] if found else [])))
    return True
