"""A match for a person: the story, the board, the open question and their commands."""

import math
import sys
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from random import SystemRandom

import trio

from facedown.cli.match_setup.deck_lookup import saved_names
from facedown.cli.play import between_games, line_input, pregame
from facedown.cli.play.frontend import Frontend
from facedown.cli.play.game_prompt import TOO_EARLY, GamePrompt
from facedown.cli.terminal.console import Typed
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.stdin import STDIN
from facedown.cli.terminal.styled import Line
from facedown.cli.view import autocomplete
from facedown.cli.view.alerts import watch_clock
from facedown.cli.view.game_view import View
from facedown.cli.view.pages import command_in
from facedown.cli.view.panels import match_panel
from facedown.engines.decision import Decision
from facedown.engines.game import Event, Game
from facedown.p2p.addresses import Address
from facedown.p2p.errors import UserError
from facedown.p2p.match.clock import clock_in_words, is_uneven
from facedown.p2p.match.live import Match
from facedown.p2p.match.proof_thread import Progress
from facedown.p2p.match.rematch import Rematch
from facedown.p2p.net.routes import Reachability
from facedown.p2p.start.invite import Invite
from facedown.p2p.storage.journal import SHORT_ID
from facedown.protocol.header import Terms
from facedown.protocol.verify.verifier import Report

SPILL_SECONDS = 0.7  # after the clock takes a half-typed line, the rest of it is still coming
PROGRESS_SECONDS = 3  # between the plain lines that follow a proof
_NOT_ASKED = "Nothing is asked of you now. Type help for the commands."
_TOO_LATE = "That may have been meant for the question that ran out of time, so it was not used."


class Shell(Frontend):
    def __init__(self, bot: str | None, prompt: GamePrompt | None = None) -> None:
        super().__init__(bot)
        self._prompt = prompt or GamePrompt()
        self._match: Match
        self._view: View
        self._distrust_until = 0.0
        self._route_told = ""
        self._sent = ""  # the last move, until something comes of it
        self._saved_decks: list[str] = []  # as offered
        self._senders: trio.Nursery | None = None
        self._progress_told: tuple[Progress | None, float] = (None, 0)  # in plain lines, and when

    @property
    def is_person(self) -> bool:
        return not self.bot and STDIN.is_terminal and bool(sys.stdout and sys.stdout.isatty())

    @asynccontextmanager
    async def opened(self, interrupt: Callable[[], None]) -> AsyncIterator[None]:
        async with self._prompt.opened(interrupt, draws=not self.bot and DISPLAY.draws):
            self._prompt.show_status("Connecting.")
            yield

    # Before and after each game.

    async def allows_public_relays(self, stun: Address | None) -> bool | None:
        return await pregame.ask_about_public_relays(self._prompt, stun)

    def invited(self, invite: Invite, reachability: Reachability) -> None:
        pregame.show_invite(self._prompt, invite, reachability)

    async def accepts(self, host: str, terms: Terms, changes: list[str], *, unasked: bool) -> bool:
        pregame.show_terms(self._prompt, host, terms, changes, self.score.best_of)
        return unasked or await pregame.ask_to_accept(self._prompt)

    async def pick_again(self, problem: str, game: Game) -> str | None:
        return None if self.bot else await pregame.ask_for_deck(self._prompt, problem, game)

    def started(self, match: Match) -> None:
        self._match, self._prompt.game, self._distrust_until = match, self, 0
        if (best_of := self.score.best_of) > 1:
            self._prompt.tell(f"Game {self.score.played + 1}, best of {best_of}.", "move")
        self._view = View(self._prompt.console, match.game, match.seat, match.names)
        tip = "" if self.bot else " Type help at any time."
        self._prompt.tell(f"{match.game.title}: {' against '.join(match.names)}.{tip}", "move")
        clock = match.header.terms.clock
        if is_uneven(clock) and not match.is_practice:
            self.notice(f"Clock: {clock_in_words(clock)}.")
        if match.may_not_have_begun:
            self.notice(
                f"Nothing of this game has come from {match.opponent}, so it may never have begun "
                "for them. If their `facedown matches` does not list "
                f"{match.header.match.hex()[:SHORT_ID]}, type leave and start a new match. "
                "This one then counts for nothing."
            )

    def ended(self, log: Path, report: Report) -> None:
        names = self._match.names
        between_games.show_result(self._prompt, log, report, self.score, names, self.is_person)

    async def between_games(self, rematch: Rematch) -> None:
        if self.is_person:
            self._prompt.game = None
            chat = partial(line_input.chat, self, self._match)
            await between_games.offer_next_game(self._prompt, rematch, chat)
        else:
            rematch.agree()

    # What the match tells us.

    def update(self, match: Match, events: Sequence[Event]) -> None:
        new_question = self.is_new_question(match)
        self._view.tell(events, new_question=new_question)
        if new_question and match.decision and match.decision.question.picks_deck:
            self._offer_saved_decks(match)
        if new_question or events:
            self._sent = ""
        # Some hands take longer to draw, which must not hold up a pass that goes at once.
        if not match.passing or match.clock.left:
            self.ask(match)

    def _offer_saved_decks(self, match: Match) -> None:
        try:
            self._saved_decks = saved_names(match.game)
            if self._saved_decks:
                self._prompt.tell(f"Your saved decks: {', '.join(self._saved_decks)}.")
        except UserError as error:  # a starter can still be played
            self.notice(str(error))

    def ask(self, match: Match) -> None:
        if not self.bot:
            view, size = self._view, self._prompt.console.size
            panel = match_panel(match, view.board, self.question, size, self._sent, view.news_rows)
            view.show(panel)

    def progressed(self, match: Match) -> None:
        if self._prompt.screen:
            self.ask(match)
        elif progress := match.progress:
            told, when = self._progress_told
            if progress is not told or time.monotonic() > when + PROGRESS_SECONDS:
                self._progress_told = (progress, time.monotonic())
                self._prompt.tell(progress.text)

    def pause(self, match: Match) -> float:
        """An instant pass would tell a person that the hand has nothing to play."""
        window = match.decision.question.window if match.decision else None
        if self.bot or match.is_practice or (window and not window.urgent):
            return 0
        return SystemRandom().uniform(0.4, 1.4)

    def hear(self, match: Match, text: str) -> None:
        self._prompt.tell(f"<{match.opponent}> {text}", "chat")

    def said(self, match: Match, text: str) -> None:
        self._prompt.tell(f"<{match.names[match.seat]}> {text}", "chat")

    def notice(self, text: str) -> None:
        self._prompt.tell(text, "notice")

    def route_changed(self, match: Match) -> None:
        if (route := match.route) and route.kind != self._route_told and not match.is_practice:
            self._route_told = route.kind
            self._prompt.tell(route.text)

    def findable(self, match: Match) -> None:
        if not match.is_practice:
            self.notice("If your opponent cannot find you again, they can run:")
            at = " --at ".join(map(str, match.addresses))
            self._prompt.tell_unwrapped(f"  facedown resume --at {at}")

    def refuse(self, match: Match, reason: str) -> None:
        self._prompt.tell(reason, "refusal")

    def time_up(self, match: Match) -> None:
        if not (screen := self._prompt.screen):
            self._distrust_until = math.inf  # whatever is being typed is out of our sight
            return
        typed, decision = screen.typing, match.decision
        if typed.text.strip() and not command_in(typed.text):
            if decision and typed.question == self.question:
                decision.set_picks(autocomplete.picks_so_far(decision, typed.text))
            screen.clear_typing()
            self._distrust_until = time.monotonic() + SPILL_SECONDS

    # What the prompt asks of us.

    def preview(self, typed: Typed) -> list[Line]:
        decision = self._match.decision if typed.question == self.question else None
        return autocomplete.preview(decision, typed.text, self._prompt.console.size.columns)

    def complete(self, line: str) -> list[str]:
        return autocomplete.completions(self._match.decision, line)

    def redraw(self) -> None:
        self.ask(self._match)

    # What the player types.

    async def take_lines(self, match: Match) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(watch_clock, match, self._hurry)
            if self._prompt.screen:
                await self._take_typed(match)
            else:
                await line_input.read_stdin(self, match, self.obey, self.answer)
            nursery.cancel_scope.cancel()

    def _hurry(self, seconds: int) -> None:
        self._prompt.console.ring()
        if not self._prompt.screen:  # where the countdown cannot be seen
            self.notice(f"{seconds} s left.")

    async def _take_typed(self, match: Match) -> None:
        async with trio.open_nursery() as self._senders:
            while typed := await self._prompt.next_line(self.question):
                if await self.obey(match, typed.text):
                    continue
                if typed.question != self.question:
                    self.refuse(match, TOO_EARLY)
                else:
                    await self.answer(match, typed.text)

    async def send(self, match: Match, decision: Decision) -> None:
        """A move can set off a long proof, and the lines typed meanwhile must not wait for it."""

        async def submit(task_status: trio.TaskStatus[None]) -> None:
            task_status.started()  # so the move is ahead of a `leave` typed straight after it
            await match.submit(decision)

        self._sent = ", ".join(map(decision.question.text, decision.picks))
        await (self._senders.start(submit) if self._senders else match.submit(decision))

    async def answer(self, match: Match, line: str) -> None:
        late, self._distrust_until = time.monotonic() < self._distrust_until, 0
        if late:
            self.refuse(match, _TOO_LATE)
        elif match.decision and match.decision.question.picks_deck and self._is_saved(line):
            await line_input.answer_question(self, match, f"deck {line}")
        else:
            await line_input.answer_question(self, match, line)

    def _is_saved(self, line: str) -> bool:
        """A number is always the list's, whatever a deck is called."""
        name = line.strip().casefold()
        return not name.isdecimal() and name in map(str.casefold, self._saved_decks)

    async def obey(self, match: Match, line: str) -> bool:
        page = self._view.read(line, match.secrets, match.decision if match.is_asking else None)
        self.ask(match)
        if page or not line.strip() or await line_input.obey_command(self, match, line):
            return True
        # A script's lines wait for their questions, but a person's must not.
        if STDIN.is_terminal and not match.is_asking:
            self.refuse(match, _NOT_ASKED)
            return True
        return False
