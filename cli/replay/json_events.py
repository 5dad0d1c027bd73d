"""A recording as the events of `--json`."""

from facedown.cli.replay.recording import Moment, Recording


def start_event(recording: Recording) -> dict[str, object]:
    seat = recording.seat if recording.hand else None
    return {"event": "start", "game": recording.game.name, "players": recording.names, "seat": seat}


def step_event(recording: Recording, moment: Moment) -> dict[str, object]:
    place = {"step": moment.step, "turn": moment.turn}
    events = [text for text, _ in moment.events]
    return {"event": "step", **place, "events": events, "view": recording.view(moment)}
