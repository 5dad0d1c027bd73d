"""A move in the making, in words: what it costs, and how the duel would then stand."""

from collections.abc import Iterator

from facedown.cli.games.soldiers.forecast import Forecast, standing
from facedown.engines.decision import Decision
from facedown.engines.deckgames.resolution import OptionChoice
from facedown.engines.questions import PASS
from facedown.engines.soldiers.choices import DraftChoice, ReactionChoice
from facedown.engines.soldiers.events import Passed
from facedown.engines.soldiers.state import Side
from facedown.engines.soldiers.stats import rank, winnings


def preview(side: Side, decision: Decision, forecast: Forecast | None) -> list[str]:
    question, first, last = decision.question, decision.picks[0], decision.picks[-1]
    if first == DraftChoice.BLUFF and side.front[1:]:
        return ["They win every duel of this turn, unless they bluff too."]
    if isinstance(question, ReactionChoice) and decision.moves:
        return [decision.prompt]
    if last[0] == "destroy":
        return ["It falls at once."]
    if forecast:
        return [*_changes(side, forecast.side), _outlook(side, decision, forecast)]
    # What a card does is on the card, which the inspector shows.
    is_card = last[0] in ("take", "first", *question.takes) or isinstance(question, OptionChoice)
    detail = "" if is_card else question.detail(last)
    return [f"{detail[0].upper()}{detail[1:]}."] if detail else []


def _changes(side: Side, later: Side) -> Iterator[str]:
    for whose, now, then in (("Your", side, later), ("Their", side.enemy, later.enemy)):
        if now.soldier and not then.soldier:
            yield f"{whose} soldier leaves the duel."
        elif now.soldier and then.soldier and rank(now.soldier) != rank(then.soldier):
            yield f"{whose} rank: {rank(now.soldier)} → {rank(then.soldier)}."
        marked = {piece.id for piece in now.in_play if piece.marked}
        for piece in then.in_play:
            if piece.marked and piece.id not in marked:
                yield f"{whose} {piece.name} falls at clean-up."


def _outlook(side: Side, decision: Decision, forecast: Forecast) -> str:
    state = side.state
    if forecast.chooser is not None:
        return f"Then {'you' if forecast.chooser == side.seat else 'they'} make a choice."
    if state.phase not in ("Draft", "Reactions"):
        return ""
    if decision.picks != (PASS,) or not isinstance(decision.question, ReactionChoice):
        return f"If nothing more happens, {_end(forecast.side)}"
    is_last = state.events[-1] == Passed(side.enemy.seat)
    return f"{'That ends the Reactions, and' if is_last else 'Unless they answer,'} {_end(side)}"


def _end(side: Side) -> str:
    winner = side if side.enemy.bluffed else standing(side.state)
    if isinstance(winner, str):
        return f"it is a {winner}."
    earned, who = winnings(winner), "you" if winner is side else "they"
    is_last = winner.vp + earned >= side.state.target
    return f"{who} win {earned} VP{' and the match!' if is_last else '.'}"
