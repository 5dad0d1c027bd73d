"""The lobby's menu, and the questions that turn a choice from it into a whole command."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from facedown.cli.output import say, warn
from facedown.p2p.errors import Trouble
from facedown.p2p.home import Home
from facedown.protocol.text import printable

if TYPE_CHECKING:
    from facedown.p2p.facts import Facts

Ask = Callable[[str, Sequence[str]], str]

MENU = {
    "learn": "a short guided match. New here? Start with this.",
    "practice": "play against a bot",
    "host": "invite someone to a match",
    "join": "take up an invite",
    "resume": "continue an unfinished match",
    "decks": "build decks, and keep your collection",
}
REMINDER = "Back in the lobby: " + ", ".join(f"{n}) {word}" for n, word in enumerate(MENU, 1)) + "."
LEAD_AWAY = ("learn", "practice", "host", "join", "resume", "station")
RECENT = 9  # how many of the latest matches are looked at: `matches` lists them all


def _recent() -> dict[Path, "Facts"]:
    home, found = Home.default(), {}
    with suppress(OSError):
        if any((home.root / "matches").glob("*.journal")):  # only then is the slow import needed
            from facedown.p2p.facts import facts_in, journals

            for path in journals(home)[:RECENT]:
                with suppress(Trouble):
                    found[path] = facts_in(path)
    return found


def _unfinished() -> dict[Path, "Facts"]:
    return {path: f for path, f in _recent().items() if not (f.settled or f.rolled_back)}


def greeting() -> str:
    waiting = len(_unfinished())
    menu = MENU | {"resume": f"{MENU['resume']} (you have {waiting or 'none'})"}
    rows = [f" {number}) {word:9} {about}" for number, (word, about) in enumerate(menu.items(), 1)]
    title = "Welcome to facedown: card games for two, with no server and no trust."
    return "\n".join(
        [title, *rows, "Type a number or a command. help lists them all; quit leaves."]
    )


def filled_in(words: list[str], ask: Ask) -> list[str]:
    """The command to run. It is empty if the player backed out."""
    from facedown.engines.catalog import GAMES  # slow, and the first prompt needs no rules

    first, *rest = words
    numbered = {str(number): word for number, word in enumerate(MENU, 1)}
    first = numbered.get(first, first.lower() if first.lower() in MENU else first)
    if re.match(r"[0-9]\w*(-[a-z]+){4}", first):  # a pasted invite
        return ["join", *words]
    if first.lower() in GAMES and not rest:
        return ["practice", first]
    if first.isdecimal():
        warn(f"The menu runs from 1 to {len(MENU)}. Type menu to see it again.")
        return []
    if first in ("replay", "verify") and not rest and (logs := _recent_logs()):
        key = _pick("Which match?", {key: _about(facts) for key, facts in logs.items()}, ask)
        return [first, str(logs[key].log_path)] if key else []
    command = "station" if first == "decks" else first
    if rest or first not in MENU:
        return [command, *rest]
    if first == "join":
        invite = ask("Paste the invite: ", ()).removeprefix("facedown").strip().removeprefix("join")
        return ["join", *invite.split()] if invite else []
    choice = _match(ask) if first == "resume" else _game(first, ask)
    return [command, choice] if choice else []


def _pick(question: str, choices: dict[str, str], ask: Ask) -> str | None:
    column = max(map(len, choices))
    say(
        "\n".join(
            f" {n}) {key:{column}}  {text}" for n, (key, text) in enumerate(choices.items(), 1)
        )
    )
    named = {str(number): key for number, key in enumerate(choices, 1)} | {k: k for k in choices}
    while reply := ask(f"{question} ", list(choices)).lower():
        if reply in named:
            return named[reply]
        if reply in ("back", "quit", "exit"):
            break
        warn(f"Type a name or a number from 1 to {len(choices)}, or nothing to go back.")
    return None


def _game(command: str, ask: Ask) -> str | None:
    from facedown.engines.catalog import GAMES

    games = [
        game
        for game in GAMES.values()
        if command == "host" or (game.card_reader if command == "decks" else game.has_play)
    ]
    return _pick("Which game?", {game.name: game.about for game in games}, ask)


def _match(ask: Ask) -> str | None:
    from facedown.p2p.store import SHORT_ID

    choices = {path.stem[:SHORT_ID]: _about(facts) for path, facts in _unfinished().items()}
    if len(choices) > 1:
        return _pick("Which match?", choices, ask)
    if not choices:
        say("None of your latest matches is unfinished. `matches` lists them all.")
    return next(iter(choices), None)


def _recent_logs() -> dict[str, "Facts"]:
    """So that nobody need type a log's path."""
    from facedown.p2p.store import SHORT_ID

    return {path.stem[:SHORT_ID]: f for path, f in _recent().items() if f.log_path.is_file()}


def _about(facts: "Facts") -> str:
    from facedown.engines.game import Unsupported
    from facedown.protocol.errors import Malformed

    try:
        header = facts.header()
    except (Malformed, Unsupported):
        return "unreadable here: choose it to hear why"
    opponent, began = header.hellos[1 - facts.seat].name, datetime.fromtimestamp(facts.started)
    return f"{header.terms.game} against {printable(opponent)}, {began:%d %b %H:%M}"
