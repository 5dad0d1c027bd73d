"""`facedown station`: the prompt, or one command and out."""

import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import click

from facedown.cli.files import load_card_set, reader_for
from facedown.cli.station.dispatch import QUICK_START, perform, refuse_overlong
from facedown.cli.station.parsing import GLUE, after, glued, some
from facedown.cli.station.saved_decks import open_station
from facedown.cli.station.set_cache import read_set
from facedown.cli.station.station import DECK, Station
from facedown.cli.station.verbs.collection import collection_size
from facedown.cli.terminal import tables
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.output import EXIT_FAILURE, EXIT_USAGE, emit, safe, warn
from facedown.cli.terminal.signals import unwinding
from facedown.engines.catalog import GAMES
from facedown.engines.wording import counted
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home

DEFAULT_GAME = "muster"


def run_station(
    words: Sequence[str], cards: Path | None, deck: str | None, yes: bool, as_json: bool
) -> int:
    named = bool(words) and words[0].lower() in GAMES
    game, words = GAMES[words[0].lower() if named else DEFAULT_GAME], words[named:]
    card_set = load_card_set(game, cards, partial(read_set, Home.default()))
    card_set = card_set or reader_for(game).built_in()
    with open_station(Home.default(), card_set) as station:
        if deck is not None:
            station.open(*station.find(deck, DECK))
            station.pinned = True
        if not words:
            return _shell(station, game.title, yes, as_json)
        # A word with spaces in it was quoted, unless it is the whole command.
        line = " ".join([glued(words[0]), *(word.replace(" ", GLUE) for word in words[1:])])
        ask = _ask if DISPLAY.has_person and not as_json else None
        return perform(station, line, ask, yes=yes, as_json=as_json)


def _ask(question: str) -> str:
    if not DISPLAY.draws:
        return _next_line(safe(question)) or ""
    from facedown.cli.terminal.prompt import Prompt

    return Prompt(lambda: question).read() or ""


@unwinding()
def _shell(station: Station, title: str, yes: bool, as_json: bool) -> int:
    """Piped, it exits with the last failure, so that a script can tell."""
    station.in_shell, worst = True, 0
    typed = DISPLAY.draws and not as_json
    if not as_json:
        _welcome(station, title)
    if typed:
        station.prepare()
    read = _prompter(station) if typed else _next_line
    ask = _ask if DISPLAY.has_person and not as_json else None
    while (line := read()) is not None and line.strip().lower() not in ("quit", "exit", "q"):
        station.page = max(shutil.get_terminal_size().lines - 6, 5) if typed else None
        try:
            if command := _command_in(line, station.card_set.game):
                worst = perform(station, command, ask, yes=yes, as_json=as_json) or worst
        except (UserError, click.UsageError) as error:
            worst = EXIT_FAILURE if isinstance(error, UserError) else EXIT_USAGE
            if as_json:
                emit({"event": "error", "message": str(error)})
            if typed:
                tables.write(tables.violations(str(error).split("\n")))
            else:
                warn(str(error))
    return 0 if typed else worst


def _command_in(line: str, game: str) -> str:
    refuse_overlong(line)
    line = glued(line.strip())
    for word in ("facedown", "station", game):  # as pasted from the manual
        line = after(word, line) or line
    return "" if line.startswith("#") else line


def _welcome(station: Station, title: str) -> None:
    decks = station.set_store.all(DECK)
    station.tell(f"Duty Station for {title}: {station.card_set.name}.", tables.BOLD)
    size = collection_size(station) if station.has_collection else ""
    station.tell(f"{size} You have {counted(len(decks), 'deck')}.")
    prefix = f"{station.card_set.game}/"
    others = [
        n.removeprefix(prefix) for n in station.set_store.other_sets() if n.startswith(prefix)
    ]
    if others:
        station.tell(f"Also stored, for other card sets: {some(others)}.", tables.DIM)
    if station.has_collection and (strays := station.strays()):
        lost = some([f"{name} x{entry.owned}" for name, entry in strays.items()])
        station.tell(f"Kept, though the set lacks them: {lost}. `disown` forgets one.", tables.NOTE)
    if station.exists(*station.opened[:2]):
        station.lines += station.draw(*station.current(), in_full=False)
    elif not decks:
        station.tell(QUICK_START[station.has_collection])
    station.tell("`help` lists the commands, Tab completes, and `quit` leaves.", tables.DIM)
    tables.write(station.lines)


def _next_line(prompt: str = "station> ") -> str | None:
    from facedown.cli.terminal.stdin import STDIN

    return STDIN.ask(prompt)


def _prompter(station: Station) -> Callable[[], str | None]:
    from facedown.cli.station.completion import StationCompleter
    from facedown.cli.terminal.prompt import Prompt

    def label() -> str:
        name = station.opened.name if station.exists(*station.opened[:2]) else "station"
        return f"{safe(tables.padded(name, 24).rstrip())}> "

    return Prompt(label, StationCompleter(station)).read
