"""Checks a deck that its player has published, against fingerprints and logs."""

from collections.abc import Sequence
from pathlib import Path

from facedown.cli.card_files import load_card_set
from facedown.cli.logs.verdicts import examine_file
from facedown.cli.terminal.output import EXIT_ILLEGAL, emit, say
from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.catalog import GAMES
from facedown.p2p.errors import UserError
from facedown.p2p.storage.fingerprints import FalseList, FingerprintFile, secret_set
from facedown.protocol.verify.verifier import Report


def verify_deck(
    path: Path, against: Sequence[bytes | Path], cards: Path | None, as_json: bool
) -> int:
    found = FingerprintFile.read(path)
    stated, card_set = found.point.hex(), None
    checks = []
    for each in against:
        if isinstance(each, bytes):
            holds = each == found.point
            text = f"It is {'not ' * (not holds)}the deck of fingerprint {each.hex()}."
            checks.append({"against": each.hex(), "holds": holds, "seat": None, "text": text})
            continue
        report, referee = examine_file(each)
        if referee and (theirs := referee.game.card_set) and found.is_for(theirs):
            card_set = theirs
        seat, text = _in_log(stated, each, report)
        checks.append({"against": str(each), "holds": seat is not None, "seat": seat, "text": text})
    try:
        found.opened(card_set or _own_set(path, found, cards))
        problem = None
    except FalseList as reason:
        problem, checks = str(reason), []
    holds = not problem and all(check["holds"] for check in checks)
    if as_json:
        about = {"fingerprint": stated, "game": found.game, "cards": found.cards}
        emit({"holds": holds, **about, "problem": problem, "checks": checks})
    elif problem:
        say(f"{path} is false: {problem}.")
    else:
        listed = [f"  {count} {name}" for name, count in found.cards.items()]
        heading = f"{path} is a legal deck, with the fingerprint {stated}:"
        say("\n".join([heading, *listed, *(str(check["text"]) for check in checks)]))
    return 0 if holds else EXIT_ILLEGAL


def _in_log(stated: str, log: Path, report: Report) -> tuple[int | None, str]:
    """The seat that proved the fingerprint, if one did, and that in words."""
    if report.match is None:
        return None, f"{log} shows no deck. {report.reason}"
    seats = [seat for seat, each in enumerate(report.fingerprints) if each == stated]
    if not seats:
        return None, f"Neither player has that fingerprint in {log}."
    provers = [seat for seat in seats if report.fingerprints_proved[seat]]
    players = " and ".join(f"{report.players[seat]} (seat {seat})" for seat in provers or seats)
    if not provers:
        return None, f"{log} gives that fingerprint for {players}, but does not prove it."
    return provers[0], f"{players} played it in {log}."


def _own_set(path: Path, found: FingerprintFile, cards: Path | None) -> CardSet:
    if not (game := GAMES.get(found.game)):
        raise UserError(f"{path} is for a game that this facedown does not have.")
    built_in = secret_set(game(game.default_options()))
    if not found.is_for(card_set := load_card_set(game, cards) or built_in):
        raise UserError(
            f"{path} was made with another card set than {cards or 'the built-in one'}. "
            "Give that set with --cards, or name a log that was played with it."
        )
    return card_set
