"""settings.toml in the home: defaults for options that a player would otherwise retype."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from facedown.cli.commands import options
from facedown.engines.lists import decode
from facedown.p2p.addresses import Address
from facedown.p2p.errors import Trouble
from facedown.p2p.home import Home

MAX_SETTINGS = 64 * 1024
_READERS: dict[str, Callable[[str], Any]] = {"name": options.name, "relay": options.address}


@dataclass(frozen=True)
class Settings:
    name: str | None = None
    relay: Address | None = None


def load_settings(home: Home) -> Settings:
    path = home.root / "settings.toml"
    try:
        with path.open("rb") as file:
            data = file.read(MAX_SETTINGS + 1)
        if len(data) > MAX_SETTINGS:
            raise Trouble(f"{path} is over {MAX_SETTINGS} bytes, so it is not a settings file.")
        found = tomllib.loads(decode(data).replace("\N{NO-BREAK SPACE}", " "))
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
