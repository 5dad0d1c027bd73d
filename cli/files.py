"""The files that a player names: finding them, and reading no more than is allowed."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.catalog import under_oldest
from facedown.engines.game import Game
from facedown.p2p.errors import UserError, reading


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


def load_card_set(
    game: type[Game],
    path: Path | None,
    read: Callable[[type[CardSet], bytes, int], CardSet] | None = None,
    rules_version: int | None = None,
) -> CardSet | None:
    """None for the game's own cards. Outside a match, the oldest rules that can read it do so."""
    if path is None:
        return None
    reader = reader_for(game)
    toml = read_up_to(path, reader.max_bytes)
    parse = partial(read, reader) if read else reader.from_toml
    try:
        versions = [rules_version] if rules_version else game.rules_versions
        return under_oldest(versions, partial(parse, toml))
    except BadCardSet as fault:
        raise UserError(f"{path}: {fault}") from None
