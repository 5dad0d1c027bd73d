"""What the shell and `--json` share: what a player is told and asked, from invite to verdict."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random

from facedown.cli.play.arbiter_news import ArbiterNews
from facedown.cli.play.auto_pass import AutoPass
from facedown.cli.play.queued_lines import QueuedLines
from facedown.cli.play.watchers import OwnWatchers
from facedown.cli.terminal import output
from facedown.engines.bots import BOTS
from facedown.engines.decision import Decision
from facedown.engines.game import Game
from facedown.p2p.addresses import Address
from facedown.p2p.match.live import BotPlayer, Match, Player
from facedown.p2p.match.rematch import Rematch
from facedown.p2p.match.score import Score
from facedown.p2p.net.routes import Reachability
from facedown.p2p.start.invite import Invite
from facedown.protocol.header import Terms
from facedown.protocol.verify.verifier import Report


class Frontend(Player):
    def __init__(self, bot: str | None) -> None:
        self.bot, self.claims = bot, bool(bot)
        self.question = 0  # counts every prompt, so that a line can say which one it answers
        self.score = Score()
        self.auto_pass = AutoPass()
        self.queued = QueuedLines()
        self.is_leaving = False
        self.watchers = OwnWatchers(self.show_watch_code)
        self.arbiter_news = ArbiterNews()
        self._asked: object = None

    @property
    def is_person(self) -> bool:
        """Whether someone at a terminal can be offered a rematch."""
        return False

    @asynccontextmanager
    async def opened(self, interrupt: Callable[[], None]) -> AsyncIterator[None]:
        yield

    def warn(self, text: str) -> None:
        """Before it is opened."""
        output.warn(text)

    def lasting_notice(self, text: str) -> None:
        """One that must still be there to read after leaving."""
        self.notice(text)

    async def allows_public_relays(self, stun: Address | None) -> bool | None:
        """None if there is no answer. `stun` is the server that would be asked as well."""
        return None

    async def allows_arbiters_relays(self) -> bool:
        """Whether the public relays may be used to reach the host's arbiter."""
        return False

    def invited(self, invite: Invite, reachability: Reachability) -> None:
        raise NotImplementedError

    def show_watch_code(self, code: Invite, reachability: Reachability, is_old: bool) -> None:
        raise NotImplementedError

    async def accepts(self, host: str, terms: Terms, changes: list[str], *, unasked: bool) -> bool:
        """`changes` says how the host's card set differs from the guest's own."""
        return True

    async def pick_again(self, problem: str, game: Game) -> str | None:
        """Another deck's name or path, if there is a person to ask."""
        return None

    def begin_game(self, match: Match) -> None:
        self.started(match)
        if news := match.log_news():
            self.lasting_notice(news)
        self.watchers.begin_game(match)

    def started(self, match: Match) -> None:
        raise NotImplementedError

    def ended(self, log: Path, report: Report) -> None:
        raise NotImplementedError

    def offered(self, best_of: int) -> None:
        self.score = Score(best_of)

    async def between_games(self, rematch: Rematch) -> None:
        rematch.agree()

    @property
    def lingers(self) -> bool:
        """Whether the last board stays on screen when no game follows."""
        return False

    async def after_games(self) -> None:
        """Until the player has seen enough of it."""

    def ask(self, match: Match) -> None:
        """Show the open decision."""

    def refuse(self, match: Match, reason: str) -> None:
        raise NotImplementedError

    def refuse_move(self, match: Match, line: str, fault: Exception) -> None:
        self.refuse(match, str(fault))

    def said(self, match: Match, text: str) -> None:
        """Our own chat was sent."""

    def opponent_news(self, match: Match, text: str) -> None:
        if not match.is_practice:
            self.notice(text)

    def arbiter_changed(self, match: Match) -> None:
        for text in self.arbiter_news.since_last(match):
            self.notice(text)

    def passes(self, match: Match, decision: Decision) -> bool:
        if self.bot:
            return decision.pass_if_idle()
        game = match.game
        return self.auto_pass.passes(game, decision) or self.queued.answers(game, decision)

    def tell_if_queue_stopped(self) -> None:
        if text := self.queued.take_notice():
            self.notice(text)

    def is_new_question(self, match: Match) -> bool:
        """True once for each prompt, which then has a number of its own."""
        decision = match.decision
        asking = (decision, decision.picks) if decision and decision.moves else None
        new, self._asked = asking is not None and asking != self._asked, asking
        self.question += new
        return new and not self.bot

    async def attend(self, match: Match) -> None:
        if self.bot:
            await BotPlayer(BOTS[self.bot](Random())).attend(match)
        else:
            await self.take_lines(match)

    async def take_lines(self, match: Match) -> None:
        """Feed the player's lines to line_input.py, until the match stops."""
        raise NotImplementedError

    async def send(self, match: Match, decision: Decision) -> None:
        await match.submit(decision)
