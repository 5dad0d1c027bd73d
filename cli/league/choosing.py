"""Which of a player's leagues is meant."""

import sys
from collections.abc import Sequence
from contextlib import suppress

from facedown.cli.league import wording
from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.terminal.replies import pick_from
from facedown.cli.terminal.stdin import STDIN
from facedown.engines.wording import quoted
from facedown.p2p.errors import UserError
from facedown.p2p.league.joined import (
    Joined,
    all_joined,
    joined_by,
    joined_called,
    joined_with_id,
    readable,
)
from facedown.p2p.league.league_code import LeagueCode
from facedown.p2p.start.resume import find_match
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.match_info import decoding_journal, match_info_in


def chosen_league(wanted: str, options: PlayOptions) -> Joined:
    """Raises UserError."""
    home = options.home
    if not (every := all_joined(home)):
        raise UserError("You have joined no league. To enter one: facedown league join CODE")
    with suppress(ValueError):
        if by_code := joined_by(home, LeagueCode.read(wanted)):
            return by_code
        raise UserError("You have not joined that league: give its code to `facedown league join`.")
    sound = [*readable(home)]
    if wanted:
        found = joined_called(home, wanted)
    else:  # a damaged one may be the one that is meant, and the player should hear of it
        damaged = [each for each in every if each not in sound]
        found = [each for each in sound if each.is_open] or damaged[:1] or sound
    if len(found) == 1:
        return found[0]
    if not found:
        raise UserError(f"None of your leagues is called {quoted(wanted[:60])}.\n{_listed(sound)}")
    found = [each for each in found if each in sound]
    if STDIN.is_terminal and sys.stdout.isatty() and not (options.as_json or options.bot):
        return _asked(found)
    raise UserError(f"Say which league, by its name or its id:\n{_listed(found)}")


def _about(joined: Joined) -> str:
    return f"{joined.league.rules.name}. {wording.progress_text(joined.league)}."


def _listed(leagues: Sequence[Joined]) -> str:
    return "\n".join(f"  {each.membership.short_id}  {_about(each)}" for each in leagues)


def _asked(leagues: Sequence[Joined]) -> Joined:
    by_id = {each.membership.short_id: each for each in leagues}
    choices = {key: _about(each) for key, each in by_id.items()}
    if not (key := pick_from("Which league?", choices, STDIN.ask)):
        raise UserError("No league was chosen.")
    return by_id[key]


def league_of_match(home: Home, wanted: str | None) -> Joined | None:
    """For `resume`: the league of that match, if it is a game that is not yet put away."""
    info = match_info_in(path := find_match(home, wanted))
    if info.settled or not info.arbiter:
        return None
    with decoding_journal(path):
        game = info.header().terms.league
    return joined_with_id(home, game.id) if game else None
