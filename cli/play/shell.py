"""A match for a person: the story, the board, the open question and their commands."""

import math
import sys
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import SystemRandom

import trio

from facedown.cli.match_setup.deck_lookup import saved_names
from facedown.cli.play import between_games, line_input, pregame
from facedown.cli.play.arbiter_news import term_in_words
from facedown.cli.play.frontend import Frontend
from facedown.cli.play.game_prompt import TOO_EARLY, YES_OR_NO, GamePrompt, View
from facedown.cli.play.hints import Hints, why_no_hints
from facedown.cli.play.match_status import match_panel
from facedown.cli.table.sight import Asked, Hotkey
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.replies import is_no, is_yes
from facedown.cli.terminal.stdin import STDIN
from facedown.cli.view import autocomplete
from facedown.cli.view.alerts import watch_clock
from facedown.cli.view.asked_move import Waiting
from facedown.cli.view.board import board_for
from facedown.cli.view.commands import COMMANDS, command_in
from facedown.cli.view.table_view import TableView
from facedown.engines.decision import Decision
from facedown.engines.game import Event, Game
from facedown.engines.move_text import UnreadableMove
from facedown.engines.questions import DONE, PASS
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
_RESIGN = "Resign, and lose this match? Type yes, or no to play on."
_TOO_LATE = "That may have been meant for the question that ran out of time, so it was not used."


class Shell(Frontend):
    def __init__(self, bot: str | None, prompt: GamePrompt | None = None) -> None:
        super().__init__(bot)
        self._prompt = prompt or GamePrompt()
        self._match: Match
        self._view: View
        self._distrust_until = 0.0
        self._is_muted = self._is_resigning = False
        self._route_told = ""
        self._warnings: list[str] = []
        self._untold: list[Event] = []
        self._sent = ""  # the last move, until something comes of it
        self._saved_decks: list[str] = []  # as offered
        self._hints = Hints()
        self._senders: trio.Nursery | None = None
        self._progress_told: tuple[Progress | None, float] = (None, 0)  # in plain lines, and when

    @property
    def is_person(self) -> bool:
        return not self.bot and STDIN.is_terminal and bool(sys.stdout and sys.stdout.isatty())

    @asynccontextmanager
    async def opened(self, interrupt: Callable[[], None]) -> AsyncIterator[None]:
        async with self._prompt.opened(interrupt, draws=not self.bot and DISPLAY.draws):
            self._prompt.show_status("Connecting.")
            for text in self._warnings if self._prompt.table else ():
                self._prompt.tell(text, "warning")
            yield

    def warn(self, text: str) -> None:
        super().warn(text)
        self._warnings.append(text)  # the table is about to cover it

    # Before and after each game.

    async def allows_public_relays(self, stun: Address | None) -> bool | None:
        return await pregame.ask_about_public_relays(self._prompt, stun)

    async def allows_arbiters_relays(self) -> bool:
        return await pregame.ask_about_arbiters_relays(self._prompt)

    def invited(self, invite: Invite, reachability: Reachability) -> None:
        pregame.show_invite(self._prompt, invite, reachability, self.watchers.code)

    def show_watch_code(self, code: Invite, reachability: Reachability, is_old: bool) -> None:
        if is_old:
            self._prompt.tell("Your watch code works again. Type watchers to see it.")
        else:
            pregame.show_watch_code(self._prompt, code, reachability)

    async def accepts(self, host: str, terms: Terms, changes: list[str], *, unasked: bool) -> bool:
        pregame.show_terms(self._prompt, host, terms, changes, self.score.best_of)
        return unasked or await pregame.ask_to_accept(self._prompt)

    async def pick_again(self, problem: str, game: Game) -> str | None:
        return None if self.bot else await pregame.ask_for_deck(self._prompt, problem, game)

    def started(self, match: Match) -> None:
        self._match, self._prompt.is_in_game, self._distrust_until = match, True, 0
        self._prompt.went_plain = self._go_on_in_lines
        board = board_for(match.game.name)(match.game, match.seat, match.names)
        self._view = self._prompt.view_of(board, self._commands)
        self._is_resigning = False
        if (best_of := self.score.best_of) > 1:
            self._prompt.tell(f"Game {self.score.played + 1}, best of {best_of}.", "move")
        tip = "" if self.bot else " Type help at any time."
        self._prompt.tell(f"{match.game.title}: {' against '.join(match.names)}.{tip}", "move")
        clock = match.header.terms.clock
        if is_uneven(clock) and not match.is_practice:
            self.notice(f"Clock: {clock_in_words(clock)}.")
        if arbiter := match.header.terms.arbiter:
            self._prompt.tell(f"The match has an arbiter, with {term_in_words(arbiter)}.")
        if match.may_not_have_begun:
            self.notice(
                f"Nothing of this game has come from {match.opponent}, so it may never have begun "
                "for them. If their `facedown matches` does not list "
                f"{match.header.match.hex()[:SHORT_ID]}, type leave and start a new match. "
                "This one then counts for nothing."
            )

    @property
    def _commands(self) -> dict[str, str]:
        withheld = "hint" if why_no_hints(self._match.header.terms) else None
        return {word: about for word, about in COMMANDS.items() if word != withheld}

    def _go_on_in_lines(self) -> None:
        self._view = self._prompt.view_of(self._view.board, self._commands)
        if self._prompt.is_in_game:
            self.ask(self._match)

    def ended(self, log: Path, report: Report) -> None:
        self._prompt.is_in_game = False
        between_games.show_result(self._prompt, self._match, log, report, self.is_person)

    @property
    def lingers(self) -> bool:
        return bool(self._prompt.table) and not self.is_leaving

    async def after_games(self) -> None:
        await between_games.offer_replay(self._prompt, self._match)

    async def between_games(self, rematch: Rematch) -> None:
        if self.is_person:
            chat = partial(line_input.chat, self, self._match)
            self.is_leaving = not await between_games.offer_next_game(self._prompt, rematch, chat)
        else:
            rematch.agree()

    # What the match tells us.

    def update(self, match: Match, events: Sequence[Event]) -> None:
        # Some hands take longer to draw, which must not hold up a pass that goes at once.
        if self._prompt.table and match.passing and not match.clock.left:
            self._untold += events
            return
        events, self._untold = [*self._untold, *events], []
        new_question = self.is_new_question(match)
        self._view.tell(events, match.secrets, new_question=new_question)
        self.tell_if_queue_stopped()
        # In printed lines, a new question pushes that one out of sight.
        self._is_resigning &= bool(self._prompt.table) or not new_question
        if new_question and match.decision and match.decision.question.picks_deck:
            self._offer_saved_decks(match)
        if new_question or events:
            self._sent = ""
        if not match.passing or match.clock.left:
            self.ask(match)

    def _offer_saved_decks(self, match: Match) -> None:
        try:
            self._saved_decks = saved_names(match.game)
            if isinstance(self._view, TableView):
                self._view.saved_decks = self._saved_decks
            elif self._saved_decks:
                self._prompt.tell(f"Your saved decks: {', '.join(self._saved_decks)}.")
        except UserError as error:  # a starter can still be played
            self.notice(str(error))

    def ask(self, match: Match) -> None:
        if not self.bot:
            panel = match_panel(match, self.question, self._sent)
            if match.arbitration and not self._prompt.table:  # its news is printed as it comes
                panel = replace(panel, absence=False)
            self._view.show(panel, match.secrets, match.decision if match.is_asking else None)
        if self._is_resigning and (table := self._prompt.table):
            panel = replace(table.sight.panel, status=_RESIGN, legend="")
            asked = Asked(YES_OR_NO, [Hotkey(("escape",), "", "no")])
            table.show(replace(table.sight, panel=panel, asked=asked))

    def progressed(self, match: Match) -> None:
        if table := self._prompt.table:
            # The game is ahead of the disk now, so the board stays as it was.
            panel = match_panel(match, self.question, self._sent)
            asked = table.sight.asked if match.is_asking else Waiting(self._commands)
            table.show(replace(table.sight, panel=panel, asked=asked))
        elif progress := match.progress:
            told, when = self._progress_told
            if progress is not told or time.monotonic() > when + PROGRESS_SECONDS:
                self._progress_told = (progress, time.monotonic())
                self._prompt.tell(progress.text)

    def pause(self, match: Match) -> float:
        """An instant pass would tell a person that the hand has nothing to play."""
        window = match.decision.question.window if match.decision else None
        is_queued = match.decision and PASS not in match.decision.picks
        if self.bot or match.is_practice or is_queued or (window and not window.urgent):
            return 0
        return SystemRandom().uniform(0.4, 1.4)

    def hear(self, match: Match, text: str) -> None:
        if not self._is_muted:
            self._prompt.tell(f"<{match.opponent}> {text}", "chat")

    def said(self, match: Match, text: str) -> None:
        self._prompt.tell(f"<{match.names[match.seat]}> {text}", "chat")

    def notice(self, text: str) -> None:
        self._prompt.tell(text, "notice")

    def lasting_notice(self, text: str) -> None:
        if self._prompt.table:
            self._prompt.tell_for_good(text)
        self._prompt.tell(text, "warning")

    def route_changed(self, match: Match) -> None:
        route = None if match.is_practice else match.route
        self._show_corner(match)
        if route and route.kind != self._route_told:
            self._route_told = route.kind
            self._prompt.tell(route.text)

    def arbiter_changed(self, match: Match) -> None:
        for text in self.arbiter_news.since_last(match):
            self._prompt.tell(text, "warning" if self._prompt.table else "notice")
        if self.arbiter_news.is_urgent and not self.bot:
            self._prompt.ring()
        if self._prompt.table and not (match.passing and not match.clock.left):
            self.ask(match)
        elif not (self._prompt.table or self.bot) and (text := self.arbiter_news.clock(match)):
            self._prompt.tell(text)

    def watchers_changed(self, match: Match) -> None:
        self._show_corner(match)
        if not self._prompt.table:
            self._prompt.tell(f"{match.watching or 'Nobody is'} watching.")

    def _show_corner(self, match: Match) -> None:
        if table := self._prompt.table:
            route = match.route.brief if match.route and not match.is_practice else ""
            watching = f"{match.watching} watching" * bool(match.watching)
            table.show_corner(", ".join(filter(None, [watching, route])))

    def findable(self, match: Match) -> None:
        # Between two homes, our own addresses are of no use.
        if not match.is_practice and match.saved.info.relay != "public":
            lead = "If your opponent cannot find you again, they can run:"
            at = " --at ".join(map(str, match.addresses))
            self._prompt.tell_for_copying(lead, f"facedown resume --at {at}")

    def refuse(self, match: Match, reason: str) -> None:
        self._prompt.tell(reason, "refusal")

    def time_up(self, match: Match) -> None:
        if not self._prompt.table:
            self._distrust_until = math.inf  # whatever is being typed is out of our sight
        elif (typed := self._prompt.take_typing()) and (decision := match.decision):
            # A card that is only being looked at is not played, if passing will do.
            is_idle = typed.is_pointed and (PASS in decision.moves or DONE in decision.moves)
            if typed.question == self.question and not is_idle:
                decision.set_picks(autocomplete.picks_so_far(decision, typed.text))
            self._distrust_until = time.monotonic() + SPILL_SECONDS

    # What the player types.

    async def take_lines(self, match: Match) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(watch_clock, match, self._hurry)
            await self._take_typed(match)
            await line_input.read_stdin(self, match, self.obey, self.answer)
            nursery.cancel_scope.cancel()

    def _hurry(self, seconds: int) -> None:
        self._prompt.ring()
        if not self._prompt.table:  # where the countdown cannot be seen
            self.notice(f"{seconds} s left.")

    async def _take_typed(self, match: Match) -> None:
        """For as long as the table is on screen."""
        async with trio.open_nursery() as self._senders:
            while self._prompt.table and (typed := await self._prompt.next_line(self.question)):
                if await self.obey(match, typed.text):
                    continue
                if typed.question != self.question:
                    self.refuse(match, TOO_EARLY)
                else:
                    await self.answer(match, typed.text)
        self._senders = None

    async def send(self, match: Match, decision: Decision) -> None:
        """A move can set off a long proof, and the lines typed meanwhile must not wait for it."""

        async def submit(task_status: trio.TaskStatus[None]) -> None:
            task_status.started()  # so the move is ahead of a `leave` typed straight after it
            await match.submit(decision)

        self._view.moved()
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
        if await self._obey_own(match, line.strip().lower()):
            return True
        if command_in(line) == "hint" and await self._took_hint(match):
            return True
        page = self._view.read(line, match.secrets, match.decision if match.is_asking else None)
        if page or not line.strip() or await line_input.obey_command(self, match, line):
            return True
        # A script's lines wait for their questions, but a person's must not.
        if STDIN.is_terminal and not match.is_asking:
            self.refuse(match, _NOT_ASKED + line_input.command_meant(line))
            return True
        return False

    async def _took_hint(self, match: Match) -> bool:
        """The table takes more lines while the expert thinks. Printed lines keep their order."""

        async def suggest(decision: Decision) -> None:
            if hint := await self._hints.of(match, decision):
                self._view.suggest(*hint)

        if reason := why_no_hints(match.header.terms):
            self.refuse(match, reason)
        elif not (match.is_asking and match.decision):
            return False
        elif self._senders:
            self._senders.start_soon(suggest, match.decision)
        else:
            await suggest(match.decision)
        return True

    async def _obey_own(self, match: Match, line: str) -> bool:
        """The commands that only a person has, or that differ for one."""
        was_resigning, self._is_resigning = self._is_resigning, False
        if was_resigning:
            self.ask(match)
        if was_resigning and (is_yes(line) or line == "resign"):
            await match.resign()
        elif was_resigning and is_no(line):
            self._prompt.tell("You play on.", "notice")
        elif line == "resign" and self.is_person:
            self._is_resigning = True
            self.ask(match)
            if not self._prompt.table:
                self.refuse(match, _RESIGN)
        elif line in ("mute", "unmute"):
            self._is_muted = line == "mute"
            state = "hidden. unmute shows it again" if self._is_muted else "shown"
            self._prompt.tell(f"Chat from {match.opponent} is {state}.", "notice")
        else:
            return False
        return True

    def refuse_move(self, match: Match, line: str, fault: Exception) -> None:
        meant = line_input.command_meant(line) if isinstance(fault, UnreadableMove) else ""
        self.refuse(match, f"{fault}{meant}")
