"""A recording as the page tells it: a frame for each line of the story, with the board just then.

One step of a log can hold the end of a duel, the clearing of the table and the start of the next
turn. So a frame's view is taken as its event is added, and not when the step is over.
"""

import json
import re
from dataclasses import dataclass
from typing import Literal

from facedown.cli.replay.recording import Recording
from facedown.engines.game import Data, Event, Game, Outcome, Secrets
from facedown.protocol.safe_text import printable

Words = list[str | int]  # a number stands for that seat's name
View = dict[str, Data]

_STAND_INS = ("\0", "\1")  # for the players' names. No card's name can hold them


@dataclass
class Frame:
    turn: int
    step: int  # of the log
    kind: Literal["start", "heading", "event", "foul", "end"]
    words: Words
    view: View


def frames_of(recording: Recording) -> list[Frame]:
    views: dict[int, View] = {}  # by the place of the event

    def view_of(game: Game, secrets: Secrets) -> View:
        copied: View = json.loads(json.dumps(game.view(recording.seat, secrets)))
        return copied

    def keep_view(game: Game, secrets: Secrets) -> None:
        views[len(game.events) - 1] = view_of(game, secrets)

    frames: list[Frame] = []
    turn = told = 0
    for moment in recording.every_step(keep_view):
        step, after, events = moment.step, view_of(moment.game, moment.secrets), moment.game.events
        if not step:
            opening = " ".join(recording.opening()[1:]) or "The match begins."
            frames.append(Frame(0, 0, "start", [opening], after))
        for place, event in enumerate(events[told:], told):
            # Only the verdict names a winner: damage or a foul can overturn what the rules said.
            if not isinstance(event, Outcome):
                turn += event.heading
                view = views.pop(place, after)
                frames.append(
                    Frame(turn, step, "heading" if event.heading else "event", _words(event), view)
                )
        told = len(events)
        if moment.sealed:
            frames.append(
                Frame(turn, step, "event", [recording.seat, "'s choice is sealed."], after)
            )
        # What follows a line in silence belongs to it, as when a summoned army arrives.
        if frames[-1].kind in ("heading", "event") and _same_phase(frames[-1].view, after):
            frames[-1].view = after
        if recording.foul and recording.foul.step == step + 1:
            frames.append(Frame(turn, step + 1, "foul", [recording.report.offence or ""], after))
    last_step = max(step, frames[-1].step)
    return [*frames, Frame(turn, last_step, "end", [recording.report.reason], after)]


def _same_phase(one: View, other: View) -> bool:
    return one.get("phase") == other.get("phase")


def _words(event: Event) -> Words:
    parts = filter(None, re.split(f"([{''.join(_STAND_INS)}])", event.text(_STAND_INS)))
    return [_STAND_INS.index(part) if part in _STAND_INS else printable(part) for part in parts]
