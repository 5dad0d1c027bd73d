"""What a move in the making would do to the board, found by running the rules on a copy."""

from collections.abc import Coroutine, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from facedown.cli.games.keeps.board import arriving_figures
from facedown.engines.decision import Decision
from facedown.engines.deckgames.cards import Bound
from facedown.engines.deckgames.events import Affected
from facedown.engines.deckgames.rehearsal import Rehearsal, rehearse
from facedown.engines.keeps import combat, effects, plays
from facedown.engines.keeps.bot.lookahead import copy_of
from facedown.engines.keeps.cards import Cards
from facedown.engines.keeps.choices.combat import AttackChoice, Declaration
from facedown.engines.keeps.choices.play import PlayChoice
from facedown.engines.keeps.state import Army, Keep, Pending, Piece, State
from facedown.engines.questions import DONE, Answer

DIES, FALLS, RETURNS, COUNTERED = "dies", "falls", "returns to the hand", "is countered"


class Fate(NamedTuple):
    piece: Piece  # as it is now
    end: str = ""  # how it leaves the board, if it does
    figures: str = ""  # if it stays


class Forecast(NamedTuple):
    """If nobody plays or blocks any more. Only the pieces that would change have a fate."""

    fates: dict[int, Fate]
    rehearsal: Rehearsal


def figures_of(piece: Piece) -> str:
    """With the health that is left. A pending army has what it would arrive with."""
    if isinstance(piece, Army):
        return f"{piece.attack}/{piece.health - piece.damage}"
    if isinstance(piece, Keep):
        return str(piece.left)
    return arriving_figures(piece.card) * bool(piece.lane)


def forecast(state: State, decision: Decision) -> Forecast:
    question, picks = decision.question, decision.picks
    trial = _Trial(state, question.seat)
    if isinstance(question, Declaration):
        declared = (*[pick for pick in picks if pick != DONE], DONE)
        return trial.run(trial.fight(question), [declared])
    if isinstance(question, PlayChoice):
        picks = picks if question.is_complete(picks) else ()
        if picks and picks[0][0] == "activate":
            faces = trial.side.faces([question.card(picks[0])])
            replies: list[object] = [(picks, []), {trial.side.face_down: faces}]
            return trial.run(plays.play(trial.side), replies)
        if picks and picks[0][0] == "use":
            return trial.run(plays.use(trial.side, picks))
        if picks and picks[0][0] in ("play", "rebirth"):
            held = [question.face(picks[0])] if picks[0][0] == "play" else []
            return trial.run(trial.play(question), [(picks, held)])
        return trial.run(trial.finish())
    if picks and state.aiming and len(state.aiming.ability.aims) == 1:
        return trial.run(trial.aim(picks))
    return Forecast({}, Rehearsal())


class _Trial:
    def __init__(self, real: State, seat: int) -> None:
        self.state = state = copy_of(real)
        self.side = state.sides[seat]
        self._pairs = [*zip(_pieces(real), _pieces(state), strict=True)]
        self._resolved: list[Pending] = []

    async def fight(self, question: Declaration) -> None:
        if isinstance(question, AttackChoice):
            await combat.declare_attackers(self.state, self.side.armies)
        else:
            await combat.declare_blockers(self.state)
        await combat.deal_damage(self.state)

    async def play(self, question: PlayChoice) -> None:
        picks, _ = await self.state.hidden.choose(question)
        plays.announce(self.side, question.card(picks[0]), picks)
        played = self.state.pending[-1]
        self._pairs.append((played, played))
        await effects.resolve_waiting(self.state)
        await self.finish()

    async def finish(self) -> None:
        state = self.state
        while state.pending:
            self._resolved.append(state.pending[-1])
            await plays.resolve_last(state)
        if state.attacks:
            await combat.deal_damage(state)

    async def aim(self, picks: Answer) -> None:
        state, aim = self.state, self.state.aiming
        assert aim and aim.source  # noqa: PT018
        chosen = [state.piece(picks[0][1])]
        await effects.resolve(aim.ability, self.side, aim.source.card, aim.source, chosen)
        await effects.resolve_waiting(state)

    def run(self, rules: Coroutine[Any, Any, object], replies: Sequence[object] = ()) -> Forecast:
        is_alike = not _counts_resources(self.state.card_set)
        rehearsal = rehearse(rules, replies, any_card_will_do=is_alike)
        fates = [self._fate(now, then) for now, then in self._pairs]
        changed = [fate for fate in fates if fate.end or fate.figures != figures_of(fate.piece)]
        return Forecast({fate.piece.id: fate for fate in changed}, rehearsal)

    def _fate(self, now: Piece, then: Piece) -> Fate:
        if isinstance(then, Pending):
            if then.gone and then not in self._resolved:
                return Fate(now, COUNTERED)
            if not (then.gone and then.lane):
                return Fate(now, figures=figures_of(now))
            then = next((army for army in then.side.armies if army.id == then.id), then)
        if not then.gone:
            return Fate(now, figures=figures_of(then))
        if isinstance(then, Keep):
            return Fate(now, FALLS)
        left = [e for e in self.state.events if isinstance(e, Affected) and e.how == RETURNS]
        is_slain = isinstance(then, Army) and then.damage >= then.health
        returns = any((e.seat, e.card) == (then.side.seat, then.name) for e in left)
        return Fate(now, RETURNS if returns and not is_slain else DIES)


@lru_cache(maxsize=1)
def _counts_resources(card_set: Cards) -> bool:
    """A card that is turned up becomes a resource, and only such a count can tell which it is."""
    abilities = [ability for card in card_set.parsed_cards() for ability in card.abilities]
    every = [effect for ability in abilities for effect in ability.every_effect]
    conditions = [*(each.condition for each in abilities), *(each.condition for each in every)]
    counts = [*(e.per for e in every), *(c.count for c in conditions if isinstance(c, Bound))]
    return any(count and count.pile == "resources" for count in counts)


def _pieces(state: State) -> list[Piece]:
    return [piece for side in state.sides for piece in side.in_play]
