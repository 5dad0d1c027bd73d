"""A moment in a beat: the one that is live, those on the way to it, and those after a choice."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from facedown.engines.battlecon import events
from facedown.engines.battlecon.bot.lookahead import Branch
from facedown.engines.battlecon.state import Card, Fighter, State, Trigger
from facedown.engines.battlecon.stats import Figures, figures
from facedown.engines.game import Event
from facedown.engines.questions import Move, Seat

PHASES = CHOOSE, ANTE, REVEAL, START, ATTACKS, END = (
    "Choose", "Ante", "Reveal", "Start", "Attacks", "End",
)  # fmt: skip
_STEPS = {Trigger.START: START, Trigger.END: END}
_ORDERING = (events.WentFirst, events.SeizedTheBeat)
_MOVING = (events.Moved, events.Placed, events.MarkerMoved)
_WORTH_A_PAUSE = (*_ORDERING, *_MOVING, events.Damaged, events.Missed, events.AttackLost)
_MISSES = {"it is dodged": "it was dodged", "the distance is": "out of range"}  # by how each opens


class Moment(NamedTuple):
    state: State
    story: Sequence[Event]  # of this beat
    phase: str
    figures: Mapping[Seat, Figures]  # of the attacks that are revealed


def beat_until(story: Sequence[Event], end: int) -> Sequence[Event]:
    starts = (at for at in reversed(range(end)) if isinstance(story[at], events.BeatBegan))
    return story[next(starts, 0) : end]


def live(state: State) -> Moment:
    story = beat_until(state.events, len(state.events))
    shown = {me.seat: figures(me) for me in state.fighters if me.attack.cards}
    if state.before_start:
        asked = Branch(state.before_start, state.choices).question
        phase = _STEPS.get(asked.trigger, ATTACKS) if asked else ATTACKS
    elif shown:
        phase = REVEAL
    else:
        phase = ANTE if any(isinstance(event, events.Anted) for event in story) else CHOOSE
    return Moment(state, story, phase, shown)


def cards_revealed(me: Fighter, event: events.Revealed) -> tuple[Card, ...]:
    return tuple(me.card(Card(name).id) for name in event.cards)


def on_the_way(before: Moment, news: Sequence[Event]) -> Iterator[tuple[int, Moment]]:
    """The rules may run through a whole fight at once. Each count is of the events since the last.

    Only what is worth watching is acted out: the attacks, positions, life and stuns.
    """
    state, shown, told = before.state.copy(), dict(before.figures), 0
    for count, event in enumerate(news[:-1], 1):
        if isinstance(event, events.Recycled):
            return
        _act_out(state, event)
        if isinstance(event, events.Revealed):
            shown[event.seat] = event.figures
        is_stun_next = isinstance(news[count], events.Stunned)
        if isinstance(event, (*_WORTH_A_PAUSE, events.Stunned)) and not is_stun_next:
            phase = REVEAL if isinstance(event, _ORDERING) else ATTACKS
            story = [*before.story, *news[:count]]
            yield count - told, Moment(state.copy(), story, phase, dict(shown))
            told = count


def _act_out(state: State, event: Event) -> None:
    fighters = state.fighters
    match event:
        case events.Revealed(seat):
            fighters[seat].attack.cards = cards_revealed(fighters[seat], event)
        case events.FinisherPaid(seat, force):
            fighters[seat].force -= force
            fighters[seat].finisher = None
        case events.Moved(seat, verb=verb, space=space):
            fighters[1 - seat if verb in ("push", "pull") else seat].space = space
        case events.Placed(seat, space=space):
            fighters[seat].space = space
        case events.MarkerMoved(seat, space=space):
            fighters[seat].marker = space
        case events.Damaged(seat, life=life) | events.LifeLost(seat, life=life):
            fighters[seat].life = life
        case events.Stunned(seat):
            fighters[seat].attack.stunned = True
        case events.WentFirst(seat) | events.SeizedTheBeat(seat):
            state.active = seat


def attack_results(story: Sequence[Event], seat: Seat) -> list[str]:
    """How the seat's attack has fared in a beat, such as ["first", "hit for 3"]."""
    words: list[str] = []
    for event in story:
        match event:
            case events.Clashed():
                words = ["clashed"]
            case events.WentFirst(first) | events.SeizedTheBeat(first):
                words = ["first" if first == seat else "second"]
            case events.Damaged(target, damage) if target != seat:
                words.append(f"hit for {damage}")
            case events.Missed(whose, why=why) if whose == seat:
                words.append(f"missed: {_in_brief(why)}")
            case events.Stunned(whose) if whose == seat:
                words.append("stunned")
            case events.AttackLost(whose) if whose == seat:
                words = [*(word for word in words if word != "stunned"), "no attack: stunned"]
    return words


def _in_brief(why: str) -> str:
    return next((brief for start, brief in _MISSES.items() if why.startswith(start)), why)


class Forecast(NamedTuple):
    """What a choice within an effect leads to, until somebody must choose again."""

    story: Sequence[Event]
    state: State

    @property
    def space(self) -> int | None:
        """Where the first thing to move ends up."""
        return next((event.space for event in self.story if isinstance(event, _MOVING)), None)


def forecasts(state: State, moves: Sequence[Move]) -> dict[Move, Forecast]:
    """Nothing is hidden after the reveal, so these are certain."""
    assert state.before_start
    found = {}
    for move in moves:
        branch = Branch(state.before_start, state.choices)
        branch.state.events.clear()
        branch.play(move)
        found[move] = Forecast(branch.state.events, branch.state)
    return found
