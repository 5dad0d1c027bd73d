"""settings.toml in the home: defaults for options that a player would otherwise retype."""

import codecs
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from facedown.cli.commands import options
from facedown.p2p.addresses import Address
from facedown.p2p.errors import Trouble
from facedown.p2p.home import Home

MAX_SETTINGS = 64 * 1024
_READERS: dict[str, Callable[[str], Any]] = {"name": options.name, "relay": options.address}


@dataclass(frozen=True)
class Settings:
    name: str | None = None
    relay: Address | None = None


def decode(data: bytes) -> str:
    """Text as any common editor saves it, with plain line ends and spaces."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")


def load_settings(home: Home) -> Settings:
    path = home.root / "settings.toml"
    try:
        with path.open("rb") as file:
            data = file.read(MAX_SETTINGS + 1)
        if len(data) > MAX_SETTINGS:
            raise Trouble(f"{path} is over {MAX_SETTINGS} bytes, so it is not a settings file.")
        found = tomllib.loads(decode(data))
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except OSError as error:
        raise Trouble(f"Cannot read {path} ({error.strerror}).") from None
    except (ValueError, RecursionError) as fault:
        raise Trouble(f'{path}: {fault}. Each line looks like: name = "Alice"') from None
    if found.pop("version", 1) != 1:
        raise Trouble(f"{path} is not version 1, the only one that this facedown reads.")
    for key, value in found.items():
        if key not in _READERS:
            known = ", ".join(_READERS)
            raise Trouble(f"{path}: there is no setting called {key!a}. The settings are: {known}.")
        try:
            if not isinstance(value, str):
                raise ValueError("put its value in double quotes.")
            found[key] = _READERS[key](value)
        except ValueError as fault:
            raise Trouble(f"{path}, setting {key}: {fault}") from None
    return Settings(**found)
