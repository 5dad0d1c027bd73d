"""Follows a watch code in the way that suits the terminal, and exits with the worst verdict."""

from collections.abc import Callable
from functools import partial

import trio

from facedown.cli.logs.verdicts import worst_exit_code
from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.play.timeouts import timeouts_for
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.output import emit, say
from facedown.cli.terminal.signals import run_interruptibly
from facedown.cli.watch.printed import AsJson, InLines, Printing, end_event, verdict_text
from facedown.engines.game import Unsupported
from facedown.p2p.errors import UserError, first_error
from facedown.p2p.start.invite import Invite
from facedown.p2p.storage.log_writer import check_unused
from facedown.p2p.watch.follower import Follower, Spectator
from facedown.protocol.verify.verifier import Report, Verdict


class _Watching:
    def __init__(self, follower: Callable[[Spectator], Follower], options: PlayOptions) -> None:
        self._follower, self._options = follower, options
        self.spectator: Printing = AsJson() if options.as_json else InLines()
        self.scope = trio.CancelScope()
        self.unsupported: Report | None = None

    async def run(self) -> None:
        if DISPLAY.draws and not self._options.as_json:
            await self._on_table()
        else:
            with self.scope:
                await self._follow()

    async def _on_table(self) -> None:
        from facedown.cli.play.game_prompt import GamePrompt
        from facedown.cli.watch.on_table import OnTable

        async def take_keys() -> None:
            if await table.take_keys():
                self.scope.cancel()

        prompt = GamePrompt()
        self.spectator = table = OnTable(prompt)
        async with prompt.opened(self.scope.cancel, draws=True):
            prompt.show_status("Connecting.")
            with self.scope:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(take_keys)
                    await self._follow()
                    if self.unsupported or not table.verdicts:  # or the last board stays up
                        nursery.cancel_scope.cancel()

    async def _follow(self) -> None:
        try:
            await self._follower(self.spectator).run(timeouts_for(self._options))
        except* Unsupported as group:
            reason = first_error(group)
            self.unsupported = Report(Verdict.UNSUPPORTED, f"It needs a newer facedown: {reason}.")


def watch(code: Invite, options: PlayOptions) -> int:
    network = options.network(needs_relay=not code.relay)
    return follow(partial(Follower, options.home, network, code, log=options.log), options)


def follow(follower: Callable[[Spectator], Follower], options: PlayOptions) -> int:
    if options.log:
        check_unused(options.log)
    watching = _Watching(follower, options)
    run_interruptibly(watching.run, watching.scope.cancel)
    verdicts = watching.spectator.verdicts
    if report := watching.unsupported:
        verdicts.append(report.verdict)
        if options.as_json:
            emit(end_event(report))
        else:
            say(verdict_text(report))
    if not verdicts:
        raise UserError("Stopped before there was a match to watch.")
    return worst_exit_code(verdicts)
