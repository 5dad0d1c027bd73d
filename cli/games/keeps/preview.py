"""A move in the making, in words: what it costs, and what would come of it."""

from operator import sub

from facedown.cli.games.keeps.forecast import COUNTERED, DIES, RETURNS, Fate, Forecast, figures_of
from facedown.engines.decision import Decision
from facedown.engines.keeps.choices.combat import AttackChoice, Declaration
from facedown.engines.keeps.choices.play import PlayChoice, paid_in, payment_in
from facedown.engines.keeps.mana import COLOURS, Mana, mana_text
from facedown.engines.keeps.state import Keep, Piece, Side
from facedown.engines.questions import DONE, Move

_MOST_NAMED = 3  # of the armies that share a fate. The board marks them all
_PLURALS = {DIES: "die", RETURNS: "return to the hand", COUNTERED: "are countered"}


def mana_left(side: Side, decision: Decision) -> Mana:
    """Once the play that is being picked is paid for."""
    is_play = isinstance(decision.question, PlayChoice) and decision.picks
    paid = paid_in(decision.picks) if is_play else ()
    return tuple(map(sub, side.mana, paid)) if paid else side.mana


def preview(side: Side, decision: Decision, forecast: Forecast) -> list[str]:
    question, first = decision.question, decision.picks[0]
    lines = [_spending(side, decision, first)] if isinstance(question, PlayChoice) else []
    if results := _results(side, forecast):
        lines += [_assumption(side, decision), *results]
    elif isinstance(question, AttackChoice) and first == DONE:
        lines.append("Nobody attacks.")
    if (chooser := forecast.rehearsal.chooser) is not None:
        lines.append(f"Then {'you' if chooser == side.seat else 'they'} make a choice.")
    if forecast.rehearsal.turns_up:
        lines.append("Then a card is turned up, which may change more.")
    return lines


def _spending(side: Side, decision: Decision, move: Move) -> str:
    question = decision.question
    assert isinstance(question, PlayChoice)
    if move[0] == "resource":
        return (
            f"As a resource it gives 1 {COLOURS[question.card(move).colour]} each turn, from now."
        )
    if move == DONE:
        kept = mana_text(tuple(map(sub, side.mana, side.temporary)))
        is_unused = bool(side.hand_size) and not side.played_resource
        return f"{'You have played no resource. ' * is_unused}You keep {kept} for Reactions."
    if not payment_in(move):
        return ""
    paid = paid_in(decision.picks)
    return f"Pays {mana_text(paid)}, leaving {mana_text(mana_left(side, decision))}."


def _assumption(side: Side, decision: Decision) -> str:
    state, question = side.state, decision.question
    if isinstance(question, AttackChoice) or (state.attacks and state.phase == "Attack"):
        return "With no block or answer:"
    is_play = isinstance(question, PlayChoice) and decision.picks[0][0] not in ("activate", "use")
    return "Unless they answer:" * (is_play or isinstance(question, Declaration))


def _results(side: Side, forecast: Forecast) -> list[str]:
    """What matters most comes first."""

    def called(piece: Piece) -> str:
        name = f"Keep {piece.lane}" if isinstance(piece, Keep) else piece.name + piece.label
        return f"{'Your' if piece.side.seat == side.seat else 'Their'} {name}"

    def change(fate: Fate) -> str:
        how = f" {fate.end}" if fate.end else f": {figures_of(fate.piece)} → {fate.figures}"
        return f"{called(fate.piece)}{how}."

    lines, alike = [], dict[tuple[bool, str], list[Fate]]()
    if outcome := forecast.rehearsal.outcome:
        ends = {side.seat: "You win the match!", None: "The match is drawn."}
        lines.append(ends.get(outcome.winner, "You lose the match!"))
    for fate in sorted(forecast.fates.values(), key=lambda fate: not fate.end):
        if isinstance(fate.piece, Keep):
            lines.append(change(fate))
        else:
            alike.setdefault((fate.piece.side.seat == side.seat, fate.end), []).append(fate)
    for (is_mine, end), fates in alike.items():
        if len(fates) > _MOST_NAMED:
            whose = "your" if is_mine else "their"
            lines.append(f"{len(fates)} of {whose} armies {_PLURALS.get(end, 'change')}.")
        else:
            lines += [change(fate) for fate in fates]
    return lines
