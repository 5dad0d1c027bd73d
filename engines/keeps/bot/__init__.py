"""The smart bot. It tries each play on a copy of the table, and searches each lane's fights."""

from collections.abc import Sequence
from typing import Any, cast

from facedown.engines.decision import Decision, RandomSource
from facedown.engines.deckgames.bots import completions, pick_card, twin
from facedown.engines.deckgames.cards import Ability
from facedown.engines.deckgames.choices import Menu
from facedown.engines.deckgames.picks import X, as_picked, next_aim, pieces_in, x_in
from facedown.engines.deckgames.resolution import OptionChoice
from facedown.engines.game import Game
from facedown.engines.keeps.bot import values
from facedown.engines.keeps.bot.fights import plan_attack, plan_blocks
from facedown.engines.keeps.bot.lookahead import Lookahead
from facedown.engines.keeps.bot.spending import Want, best_buy, best_resource, mana_gain
from facedown.engines.keeps.cards import ARMY, HASTE, REACTION, WALL, Card, is_hostile
from facedown.engines.keeps.choices.combat import AttackChoice, BlockChoice
from facedown.engines.keeps.choices.lane import LaneChoice
from facedown.engines.keeps.choices.play import PlayChoice
from facedown.engines.keeps.damage import arrive
from facedown.engines.keeps.effects import resolve
from facedown.engines.keeps.game import Keeps
from facedown.engines.keeps.plays import announce, take_effect, use
from facedown.engines.keeps.state import Army, Piece, Side, State
from facedown.engines.questions import DONE, PASS, Answer, Move, Question

_MOST_TRIES = 240  # for one decision
_MOST_ACTIONS = 200  # in a turn, after which a card set's endless loop is left alone
_EACH_X = 0.3  # what a point of X must gain


class SmartBot:
    def __init__(self, random: RandomSource) -> None:
        self._random = random
        self._plan: tuple[Question | None, Answer] = (None, ())  # only saves working it out again

    def pick(self, game: Game, decision: Decision) -> Move:
        assert isinstance(game, Keeps)
        question, picks, moves = decision.question, decision.picks, decision.moves
        if len(moves) == 1:
            return moves[0]
        asked, plan = self._plan
        if asked is not question or plan[: len(picks)] != picks or plan == picks:
            plan = self._answer(game.state.sides[question.seat], decision)
            self._plan = (question, plan)
        return plan[len(picks)]

    def _answer(self, side: Side, decision: Decision) -> Answer:
        """The picks so far, and at least one more."""
        question, picks, moves = decision.question, decision.picks, decision.moves
        match question, moves[0][0]:
            case LaneChoice() | OptionChoice(), _ if side.state.actions >= _MOST_ACTIONS:
                return (moves[-1],)
            case Menu(), "target" if side.state.actions >= _MOST_ACTIONS:
                return (self._random.choice(moves),)  # which may break the loop
            case PlayChoice(), _ if picks:
                return _best_way(question, picks, _MOST_TRIES)[1]
            case PlayChoice(), _:
                return _react(question, moves) if question.window else _build(question, moves)
            case AttackChoice(), _:
                return _attack(side.state, question, picks)
            case BlockChoice(), _:
                return _block(side.state, question, picks)
            case OptionChoice(), _:
                return (_option(side, question),)
            case LaneChoice(), _:
                return (_lane(side, question),)
            case _, "discard" | "take" | "put":
                card = pick_card(side.state, decision, lambda card: values.in_hand(card, side))
                return (*picks, card)
            case _, "target":
                return (_target(side, moves),)
        return (*picks, self._random.choice(moves))  # a deck, or a Keep's lane


def _attack(state: State, question: AttackChoice, picks: Answer) -> Answer:
    options: dict[Army, list[Piece | None]] = {}
    for army, target in question.pairs.values():
        options.setdefault(army, [None]).append(target)
    options |= {army: [target] for army, target in map(question.pairs.__getitem__, picks)}
    plan: list[Move] = [
        ("attack", army.id, target.id)
        for lane in sorted({army.lane for army in options})
        for army, target in plan_attack(state, lane, options).items()
    ]
    return (*picks, *[move for move in plan if move not in picks], DONE)


def _block(state: State, question: BlockChoice, picks: Answer) -> Answer:
    pairs = map(question.pairs.__getitem__, picks)
    fixed = {army: blocker for blocker, army in pairs if isinstance(army, Army)}
    plan = [("block", blocker.id, army.id) for army, blocker in plan_blocks(state, fixed).items()]
    return (*picks, *plan[len(picks) :], DONE)


def _target(side: Side, moves: Sequence[Move]) -> Move:
    """For an ability that was set off. It is judged by the effect that is being aimed."""

    def score(move: Move) -> float:
        async def action(me: Side) -> None:
            assert me.state.aiming
            source, ability, effect = me.state.aiming
            assert source
            part = ability if len(ability.aims) == 1 else Ability(ability.when, (effect,))
            await resolve(part, me, source.card, source, [me.state.piece(move[1])])

        return Lookahead(side.state, side.seat, action).score

    return max(moves, key=score)


def _option(side: Side, question: OptionChoice) -> Move:
    def score(move: Move) -> float:
        async def action(me: Side) -> None:
            def copied(piece: Any) -> Piece:
                if not (found := me.state.find(piece.id)):
                    found = twin(piece)
                    found.side = me.state.sides[piece.side.seat]
                return found

            if ability := question.ways[move]:
                _, card, source = question.use
                chosen = [*map(copied, question.chosen)]
                await resolve(ability, me, cast(Card, card), source and copied(source), chosen)

        return Lookahead(side.state, side.seat, action).score

    return max(question.ways, key=score)


def _lane(side: Side, question: LaneChoice) -> Move:
    def score(move: Move) -> float:
        async def action(me: Side) -> None:
            await arrive(Army(me, question.token, int(move[1]), me.state.new_id()))

        is_stranded = side.enemy.keeps[int(move[1]) - 1].gone
        return Lookahead(side.state, side.seat, action).score - 1.5 * is_stranded

    return max(question.options, key=score)


def _likelier_first(question: PlayChoice, picks: Answer, moves: Sequence[Move]) -> Sequence[Move]:
    effect = moves[0][0] == "target" and next_aim(question.ability(picks[0]), picks[1:])
    return moves[::-1] if moves[0][0] == X or (effect and is_hostile(effect)) else moves


def _best_way(question: PlayChoice, picks: Answer, most: int) -> tuple[float, Answer]:
    side, card = question.side, question.card(picks[0])

    def score(answer: Answer) -> float:
        async def action(me: Side) -> None:
            if answer[0][0] == "activate":
                keep = me.keeps[int(answer[0][1]) - 1]
                keep.card = card
                await take_effect(keep)
            elif answer[0][0] == "use":
                await use(me, answer)
            else:
                announce(me, card, answer)

        bonus = -_EACH_X * x_in(answer)
        if answer[1:] and answer[1][0] == "lane":
            bonus = _lane_bonus(question, card, int(answer[1][1]))
        return Lookahead(side.state, side.seat, action).score + bonus

    answers = completions(question, picks, _likelier_first, most)
    scored = [(score(answer), answer) for answer in answers]
    return max(scored, key=lambda pair: pair[0])


def _lane_bonus(question: PlayChoice, card: Card, lane: int) -> float:
    """What the lookahead cannot see: an army stays in its lane for the rest of the match."""
    side = question.side
    theirs, mine = side.enemy.keeps[lane - 1], side.keeps[lane - 1]
    if theirs.gone:
        return -1.5 if not mine.gone and side.enemy.in_lane(lane) else -0.7 * values.printed(card)
    abilities = () if mine.gone else question.card(("activate", lane)).abilities
    home = any(getattr(e.target, "near", None) for a in abilities for e in a.effects)
    # Once enough are there to take the Keep in two turns, one more would soon be stranded.
    force = sum([a.attack for a in side.in_lane(lane) if WALL not in a.keywords])
    held = theirs.left + sum([a.health - a.damage for a in side.enemy.in_lane(lane)])
    surplus = 2 * force >= held and not _may_win(side)
    return 0.5 * home + 0.3 * card.attack * (HASTE in card.keywords) - 0.7 * card.attack * surplus


def _wants(question: PlayChoice, moves: Sequence[Move]) -> list[Want]:
    side = question.side
    plays = [move for move in moves if question.bare(move) != move][: _MOST_TRIES // 3]
    base = Lookahead(side.state, side.seat).score if plays else 0
    wants = []
    for move in plays:
        card = question.card(move)
        score, answer = _best_way(question, (move,), _MOST_TRIES // len(plays))
        # An army is no use in the hand, and a spell may find a better moment.
        held = 0 if move[0] != "play" else 1 if card.type == ARMY else values.CARD
        wants.append(Want(score - base - held, question.whole_cost(answer), answer))
    return wants


def _build(question: PlayChoice, moves: Sequence[Move]) -> Answer:
    side = question.side
    if side.state.actions >= _MOST_ACTIONS and side.state.card_set.has_paid:
        return (DONE,)
    hand = [side.state.card(face) for face in sorted(filter(None, question.hand))]
    elsewhere = [*map(side.state.card, question.peeked), *side.awaiting_rebirth()]
    wants = _wants(question, moves) if side.played_resource or _may_win(side) else None
    if wants and (best := max(wants)).gain > values.SECOND_KEEP:
        return best.answer
    if hand and not side.played_resource and (spare := best_resource(side, hand, elsewhere)):
        return (next(m for m in moves if m[0] == "resource" and question.card(m) is spare),)
    wants = _wants(question, moves) if wants is None else wants
    for want in wants:
        card = question.card(want.answer[0])
        others = [other for other in (*hand, *elsewhere) if other is not card]
        ability = as_picked(question.ability(want.answer[0]), want.answer)
        if (gain := mana_gain(side, ability, want.cost, others)) > 0 and want.gain + gain > 0:
            return want.answer
    # A Reaction is either played now or has its mana kept for the opponent's turn.
    for card in dict.fromkeys(card for card in hand if card.type == REACTION):
        kept = 2.5 if any(e.do == "counter" for e in card.played.every_effect) else 1.0
        now = [want for want in wants if want.answer and question.card(want.answer[0]) is card]
        if not now or now[0].gain < kept:
            wants = [*[want for want in wants if want not in now], Want(kept, side.cost_of(card))]
    basket = [want for want in best_buy(side.mana, wants)[1] if want.answer]
    return max(basket).answer if basket else (DONE,)


def _may_win(side: Side) -> bool:
    return any(keep.gone for keep in side.enemy.keeps)


def _react(question: PlayChoice, moves: Sequence[Move]) -> Answer:
    side, state = question.side, question.side.state
    own_turn = side is state.active
    last_chance = state.phase == "End" and not own_turn and not state.pending
    if state.pending:
        pressing = state.pending[-1].side is not side
    else:
        pressing = bool(state.attacks) and (state.phase == "Block" or not own_turn)
    if not (pressing or last_chance):
        return (PASS,)

    def gain(want: Want) -> float:
        """Mana spent in one's own turn is missed in Build, and a blocker is best helped late."""
        aimed = pieces_in(want.answer, side)
        if not (aimed or last_chance or want.gain > 2 * values.CARD):
            return 0  # it answers nothing, so it can wait
        early = state.phase == "Attack" and not state.pending
        if early and any(isinstance(a, Army) and a.side is side and not a.exhausted for a in aimed):
            grants = any(e.do == "grant" for e in question.ability(want.answer[0]).every_effect)
            return want.gain * grants
        return want.gain - 0.4 * sum(want.cost) * own_turn - 0.4 * (not last_chance)

    best = max(_wants(question, moves), key=gain)
    return best.answer if gain(best) > 0 else (PASS,)
