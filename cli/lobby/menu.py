"""The lobby's menu, and the questions that turn a choice from it into a whole command."""

import re
from typing import TYPE_CHECKING

import click

from facedown.cli.lobby.codes import is_bare_invite, is_invite, league_command_for
from facedown.cli.lobby.your_move import WHOSE_MOVE, InLeague
from facedown.cli.terminal.output import say, warn
from facedown.cli.terminal.replies import Ask, pick_from
from facedown.p2p.storage.home import Home, files_in

if TYPE_CHECKING:
    from facedown.cli.logs.open_matches import OpenMatch
    from facedown.engines.game import Game
    from facedown.p2p.start.ask_arbiter import AtArbiter


MENU = {
    "learn": "a short guided match. New here? Start with this.",
    "practice": "play against a bot",
    "host": "invite someone to a match",
    "join": "take up an invite",
    "resume": "continue an unfinished match",
    "decks": "build decks, and keep your collection",
}
REMINDER = "Back in the lobby: " + ", ".join(f"{n}) {word}" for n, word in enumerate(MENU, 1)) + "."
_LEAD_AWAY = ("learn", "practice", "host", "join", "resume", "station", "watch")
RECENT = 9  # how many of the latest matches are looked at: `matches` lists them all
OWN_COMMANDS = {
    "decks": "Build decks, and keep your collection.",
    "help": "List the commands, or explain one.",
    "menu": "Go back to the first list.",
    "quit": "Leave facedown.",
}


def leads_away(arguments: list[str]) -> bool:
    """To a match, a league, a lesson or the station's prompt."""
    match arguments:
        case [*_, "--help" | "-h"] | ["station", _, _, *_]:
            return False
        case ["league", command, *_]:
            return command in ("join", "play", "watch", "run")
    return bool(arguments) and arguments[0] in _LEAD_AWAY


def is_command(group: click.Group, line: str) -> bool:
    """Where free text is asked for. A capital makes "Host" a name."""
    first = next(iter(line.split(maxsplit=1)), "")
    return first in (*group.commands, *OWN_COMMANDS, "facedown", "exit", "?") or is_invite(line)


def has_matches() -> bool:
    return bool(files_in(Home.default().root / "matches", bool))


def _open_matches() -> dict[str, "OpenMatch"]:
    if not has_matches():  # so the slow import is not needed
        return {}
    from facedown.cli.logs.open_matches import open_matches

    return open_matches(RECENT)


def _ask_leagues(at_arbiters: dict[str, "AtArbiter"]) -> dict[str, InLeague]:
    from facedown.cli.lobby.league_answers import in_leagues

    return in_leagues(at_arbiters)


def _unfinished(*, wait: bool) -> list["OpenMatch"]:
    """Arbiters and organisers are asked as well, and with `wait` have answered."""
    ask_leagues = _ask_leagues if (Home.default().root / "leagues").is_dir() else None
    WHOSE_MOVE.ask(matches := _open_matches(), ask_leagues, wait=wait)
    return [each for each in matches.values() if each.is_unfinished]


def count_waiting() -> int:
    return sum(each.is_waiting for each in _unfinished(wait=False))


def greeting() -> str:
    count = len(_unfinished(wait=True))
    menu = MENU | {"resume": f"{MENU['resume']} (you have {count or 'none'})"}
    rows = [f" {number}) {word:9} {about}" for number, (word, about) in enumerate(menu.items(), 1)]
    title = "Welcome to facedown: card games for two, with no server to run and no trust."
    legend = "Type a number or a command. help lists them all; quit leaves."
    leagues = WHOSE_MOVE.league_summary and f"{WHOSE_MOVE.league_summary} Type league play."
    return "\n".join([title, *rows, *filter(None, [WHOSE_MOVE.summary, leagues]), legend])


def filled_in(words: list[str], ask: Ask) -> list[str]:
    """The command to run. It is empty if the player backed out."""
    from facedown.engines.catalog import GAMES  # slow, and the first prompt needs no rules

    if command_for_code := league_command_for(words[0]):
        return [*command_for_code, *words]
    # A 4 may be the menu's number for join, with a whole code after it.
    is_numbered = words[0] == "4" and re.match(r"([0-9][ ,-]*){8}|\w+-[a-z]", " ".join(words[1:]))
    if not is_numbered and is_bare_invite(" ".join(words)):
        return ["join", *words]
    first, *rest = words
    numbered = {str(number): word for number, word in enumerate(MENU, 1)}
    first = numbered.get(first, first.lower() if first.lower() in MENU else first)
    if first.lower() in GAMES and not rest:
        return ["practice", first]
    if first.isdecimal():
        warn(f"The menu runs from 1 to {len(MENU)}. Type menu to see it again.")
        return []
    if first in ("replay", "verify", "discard") and not rest and (choices := _matches_for(first)):
        key = pick_from("Which match?", choices, ask)
        return [first, key] if key else []
    command = "station" if first == "decks" else first
    if rest or first not in MENU:
        return [command, *rest]
    if first == "join":
        pasted = ask("Paste the invite: ") or ""
        invite = pasted.removeprefix("facedown").strip().removeprefix("join")
        if league_command_for(invite) or invite.startswith("league "):
            return filled_in(invite.split(), ask)
        return ["join", *invite.split()] if invite else []
    choice = _match(ask) if first == "resume" else _game(first, ask)
    return [command, choice] if choice else []


def games_for(command: str) -> list["type[Game]"]:
    from facedown.engines.catalog import GAMES

    return [
        game
        for game in GAMES.values()
        if command in ("host", "rules")
        or (game.card_reader if command == "decks" else game.has_play)
    ]


def _game(command: str, ask: Ask) -> str | None:
    return pick_from("Which game?", {game.name: game.about for game in games_for(command)}, ask)


def _match(ask: Ask) -> str | None:
    choices = _matches_for("resume")
    if len(choices) > 1:
        return pick_from("Which match?", choices, ask)
    if not choices:
        say("None of your latest matches is unfinished. `matches` lists them all.")
    return next(iter(choices), None)


def _matches_for(command: str) -> dict[str, str]:
    """So that nobody need type a match's id."""
    from facedown.cli.logs.open_matches import about, latest_matches

    if command in ("replay", "verify"):
        return {key: about(info) for key, info in latest_matches(RECENT).items()}
    return {
        key: ": ".join(filter(None, [each.text, WHOSE_MOVE.about(key)]))
        for key, each in _open_matches().items()
        if command == "discard" or not each.info.rolled_back
    }
