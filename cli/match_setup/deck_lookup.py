"""Finds the format, the card set, and the fighter or deck that a player named."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from facedown.cli.card_files import Warn, load_card_set
from facedown.cli.files import existing_path, read_up_to, require_plain_file
from facedown.engines.cardsets.card_set import CardSet, CheckedList
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.catalog import under_oldest
from facedown.engines.decklists import MAX_BYTES
from facedown.engines.game import Data, Game, Unsupported
from facedown.engines.questions import Answer
from facedown.engines.wording import closest, did_you_mean
from facedown.engines.words import typed_name
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home


def _game_options(
    game: type[Game], wanted: str | None, card_set: CardSet | None
) -> dict[str, Data]:
    """For `--format`. A format's name wins over a file, and a file over the station's."""
    options = game.format_options(wanted, card_set)
    if options is None and (path := existing_path(wanted or "")):
        try:
            options = game.format_file_options(read_up_to(path, MAX_BYTES), card_set)
        except BadCardSet as fault:
            raise UserError(f"{path}: {fault}") from None
    if options is None and wanted and game.card_reader:
        from facedown.cli.station.saved_decks import saved_format

        options = saved_format(Home.default(), card_set or game.card_reader.built_in(), wanted)
    if options is not None:
        return options
    names = game.format_names(card_set)
    choices = f"The formats are: {', '.join(names)}." if names else "It has none."
    raise click.UsageError(f'{game.title} has no format called "{(wanted or "")[:40]}". {choices}')


def offered_game(
    game: type[Game], cards: Path | None, wanted_format: str | None, warn: Warn | None = None
) -> tuple[Game, dict[str, Data]]:
    """With its options. It has the oldest rules that accept them, so the most releases can join."""
    card_set = load_card_set(game, cards, warn=warn)
    options = _game_options(game, wanted_format, card_set)
    try:
        return under_oldest(game.rules_versions, partial(game, options, card_set)), options
    except (BadCardSet, Unsupported) as fault:
        raise UserError(f"These cards and this format cannot be played together: {fault}") from None


def blank_game(game: type[Game], cards: Path | None, wanted_format: str | None = None) -> Game:
    """A game not yet begun, to ask about its cards and decks."""
    return offered_game(game, cards, wanted_format)[0]


def check_file(card_set: CardSet, path: Path) -> CheckedList:
    return card_set.check_list(read_up_to(path, MAX_BYTES))


def complaints(source: object, found: CheckedList) -> list[str]:
    return [each.located(source) for each in found.ignored + found.problems]


def starter_names(game: Game) -> list[str]:
    """All of them, with any that this match's format rules out."""
    return list(game.card_set.decks if game.card_set else game.decks())


def starter_called(game: Game, wanted: str) -> str | None:
    return _among(starter_names(game), wanted)


def _among(names: list[str], wanted: str) -> str | None:
    typed = {typed_name(name).replace(" ", "-"): name for name in names}  # as Tab gives it
    typed |= {typed_name(name): name for name in names}
    return wanted if wanted in names else typed.get(typed_name(wanted[:200]))


def named_list(game: Game, wanted: str) -> tuple[str, str] | None:
    """The name and the file's text of a starter deck, or else of a saved one."""
    if game.card_set and (name := starter_called(game, wanted)):
        return name, game.card_set.list_text(name)
    # A path must go on working when the station's database cannot be read.
    if game.card_set is None or (re.search(r"[./\\]", wanted) and existing_path(wanted)):
        return None
    from facedown.cli.station.saved_decks import saved_deck_text

    text = saved_deck_text(Home.default(), game.card_set, wanted)
    return None if text is None else (_among(saved_names(game), wanted) or wanted, text)


def saved_names(game: Game) -> list[str]:
    """The station's decks that can be submitted, but for any that a starter's name hides."""
    if game.card_set is None:
        return []
    from facedown.cli.station.saved_decks import saved_deck_names

    names = saved_deck_names(Home.default(), game.card_set)
    return [name for name in names if not starter_called(game, name)]


def is_legal(game: Game, name: str) -> bool:
    """Whether a starter or a saved deck is legal under the game's options."""
    try:
        deck_called(game, name)
    except UserError:
        return False
    return True


def no_such_deck(game: Game, wanted: str, *, files: bool) -> click.UsageError:
    names = {typed_name(name): name for name in starter_names(game) + saved_names(game)}
    hint = did_you_mean(names.get(closest(typed_name(wanted[:200]), names) or ""))
    what = f"{game.deck_word} or file" if files and game.card_set else game.deck_word
    return click.UsageError(
        f'No {what} is called "{wanted[:80]}".{hint} The choices are: {", ".join(names.values())}.'
    )


def deck_called(game: Game, wanted: str) -> Answer:
    """The answer that picks a fighter, a starter deck, a saved deck or the list in a file."""
    if answer := game.decks().get(starter_called(game, wanted) or ""):
        return answer
    if game.card_set and (named := named_list(game, wanted)):
        found = game.card_set.check_list(named[1].encode())
        # Its lines are in no file that the player could open.
        problems = [problem._replace(line=None) for problem in found.problems]
        return _if_legal(named[0], replace(found, problems=problems, ignored=[]))
    if game.card_set and (path := existing_path(wanted)):
        return _if_legal(path, check_file(game.card_set, path))
    raise no_such_deck(game, wanted, files=True)


def require_a_starter(game: Game, option: str = "--deck") -> None:
    """Or the match's first question would have no move to offer."""
    if not game.decks():
        raise UserError(
            f"No starter deck passes this format, so bring one with {option} NAME|FILE. "
            f"{game.describe_options()}"
        )


def deck_in_file(card_set: CardSet, typed: str) -> Answer:
    """For `file PATH`, which never means a starter deck."""
    if not (typed := typed.strip()):
        raise UserError("Type file and then the path of your deck list, such as: file my-deck.txt")
    if not (path := existing_path(typed)):
        raise UserError(f'There is no file at "{typed[:200]}". Paths start in {Path.cwd()}.')
    require_plain_file(path)
    return _if_legal(path, check_file(card_set, path))


def deck_typed(game: Game, line: str) -> Answer:
    """A reply at a prompt: a name or a path, with or without the verb that a match would take."""
    if answer := deck_with_verb(game, line):
        return answer
    if game.card_set and existing_path(line.strip()) and not named_list(game, line.strip()):
        return deck_in_file(game.card_set, line)
    return deck_called(game, line.strip())


def deck_with_verb(game: Game, line: str) -> Answer | None:
    """For `file PATH`, and `deck NAME` with a starter's or a saved deck's name. Otherwise None."""
    verb, _, rest = line.strip().partition(" ")
    if verb.lower() == "file" and game.card_set:
        return deck_in_file(game.card_set, rest)
    if verb.lower() == "deck" and (starter_called(game, rest) or named_list(game, rest)):
        return deck_called(game, rest)
    return None


def _if_legal(source: object, found: CheckedList) -> Answer:
    if found.problems:
        raise UserError("\n".join(["That deck is not legal:", *complaints(source, found)]))
    return found.answer
