"""A match as JSON lines out and move texts in, so that a program in any language can play."""

import math
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from facedown.cli.logs.verdicts import json_fields
from facedown.cli.play.frontend import Frontend
from facedown.cli.play.line_input import answer_question, obey_command, read_stdin
from facedown.cli.terminal.output import emit, warn
from facedown.engines.game import Event
from facedown.p2p.match.live import Match
from facedown.p2p.net.routes import Reachability
from facedown.p2p.start.invite import Invite
from facedown.protocol.header import Arbiter
from facedown.protocol.verify.verifier import Report


def _term(arbiter: Arbiter) -> dict[str, object]:
    return {"key": arbiter.key.hex(), "limit": arbiter.limit / 1000}


class JsonFrontend(Frontend):
    """What is not an event, such as chat and notices, goes to stderr."""

    _route_told: str | None = None

    def invited(self, invite: Invite, reachability: Reachability) -> None:
        emit(
            {
                "event": "invite",
                "invite": str(invite),
                **({"watch": str(self.watchers.code)} if self.watchers.code else {}),
                "reach": reachability.extent,
                "text": reachability.text,
            }
        )

    def show_watch_code(self, code: Invite, reachability: Reachability, is_old: bool) -> None:
        emit({"event": "watch", "watch": str(code), "reach": reachability.extent})

    def watchers_changed(self, match: Match) -> None:
        emit({"event": "watchers", "watching": match.watching})

    def arbiter_changed(self, match: Match) -> None:
        super().arbiter_changed(match)
        assert match.arbitration
        state, seconds = match.arbitration.state, match.arbitration.seconds
        emit(
            {
                "event": "arbiter",
                "status": state.status,
                "step": state.step,
                "timed": state.timed,
                "seconds": None if seconds == math.inf else round(seconds, 3),
                "grace": state.is_grace,
                "stored": state.has_all,
                "opponent_here": state.has_opponent,
                "may_claim": state.may_claim,
                "claiming": state.is_claiming,
                "ruled_late": state.is_ruled_late,
            }
        )

    def started(self, match: Match) -> None:
        self._route_told, header = None, match.header
        clock = header.terms.clock
        emit(
            {
                "event": "start",
                "match": header.match.hex(),
                "seat": match.seat,
                "log": str(match.log_path),
                "game": header.terms.game,
                "players": match.names,
                "clock": clock if isinstance(clock, str) else clock / 1000,
                "addresses": [str(address) for address in match.addresses],
                **({"arbiter": _term(arbiter)} if (arbiter := header.terms.arbiter) else {}),
                **self._series(),
            }
        )

    def ended(self, log: Path, report: Report) -> None:
        emit({"event": "end", **json_fields(log, report), **self._series()})

    def _series(self) -> dict[str, object]:
        score = self.score
        fields = {"best_of": score.best_of, "wins": score.wins, "draws": score.draws}
        series = {**fields, "over": score.is_final, "winner": score.winner}
        return {"series": series} if score.best_of > 1 else {}

    def update(self, match: Match, events: Sequence[Event]) -> None:
        for event in events:
            emit({"event": "game", "text": event.text(match.names)})
        self.tell_if_queue_stopped()
        if self.is_new_question(match):
            self.ask(match)

    def route_changed(self, match: Match) -> None:
        route = None if match.kept else match.route  # between games, `end` must stay the last event
        if route and route.kind != self._route_told and not match.is_practice:
            self._route_told = route.kind
            emit({"event": "route", "route": route.kind, "text": route.text})

    def ask(self, match: Match) -> None:
        assert match.decision
        left = match.clock.left
        emit(
            {
                "event": "ask",
                "id": self.question,
                "prompt": match.decision.prompt,
                "moves": match.decision.texts,
                "details": [*map(match.decision.question.detail, match.decision.moves)],
                "view": match.game.view(match.seat, match.secrets),
                "seconds": None if left == math.inf else round(left, 3),
            }
        )

    def refuse(self, match: Match, reason: str) -> None:
        emit({"event": "error", "message": reason})
        if match.is_asking:
            self.ask(match)

    async def take_lines(self, match: Match) -> None:
        await read_stdin(self, match, partial(obey_command, self), self._answer)

    async def _answer(self, match: Match, line: str) -> None:
        if tagged := re.fullmatch(r"#\s*([0-9]{1,18})(?:\s+(.*))?", line):
            if int(tagged[1]) != self.question:
                stale = f"That answers question {tagged[1]}, and this is question {self.question}."
                self.refuse(match, stale)
                return
            line = tagged[2] or ""
            if await obey_command(self, match, line):
                return
        await answer_question(self, match, line)

    def hear(self, match: Match, text: str) -> None:
        warn(f"{match.opponent} says: {text}")

    def notice(self, text: str) -> None:
        warn(text)

    def findable(self, match: Match) -> None:
        if not match.is_practice:
            at = " --at ".join(map(str, match.addresses))
            warn(f"Your opponent can use: facedown resume --at {at}")
