"""Finds and describes cards, for `facedown cards` and for the shell."""

import shutil
import textwrap
from collections.abc import Sequence
from pathlib import Path

from facedown.cli.files import load_card_file, printing_of, reader_for
from facedown.cli.match_setup.deck_lookup import blank_game
from facedown.cli.terminal.output import emit, print_file, say
from facedown.engines.cardsets.card_set import CardFace
from facedown.engines.game import Game
from facedown.engines.wording import closest, did_you_mean
from facedown.engines.words import words_of


def find_cards(game: Game, query: str) -> list[CardFace]:
    """The cards that hold every word of the query, any with exactly that name first."""
    wanted = words_of(query)

    def holds_all(card: CardFace) -> bool:
        parts = [card.name, card.type, card.text, *map(str, filter(None, card.extra.values()))]
        return _holds(" ".join([*parts, *printing_of(game.name, card.name).values()]), query)

    return sorted(filter(holds_all, game.cards()), key=lambda card: words_of(card.name) != wanted)


def _holds(text: str, query: str) -> bool:
    """A query with no words, only signs, is looked for as it stands."""
    if not (wanted := words_of(query)):
        return query.strip() in text
    haystack = " ".join(words_of(text))
    return all(word in haystack for word in wanted)


def describe_cards(game: Game, query: str, width: int) -> list[str]:
    notes = game.card_set.notes() if game.card_set else []
    found = [_with_printing(game.name, card) for card in find_cards(game, query)]
    found += [note for note in notes if _holds(note, query)]
    if not found:
        hint = did_you_mean(closest(query[:80].title(), [card.name for card in game.cards()]))
        return [f'No card matches "{query[:80]}".{hint}']
    return describe_faces(found, width)


def _with_printing(game: str, card: CardFace) -> str:
    facts = [f"{key.title()}: {value}" for key, value in printing_of(game, card.name).items()]
    return f"{card} [{'; '.join(facts)}]" if facts else str(card)


def _as_json(game: str, card: CardFace) -> dict[str, object]:
    printing = printing_of(game, card.name)
    return {"name": card.name, "type": card.type, "text": card.text, **card.extra, **printing}


def describe_faces(cards: Sequence[CardFace | str], width: int) -> list[str]:
    wrapper = textwrap.TextWrapper(max(width - 1, 20), subsequent_indent="    ")
    return [line for card in cards for line in wrapper.wrap(str(card))]


def list_cards(game: type[Game], cards: Path | None, query: str, as_json: bool) -> None:
    blank = blank_game(game, cards)
    if not as_json:
        say("\n".join(describe_cards(blank, query, shutil.get_terminal_size().columns)))
        return
    for card in find_cards(blank, query):
        emit(_as_json(game.name, card))


def check_set(game: type[Game], path: Path, as_json: bool) -> None:
    """With how each card that came from a row or a text was understood."""
    card_set, found = load_card_file(game, path)
    faces = {face.name: face for face in card_set.faces()}
    understood, notes = [faces[name] for name in found.typed], found.warnings + found.notes
    if as_json:
        facts = {"name": card_set.name, "cards": len(card_set.names), "decks": [*card_set.decks]}
        more = {"understood": [_as_json(game.name, card) for card in understood], "notes": notes}
        emit(facts | (more if understood or notes else {}))
        return
    cards = [_with_printing(game.name, card) for card in understood]
    lines = describe_faces(cards, shutil.get_terminal_size().columns) + [""] * bool(cards)
    size, decks = len(card_set.names), ", ".join(card_set.decks)
    verdict = f'{path} is a sound set: "{card_set.name}", with {size} cards. Decks: {decks}.'
    say("\n".join([*lines, *notes, verdict]))


def export_sheet(game: type[Game], path: Path | None) -> None:
    from facedown.engines.cardfiles.export import write_sheet

    card_set, found = load_card_file(game, path) if path else (reader_for(game).built_in(), None)
    print_file(write_sheet(card_set, found.printings if found else {}))


def print_example(game: type[Game]) -> None:
    """Muster's cards have no text to give examples of, so its sheet is the built-in set."""
    from facedown.engines.cardfiles.export import example_sheet

    if example := example_sheet(reader_for(game).game):
        print_file(example)
    else:
        export_sheet(game, None)
