"""A move in the making, in words: what it costs, and how the duel would then stand."""

from facedown.cli.games.soldiers.forecast import Forecast, standing
from facedown.engines.decision import Decision
from facedown.engines.questions import PASS
from facedown.engines.soldiers.choices import DraftChoice, HandChoice, ReactionChoice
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
        return _changes(
            side, forecast, is_pass=isinstance(question, ReactionChoice) and last == PASS
        )
    # What a card does is on the card, which the inspector shows.
    is_card = last[0] in ("take", "target") or (isinstance(question, HandChoice) and last[1:])
    detail = "" if is_card or last[0] in question.takes else question.detail(last)
    return [f"{detail[0].upper()}{detail[1:].removesuffix('.')}."] if detail else []


def _changes(side: Side, forecast: Forecast, *, is_pass: bool) -> list[str]:
    later, lines = forecast.side, []
    for whose, now, then in (("Your", side, later), ("Their", side.enemy, later.enemy)):
        if now.soldier and not then.soldier:
            lines.append(f"{whose} soldier leaves the duel.")
        elif now.soldier and then.soldier and rank(now.soldier) != rank(then.soldier):
            lines.append(f"{whose} rank: {rank(now.soldier)} → {rank(then.soldier)}.")
        marked = {piece.id for piece in now.in_play if piece.marked}
        doomed = [piece for piece in then.in_play if piece.marked and piece.id not in marked]
        lines += [f"{whose} {piece.name} falls at clean-up." for piece in doomed]
    if forecast.chooser is not None:
        who = "you make" if forecast.chooser == side.seat else "they make"
        return [*lines, f"Then {who} a choice, so more may follow."]
    return [
        *lines,
        f"{'If they pass too' if is_pass else 'If nothing more happens'}, {_end(later)}",
    ]


def _end(side: Side) -> str:
    winner = side if side.enemy.bluffed else standing(side.state)
    if isinstance(winner, str):
        return f"it is a {winner}."
    earned, who = winnings(winner), "you" if winner is side else "they"
    is_last = winner.vp + earned >= side.state.target
    return f"{who} win {earned} VP{' and the match!' if is_last else '.'}"
