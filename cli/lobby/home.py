"""The lists that need no game's rules, so that the first screen comes quickly."""

from collections.abc import Callable
from functools import partial

from facedown.cli.lobby import player_name
from facedown.cli.lobby.rows import Row, RowList, saying
from facedown.cli.lobby.your_move import WHOSE_MOVE
from facedown.cli.settings import KNOWN, load_settings
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home

HOME, WATCH_A_LEAGUE = "Lobby", "Watch a league"


def _games(command: str) -> RowList:
    from facedown.cli.lobby.game_lists import games

    return games(command)


def _matches(command: str) -> RowList:
    from facedown.cli.lobby.match_lists import matches

    return matches(command)


def _leagues() -> RowList:
    from facedown.cli.lobby.league_lists import leagues

    return leagues(partial(_league_code, "join"), partial(_league_code, "watch"))


def list_for(command: str) -> Callable[[], RowList] | None:
    """What a command opens when it is given alone."""
    if command in ("learn", "practice", "host", "decks", "rules"):
        return partial(_games, command)
    if command in ("resume", "replay", "verify", "discard"):
        return partial(_matches, command)
    if command in ("league", "leagues"):
        return _leagues
    return {"join": _join, "watch": _watch, "settings": _settings}.get(command)


# The first six have the numbers that they have in plain lines.
_ROWS = {
    "learn": (
        "green",
        "A short guided match. Start here.",
        "Each lesson takes about five minutes, and shows you every move to make.",
    ),
    "practice": (
        "blue",
        "Play against a bot.",
        "It needs no network. Leave whenever you like: the match is saved after every move.",
    ),
    "host": (
        "orange",
        "Invite someone to a match.",
        "You get an invite to send them. Each machine checks every move, so nobody can cheat "
        "without leaving proof.",
    ),
    "join": (
        "pink",
        "Take up an invite, or watch.",
        "Paste an invite or a code, here or on any list. You see the terms before you accept them.",
    ),
    "resume": (
        "gold",
        "Continue an unfinished match.",
        "It goes on from the move where it stopped. With no arbiter, you both resume.",
    ),
    "decks": (
        "purple",
        "Build decks at the station.",
        "Search the cards, change a starter deck or build your own, and keep your collection.",
    ),
    "replay": (
        "teal",
        "Watch a match again.",
        "Step through any of your matches, forwards and back.",
    ),
    "rules": ("brown", "Read how a game is played.", "In a match, type rules and any word."),
    "settings": (
        "grey",
        "Your name, the mouse and more.",
        "They hold for every command, and not only here.",
    ),
    "leagues": (
        "red",
        "Join one, or come back.",
        "Paste a league's code, and you are seated round after round.",
    ),
}


def home(waiting: int = 0, *, is_new: bool = False) -> RowList:
    rows = [
        Row(word.title(), text, word, colour, "", list_for(word), saying(fact))
        for word, (colour, text, fact) in _ROWS.items()
    ]
    start = [*_ROWS].index("resume" if waiting else "learn" if is_new else "practice")
    if waiting:
        count = "1 match is" if waiting == 1 else f"{waiting} matches are"
        rows[start] = rows[start]._replace(text=WHOSE_MOVE.summary or f"{count} waiting for you.")
    if WHOSE_MOVE.league_summary:
        start = [*_ROWS].index("leagues")
        rows[start] = rows[start]._replace(text=WHOSE_MOVE.league_summary)
    name = player_name.kept_name()
    question = f"Welcome{f', {name}' * bool(name)}. What would you like to do?"
    legend = "Point and press Enter, or click. You can also type a number or any command."
    return RowList(HOME, question, rows, start, legend, has_banner=True)


def name_question(then: Callable[[], RowList]) -> RowList:
    def named(name: str) -> RowList:
        try:
            player_name.keep(name)
        except (ValueError, UserError) as fault:
            raise UserError(player_name.refusal(fault)) from None
        return then()

    name = player_name.suggestion()
    about = saying(
        "Opponents see it, and it is written in each match's log.", "You can change it in Settings."
    )
    row = Row(name, "Press Enter, or type another name.", name, "green", preview=about)
    return RowList(
        "Your name",
        player_name.QUESTION,
        [row],
        legend=f"Type a name, or press Enter for {name}.",
        has_banner=True,
        label="Name: ",
        reads=named,
    )


def _join() -> RowList:
    nearby = saying("It lists who is hosting. You still need their code to join.")
    rows = [
        Row("Look nearby", "List the open games on your LAN.", "games", "teal", preview=nearby),
        Row(
            "Host instead", "Make an invite of your own.", "host", "orange", opens=list_for("host")
        ),
        Row("Watch instead", "Follow a match that others play.", "watch", "purple", opens=_watch),
    ]
    return RowList(
        "Join",
        "Paste the invite, or type the code that the host reads out.",
        rows,
        start=-1,
        legend="Then press Enter.",
        about="The host sends you an invite. You see their terms before you accept them.",
        has_banner=True,
        label="Invite: ",
        reads=lambda invite: f"join {invite}",
    )


def _watch() -> RowList:
    return RowList(
        "Watch",
        "Paste the watch code that a player gave you.",
        [Row("Join instead", "Take up an invite to play.", "join", "pink", opens=_join)],
        start=-1,
        legend="Then press Enter.",
        about="Either player gets one by typing watchers in their match. You see no hidden card.",
        has_banner=True,
        label="Code: ",
        reads=lambda code: f"watch {code}",
        reads_code=True,
    )


def _league_code(command: str) -> RowList:
    is_to_play = command == "join"
    about = "You see the rules before you enter." if is_to_play else "You see no hidden card."
    return RowList(
        "Join a league" if is_to_play else WATCH_A_LEAGUE,
        "Paste the league's code.",
        [Row("Back", "To your leagues.", "leagues", "grey", opens=_leagues)],
        start=-1,
        legend="Then press Enter.",
        about=f"The organiser posts the code. {about}",
        has_banner=True,
        label="Code: ",
        reads=lambda code: f"league {command} {code}",
    )


def _settings() -> RowList:
    """Those that can be set by pointing. The last row shows the others."""
    now = load_settings(Home.default())
    asking = partial(name_question, _settings)
    rows = [Row("name", KNOWN["name"][1], "settings name", "blue", now.name or "not set", asking)]
    for key, (_, about) in KNOWN.items():
        if isinstance(held := getattr(now, key), bool):
            shown, other, colour = ("on", "off", "green") if held else ("off", "on", "grey")
            turning = saying(f"Enter turns it {other}.")
            rows.append(Row(key, about, f"settings {key} {other}", colour, shown, None, turning))
    rows.append(Row("all", "show every setting, and where they are kept", "settings", "brown"))
    return RowList("Settings", "Which setting would you like to change?", rows, has_banner=True)
