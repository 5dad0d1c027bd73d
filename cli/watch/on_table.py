"""A watched game on the full-screen table, where one can step back while play goes on."""

import trio

from facedown.cli.play.game_prompt import GamePrompt
from facedown.cli.replay.viewer import Viewer
from facedown.cli.table.sight import Note
from facedown.cli.watch.live_recording import LiveRecording
from facedown.cli.watch.printed import WAITING, InLines, verdict_text
from facedown.p2p.net.link import Link
from facedown.p2p.watch.match_copy import MatchCopy


class LiveViewer(Viewer):
    corner = ""  # which leaves it to the route

    def __init__(self, recording: LiveRecording) -> None:
        """It shows nothing until it has caught up."""
        super().__init__(recording, is_whole=False)
        self.live, self.is_following, self.news = recording, True, ""
        self.score = ""  # over the games before it, and with it once it has ended

    def catch_up(self) -> None:
        self.add(self.live.news())

    def status(self) -> str:
        if self.is_whole:
            return ". ".join(filter(None, [super().status(), self.score]))
        if self.is_following:
            return ". ".join(filter(None, [f"{self.when}, live", self.recording.title, self.score]))
        return f"{self.place}. Play goes on: End goes back to it."

    def note(self) -> Note | None:
        if verdict := super().note():
            return verdict._replace(text=f"{verdict.text}\n{self.news}".strip())
        return Note("Watching", self.news, "changed") if self.news else None


class OnTable(InLines):
    """It goes on in lines if the table is given up."""

    def __init__(self, prompt: GamePrompt) -> None:
        super().__init__()
        self._prompt = prompt
        self._viewers: list[LiveViewer] = []  # the game on the table, then any that followed it

    def notice(self, text: str) -> None:
        self._prompt.tell(text, "notice")
        if self._viewers:
            self._viewers[0].news = text
            self._show()

    def connected(self, link: Link | None) -> None:
        if not (table := self._prompt.table):
            return super().connected(link)
        table.show_corner(f"watching, {link.route.brief}" if link else "not connected")
        if link and not self._viewers:
            self._prompt.show_status(WAITING)
        return None

    async def advanced(self, copy: MatchCopy) -> None:
        if not self._prompt.table:
            return await super().advanced(copy)
        if self.recording and self.recording.referee is copy.referee:
            viewer = self._viewers[-1]
            await trio.to_thread.run_sync(viewer.catch_up)
            viewer.news = ""
        else:
            viewer = await self._caught_up(copy)
            if self._viewers:
                viewer.news = f"The last game: {self._viewers[-1].recording.report.reason}"
            self._viewers.append(viewer)
        self._prompt.is_in_game = True
        return self._follow()

    async def _caught_up(self, copy: MatchCopy) -> LiveViewer:
        self.recording = LiveRecording(copy.referee)
        viewer = LiveViewer(self.recording)
        viewer.score = self.tally.text(viewer.live)
        await trio.to_thread.run_sync(viewer.catch_up)
        return viewer

    async def ended(self, copy: MatchCopy) -> None:
        if not self._prompt.table:
            return await super().ended(copy)
        if self._viewers[-1].live.is_ahead:
            self._viewers[-1] = await self._caught_up(copy)
        viewer = self._viewers[-1]
        viewer.add(viewer.live.finish())
        viewer.add_verdict()
        self._prompt.tell_for_good(verdict_text(viewer.recording.report, copy))
        self.note_end(viewer.recording.report, copy)
        if self.tally.games > 1:
            viewer.score = self.tally.text(viewer.live)
        return self._follow()

    def _follow(self) -> None:
        """One who has stepped back is left where they are, even when another game begins."""
        while len(self._viewers) > 1 and self._viewers[0].is_following:
            del self._viewers[0]
        viewer = self._viewers[0]
        seen = viewer.at
        if viewer.is_following:
            viewer.obey("end")
        if viewer.at != seen:
            viewer.marked_from = seen
        self._show()

    def _show(self) -> None:
        if self._prompt.table:
            self._viewers[0].show(self._prompt.table, 1)

    async def take_keys(self) -> bool:
        """True once the watcher quits, and False if the table is given up."""
        while self._prompt.table and (typed := await self._prompt.next_line(1)):
            if (table := self._prompt.table) and self._viewers:
                viewer = self._viewers[0]
                viewer.is_following, viewer.marked_from = False, None
                if not viewer.take(table, typed):
                    return True
                viewer.is_following = viewer.at_end
                self._follow()
        return False
