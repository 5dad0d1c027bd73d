"""What a move in the making would do to the duel, found by running the rules on a copy."""

from dataclasses import replace
from itertools import dropwhile
from typing import NamedTuple

from facedown.engines.decision import Decision
from facedown.engines.deckgames.bots import twin
from facedown.engines.deckgames.cards import Ability
from facedown.engines.deckgames.picks import MODE
from facedown.engines.deckgames.rehearsal import rehearse
from facedown.engines.deckgames.resolution import OptionChoice
from facedown.engines.deckgames.state import Aim
from facedown.engines.soldiers import effects, rules
from facedown.engines.soldiers.cards import ANTI_CLASH, FORCED_CLASH
from facedown.engines.soldiers.choices import BodyguardChoice, ReactionChoice
from facedown.engines.soldiers.state import Piece, Side, State
from facedown.engines.soldiers.stats import duel_has, rank

CLASH, STALEMATE = "clash", "stalemate"


class Forecast(NamedTuple):
    side: Side  # the mover's, on the copy
    chooser: int | None = None  # the seat at whose choice it stopped short


def standing(state: State) -> Side | str:
    """Who would win if ranks were compared now, or else CLASH or STALEMATE."""
    fighting = {side: rank(side.soldier) for side in state.sides if side.soldier}
    if len(fighting) < 2:
        return next(iter(fighting), STALEMATE)
    if len({*fighting.values()}) > 1 and not duel_has(state, FORCED_CLASH):
        return max(fighting, key=fighting.__getitem__)
    return STALEMATE if duel_has(state, ANTI_CLASH) else CLASH


def forecast(real: State, decision: Decision) -> Forecast | None:
    """None for a move whose effect on the duel cannot be known."""
    question, picks = decision.question, decision.picks
    if not picks or decision.moves:
        return None
    state = _copy(real)
    side = state.sides[question.seat]
    if isinstance(question, ReactionChoice | BodyguardChoice):
        faces = [question.face(pick) for pick in picks if pick[0] in question.takes]
        if isinstance(question, BodyguardChoice):
            assert side.soldier
            step = rehearse(rules.flip_step(side, side.soldier), [(picks, faces)])
        else:
            step = rehearse(rules.react(side), [(picks, faces)])
        return Forecast(side, step.chooser)
    if isinstance(question, OptionChoice) and picks[0][0] == MODE:
        option = question.ways[picks[0]]
        assert option
        going = _go_on(option, option, side, question.use.source, [])
        return Forecast(side, rehearse(going).chooser)
    if (aim := state.aiming) and picks[0][0] == "target":
        return Forecast(side, rehearse(_aimed(aim, side, state.piece(picks[0][1]))).chooser)
    return None


async def _aimed(aim: Aim[Piece], side: Side, target: Piece) -> None:
    at = next(at for at, effect in enumerate(aim.ability.effects) if effect is aim.effect)
    first, *others = aim.ability.effects[at:]
    rest = Ability(aim.ability.when, (replace(first, optional=False), *others))
    await _go_on(aim.ability, rest, side, aim.source, [target])


async def _go_on(
    begun: Ability, rest: Ability, side: Side, real_source: Piece | None, chosen: list[Piece]
) -> None:
    """The rest of the play. Any card will do to name it, in a story that is thrown away."""
    source = side.state.find(real_source.id) if real_source else None
    await effects.resolve(rest, side, side.state.cards[0], source, chosen)
    if card := side.playing:
        later = dropwhile(lambda each: begun not in (each, *each.modes), card.from_hand)
        for ability in [*later][1:]:
            await effects.resolve(ability, side, card, None)
        side.fallen.append(card)
    await effects.resolve_waiting(side.state)


def _copy(real: State) -> State:
    state = twin(real)
    state.hidden, state.events, state.duel_keywords = real.hidden.copy(), [], [*real.duel_keywords]
    twins: dict[Piece, Piece] = {}
    state.set_sides(*map(twin, real.sides))
    for side in state.sides:
        twins |= {piece: replace(piece, side=side) for piece in side.in_play}
        side.state, side.survivors, side.graveyard = state, [*side.survivors], [*side.graveyard]
        side.front = [piece and twins[piece] for piece in side.front]
        side.arsenal = [twins[piece] for piece in side.arsenal]
        for piece in side.arsenal:
            piece.bearer = piece.bearer and twins[piece.bearer]

    def twin_of(piece: Piece) -> Piece:
        """It may have left play."""
        return twins.get(piece) or replace(piece, side=state.sides[piece.side.seat], bearer=None)

    state.waiting = [(twin_of(piece), ability) for piece, ability in real.waiting]
    state.departed = tuple(map(twin_of, real.departed))
    return state
