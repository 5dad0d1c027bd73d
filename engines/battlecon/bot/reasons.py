"""What the expert's move achieves, in words that complete "It ..."."""

from collections.abc import Iterable, Sequence

from facedown.engines.battlecon import events, rules
from facedown.engines.battlecon.bot.lookahead import Branch, Lookahead
from facedown.engines.battlecon.bot.values import prospects
from facedown.engines.battlecon.state import Fighter, State
from facedown.engines.questions import Answer, Move, Seat


def of_set_up(me: Fighter, picks: Answer) -> str:
    out = [move[1] for move in picks]
    *some, last = [base.name for base in me.bases if base.id not in out]
    return f"keeps {', '.join(some)} and {last} for the first beat"


def of_attack(me: Fighter, revealed: Iterable[tuple[State, float]]) -> str:
    """`revealed` has the beats that are likely to follow, each with its odds."""
    whole = hits = dealt = taken = wins = 0.0
    for state, odds in revealed:
        whole += odds
        if rules.find_active(state):  # or else a clash, in which nobody is hurt yet
            after = _fought(state, [], me.seat)
            mine = after.fighters[me.seat]
            hits += odds * any(
                isinstance(e, events.Hit) and e.seat == me.seat for e in after.events
            )
            dealt += odds * (me.opponent.life - mine.opponent.life)
            taken += odds * (me.life - mine.life)
            wins += odds * (not mine.opponent.life)
    if wins / whole >= 0.25:
        return f"knocks them out {_often(wins / whole)}"
    if hits / whole < 0.05:
        return f"is unlikely to hit, and takes {_about(taken / whole)} damage"
    trade = f"deals {_about(dealt / whole)} damage and takes {_about(taken / whole)}"
    return f"hits {_often(hits / whole)}, {trade}"


def of_choice(me: Fighter, move: Move) -> str:
    """Nothing is hidden after the reveal, so this holds if both play their best."""
    start = me.state.before_start
    assert start
    mine = _fought(start, [*me.state.choices, move], me.seat).fighters[me.seat]
    other = mine.opponent
    if not (mine.life and other.life):
        return "leads to a knockout" if mine.life else "cannot stop the knockout"
    dealt, taken = me.opponent.life - other.life, me.life - mine.life
    escapes = other.attack.cards[-1].power is not None and _is_yet_to_attack(me.opponent)
    done = [
        f"deals {dealt} damage" * bool(dealt),
        "stuns them" * (other.attack.stunned and not me.opponent.attack.stunned),
        f"takes {taken}{' damage' * (not dealt)}" if taken else "takes no damage" * escapes,
        f"readies {mine.finisher.name}" if mine.finisher and move == ("flip",) else "",
    ]
    ending = f"ends the beat at distance {mine.distance}"
    return f"{', '.join(said)} and {ending}" if (said := [*filter(None, done)]) else ending


def _is_yet_to_attack(me: Fighter) -> bool:
    for event in reversed(me.state.events):
        if isinstance(event, events.BeatBegan):
            break
        if isinstance(event, events.Hit | events.Missed | events.AttackLost) and (
            event.seat == me.seat
        ):
            return False
    return not me.attack.stunned


def _about(damage: float) -> str:
    return f"about {round(damage)}" if round(damage) else "little"


def _often(share: float) -> str:
    tenths = max(round(10 * share), 1)
    return "nearly every time" if tenths == 10 else f"about {tenths} in 10 times"


def _fought(start: State, choices: Sequence[Move], seat: Seat) -> State:
    """The end of the fight, with each later choice made as a bot would make it."""
    branch = Branch(start, choices)
    state, ahead = branch.state, Lookahead(seat, prospects)
    state.before_start = start
    while question := branch.question:
        values = {move: ahead.of_move(state, question.trigger, move) for move in question.options}
        branch.play((max if question.seat == seat else min)(values, key=values.__getitem__))
    return state
