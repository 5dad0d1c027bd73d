"""settings.toml in the home: what a player would otherwise retype, and how they like the shell.

The answer about the public relays and the choice of bot have files of their own. facedown writes
them unbidden, and an earlier release refuses a settings.toml that holds a name it does not know.
"""

import getpass
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, Literal

from facedown.engines.cardsets import toml_file
from facedown.engines.file_text import decode
from facedown.p2p.addresses import Address
from facedown.p2p.errors import UserError, reading
from facedown.p2p.net.public_servers import Relay, read_relay
from facedown.p2p.storage.home import Home, write_whole
from facedown.protocol.safe_text import MAX_NAME, printable

MAX_SETTINGS = 64 * 1024
STOPS = ("usual", "all")  # which response windows stop a player
OFF: Final = "off"
_SWITCH = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
_FILE, _OTHER_FILES = "settings.toml", {"public": "consent.toml", "opponent": "practice.toml"}

RelayChoice = Relay | Literal["off"]
StunChoice = Address | Literal["off"]


def read_name(text: str) -> str:
    if not 1 <= len(text.strip()) <= MAX_NAME:
        raise ValueError(f"a name has 1 to {MAX_NAME} characters.")
    return printable(text.strip())


def login_name() -> str:
    """For a player who has given none."""
    try:
        return printable(getpass.getuser())[:MAX_NAME].strip() or "Player"
    except (OSError, KeyError, ImportError):  # an account with no name
        return "Player"


def read_relay_choice(text: str) -> RelayChoice:
    try:
        return OFF if text.strip().lower() == OFF else read_relay(text)
    except ValueError as fault:
        raise ValueError(f"{fault}, nor is it public or off") from None


def read_stun_choice(text: str) -> StunChoice:
    try:
        return OFF if text.strip().lower() == OFF else Address.read(text)
    except ValueError as fault:
        raise ValueError(f"{fault}, nor is it off") from None


def _switch(text: str) -> bool:
    if text.lower() not in _SWITCH:
        raise ValueError("use on or off.")
    return _SWITCH[text.lower()]


def _stops(text: str) -> str:
    if text.lower() not in STOPS:
        raise ValueError(f"use {' or '.join(STOPS)}.")
    return text.lower()


def _opponent(text: str) -> str:
    from facedown.engines.bots import BOTS

    if text.lower() not in BOTS:
        raise ValueError(f"use one of {', '.join(BOTS)}.")
    return text.lower()


KNOWN: dict[str, tuple[Callable[[str], Any], str]] = {
    "name": (read_name, "what your opponent sees"),
    "relay": (read_relay_choice, "a relay to meet at: HOST:PORT, public or off"),
    "bell": (_switch, "ring for your turn, and before your clock runs out"),
    "colour": (_switch, "add emphasis with colour"),
    "ascii": (_switch, "print no character beyond ASCII"),
    "plain": (_switch, "print plain lines, for a screen reader"),
    "mouse": (_switch, "point with the mouse; off lets you select text"),
    "pace": (_switch, "play out the opponent's turn a step at a time"),
    "stops": (_stops, "the response windows that stop you: usual or all"),
    "stun": (read_stun_choice, "who tells you your outside address: HOST:PORT or off"),
    "public": (_switch, "use the public relays when you host at a terminal"),
    "opponent": (_opponent, "whom you practise against: random, smart or expert"),
}


@dataclass(frozen=True)
class Settings:
    name: str | None = None
    relay: RelayChoice | None = None
    bell: bool = True
    colour: bool = True
    ascii: bool = False
    plain: bool = False
    mouse: bool = True
    pace: bool = True
    stops: str = "usual"
    stun: StunChoice | None = None
    public: bool | None = None  # None until the player has been asked
    opponent: str = "smart"


def settings_path(home: Home, key: str = "") -> Path:
    return home.root / _OTHER_FILES.get(key, _FILE)


def _text_in(path: Path) -> str:
    data = b""
    with reading(path), suppress(FileNotFoundError, NotADirectoryError), path.open("rb") as file:
        data = file.read(MAX_SETTINGS + 1)
    if len(data) > MAX_SETTINGS:
        raise UserError(f"{path} is over {MAX_SETTINGS} bytes, so it is not a settings file.")
    return decode(data).replace("\N{NO-BREAK SPACE}", " ")


def read_setting(key: str, value: object) -> Any:
    """Raises ValueError."""
    if key not in KNOWN:
        raise ValueError(
            f"there is no setting called {key!a}. The settings are: {', '.join(KNOWN)}."
        )
    read = KNOWN[key][0]
    try:
        if not isinstance(value, str) and read is not _switch:
            raise ValueError("put its value in double quotes.")
        return read(str(value))
    except ValueError as fault:
        raise ValueError(f"setting {key}: {fault}") from None


def _parsed(path: Path, text: str) -> dict[str, Any]:
    try:
        found = toml_file.parse(text)
    except (ValueError, RecursionError) as fault:
        raise UserError(f'{path}: {fault}. Each line looks like: name = "Alice"') from None
    if found.pop("version", 1) != 1:
        raise UserError(f"{path} is not version 1, the only one that this facedown reads.")
    for key in found.keys() & KNOWN.keys():
        if (file := _OTHER_FILES.get(key, _FILE)) != path.name:
            raise UserError(f"{path}: setting {key} belongs in {file}, so move that line there.")
    try:
        return {key: read_setting(key, value) for key, value in found.items()}
    except ValueError as fault:
        raise UserError(f"{path}: {fault}") from None


def load_settings(home: Home) -> Settings:
    found: dict[str, Any] = {}
    for path in (home.root / name for name in (_FILE, *_OTHER_FILES.values())):
        found |= _parsed(path, _text_in(path))
    return Settings(**found)


def save_setting(home: Home, key: str, value: object) -> None:
    """None takes it out. Every other line stays as it was, comments included."""
    import tomlkit  # slow, and only a change needs it

    path = settings_path(home, key)
    text = "".join(f"{line}\n" for line in (_text_in(path) or "version = 1").splitlines())
    try:
        _parsed(path, text)
    except UserError:  # this setting's own line may be the fault, which the change then mends
        text = re.sub(rf"""(?m)^[ \t]*["']?{key}["']?[ \t]*=.*\n""", "", text, count=1)
        _parsed(path, text)  # a file that is faulty elsewhere is left for its writer to mend
    document = tomlkit.parse(text)
    if value is None:
        document.pop(key, None)
    else:
        document[key] = value if isinstance(value, bool) else str(value)
    write_whole(home.folder() / path.name, document.as_string().encode())
