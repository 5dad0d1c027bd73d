"""Runs one command line against a station, in one transaction, and prints the reply."""

from collections.abc import Sequence

from facedown.cli.station.deck_games import verbs as deck_game_verbs
from facedown.cli.station.deck_games.verbs import DeckGameSession
from facedown.cli.station.muster import verbs as muster_verbs
from facedown.cli.station.muster.session import MusterSession
from facedown.cli.station.muster.station import MusterStation
from facedown.cli.station.parsing import Tokens, some
from facedown.cli.station.reply import Reply
from facedown.cli.station.session import Session, Unconfirmed, Verb
from facedown.cli.station.station import DECK, Station, Status
from facedown.cli.station.verbs import browse, decks
from facedown.cli.terminal import tables
from facedown.cli.terminal.output import emit, print_file
from facedown.cli.terminal.replies import Ask, is_yes
from facedown.cli.terminal.styled import clipped, plain
from facedown.engines.wording import one_line, quoted
from facedown.p2p.errors import UserError

MAX_LINE = 3000  # bytes, and fewer than standard input keeps, so a cut line is never run

_FLAGS = {"--yes", "-y", "--json"}


def session_for(station: Station) -> Session:
    if isinstance(station, MusterStation):
        return MusterSession(station, muster_verbs.VERBS)
    return DeckGameSession(station, deck_game_verbs.VERBS)


def refuse_overlong(line: str) -> None:
    if len(line.encode(errors="replace")) > MAX_LINE:
        raise UserError(f"A command has at most {MAX_LINE} bytes. Use `import` for a long list.")


def perform(
    session: Session,
    line: Tokens,
    ask: Ask | None = None,
    *,
    yes: bool = False,
    as_json: bool = False,
) -> Reply:
    """With nobody to `ask`, a command that warns needs `yes`."""
    refuse_overlong(line)
    flags = _FLAGS.intersection(line.tokens)
    unflagged = ("" if token in flags else token for token in line.tokens)
    line = Tokens(*(part for token in unflagged for part in token.split("\t"))).between(0)
    found, text = session.verb_called(line.between(0, 1)), line.between(1)
    if text in ("--help", "-h"):
        found, text = browse.help_, Tokens(found.name)
    session.wants_json = as_json or "--json" in flags
    session.agrees_to_all, session.agreed = yes or bool(flags - {"--json"}), set()
    while True:
        try:
            reply = _attempt(session, found, text)
            break
        except Unconfirmed as unconfirmed:
            # The transaction is over, so no other station waits while the player thinks.
            _confirm(unconfirmed.warnings, ask)
            session.agreed.update(unconfirmed.warnings)
    _print(reply, session.wants_json)
    if reply.menu and ask and not session.wants_json and (answer := ask(reply.menu.question)):
        return perform(session, Tokens(*reply.menu.command.tokens, *answer.strip().split(" ")), ask)
    return reply


def _confirm(warnings: Sequence[str], ask: Ask | None) -> None:
    if not ask:
        raise UserError("\n".join([*warnings, "Nothing was changed. Add --yes to go ahead."]))
    tables.write(tables.violations(f"Warning: {warning}" for warning in warnings))
    if not is_yes(ask("Go ahead? [y/N] ")):
        raise UserError("Nothing was changed.")


def _attempt(session: Session, found: Verb, text: Tokens) -> Reply:
    station = session.station
    if not found.edits:
        station.set_store.refresh()
        return found.action(session, text)
    was, warned = session.opened, session.warned_of
    try:
        with station.set_store.editing(clipped(one_line(f"{found.name} {text}"), 70)):
            before = {name: station.status(name) for name in station.set_store.all(DECK)}
            reply = found.action(session, text)
            _warn_of_demotions(session, before, found)
            moved = session.opened[:2] != was[:2]
            if moved or found is decks.open_ or (session.opened != was and not session.pinned):
                station.set_store.remember_opened(session.opened)
            if session.has_open:
                _redraw(session, found, reply, moved=moved)
    except BaseException:
        session.opened, session.warned_of = was, warned
        raise
    return reply


def _warn_of_demotions(session: Session, before: dict[str, Status], found: Verb) -> None:
    station, warnings, order = session.station, [], list(Status)
    building = found.section == "Build"
    for name, old in before.items():
        if old is Status.DRAFT or not station.exists(DECK, name):
            continue
        if order.index(new := station.status(name)) <= order.index(old):
            continue
        if session.opened[:2] == (DECK, name):
            # The deck in hand is drawn after every edit, so one warning is enough.
            if found in (decks.undo, decks.redo) or (building and session.warned_of == name):
                continue
            session.warned_of = name
        lacking = f"You would lack {some(station.missing(DECK, name))}."
        why = next(iter(station.problems(name)), "") if new is Status.DRAFT else lacking
        warnings.append(f"The saved {old} {quoted(name)} would become a {new}. {why}".strip())
    session.confirm(warnings)


def _redraw(session: Session, found: Verb, reply: Reply, *, moved: bool) -> None:
    station = session.station
    if reply.redraws is None:
        changed = any(kind in station.groups for kind, _ in station.set_store.changed)
        reply.redraws = moved or (changed and found.section != "Tags")
    if session.wants_json:
        reply.opened = browse.described(station, *session.current())
    elif reply.redraws:
        reply.add(session.draw_open())


def _print(reply: Reply, as_json: bool) -> None:
    if as_json and reply.objects is not None:
        for each in reply.objects:
            emit(each)
    elif as_json:
        text = reply.file.decode("utf-8-sig") if reply.file else "\n".join(map(plain, reply.lines))
        emit({"text": text, "open": reply.opened})
    elif reply.file is not None:
        print_file(reply.file)
    else:
        tables.write(reply.lines)
