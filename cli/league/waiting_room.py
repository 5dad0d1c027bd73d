"""What a league's player is told, and may type, between games: as JSON, in lines or on a table."""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from facedown.cli.league import wording
from facedown.cli.league.json_events import league_event, rounds_done, standings_event
from facedown.cli.league.room_scene import room_scene, rules_text
from facedown.cli.league.situation import Situation, place_text, situation
from facedown.cli.league.standings_text import standings_lines
from facedown.cli.league.wording import deck_text
from facedown.cli.logs.verdicts import describe
from facedown.cli.play import between_games, pregame
from facedown.cli.play.frontend import Frontend
from facedown.cli.play.game_prompt import LEAVE, YES_OR_NO, GamePrompt
from facedown.cli.play.score_text import totals_text
from facedown.cli.scene.parts import Scene
from facedown.cli.table.sight import Asked, Choice, Note, Sight
from facedown.cli.table.story import Entry
from facedown.cli.terminal.console import Panel
from facedown.cli.terminal.durations import time_in_words
from facedown.cli.terminal.output import emit
from facedown.cli.terminal.replies import is_no, is_yes
from facedown.cli.terminal.stdin import STDIN
from facedown.cli.view.commands import command_in
from facedown.engines.game import Game
from facedown.engines.wording import counted
from facedown.p2p.league.attendance import Attendance
from facedown.p2p.match.live import Match
from facedown.protocol.league.events import Place
from facedown.protocol.league.file_format import Key
from facedown.protocol.verify.verifier import Report, Verdict

_QUESTION = -(10**6)  # which is no game's, and no prompt's
_COMMANDS = {
    "standings": "show the standings",
    "rules": "show the league's rules",
    "replay": "watch your last game again, on the table",
    "drop": "drop out of the league for good",
    "leave": "leave for now: `facedown league play` comes back",
}
_DROP = "Drop out of the league? You cannot come back. Type yes or no."
_LEGEND = "Your next game starts by itself. Type standings, drop, leave or help."
_TIMERS = {"round": "left in the round", "no-show": "until that is a no-show"}


def card_changes(game: Game) -> list[str]:
    cards = game.card_set
    return cards.differences(cards.built_in(game.rules_version)) if cards else []


class WaitingRoom:
    def __init__(self, frontend: Frontend, attendance: Attendance, key: Key) -> None:
        self.is_looking_back = False  # at the last game, so that the next should wait a little
        self._frontend, self._attendance, self._key = frontend, attendance, key
        self._told: Situation | None = None
        self._rounds_told = 0
        self._was_down = False
        self._ended: bytes | None = None

    @property
    def now(self) -> Situation:
        return situation(self._attendance, self._key, self._ended)

    def introduce(self, *, is_new: bool) -> None:
        raise NotImplementedError

    async def consents(self, name: str) -> bool:
        return True

    async def deck_wanted(self, problem: str, game: Game) -> str | None:
        return None

    def entered(self, copy: Path, *, is_new: bool) -> None:
        raise NotImplementedError

    def tell(self, event: str, text: str) -> None:
        """News that the player must not miss."""
        self._frontend.lasting_notice(text)

    def began(self, place: Place) -> None:
        """After the frontend has been given the match."""

    def ended(self, match: Match, log: Path, report: Report) -> None:
        self._ended = match.header.match if match.result else None
        self._tell_ending(match, log, report)

    def _tell_ending(self, match: Match, log: Path, report: Report) -> None:
        self._frontend.ended(log, report)

    def show(self, starts_in: float | None = None) -> None:
        """At each change. `starts_in` is how long a game that is due will be held back."""
        attendance, league = self._attendance, self._attendance.league
        is_down = bool(attendance.fault) and not league.is_over
        if is_down and not self._was_down:
            self._frontend.notice(f"{attendance.fault}\nTrying again.")
        elif self._was_down and attendance.is_current:
            self._frontend.notice("The organiser is reached again.")
        self._was_down = is_down
        done = rounds_done(league)
        if done != self._rounds_told and not league.is_over:
            self._rounds_told = done
            self._tell_standings()
        self.tell_situation()

    def tell_situation(self) -> None:
        if (now := self.now) != self._told:
            self._told = now
            self._tell_situation(now)

    def _tell_standings(self) -> None:
        raise NotImplementedError

    def _tell_situation(self, now: Situation) -> None:
        raise NotImplementedError

    async def take_lines(self, drop: Callable[[], None], leave: Callable[[], None]) -> None:
        """A script's other lines are kept for its next game."""
        while not self._frontend.bot and (line := await STDIN.peek()) is not None:
            if line.lower() != "drop" and command_in(line) != "leave":
                return
            STDIN.take()
            (drop if line.lower() == "drop" else leave)()
            return


class JsonRoom(WaitingRoom):
    def introduce(self, *, is_new: bool) -> None:
        league = self._attendance.league
        emit({**league_event(league), "changes": card_changes(league.rules.game)})

    def entered(self, copy: Path, *, is_new: bool) -> None:
        league, key = self._attendance.league, self._key
        fields = {"name": league.name_of(key), "key": key.hex(), "deck": deck_text(league, key)}
        emit({"event": "entered", **fields, "new": is_new, "copy": str(copy)})

    def tell(self, event: str, text: str) -> None:
        emit({"event": event, "text": text})

    def _tell_standings(self) -> None:
        emit(standings_event(self._attendance.league))

    def _tell_situation(self, now: Situation) -> None:
        place = now.place._asdict() if now.place else dict.fromkeys(Place._fields)
        seconds = None if now.seconds is None else round(now.seconds, 3)
        timer = {"timer": None if seconds is None else now.timer, "seconds": seconds}
        about = {"state": now.state, "text": now.text, "opponent": now.opponent}
        emit({"event": "status", **about, **place, **timer})


class PersonsRoom(WaitingRoom):
    """It is also what a bot prints without `--json`."""

    def __init__(
        self, frontend: Frontend, attendance: Attendance, key: Key, prompt: GamePrompt
    ) -> None:
        super().__init__(frontend, attendance, key)
        self._prompt = prompt
        self._last: Match | None = None
        self._is_dropping = self._is_replaying = self._is_shown = False
        self._starts_at = 0.0
        prompt.went_plain = self._tell_again
        self._story: list[Entry] = []  # which takes the place of a game's, once that is put away

    def introduce(self, *, is_new: bool) -> None:
        if is_new:
            for line in self._rules():
                self._prompt.tell(line, "detail")

    def _rules(self) -> list[str]:
        league = self._attendance.league
        game, changes = league.rules.game, card_changes(league.rules.game)
        # They come first, since a long list would push the rules out of view.
        lines = ["How the league's cards differ from the built-in ones:", *changes] * bool(changes)
        lines += [f"{league.rules.name}. {wording.progress_text(league)}."]
        lines += rules_text(league.rules)
        if game.card_set and changes:
            ways = counted(len(changes), "way")
            lines.append(f'The card set is "{game.card_set.name}", which differs in {ways}, above.')
        elif game.card_set:
            lines.append("The cards are the built-in ones.")
        return lines

    async def consents(self, name: str) -> bool:
        if not self._frontend.is_person:
            return True
        hint = "Type yes to enter, or no to stay out. For another name, join with --name."
        return bool(await pregame.yes_or_no(self._prompt, f"Enter as {name}?", hint))

    async def deck_wanted(self, problem: str, game: Game) -> str | None:
        if self._frontend.is_person:
            return await pregame.ask_for_deck(self._prompt, problem, game)
        return None

    def entered(self, copy: Path, *, is_new: bool) -> None:
        league, deck = self._attendance.league, deck_text(self._attendance.league, self._key)
        what = f"the deck {deck[:12]}" if deck and league.rules.has_fingerprints else deck
        who = f"{league.name_of(self._key)}{f', with {what}' * bool(what)}"
        lines = [f"You are in {league.rules.name} as {who}."]
        lines += [f"Your copy of the league's signed file is {copy}"] * is_new
        self._story += map(Entry, lines)
        if not self._prompt.table:
            self._prompt.tell_unwrapped("\n".join(lines + [_LEGEND] * self._frontend.is_person))

    def tell(self, event: str, text: str) -> None:
        super().tell(event, text)
        self._story.append(Entry(text, "warning"))

    def began(self, place: Place) -> None:
        self.is_looking_back = self._is_dropping = self._is_replaying = self._is_shown = False
        self._prompt.tell(f"{place_text(self._attendance.league, place)}.", "move")
        if not self._frontend.bot:
            self._prompt.ring()

    def _tell_ending(self, match: Match, log: Path, report: Report) -> None:
        prompt, self._last = self._prompt, match
        prompt.went_plain = self._tell_again
        if not (match.result or match.referee.foul):
            return
        result = f"{' against '.join(match.names)}: {report.reason}"
        is_valid = report.verdict is Verdict.VALID
        prompt.tell_for_good(
            f"{result} Its log is valid:\n  {log}" if is_valid else describe(log, report)
        )
        self._story.append(Entry(result))
        if prompt.table:
            prompt.note = between_games.result_note(match, report, self._series(match))
            self.is_looking_back = True

    def _series(self, match: Match) -> str:
        """The score with this game, whose result may not be filed yet."""
        league, game = self._attendance.league, match.header.terms.league
        assert game
        if league.rules.best_of == 1:
            return f"{place_text(league, Place(game.round, game.table, game.game))}."
        before = league.table(game.round, game.table).results[: game.game - 1]
        winners = [each.winner for each in before]
        if result := match.result:
            winners.append(None if result.winner is None else game.keys[result.winner])
        wins = map(winners.count, game.keys)
        totals = totals_text(map(league.name_of, game.keys), wins, winners.count(None))
        return f"Best of {league.rules.best_of}: {totals}."

    def _tell_again(self) -> None:
        self._told = None

    def _tell_standings(self) -> None:
        if not self._prompt.table:
            self._prompt.console.write([[], *standings_lines(self._attendance.league), []])

    def _tell_situation(self, now: Situation) -> None:
        if not self._prompt.table and now.state not in ("playing", "over", "dropped"):
            left = f" {time_in_words(now.seconds)} {_TIMERS[now.timer]}." if now.seconds else ""
            self._prompt.tell(now.text + left)

    def show(self, starts_in: float | None = None) -> None:
        self._starts_at = time.monotonic() + starts_in if starts_in else 0
        self._draw()
        super().show()

    def _draw(self) -> None:
        if not (table := self._prompt.table) or self._is_replaying:
            return
        self._prompt.is_in_game = True  # so that each line comes here
        now, attendance = self.now, self._attendance
        panel = Panel(status=now.text, legend=_LEGEND, question=_QUESTION)
        if self._starts_at:
            panel = replace(panel, deadline=self._starts_at, timer="next game")
        elif now.seconds and attendance.board.is_running:
            panel = replace(panel, deadline=time.monotonic() + now.seconds, timer=now.timer)
        is_in = now.state not in ("over", "dropped", "out")
        lines = ["continue"] if self.is_looking_back else ["rules"]
        lines += ["replay"] * bool(self._last) + ["drop"] * (is_in and not self.is_looking_back)
        asked = Asked([*map(Choice, [*lines, "leave"])], [LEAVE])
        if self._is_dropping:
            panel, asked = replace(panel, status=_DROP), Asked(YES_OR_NO, [LEAVE])
        if self.is_looking_back:
            table.show(replace(table.sight, panel=panel, asked=asked, note=self._prompt.note))
            return
        note = Note("The end", now.text, "option") if now.state == "over" else None
        table.playback.skip()
        table.show_corner("organiser not reached" * bool(attendance.fault and not note))
        if not self._is_shown:
            self._is_shown = True
            table.story.entries = [*self._story]
            table.mark_move(Scene())
        table.show(Sight(room_scene(attendance, self._key), panel, asked, note=note))

    async def take_lines(self, drop: Callable[[], None], leave: Callable[[], None]) -> None:
        if not self._frontend.is_person:
            return await super().take_lines(drop, leave)
        while typed := await self._prompt.next_line(_QUESTION):
            line, was_dropping = typed.text.strip().lower(), self._is_dropping
            self._is_dropping = line == "drop"
            if command_in(line) == "leave":
                break
            if was_dropping and is_yes(line):
                drop()
            elif not (was_dropping and is_no(line)):
                await self._obey(line)
            self._attendance.wake()
        return leave()

    async def _obey(self, line: str) -> None:
        prompt = self._prompt
        if line in ("continue", "standings", ""):
            self.is_looking_back = False
            if line == "standings":
                self._tell_standings()
                self._tell_again()
        elif line == "drop":
            if not prompt.table:
                prompt.tell(_DROP)
        elif line == "rules":
            prompt.show_page("Rules", "\n".join(self._rules()))
        elif line == "replay" and self._last and prompt.table:
            self._is_replaying = True
            await between_games.show_replay(prompt, self._last)
            self._is_replaying = False
        elif command_in(line) == "help":
            prompt.show_page("Commands", "\n".join(map(": ".join, _COMMANDS.items())))
        else:
            prompt.tell(f"No game is being played just now. {_LEGEND}", "refusal")
