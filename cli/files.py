"""The files that a player names: finding them, and reading no more than is allowed."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import click

from facedown.engines.cardfiles.card_file import read_card_file
from facedown.engines.cardfiles.contents import CardFile
from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.catalog import under_oldest
from facedown.engines.game import Game
from facedown.engines.wording import one_line
from facedown.p2p.errors import UserError, reading

Warn = Callable[[str], None]
FileReader = Callable[[type[CardSet], bytes, str, Sequence[int]], CardFile]
# By game and card, from the file that was loaded. A match's own set comes from its terms, which
# leave these out, so they cannot travel with it.
PRINTINGS: dict[str, Mapping[str, Mapping[str, str]]] = {}


def read_up_to(path: Path, limit: int) -> bytes:
    """One byte past the limit is enough for the reader to refuse it."""
    with reading(path), path.open("rb") as file:
        return file.read(limit + 1)


def require_plain_file(path: Path) -> None:
    """For where a pipe or a device will not do: it could block a match, or be read only once."""
    if path.exists() and not path.is_file():
        raise UserError(f"{path} is not an ordinary file: save its text to one, and name that.")


def existing_path(text: str) -> Path | None:
    """A file dragged onto a terminal arrives in quotes, or with its spaces escaped."""
    for form in filter(None, (text, text.strip("\"'"), re.sub(r"\\(.)", r"\1", text))):
        with suppress(OSError, RuntimeError, ValueError):
            if (path := Path(form).expanduser()).exists():
                return path
    return None


def reader_for(game: type[Game]) -> type[CardSet]:
    if game.card_reader is None:
        raise click.UsageError(
            f"{game.title} has no card sets or deck lists: each player picks a {game.deck_word}."
        )
    return game.card_reader


def load_card_file(
    game: type[Game], path: Path, read: FileReader | None = None, rules_version: int | None = None
) -> tuple[CardSet, CardFile]:
    """Outside a match, the oldest rules that can read the set do so."""
    reader = reader_for(game)
    versions = [each for each in game.rules_versions if each >= (rules_version or 0)]
    content = read_up_to(path, reader.max_bytes)
    try:
        found = (read or read_card_file)(reader, content, path.suffix.lower(), versions)
        card_set = found.card_set or under_oldest(versions, partial(reader, found.data))
    except BadCardSet as fault:
        raise UserError(f"{path}: {fault}") from None
    PRINTINGS[game.name] = found.printings
    return card_set, found


def load_card_set(
    game: type[Game],
    path: Path | None,
    read: FileReader | None = None,
    rules_version: int | None = None,
    warn: Warn | None = None,
) -> CardSet | None:
    """None for the game's own cards. The station and a guest's table are spared the warnings."""
    if path is None:
        return None
    card_set, found = load_card_file(game, path, read, rules_version)
    for warning in () if read or rules_version else found.warnings:
        (warn or _warn_once)(one_line(f"{path}: {warning}"))
    return card_set


@cache
def _warn_once(line: str) -> None:
    click.echo(line, err=True)


def printing_of(game: str, card: str) -> Mapping[str, str]:
    return PRINTINGS.get(game, {}).get(card, {})
