"""A watched game as plain lines, or as JSON."""

import shutil
from pathlib import Path

import trio

from facedown.cli.logs.verdicts import describe, json_fields
from facedown.cli.replay.json_events import start_event, step_event
from facedown.cli.replay.slides import board_lines, story_lines
from facedown.cli.terminal.console import Console
from facedown.cli.terminal.output import emit, say, warn
from facedown.cli.watch.live_recording import LiveRecording
from facedown.cli.watch.tally import Tally
from facedown.p2p.net.link import Link
from facedown.p2p.watch.follower import Spectator
from facedown.p2p.watch.match_copy import MatchCopy
from facedown.protocol.verify.verifier import Report, Verdict

WAITING = "Connected. Waiting for the match to begin."


class Printing(Spectator):
    """Prints in a thread, so that a reader who is slow does not stop the heartbeats."""

    def __init__(self) -> None:
        self.verdicts: list[Verdict] = []
        self.tally = Tally()
        self.recording: LiveRecording | None = None
        self._has_connected = False

    def notice(self, text: str) -> None:
        warn(text)

    def connected(self, link: Link | None) -> None:
        if link and not self._has_connected:
            self._has_connected = True
            self.notice(f"Watching. {link.route.text}")

    async def advanced(self, copy: MatchCopy) -> None:
        if not self.recording or self.recording.referee is not copy.referee:
            self.recording = LiveRecording(copy.referee)
            self.print_start(self.recording)
        await trio.to_thread.run_sync(self.print_news, self.recording)

    async def ended(self, copy: MatchCopy) -> None:
        assert self.recording
        self.print_end(self.recording, copy)
        self.note_end(self.recording.report, copy)

    def note_end(self, report: Report, copy: MatchCopy) -> None:
        self.verdicts.append(report.verdict)
        self.tally.add(copy.referee)
        if copy.log and not copy.log.is_written:
            self.notice(f"The log could not be written to {copy.log.path} ({copy.log.fault}).")

    def print_start(self, recording: LiveRecording) -> None:
        raise NotImplementedError

    def print_news(self, recording: LiveRecording) -> None:
        raise NotImplementedError

    def print_end(self, recording: LiveRecording, copy: MatchCopy) -> None:
        raise NotImplementedError


def _log_of(copy: MatchCopy | None) -> Path | None:
    return copy.log.path if copy and copy.log and copy.log.is_written else None


def verdict_text(report: Report, copy: MatchCopy | None = None) -> str:
    return describe(_log_of(copy) or Path("Verdict"), report)  # which heads it


def end_event(report: Report, copy: MatchCopy | None = None) -> dict[str, object]:
    log = _log_of(copy)
    return {"event": "end", **json_fields(log or Path(), report), "file": log and str(log)}


class AsJson(Printing):
    def print_start(self, recording: LiveRecording) -> None:
        emit(start_event(recording))

    def print_news(self, recording: LiveRecording) -> None:
        for moment in recording.news():
            emit(step_event(recording, moment))

    def print_end(self, recording: LiveRecording, copy: MatchCopy) -> None:
        for moment in recording.finish():
            emit(step_event(recording, moment))
        emit(end_event(recording.report, copy))


class InLines(Printing):
    """All the story, with the board as each turn begins. A turn that is past gets no board."""

    _turn = 0  # whose board was printed last

    async def ended(self, copy: MatchCopy) -> None:
        await super().ended(copy)
        if self.recording and self.tally.games > 1 and copy.referee.result:
            say(self.tally.text(self.recording))

    def print_start(self, recording: LiveRecording) -> None:
        self._turn = 0

    def print_news(self, recording: LiveRecording) -> None:
        width = shutil.get_terminal_size().columns
        for moment in recording.news():
            Console().write(story_lines(moment, width))
        if recording.last_turn != self._turn and not recording.referee.result:
            self._turn = recording.last_turn
            self._print_board(recording)

    def print_end(self, recording: LiveRecording, copy: MatchCopy) -> None:
        recording.finish()
        self._print_board(recording)
        say(verdict_text(recording.report, copy))

    def _print_board(self, recording: LiveRecording) -> None:
        if recording.now and recording.now.step:
            width = shutil.get_terminal_size().columns
            Console().write([[], *board_lines(recording, recording.now, width), []])
