"""`facedown cards`: lists, checks and exports a card set."""

import shutil
from pathlib import Path

from facedown.cli.card_files import load_card_file, printing_of, reader_for
from facedown.cli.match_setup.deck_lookup import blank_game
from facedown.cli.terminal.output import emit, print_file, say
from facedown.cli.view.card_search import describe_cards, describe_faces, find_cards, with_printing
from facedown.engines.cardsets.card_set import CardFace
from facedown.engines.game import Game


def _as_json(game: str, card: CardFace) -> dict[str, object]:
    printing = printing_of(game, card.name)
    return {"name": card.name, "type": card.type, "text": card.text, **card.extra, **printing}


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
    cards = [with_printing(game.name, card) for card in understood]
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
