"""What the shell and `--json` share: one player's commands and moves, from invite to verdict."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random

from facedown.cli.match_setup.deck_lookup import deck_with_verb
from facedown.cli.play import auto_pass
from facedown.cli.settings import STOPS
from facedown.cli.terminal.stdin import STDIN
from facedown.engines.bots import BOTS
from facedown.engines.decision import Decision
from facedown.engines.game import Game
from facedown.engines.move_text import BadMove, read_picks
from facedown.engines.questions import PASS
from facedown.p2p.addresses import Address
from facedown.p2p.errors import UserError
from facedown.p2p.match.live import Match
from facedown.p2p.match.messages import MAX_CHAT
from facedown.p2p.match.player import BotPlayer, Player
from facedown.p2p.match.rematch import Rematch
from facedown.p2p.match.score import Score
from facedown.p2p.net.routes import Reachability
from facedown.p2p.start.invite import Invite
from facedown.protocol.header import Terms
from facedown.protocol.verify.verifier import Report


class Frontend(Player):
    def __init__(self, bot: str | None) -> None:
        self.bot = bot
        self.question = 0  # counts every prompt, so that a line can say which one it answers
        self.score = Score()
        self.stops = auto_pass.AutoPass()
        self._asked: object = None
        self._leaving = False

    @property
    def is_person(self) -> bool:
        """Whether someone at a terminal can be offered a rematch."""
        return False

    @asynccontextmanager
    async def opened(self, interrupt: Callable[[], None]) -> AsyncIterator[None]:
        yield

    def invited(self, invite: Invite, reachability: Reachability) -> None:
        raise NotImplementedError

    async def accepts(self, host: str, terms: Terms, changes: list[str], *, unasked: bool) -> bool:
        """`changes` says how the host's card set differs from the guest's own."""
        return True

    async def pick_again(self, problem: str, game: Game) -> str | None:
        """Another deck's name or path, if there is a person to ask."""
        return None

    def started(self, match: Match) -> None:
        raise NotImplementedError

    def ended(self, log: Path, report: Report) -> None:
        raise NotImplementedError

    def offered(self, best_of: int) -> None:
        self.score = Score(best_of)

    async def between_games(self, rematch: Rematch) -> None:
        rematch.agree()

    def ask(self, match: Match) -> None:
        """Show the open decision."""

    def refuse(self, match: Match, reason: str) -> None:
        raise NotImplementedError

    def passes(self, match: Match, decision: Decision) -> bool:
        return decision.pass_if_idle() if self.bot else self.stops.passes(match.game, decision)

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
        """Use standard input in order. A move waits for its question, and a command does not."""
        while True:
            line = await STDIN.peek()
            if self._leaving or match.result:
                return  # the rest is for whatever reads next, such as the lobby
            if line is not None and await self.obey(match, line):
                STDIN.take()
                continue
            await match.next_decision()
            if line is None:
                match.leave()
                return
            STDIN.take()
            if not await self.obey(match, line):
                await self.answer(match, line)

    async def obey(self, match: Match, line: str) -> bool:
        """False if the line is not a command."""
        word, _, rest = line.strip().partition(" ")
        match word.lower(), rest.strip():
            case "resign", "":
                await match.resign()
            case "leave" | "quit" | "exit", "":
                self._leaving = True
                match.leave()
            case "wait", "" if match.absence:
                await match.keep_waiting()
            case "wait", "":
                self.refuse(match, f"{match.opponent} is not being waited for.")
            case "resign" | "leave" | "wait" as command, _:
                self.refuse(match, f"Nothing was done: {command} goes on a line by itself.")
            case "chat" | "say", text:
                self._chat(match, text)
            case "at", text:
                self._look_at(match, text)
            case "stops", text:
                self._choose_stops(match, text.lower())
            case "pass", text if text.lower() == "turn" and (STDIN.is_terminal or match.is_asking):
                await self._pass_turn(match)
            case _:
                return False
        return True

    def _choose_stops(self, match: Match, choice: str) -> None:
        if choice and choice not in STOPS:
            self.refuse(match, f"Type stops and then one of: {', '.join(STOPS)}.")
            return
        if choice:
            self.stops.choose(choice)
        self.notice(str(self.stops))

    async def _pass_turn(self, match: Match) -> None:
        if not match.game.has_windows:
            self.refuse(match, f"{match.game.title} has no response windows to pass.")
            return
        self.stops.pass_turn(match.game)
        self.notice("Every window is passed for you until the next turn.")
        if not (match.is_asking and (decision := match.decision)):
            return
        if decision.question.window:
            decision.set_picks((PASS,))
            await self.send(match, decision)
        else:
            self.notice("This is no window, so it still needs your answer.")
            self.ask(match)

    def _chat(self, match: Match, text: str) -> None:
        if not 0 < len(text) <= MAX_CHAT:
            self.refuse(match, f"A line of chat has 1 to {MAX_CHAT} characters. Nothing was sent.")
        elif match.say(text):
            self.said(match, text)
        else:
            self.refuse(match, "The line is down, so that was not sent.")

    def said(self, match: Match, text: str) -> None:
        pass

    def _look_at(self, match: Match, text: str) -> None:
        try:
            address = Address.read(text)
        except ValueError as fault:
            self.refuse(match, f"{fault}.")
            return
        if match.try_address(address):
            self.notice(f"Trying {address} whenever the line is down.")
        else:
            self.refuse(match, "This match uses only its relay.")

    async def answer(self, match: Match, line: str) -> None:
        decision = match.decision
        assert decision
        try:
            if decision.question.picks_deck and (own := deck_with_verb(match.game, line)):
                decision.set_picks(own)
            elif line.strip().lower() != "back":
                decision.set_picks(read_picks(decision, line))
            elif decision.picks:
                decision.back()
            else:
                raise BadMove("There is no pick to take back. A move that was sent stays made.")
        except (BadMove, UserError) as fault:
            self.refuse(match, str(fault))
            return
        if self.is_new_question(match):
            self.ask(match)
        elif not decision.moves:
            await self.send(match, decision)

    async def send(self, match: Match, decision: Decision) -> None:
        await match.submit(decision)
