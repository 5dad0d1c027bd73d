"""`facedown demo`: two real facedown processes, each with its own key, play over loopback."""

import os
from datetime import datetime
from pathlib import Path
from typing import Any

from facedown.cli.demo import honest_bots
from facedown.cli.demo.honest_bots import GUEST, deck_argument, flags, scratch_folder
from facedown.cli.files import require_plain_file
from facedown.cli.logs.verdicts import EXIT_CODES, describe, examine_file, json_fields
from facedown.cli.match_setup.deck_lookup import deck_called, require_a_starter
from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.terminal.output import emit, say
from facedown.engines.game import Game
from facedown.protocol.verify.verifier import Report


def demo(game: type[Game], options: PlayOptions) -> int:
    blank, log = checked_game(game, options), log_path(game, options)
    with scratch_folder() as homes, honest_bots.hosting(blank, options, log, homes) as host:
        deck = deck_argument(blank, options.opponent_deck, homes / "guest.txt")
        joining = ["join", "--name", GUEST, "--bot", options.opponent or "smart"]
        joining += flags(cards=options.cards, deck=deck)
        invite = next(host.events)["invite"]
        with honest_bots.running(homes / "guest", options, joining, invite) as guest:
            next(guest.events)
            if not options.as_json:
                say(f"Two bots in two processes play {game.title} over loopback.\n")
            for event in host.events:
                tell(event, options)
                # Both tell the same story, and a pipe that nobody reads would stall the guest.
                if event["event"] == "game":
                    next(guest.events, None)
    return conclude(log, examine_file(log)[0], options, "\nThe log")


def checked_game(game: type[Game], options: PlayOptions) -> Game:
    """A blank game, once all that was asked for is known to be usable."""
    options.loopback()
    named = options.cards, options.format, options.deck, options.opponent_deck
    for path in [Path(each) for each in named if each]:
        if not path.is_dir():  # a folder may share a starter deck's name
            require_plain_file(path)  # the two players read it again
    blank = options.terms(game, hosted=False).new_game()
    for option, deck in (("--deck", options.deck), ("--opponent-deck", options.opponent_deck)):
        if deck:
            deck_called(blank, deck)
        else:
            require_a_starter(blank, option)
    return blank


def log_path(game: type[Game], options: PlayOptions) -> Path:
    usual = f"{datetime.now():%Y-%m-%d}-{game.name}-demo-{os.urandom(4).hex()}.fdlog"
    return options.log or options.home.folder("logs") / usual


def tell(event: dict[str, Any], options: PlayOptions) -> bool:
    """Whether it added a line to the story."""
    if options.as_json:
        emit(event)
    elif event["event"] == "game":
        say(event["text"])
        return True
    return False


def conclude(log: Path, report: Report, options: PlayOptions, what: str) -> int:
    if options.as_json:
        emit({"event": "end", **json_fields(log, report)})
    else:
        say(f"{what}, verified:\n{describe(log, report)}")
    return EXIT_CODES[report.verdict]
