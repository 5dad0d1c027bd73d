"""Loading the card set that a player names with `--cards`."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path

import click

from facedown.cli.files import read_up_to
from facedown.engines.cardfiles.card_file import read_card_file
from facedown.engines.cardfiles.contents import CardFile
from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.catalog import under_oldest
from facedown.engines.game import Game
from facedown.engines.wording import one_line
from facedown.p2p.errors import UserError

Warn = Callable[[str], None]
FileReader = Callable[[type[CardSet], bytes, str, Sequence[int]], CardFile]
# By game and card, from the file that was loaded. A match's own set comes from its terms, which
# leave these out, so they cannot travel with it.
PRINTINGS: dict[str, Mapping[str, Mapping[str, str]]] = {}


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
