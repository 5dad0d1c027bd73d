"""A verified log, played again as far as it is sound, with one's own hand if it is wanted."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from os.path import realpath
from pathlib import Path
from typing import Any, cast

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from facedown.cli.logs.verdicts import explanation
from facedown.engines.game import Data, Event, Game, Secrets
from facedown.engines.questions import PASS, Seat
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.journal import journals_of, read_journal
from facedown.p2p.storage.match_info import MatchInfo, match_info_in
from facedown.protocol.referee import Referee
from facedown.protocol.safe_text import display_names, printable
from facedown.protocol.signer import Signed, Signer
from facedown.protocol.steps.vault import Openings
from facedown.protocol.verify.explain_foul import turn_of
from facedown.protocol.verify.verifier import Report, Verdict


@dataclass(frozen=True)
class OwnHand:
    seat: Seat
    openings: dict[bytes, Openings]  # by the record that they were made for


def _is_log_of(info: MatchInfo, journal: Path, log: Path) -> bool:
    return journal.stem in log.name or realpath(info.log_path) == realpath(log)


def own_hand(home: Home, log: Path, match: Referee) -> OwnHand:
    """It reads the journal without taking it, so the match may be running."""
    found = [(match_info_in(path), path) for path in journals_of(home, match.header.match)]
    found = [(info, path) for info, path in found if info.header().match == match.header.match]
    if not found:
        raise UserError(
            f"This match was not played from {home.root}, and a log holds nobody's hand. "
            "Replay it without --hand."
        )
    # Both seats may share a home, and each then has a log of its own.
    info, path = min(found, key=lambda each: (not _is_log_of(each[0], each[1], log), each[0].seat))
    openings = {
        cast(bytes, note["record"]): cast(Openings, note["openings"])
        for note in read_journal(path)
        if "openings" in note
    }
    own = [step[info.seat] for step in match.steps[: match.kept_steps] if info.seat in step]
    if any(record.encode() not in openings for record in own):
        raise UserError(
            f"The log holds moves of yours that {path} lacks, so it cannot show your hand. "
            "Replay it without --hand."
        )
    return OwnHand(info.seat, openings)


@dataclass(frozen=True)
class Moment:
    """The match after a step of the log. `game` is live: read it before taking the next."""

    step: int
    turn: int
    when: str  # as in "Beat 3"
    events: list[tuple[str, bool]]  # each one's text, and whether it is a heading
    game: Game
    secrets: Secrets
    sealed: bool = False  # whether the last of `events` is that the seat has sealed a choice


class _Watched(list[Event]):
    """A game's events, which calls back as each is added, while the rules stand at that point."""

    def __init__(self, game: Game, added: Callable[[], object]) -> None:
        super().__init__(game.events)
        self._added = added
        state: Any = getattr(game, "state", None)
        if getattr(state, "events", None) is game.events:
            state.events = self
        game.events = self

    def append(self, event: Event) -> None:
        super().append(event)
        self._added()


class Recording:
    def __init__(self, path: Path, report: Report, match: Referee, hand: OwnHand | None) -> None:
        self.path, self.report, self.hand, self._match = path, report, hand, match
        self.game, self.foul = match.game, match.foul
        self.seat = hand.seat if hand else 0  # whose side of the table is nearest
        self.names = display_names(*(hello.name for hello in match.header.hellos))
        self.last_turn = turn_of(match, match.kept_steps)[0]

    @property
    def title(self) -> str:
        return f"{self.game.title}: {' against '.join(self.names)}"

    def opening(self) -> list[str]:
        lines = [f"{self.title}.", self.game.describe_options()]
        lines += [f"{self.names[self.seat]}'s hand is shown." if self.hand else ""]
        return [printable(line) for line in (*lines, *self.caveats()) if line]

    def caveats(self) -> list[str]:
        return [] if self.report.verdict is Verdict.VALID else [self.extent()]

    def extent(self) -> str:
        state = {
            Verdict.FOUL: "This match ends in a foul",
            Verdict.UNFINISHED: "This match is unfinished",
        }.get(self.report.verdict, "This log is damaged")
        steps, when = self._match.kept_steps, turn_of(self._match, self._match.kept_steps)[1]
        return f"{state}. It replays as far as it is sound: to step {steps}, in {when}."

    def verdict(self) -> list[str]:
        damaged = self.report.verdict is Verdict.DAMAGED
        return [*explanation(self.report), *[self.extent()] * damaged]

    def view(self, moment: Moment) -> dict[str, Data]:
        return moment.game.view(self.seat, moment.secrets)

    def moments(self) -> Iterator[Moment]:
        """The start, each step at which something was seen to happen, and the last."""
        last = self._match.kept_steps
        return (each for each in self.every_step() if each.events or each.step == last)

    def every_step(
        self, at_event: Callable[[Game, Secrets], object] | None = None
    ) -> Iterator[Moment]:
        """`at_event` sees the game within a step, as it adds each event."""
        referee = Referee(self._match.header)
        # It only ever adopts what was signed before, so any key will do.
        signer = Signer(referee, self.seat, Ed25519PrivateKey.generate())
        if at_event:
            game = referee.game
            _Watched(game, lambda: at_event(game, signer.secrets if self.hand else Secrets()))
        events = referee.game.events
        told, turn, when, secrets = 0, 0, "Set-up", Secrets()
        for number, step in enumerate(chain([{}], self._match.steps)):  # which may be growing
            if number > self._match.kept_steps:
                return
            with referee.trusting_proofs():  # every one has just been checked
                for seat, record in step.items():
                    if self.hand and seat == self.seat:
                        signer.adopt(Signed(record, self.hand.openings[record.encode()]))
                    else:
                        referee.receive(record, own=True)
            news, told = events[told:], len(events)
            if any(event.heading for event in news):
                turn, when = turn_of(referee, number)
            lines = [(printable(event.text(self.names)), event.heading) for event in news]
            before, secrets = secrets, signer.secrets if self.hand else secrets
            sealed = bool(secrets.sealed and not before.sealed and secrets.sealed != (PASS,))
            if sealed:
                lines.append((f"{self.names[self.seat]}'s choice is sealed.", False))
            if not number:
                lines = [(line, False) for line in self.opening()] + lines
            yield Moment(number, turn, when.capitalize(), lines, referee.game, secrets, sealed)
