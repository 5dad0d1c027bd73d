"""The commands about decks: `deck` reads and checks them, and `station` builds them."""

from __future__ import annotations

import json
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from facedown.cli.commands import options, values
from facedown.cli.terminal.output import EXIT_ILLEGAL, emit, print_file, say, warn
from facedown.p2p.errors import UserError

if TYPE_CHECKING:
    from facedown.cli.station.drawn_cards import Faces
    from facedown.engines.cardsets.card_set import CardSet
    from facedown.engines.game import Game

deck_options = options.together(options.cards_option, options.json_option)


@click.group(no_args_is_help=False)
def deck() -> None:
    """List, show, check and fingerprint decks."""


@deck.command("list")
@click.argument("game", type=values.game)
@options.format_option
@deck_options
def list_decks(game: type[Game], cards: Path | None, as_json: bool, **chosen: str | None) -> None:
    """Name the starter and saved decks."""
    from facedown.cli.match_setup import deck_lookup

    blank = deck_lookup.blank_game(game, cards, chosen["format"])
    abouts = {
        name: blank.card_set.decks[name].about if blank.card_set else ""
        for name in deck_lookup.starter_names(blank)
    }
    try:
        saved = deck_lookup.saved_names(blank)
    except UserError as fault:
        warn(f"Your saved decks are not listed. {fault}")
        saved = []
    abouts |= dict.fromkeys(saved, "Saved in your station.")
    if chosen["format"]:
        abouts = {
            name: about for name, about in abouts.items() if deck_lookup.is_legal(blank, name)
        }
    for name, about in abouts.items():
        if as_json:
            emit({"name": name, "about": about, "saved": name in saved})
        else:
            say(f"{name:{max(map(len, abouts))}}  {about}".rstrip())
    if not (abouts or as_json):
        say("No deck passes that format.")


@deck.command()
@click.argument("game", type=values.game)
@click.argument("name", nargs=-1, required=True, metavar="NAME")
@deck_options
def show(game: type[Game], name: tuple[str, ...], cards: Path | None, as_json: bool) -> None:
    """Print a deck as a list, ready for `check` or --deck."""
    from facedown.cli.card_files import reader_for
    from facedown.cli.match_setup import deck_lookup

    reader_for(game)
    blank = deck_lookup.blank_game(game, cards)
    named = deck_lookup.named_list(blank, " ".join(name))
    if not (named and blank.card_set):
        raise deck_lookup.no_such_deck(blank, " ".join(name), files=False)
    title, text = named
    if as_json:
        emit({"name": title, "cards": blank.card_set.check_list(text.encode()).counts})
    else:
        print_file(text.encode())  # a deck's names hold no controls


@deck.command()
@click.argument("game", type=values.game)
@click.argument("file", type=values.existing_file)
@options.format_option
@deck_options
def check(
    game: type[Game], file: Path, cards: Path | None, as_json: bool, **chosen: str | None
) -> int:
    """Check a deck list. Exits 1 if it is not legal."""
    from facedown.cli.card_files import reader_for
    from facedown.cli.match_setup import deck_lookup

    reader_for(game)
    card_set = deck_lookup.blank_game(game, cards, chosen["format"]).card_set
    assert card_set
    found = deck_lookup.check_file(card_set, file)
    if as_json:
        problems = [problem._asdict() for problem in found.problems]
        ignored = [line._asdict() for line in found.ignored]
        judged = {"legal": not problems, "cards": found.counts, "problems": problems}
        emit({**judged, "ignored": ignored, **found.facts})
    else:
        verdict = "is not legal" if found.problems else "is legal"
        say(
            "\n".join([*deck_lookup.complaints(file, found), f"{file} {verdict}: {found.summary}."])
        )
    return EXIT_ILLEGAL if found.problems else 0


@deck.command()
@click.argument("game", type=values.game)
@click.argument("words", nargs=-1, required=True, metavar="DECK")
@deck_options
def fingerprint(
    game: type[Game], words: tuple[str, ...], cards: Path | None, as_json: bool
) -> None:
    """Make and store a deck's fingerprint, which shows no card.

    DECK is a name or a file. The same list always gets the fingerprint that is stored for it.
    """
    from facedown.cli.match_setup import deck_lookup
    from facedown.cli.match_setup.deck_fingerprint import lasting_name
    from facedown.p2p.storage import fingerprints
    from facedown.p2p.storage.home import Home

    blank, wanted, home = deck_lookup.blank_game(game, cards), " ".join(words), Home.default()
    fingerprints.secret_set(blank)
    listed, name = deck_lookup.deck_called(blank, wanted), lasting_name(blank, wanted)
    stored = fingerprints.fingerprint_deck(home, blank, listed, name)
    point, path = stored.point.hex(), fingerprints.path_of(home, stored.point)
    if as_json:
        about = {"game": game.name, "name": name, "new": stored.is_new, "file": str(path)}
        emit({"fingerprint": point, **about})
        return
    say(point)
    warn(
        f"That is the {'new' if stored.is_new else 'stored'} fingerprint of {name}. It is safe to "
        "show. Prove it with --fingerprint when you host or join.\n"
        f"Its list and secret are in {path.parent}. Keep that folder private, and back it up."
    )


@deck.command()
@click.argument("start", metavar="FINGERPRINT")
@options.json_option
def reveal(start: str, as_json: bool) -> None:
    """Print a fingerprint's list and secret, to publish.

    The start of the FINGERPRINT is enough. Anyone can check the output with `deck verify`.
    """
    from facedown.p2p.storage import fingerprints
    from facedown.p2p.storage.home import Home

    home = Home.default()
    stored = [path.stem for path in fingerprints.stored_paths(home)]
    wanted = [each for each in stored if start and each.startswith(start.lower())]
    wanted = wanted or re.findall(r"\A[0-9a-f]{64}\Z", start.lower())  # whose secret is lost
    if len(wanted) != 1:
        how_many = "More than one" if wanted else "No"
        files = fingerprints.stored_files(home)
        known = [f"{f.point.hex()}  {f.game}: {', '.join(f.names)}" for f in files]
        problem = f'{how_many} fingerprint of yours starts with "{start[:80]}".'
        raise click.UsageError("\n".join([problem, *known]))
    found = fingerprints.stored_file(home, bytes.fromhex(wanted[0])).as_map()
    if as_json:
        emit(found)
    else:
        print_file(f"{json.dumps(found, indent=2)}\n".encode())


@deck.command("verify")
@click.argument("file", type=values.existing_file)
@click.argument("against", nargs=-1, type=click.Path(), metavar="[FINGERPRINT|LOG]...")
@deck_options
def verify_published(
    file: Path, against: tuple[str, ...], cards: Path | None, as_json: bool
) -> int:
    """Check a list that `deck reveal` printed.

    Exits 1 unless it is the deck of each FINGERPRINT, and was proved in each LOG.
    """
    from facedown.cli.logs.published_deck import verify_deck

    wanted: list[bytes | Path] = []
    for each in against:
        if re.fullmatch("(?i)[0-9a-f]{64}", each):
            wanted.append(bytes.fromhex(each))
        elif os.path.lexists(each):
            wanted.append(Path(each))
        else:
            raise click.UsageError(f'"{each[:200]}" is neither a file nor a whole fingerprint.')
    return verify_deck(file, wanted, cards, as_json)


# A search term may start with "-", so unknown options are left among the words.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="[GAME] [COMMAND]...")
@click.option("--deck", metavar="NAME", help="Work on this deck, and not the one last opened.")
@click.option("--yes", is_flag=True, help="Go ahead in spite of a warning.")
@deck_options
@options.plain_option
def station(
    words: tuple[str, ...], deck: str | None, yes: bool, cards: Path | None, as_json: bool
) -> int:
    """Keep your collection, and build decks.

    GAME is muster unless you name another. With no COMMAND it opens a prompt, and
    `facedown station help` lists the commands. A first deck:

    \b
      facedown station starter
      facedown station new My Force
      facedown station fill
      facedown station save
    """
    from facedown.cli.station.shell import run_station

    return run_station(words, cards, deck, yes, as_json, _faces_of)


def _faces_of(card_set: CardSet) -> Faces | None:
    from facedown.cli.view.printed_cards import faces_of

    return faces_of(card_set)


COMMANDS = (deck, station)
