"""What arbiters and organisers last said of a player's games. Asking must not hold up the lobby."""

from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import TYPE_CHECKING, NamedTuple

from facedown.engines.wording import counted
from facedown.p2p.errors import UserError

if TYPE_CHECKING:
    from facedown.cli.logs.open_matches import OpenMatch
    from facedown.p2p.start.ask_arbiter import AtArbiter


class InLeague(NamedTuple):
    text: str
    needs_player: bool


AskLeagues = Callable[[dict[str, "AtArbiter"]], dict[str, InLeague]]


class _WhoseMove:
    def __init__(self) -> None:
        self.found: dict[str, AtArbiter] = {}  # by match id
        self.leagues: dict[str, InLeague] = {}  # by short id
        self._asking: Thread | None = None

    @property
    def is_asking(self) -> bool:
        return bool(self._asking and self._asking.is_alive())

    def ask(
        self,
        matches: dict[str, "OpenMatch"],
        ask_leagues: AskLeagues | None = None,
        *,
        wait: bool = False,
    ) -> None:
        self.found = found = {}  # so that an earlier thread cannot overwrite this one's answers
        self.leagues = leagues = {}
        keys = {each.journal: key for key, each in matches.items() if each.info.arbiter}
        if not (keys or ask_leagues):
            return

        def run() -> None:
            from facedown.cli.logs.whose_move import at_arbiters

            infos = {path: matches[key].info for path, key in keys.items()}
            unfinished = {p: info for p, info in infos.items() if matches[keys[p]].is_unfinished}
            with suppress(UserError):  # such as damaged settings, which a command will explain
                found.update({keys[path]: it for path, it in at_arbiters(unfinished).items()})
                leagues.update(ask_leagues(found) if ask_leagues else {})

        self._asking = Thread(target=run, daemon=True)
        self._asking.start()
        if wait:
            self._asking.join()

    def about(self, match: str) -> str:
        """Empty unless an arbiter was asked about it."""
        from facedown.cli.logs.whose_move import in_words

        return in_words(self.found[match]) if match in self.found else ""

    @property
    def summary(self) -> str:
        """Empty unless an arbiter was asked."""
        answers = [*self.found.values()]
        if yours := sum(each.needs_player for each in answers):
            return f"Your move in {counted(yours, 'match')}."
        if any(each.turn == "unknown" for each in answers):
            return "An arbiter cannot be reached."
        return "No arbiter is waiting for you." * bool(answers)

    @property
    def league_summary(self) -> str:
        """Empty unless a league is waiting for the player."""
        yours = sum(each.needs_player for each in [*self.leagues.values()])
        return f"Your move in {counted(yours, 'league')}." * bool(yours)


WHOSE_MOVE = _WhoseMove()
