"""The shell before a match begins: the terminal itself, the invite, and the host's terms."""

import math
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

import trio

from facedown.cli.play.frontend import Frontend
from facedown.cli.terminal.console import Console, Panel, Typed
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.stdin import STDIN
from facedown.cli.terminal.styled import Line, flowed
from facedown.cli.view.pages import command_in
from facedown.engines.game import Game
from facedown.engines.wording import counted
from facedown.p2p.match.clock import clock_in_words
from facedown.p2p.net.routes import Reachability
from facedown.p2p.start.invite import Invite
from facedown.protocol.header import Terms
from facedown.protocol.safe_text import printable

if TYPE_CHECKING:
    from facedown.cli.terminal.screen import Screen

_SHARED_MACHINE = (
    "On a shared machine they should run `facedown join` alone, and paste the invite when "
    "asked: other users there can read a command's arguments."
)


class Reception(Frontend):
    def __init__(self, bot: str | None) -> None:
        super().__init__(bot)
        self._console = Console()
        self._screen: Screen | None = None
        self._send_line, self._lines = trio.open_memory_channel[Typed](math.inf)
        self._interrupt: Callable[[], None]
        self._reviewing = False  # the host's terms

    @asynccontextmanager
    async def opened(self, interrupt: Callable[[], None]) -> AsyncIterator[None]:
        if self.bot or not DISPLAY.draws:
            yield
            return
        from facedown.cli.terminal.screen import Screen

        self._interrupt = interrupt
        self._console = self._screen = Screen(self, interrupt)
        async with self._screen.running():
            self._wait("Connecting.")
            yield

    def _wait(self, status: str) -> None:
        self._console.show(Panel(status=status, legend="Ctrl-C stops."))

    def _write(self, text: str, style: str = "") -> None:
        self._console.tell(text, style)

    def invited(self, invite: Invite, reachability: Reachability) -> None:
        # The command is left unwrapped, so that it can be copied whole.
        lines = ["Send your opponent this command:", "", f"  facedown join {invite}", ""]
        if reachability.announced:
            lines += [f"On this LAN the code alone is enough: {invite.code}"]
        self._console.write([[("", line)] for line in lines])
        self._write(_SHARED_MACHINE)
        self._write(reachability.text)
        self._wait("Waiting for your opponent.")

    async def accepts(self, host: str, terms: Terms, changes: list[str], *, unasked: bool) -> bool:
        game = terms.new_game()
        clock = clock_in_words(terms.clock)
        if changes:  # first, since a long list would push the terms out of view
            self._write("\n".join(["How the host's cards differ from yours:", *changes]))
        self._write(
            f"{printable(host)} offers {game.title}, rules version {terms.rules}. Clock: {clock}. "
            f"{f'Best of {self.score.best_of} games. ' * (self.score.best_of > 1)}"
            f"{game.describe_options()}"
        )
        if game.card_set:
            ways = counted(len(changes), "way")
            same = f"which differs from yours in {ways}, above" if changes else "the same as yours"
            self._write(f'The card set is "{game.card_set.name}", {same}.')
        reply = "yes" if unasked else ""
        while reply.lower() not in ("y", "yes", "n", "no"):
            if reply:
                self._write("Type yes to play, or no to decline.", "refusal")
            reply = await self._ask_line("Accept these terms?", "Type yes or no.") or "no"
        return reply.lower().startswith("y")

    async def pick_again(self, problem: str, game: Game) -> str | None:
        if self.bot:
            return None
        self._write(problem, "refusal")
        numbered = {str(number): name for number, name in enumerate(game.decks(), 1)}
        items = [f"{number}) {name}" for number, name in numbered.items()]
        legend = "Type a name or its number" + ", deck NAME or file PATH" * bool(game.card_set)
        menu = flowed(items, " ", self._console.size.columns, "move")
        reply = await self._ask_line(f"Pick another {game.deck_word}.", f"{legend}.", menu)
        return reply and numbered.get(reply, reply)

    async def _ask_line(self, status: str, legend: str, menu: Sequence[Line] = ()) -> str | None:
        """A line that is not empty, before the match. None at the end of input."""
        self._reviewing = True
        self.question += 1
        self._console.show(Panel([], status, [*menu], legend, self.question))
        while (reply := await self._reply()) == "":
            pass
        self._reviewing = False
        self._wait("Starting.")
        return reply

    async def _reply(self) -> str | None:
        if self._screen:
            typed = await self._lines.receive()
            return typed.text.strip() if typed.question == self.question else ""
        line = await STDIN.peek()
        STDIN.take()
        return line

    # What the screen asks of us.

    def entered(self, typed: Typed) -> None:
        if command_in(typed.text) == "leave":
            self._interrupt()
        elif self._reviewing:
            self._send_line.send_nowait(typed)
        elif typed.text.strip():
            self._write("The match has not begun. Type leave to stop waiting.", "refusal")

    def hint(self, typed: Typed) -> list[Line]:
        return []

    def complete(self, line: str) -> list[str]:
        return []

    def redraw(self) -> None:
        pass
