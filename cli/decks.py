"""Finds the format, the card set, and the fighter or deck that a player named."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

import click

from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.cardsets.deck_choice import list_answer
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.game import Data, Game
from facedown.engines.lists import MAX_BYTES, Problem, read_list
from facedown.engines.questions import Answer
from facedown.engines.words import typed_name
from facedown.p2p.errors import Trouble


def _read(path: Path, limit: int) -> bytes:
    """One byte past the limit is enough for the reader to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Trouble(f"Cannot read {path} ({error.strerror}).") from None


def reader_for(game: type[Game]) -> type[CardSet]:
    if game.card_reader is None:
        raise click.UsageError(
            f"{game.title} has no card sets or deck lists: each player picks a {game.deck_word}."
        )
    return game.card_reader


def load_card_set(game: type[Game], path: Path | None) -> CardSet | None:
    """None for the game's own cards."""
    if path is None:
        return None
    try:
        return reader_for(game).from_toml(_read(path, reader_for(game).max_bytes))
    except BadCardSet as fault:
        raise Trouble(f"{path}: {fault}") from None


def game_options(game: type[Game], wanted: str | None) -> dict[str, Data]:
    if wanted is None:
        return game.default_options()
    if wanted.lower() not in game.formats:
        choices = f"The formats are: {', '.join(game.formats)}." if game.formats else "It has none."
        raise click.UsageError(f'{game.title} has no format called "{wanted[:40]}". {choices}')
    return {**game.default_options(), "format": wanted.lower()}


def blank_game(game: type[Game], cards: Path | None) -> Game:
    """A game not yet begun, to ask about its cards and decks."""
    return game(game.default_options(), load_card_set(game, cards))


@dataclass(frozen=True)
class DeckFile:
    path: Path
    counts: dict[str, int]
    problems: list[Problem]
    ignored: list[Problem]  # lines taken as a title or a heading

    @classmethod
    def read(cls, path: Path, card_set: CardSet) -> "DeckFile":
        found = read_list(_read(path, MAX_BYTES), card_set.names)
        counts = Counter[str]()
        for entry in found.entries:
            counts[entry.name] += entry.count
        unreadable = any(problem.line is None for problem in found.problems) and not counts
        problems = found.problems + ([] if unreadable else card_set.deck_problems(found.entries))
        in_order = sorted(problems, key=lambda problem: (problem.line is None, problem.line))
        return cls(path, dict(counts), in_order, found.ignored)

    def describe(self, problems: list[Problem]) -> list[str]:
        return [f"{self.path}{f', line {line}' if line else ''}: {text}" for line, text in problems]


def starter_called(game: Game, wanted: str) -> str | None:
    names = {typed_name(name): name for name in game.decks()}
    return names.get(typed_name(wanted[:200]))


def no_such_deck(game: Game, wanted: str, *, files: bool) -> click.UsageError:
    names = {typed_name(name): name for name in game.decks()}
    near = get_close_matches(typed_name(wanted[:200]), names, 1)
    hint = f'Did you mean "{names[near[0]]}"? ' if near else ""
    what = f"{game.deck_word} or file" if files and game.card_set else game.deck_word
    return click.UsageError(
        f'No {what} is called "{wanted[:80]}". {hint}The choices are: {", ".join(names.values())}.'
    )


def deck_called(game: Game, wanted: str) -> Answer:
    """The answer that picks a fighter, a starter deck or the legal list in a file."""
    if name := starter_called(game, wanted):
        return game.decks()[name]
    if game.card_set and (path := _existing(wanted)):
        return _legal_list(game.card_set, path)
    raise no_such_deck(game, wanted, files=True)


def deck_in_file(card_set: CardSet, typed: str) -> Answer:
    """For `file PATH`, which never means a starter deck."""
    if not typed.strip():
        raise Trouble("Type file and then the path of your deck list, such as: file my-deck.txt")
    if not (path := _existing(typed.strip())):
        raise Trouble(f'There is no file at "{typed.strip()[:200]}". Paths start in {Path.cwd()}.')
    require_plain_file(path)
    return _legal_list(card_set, path)


def deck_typed(game: Game, line: str) -> Answer:
    """A reply at a prompt: a name or a path, with or without the verb that a match would take."""
    verb, _, rest = line.strip().partition(" ")
    if verb.lower() == "deck" and starter_called(game, rest):
        return deck_called(game, rest)
    if verb.lower() == "file" and game.card_set:
        return deck_in_file(game.card_set, rest)
    if game.card_set and not starter_called(game, line) and _existing(line.strip()):
        return deck_in_file(game.card_set, line)
    return deck_called(game, line.strip())


def require_plain_file(path: Path) -> None:
    """For where a pipe or a device will not do: it could block a match, or be read only once."""
    if path.exists() and not path.is_file():
        raise Trouble(f"{path} is not an ordinary file: save its text to one, and name that.")


def _existing(text: str) -> Path | None:
    """A file dragged onto a terminal arrives in quotes, or with its spaces escaped."""
    for form in filter(None, (text, text.strip("\"'"), re.sub(r"\\(.)", r"\1", text))):
        with suppress(OSError, RuntimeError, ValueError):
            if (path := Path(form).expanduser()).exists():
                return path
    return None


def _legal_list(card_set: CardSet, path: Path) -> Answer:
    deck = DeckFile.read(path, card_set)
    if deck.problems:
        lines = deck.describe(deck.ignored + deck.problems)
        raise Trouble("\n".join(["That deck is not legal:", *lines]))
    return list_answer(card_set, deck.counts)
