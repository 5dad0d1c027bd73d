"""`facedown station`: the prompt, or one command and out."""

import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import click

from facedown.cli.card_files import load_card_set, reader_for
from facedown.cli.station.dispatch import perform, refuse_overlong, session_for
from facedown.cli.station.drawn_cards import Faces
from facedown.cli.station.parsing import Tokens, after, some, tokenize
from facedown.cli.station.reply import Reply, told
from facedown.cli.station.saved_decks import open_station
from facedown.cli.station.session import Session
from facedown.cli.station.set_cache import read_set
from facedown.cli.station.station import DECK
from facedown.cli.station.verbs.collection import collection_size
from facedown.cli.terminal import tables
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.output import EXIT_FAILURE, EXIT_USAGE, emit, safe, warn
from facedown.cli.terminal.signals import unwinding
from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.catalog import GAMES
from facedown.engines.wording import counted
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home

DEFAULT_GAME = "muster"


def run_station(
    words: Sequence[str],
    cards: Path | None,
    deck: str | None,
    yes: bool,
    as_json: bool,
    faces_of: Callable[[CardSet], Faces | None],
) -> int:
    named = bool(words) and words[0].lower() in GAMES
    game, words = GAMES[words[0].lower() if named else DEFAULT_GAME], words[named:]
    card_set = load_card_set(game, cards, partial(read_set, Home.default()))
    card_set = card_set or reader_for(game).built_in()
    with open_station(Home.default(), card_set) as station:
        if DISPLAY.draws and not as_json:
            station.faces = faces_of(card_set)
        session = session_for(station)
        if deck is not None:
            session.open(*session.find(Tokens(*deck.split(" ")), DECK))
            session.pinned = True
        ask = _ask if DISPLAY.has_person and not as_json else None
        run = partial(perform, session, ask=ask, yes=yes, as_json=as_json)
        if not words:
            return _shell(session, run, game.title, as_json)
        # A word with spaces in it was quoted, unless it is the whole command.
        return run(Tokens(*tokenize(words[0]).tokens, *words[1:])).code


def _ask(question: str) -> str:
    if not DISPLAY.draws:
        return _next_line(safe(question)) or ""
    from facedown.cli.terminal.prompt import Prompt

    return Prompt(lambda: question).read_answer()


@unwinding()
def _shell(session: Session, run: Callable[[Tokens], Reply], title: str, as_json: bool) -> int:
    """Piped, it exits with the last failure, so that a script can tell."""
    session.in_shell, worst = True, 0
    typed = DISPLAY.draws and not as_json
    if not as_json:
        _welcome(session, title)
    if typed:
        session.station.prepare()
    read = _prompter(session) if typed else _next_line
    while (line := read()) is not None and line.strip().lower() not in ("quit", "exit", "q"):
        session.page = max(shutil.get_terminal_size().lines - 6, 5) if typed else None
        try:
            if command := _command_in(line, session.station.card_set.game):
                worst = run(command).code or worst
        except (UserError, click.UsageError) as error:
            worst = EXIT_FAILURE if isinstance(error, UserError) else EXIT_USAGE
            if as_json:
                emit({"event": "error", "message": str(error)})
            if typed:
                tables.write(tables.violations(str(error).split("\n")))
            else:
                warn(str(error))
    return 0 if typed else worst


def _command_in(line: str, game: str) -> Tokens | None:
    refuse_overlong(line)
    command = tokenize(line.strip())
    for word in ("facedown", "station", game):  # as pasted from the manual
        command = after(word, command) or command
    return None if command.startswith("#") else command


def _welcome(session: Session, title: str) -> None:
    station = session.station
    decks = station.set_store.all(DECK)
    reply = told(f"Duty Station for {title}: {station.card_set.name}.", tables.BOLD)
    size = collection_size(station) if station.has_collection else ""
    reply.tell(f"{size} You have {counted(len(decks), 'deck')}.")
    if others := station.set_store.other_sets(f"{station.card_set.game}/"):
        reply.tell(f"Also stored, for other card sets: {some(others)}.", tables.DIM)
    if station.has_collection and (strays := station.strays()):
        lost = some([f"{name} x{entry.owned}" for name, entry in strays.items()])
        reply.tell(f"Kept, though the set lacks them: {lost}. `disown` forgets one.", tables.NOTE)
    if session.has_open:
        reply.add(session.draw_open())
    elif not decks:
        reply.tell(session.quick_start)
    reply.tell("`help` lists the commands, Tab completes, and `quit` leaves.", tables.DIM)
    tables.write(reply.lines)


def _next_line(prompt: str = "station> ") -> str | None:
    from facedown.cli.terminal.stdin import STDIN

    return STDIN.ask(prompt)


def _prompter(session: Session) -> Callable[[], str | None]:
    from facedown.cli.station.completion import StationCompleter
    from facedown.cli.terminal.prompt import Prompt

    def label() -> str:
        name = session.opened.name if session.has_open else "station"
        return f"{safe(tables.padded(name, 24).rstrip())}> "

    return Prompt(label, StationCompleter(session)).read
