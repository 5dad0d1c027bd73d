"""The arbiter in a player's words: its clock, what it holds, and what can be done about it."""

import math
import time
from dataclasses import replace

from facedown.cli.terminal.console import Panel
from facedown.cli.terminal.durations import time_in_words
from facedown.p2p.match.arbitration import ArbiterState
from facedown.p2p.match.live import Match
from facedown.protocol.header import Arbiter
from facedown.protocol.safe_text import fingerprint

_DOWN = "The arbiter cannot be reached, and its clock may be running."
_PAUSED = "The arbiter cannot store moves just now, so its clock has stopped."
_DOWN_AT_THE_END = "The arbiter cannot be reached, and does not have the result yet."
_NOT_ADMITTED = "The arbiter cannot be reached, and play cannot begin without it."
_MAY_LEAVE = "The arbiter has your moves, so you can leave and resume later."


def term_in_words(arbiter: Arbiter) -> str:
    limit = time_in_words(arbiter.limit / 1000)
    return f"key {fingerprint(arbiter.key.hex())} and a limit of {limit} for each move"


def _alarm(match: Match, state: ArbiterState) -> str:
    """What the player must not miss, for as long as it holds."""
    opponent = match.opponent
    if state.status == "down":
        if not match.saved.arbiter_note.token:
            return _NOT_ADMITTED
        if match.result:
            return _DOWN_AT_THE_END
        return _PAUSED if state.is_paused else _DOWN
    if match.result:
        return ""
    if state.status == "waiting" and not (match.route or match.header.terms.league):
        return f"Play cannot begin until {opponent} is at the arbiter while you are."
    if state.is_ruled_late:
        return f"The arbiter has ruled you late. You lose unless {opponent} chooses to play on."
    if state.is_claiming:
        return f"You have claimed, and {opponent} has a last grace. Type claim off to withdraw."
    if state.is_grace and state.timed == match.seat:
        return f"{opponent} has claimed a forfeit. Move before the grace ends, or you lose."
    if state.may_claim:
        return f"{opponent} is past the arbiter's limit. Type claim to win by forfeit."
    return ""


def _is_alone(match: Match, state: ArbiterState) -> bool:
    """Whether nothing is left to do but wait for an opponent who is away."""
    return state.has_all and not state.has_opponent and state.timed == 1 - match.seat


def with_arbiter(panel: Panel, match: Match) -> Panel:
    """Of our own clock and the arbiter's, it shows the one that runs out first."""
    if not (arbitration := match.arbitration):
        return panel
    state, deadline = arbitration.state, time.monotonic() + arbitration.seconds
    is_stuck = match.seat in match.referee.waiting_for and not (match.decision or match.progress)
    if state.status == "waiting":
        panel = replace(panel, status=f"Waiting for {match.opponent} to reach the arbiter.")
    elif state.status != "connected" and is_stuck:
        panel = replace(panel, status="Waiting for the arbiter.")
    if deadline < (panel.deadline or math.inf) and state.step == match.referee.lockstep.step:
        timer = "grace" if state.is_grace else "arbiter"
        panel = replace(panel, deadline=deadline, timer=timer)
    if alarm := _alarm(match, state):
        timer = panel.timer or "your clock" * bool(panel.deadline)
        return replace(panel, legend=alarm, absence=True, timer=timer)
    return replace(panel, legend=_MAY_LEAVE) if _is_alone(match, state) else panel


class ArbiterNews:
    """Tells each change once."""

    def __init__(self) -> None:
        self.is_urgent = False  # whether the latest news calls the player back
        self._match: Match | None = None
        self._state, self._alarm, self._clock_told = ArbiterState(), "", 0
        self._fault: str | None = None
        self._is_opponent_away = False

    def since_last(self, match: Match) -> list[str]:
        assert match.arbitration
        if match is not self._match:
            self._match, self._state, self._alarm, self._clock_told = match, ArbiterState(), "", 0
        before, state = self._state, match.arbitration.state
        news, alarm = [], _alarm(match, state)
        if before.status == "down" and state.status != "down":
            news.append("The arbiter is reached again.")
            self._fault = None
        self.is_urgent = bool(alarm) and alarm != self._alarm
        if self.is_urgent:
            has_clock = state.is_grace and state.status == "connected"
            left = f" {time_in_words(match.arbitration.seconds)} left." if has_clock else ""
            news.append(alarm + left)
        if state.fault and state.fault != self._fault:
            news.append(state.fault)
            self._fault = state.fault
        # A visit to the arbiter alone may be no more than a look at the clock.
        if state.has_all and not match.result:
            if self._is_opponent_away and match.route:
                self._is_opponent_away = False
                news.append(f"Connected to {match.opponent}.")
            elif not (self._is_opponent_away or state.has_opponent or match.route):
                self._is_opponent_away = True
                news.append(f"{match.opponent} is away. Play goes on through the arbiter.")
        self._state, self._alarm = state, alarm
        return news

    def clock(self, match: Match) -> str:
        """For printed lines, once for each step that leaves a player waiting or thinking."""
        assert match.arbitration
        state = match.arbitration.state
        if state.timed is None or not state.has_all or state.step == self._clock_told:
            return ""
        if state.timed == match.seat and not match.is_asking:
            return ""
        self._clock_told = state.step
        return _clock(match) + f" {_MAY_LEAVE}" * _is_alone(match, state)


def _clock(match: Match) -> str:
    assert match.arbitration
    is_ours, seconds = match.arbitration.state.timed == match.seat, match.arbitration.seconds
    who = "You have" if is_ours else f"{match.opponent} has"
    return f"{who} {time_in_words(seconds) if seconds else 'no time'} left on the arbiter's clock."


def why_no_claim(match: Match) -> str:
    assert match.arbitration
    state = match.arbitration.state
    if match.saved.open_claim:
        return "Your claim is with the arbiter. Type claim off to withdraw it."
    if state.status != "connected":
        return "No claim can be made until the arbiter is reached."
    if state.is_ruled_late:
        return "The arbiter has ruled you late, so you cannot claim."
    if match.seat in match.referee.waiting_for:
        return "It is your move, so there is nothing to claim."
    if state.timed is not None and match.arbitration.seconds:
        return f"It is too early to claim. {_clock(match)}"
    return "There is nothing to claim now."


def parting_words(match: Match) -> str:
    """Where a player who is leaving stands with the arbiter."""
    if not match.arbitration or match.saved.info.settled:
        return ""
    state = match.arbitration.state
    if not match.saved.arbiter_note.token and match.header.terms.league:
        return "Your game has not begun, and you may be ruled absent."
    if not match.saved.arbiter_note.token:
        return "The arbiter has not admitted the match. To begin it, both resume at the same time."
    if not state.has_all:
        risk = "" if match.result else ", and its clock may be running"
        return f"The arbiter may not have all your moves{risk}: `facedown resume` sends them."
    if match.result:
        return "The arbiter has the result."
    if state.is_claiming:
        return "Your claim is with the arbiter. `facedown resume` fetches its answer."
    if state.may_claim:
        return f"{match.opponent} is past the arbiter's limit: you can resume and type claim."
    whose = "your" if match.seat in match.referee.waiting_for else f"{match.opponent}'s"
    clock = f" {_clock(match)}" if state.timed is not None else ""
    return f"The arbiter has all your moves. It is {whose} move.{clock}"
