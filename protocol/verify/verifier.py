"""Reads a log and gives one of five verdicts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from io import BytesIO
from itertools import chain
from typing import TypedDict

from facedown.engines.game import OpenedDeck, Unsupported
from facedown.engines.questions import SEATS, Seat
from facedown.protocol.errors import Malformed, Misfit
from facedown.protocol.header import Header, Hello, Terms
from facedown.protocol.logfile import Read, read_preamble
from facedown.protocol.proofs.batch_check import all_at_once
from facedown.protocol.records import Kind, Record
from facedown.protocol.referee import Referee
from facedown.protocol.safe_text import display_names, fingerprint, printable
from facedown.protocol.steps.base import COUNTED
from facedown.protocol.verify.explain_foul import offence, turn_of


class Verdict(StrEnum):
    """From best to worst."""

    VALID = "valid"
    UNFINISHED = "unfinished"
    UNSUPPORTED = "unsupported"
    DAMAGED = "damaged"
    FOUL = "foul"


class LeaguePlace(TypedDict):
    id: str
    round: int
    table: int
    game: int


@dataclass(frozen=True)
class Report:
    """Its fields are those of `facedown verify --json`. Every text in it is printable."""

    verdict: Verdict
    reason: str
    game: str | None = None
    match: str | None = None
    players: list[str] = field(default_factory=list)
    keys: list[str | None] = field(default_factory=list)  # None until it has signed this match
    steps: int = 0
    winner: Seat | None = None
    countersigned: bool = False
    offender: Seat | None = None
    forfeit: Seat | None = None  # the late seat, if a forfeit decided the match
    arbiter: str | None = None  # the key that the terms name
    league: LeaguePlace | None = None  # as the terms claim: only the league's file confirms it
    fingerprints: list[str | None] = field(default_factory=list)  # by seat, under that term
    fingerprints_proved: list[bool] = field(default_factory=list)
    waiting_for: list[Seat] = field(default_factory=list)
    decks: list[OpenedDeck] = field(default_factory=list)
    turn: int = 0  # the last that began, or that of the foul
    offence: str | None = None  # what the offender did, in the game's words
    checked: dict[str, int] = field(default_factory=lambda: dict.fromkeys(COUNTED, 0))


def verify(read: Read) -> Report:
    return examine(read)[0]


def examine(read: Read) -> tuple[Report, Referee | None]:
    """The report, and the match as far as the log is sound."""
    copy = BytesIO()  # a log with a false mix is read twice, and it may come from a pipe

    def reread(size: int) -> bytes:
        held = copy.read(size)
        more = read(size - len(held))
        copy.write(more)
        return held + more

    def from_the_start() -> tuple[Report, Referee | None]:
        copy.seek(0)
        return _examine(reread)

    return all_at_once(from_the_start)


def _examine(read: Read) -> tuple[Report, Referee | None]:
    referee = None
    try:
        log_format = read_preamble(read)
        records = log_format.read_records(read)
        first, second = next(records, None), next(records, None)
        if first is None:
            raise Malformed("the file holds no records")
        if second is None:
            game = Terms.read(Hello.read(first, 0, log_format).basis).game
            reason = "It stops before the guest's hello. Nobody is to blame."
            return Report(Verdict.UNFINISHED, reason, game, waiting_for=[1]), None
        referee = Referee(Header.read(first, second, log_format))
        _replay(referee, records)
    except Unsupported as reason:
        return Report(Verdict.UNSUPPORTED, f"It needs a newer facedown: {reason}."), None
    except (Malformed, Misfit) as reason:
        report = Report(Verdict.DAMAGED, f"It is not a log, or it was altered: {reason}.")
        return report, referee
    return report_on(referee), referee


def _replay(referee: Referee, records: Iterator[Record]) -> None:
    seen, in_order = referee.header.records, True
    try:
        for record in records:
            if record.kind is Kind.FORFEIT and not referee.forfeits:
                # What follows may leave it standing or make it void, and need only fit.
                in_order = seen == list(referee.records())
            if not referee.receive(record):
                raise Misfit("the record is a repeat, or is void")
            if referee.foul:
                return  # the proof stands by itself: nothing added after it lets the cheat escape
            seen.append(record)
    except (Malformed, Misfit) as reason:
        raise Misfit(f"at record {len(seen) + 1}, {reason}") from None
    if not (in_order if referee.forfeits else seen == list(referee.records())):
        raise Misfit("its records are out of order")


def report_on(referee: Referee) -> Report:
    """The report on the log that the referee holds."""
    header, result, foul = referee.header, referee.result, referee.foul
    names = display_names(*(hello.name for hello in header.hellos))
    arbiter, forfeit = header.terms.arbiter, None if foul else referee.forfeit
    if foul and result:
        verdict = Verdict.FOUL
        reason = f"{names[foul.seat]} fouled at step {foul.step}: {printable(foul.rule)}. "
        reason += result.text(names)
    elif result:
        verdict, reason = Verdict.VALID, result.text(names)
    else:
        verdict = Verdict.UNFINISHED
        turn = " and ".join(names[seat] for seat in referee.waiting_for)
        reason = f"Sound so far. Step {referee.kept_steps + 1} was waiting for {turn}. "
        reason += "Neither player is to blame." if referee.rival_forfeits else "Nobody is to blame."
    if forfeit:
        reason += f" This rests on the arbiter's word that {names[forfeit.seat]} "
        reason += f"did not move in time at step {forfeit.step}."
    elif arbiter and referee.rival_forfeits:
        reason += f" The arbiter, key {fingerprint(arbiter.key.hex())}, signed forfeits "
        reason += "against both players, so neither counts."
    signed, fingerprints = _signers(referee), _fingerprints(referee)
    return Report(
        verdict,
        reason,
        game=header.terms.game,
        match=header.match.hex(),
        players=[printable(hello.name) for hello in header.hellos],
        keys=[header.hellos[seat].raw_key.hex() if seat in signed else None for seat in SEATS],
        steps=referee.kept_steps,
        winner=result.winner if result else None,
        countersigned=referee.countersigned,
        offender=foul.seat if foul else None,
        forfeit=forfeit.seat if forfeit else None,
        arbiter=arbiter.key.hex() if arbiter else None,
        league=_league_place(header.terms),
        fingerprints=[each.hex() if each else None for each in fingerprints],
        fingerprints_proved=[seat in _provers(referee) for seat in range(len(fingerprints))],
        waiting_for=referee.waiting_for,
        decks=referee.game.opened_decks(),
        turn=turn_of(referee, foul.step - 1 if foul else referee.kept_steps)[0],
        offence=offence(referee, names),
        checked=_checked(referee),
    )


def _fingerprints(referee: Referee) -> Sequence[bytes | None]:
    """A resignation or a forfeit can take the step that states them out of the log."""
    if (term := referee.header.terms.fingerprints) and not referee.kept_steps:
        return term.named or [None, None]
    return referee.lockstep.fingerprints


def _provers(referee: Referee) -> set[Seat]:
    """The seats whose true proof of a fingerprint is in the log."""
    step = referee.lockstep.fingerprint_step
    if 0 < step <= referee.kept_steps:
        return {*referee.steps[step - 1]}
    foul = referee.foul and referee.foul.proof
    half = [each.envelope for each in referee.tail() if each.kind is Kind.ENTRY and each != foul]
    return {each.seat for each in half if each.step == step}


def _league_place(terms: Terms) -> LeaguePlace | None:
    if not (at := terms.league):
        return None
    return LeaguePlace(id=at.id.hex(), round=at.round, table=at.table, game=at.game)


def _checked(referee: Referee) -> dict[str, int]:
    counts = Counter(chain.from_iterable(referee.lockstep.checked[: referee.kept_steps]))
    counts["signatures"] = sum(1 + (record.kind is Kind.EVIDENCE) for record in referee.records())
    return {name: counts[name] for name in COUNTED}


def _signers(referee: Referee) -> set[Seat]:
    """The seats that signed something covering both hellos. Anyone can answer a host's hello."""
    if referee.kept_steps:
        return set(SEATS)
    offender = [referee.foul.seat] if referee.foul else []
    return {1, *offender, *(each.signer for each in referee.tail() if each.signer is not None)}
