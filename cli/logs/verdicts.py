"""A log's report, as an exit code, as JSON and in a player's words."""

import shutil
import sys
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path

from facedown.cli.terminal.styled import flowed, plain, wrapped
from facedown.engines.catalog import GAMES
from facedown.engines.game import OpenedDeck
from facedown.engines.wording import counted
from facedown.p2p.errors import UserError
from facedown.protocol.referee import Referee
from facedown.protocol.safe_text import fingerprint, printable
from facedown.protocol.verify.verifier import Report, Verdict, examine

EXIT_CODES = {
    Verdict.VALID: 0,
    Verdict.FOUL: 1,
    Verdict.UNFINISHED: 3,
    Verdict.DAMAGED: 4,
    Verdict.UNSUPPORTED: 5,
}
_CHECKED = {
    "signatures": ("signature", "signatures"),
    "moves": ("move", "moves"),
    "seals": ("seal", "seals"),
    "coins": ("coin", "coins"),
    "draws": ("draw", "draws"),
    "shown": ("card shown", "cards shown"),
    "proofs": ("proof", "proofs"),
}


def worst_exit_code(verdicts: Iterable[Verdict]) -> int:
    return EXIT_CODES[max(verdicts, key=list(Verdict).index)]


def examine_file(
    path: Path, saw: Callable[[bytes], object] = lambda data: None
) -> tuple[Report, Referee | None]:
    """`saw` is handed all that is read."""

    def read(size: int) -> bytes:
        saw(data := file.read(size))
        return data

    try:
        with path.open("rb") as file:
            return examine(read)
    except OSError as error:
        message = f"Cannot read {path} ({error.strerror}): check the path and its permissions."
        raise UserError(message) from None


def json_fields(path: Path, report: Report) -> dict[str, object]:
    fields = {"file": str(path), **asdict(report)}
    return {key: value for key, value in fields.items() if key != "decks" or value}


def describe(path: Path, report: Report) -> str:
    width = shutil.get_terminal_size().columns
    lines = [f"  {line}" for line in explanation(report)]
    if sys.stdout.isatty():  # which would break them inside a word
        lines = [plain(row) for line in lines for row in wrapped(line, width, "", "    ")]
    return "\n".join(
        [f"{printable(str(path))}: {report.verdict}", *lines, *deck_lines(report, width)]
    )


def explanation(report: Report) -> list[str]:
    """The result, what was checked, and who played."""
    lines = [report.reason, *filter(None, [report.offence])]
    if report.match and report.game:
        signed = "both signed the result" if report.countersigned else "not countersigned"
        steps = counted(report.steps, "step")
        title = GAMES[report.game].title
        lines.append(f"{title} match {report.match[:12]}, {steps}, {signed}.")
        *most, last = [
            f"{count:,} {_CHECKED[name][count != 1]}"
            for name, count in report.checked.items()
            if count or name == "moves"
        ]
        lines.append(f"Checked {', '.join(most)}{' and ' * bool(most)}{last}.")
    for seat, (name, key) in enumerate(zip(report.players, report.keys, strict=True)):
        proof = f"key {fingerprint(key)}" if key else "who has signed nothing of this match"
        # A name can pass for the other player's, so blame is tied to the seat and key too.
        part = ", the winner" * (seat == report.winner)
        part += ", the offender" * (seat == report.offender)
        part += ", ruled late" * (seat == report.forfeit)
        lines.append(f"Seat {seat}: {name}, {proof}{part}")
        if report.fingerprints:
            lines.append(f"  {_about_fingerprint(report, seat)}")
    if at := report.league:
        place = f"round {at['round']}, table {at['table']}, game {at['game']}"
        lines.append(f"Its terms name league {at['id'][:12]}, {place}.")
    if report.arbiter:
        lines.append(f"Arbiter: key {fingerprint(report.arbiter)}")
    return lines


def _about_fingerprint(report: Report, seat: int) -> str:
    if not (stated := report.fingerprints[seat]):
        return "No deck fingerprint"
    return f"Deck fingerprint {stated}, {'not ' * (not report.fingerprints_proved[seat])}proved"


def deck_lines(report: Report, width: int) -> list[str]:
    lines = []
    for seat, deck in enumerate(report.decks):
        lines += ["", *_describe_deck(seat, deck, width)]
    if report.decks:  # last, where two long lists do not push it out of view
        lines += ["", *map(plain, wrapped(f"  {report.reason}", width, "", "    "))]
    for name, deck in zip(report.players, report.decks, strict=False):
        lines.append(f"  Deck Power of {name}: {deck_power(deck)}")
    return lines


def deck_power(deck: OpenedDeck) -> str:
    from fractions import Fraction

    from facedown.engines.muster.checker import power_text

    return power_text(Fraction(deck["exact_power"]))


def _describe_deck(seat: int, deck: OpenedDeck, width: int) -> list[str]:
    title = f', "{name}"' if (name := deck["name"]) else ""
    lines = [f"  Seat {seat}'s deck{title}:"]
    for group, cards in deck["groups"].items():
        rows = flowed(cards, ",", width - 6)
        lines += [f"    {group}:", *(f"      {plain(row)}" for row in rows)]
    return lines
