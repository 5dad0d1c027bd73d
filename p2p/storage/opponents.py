"""Remembers each opponent's key by name, to notice when a known name comes with a new one."""

import json

from filelock import FileLock

from facedown.p2p.errors import UserError, from_newer_release, writing
from facedown.p2p.storage.home import Home, with_retries, write_whole
from facedown.p2p.storage.identity import is_own_key
from facedown.protocol.header import Hello
from facedown.protocol.safe_text import as_seen, fingerprint, printable


class Opponents:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._path = home.root / "opponents.json"

    def read(self) -> dict[str, str]:
        """Each name's key. Raises UserError."""
        try:
            stored = json.loads(with_retries(self._path.read_bytes))
            if stored["version"] > 1:
                raise from_newer_release(self._path)
            return {str(name): str(key) for name, key in stored["keys"].items()}
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise UserError(f"Cannot read {self._path} ({error.strerror}).") from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise UserError(
                f"{self._path} is damaged: restore it, or delete it to forget every opponent."
            ) from None

    def warning(self, hello: Hello) -> str | None:
        known = self.read().get(as_seen(hello.name))
        key = hello.key.public_bytes_raw().hex()
        if known in (None, key) or is_own_key(self._home, hello.key):
            return None
        return (
            f'Warning: "{printable(hello.name)}" has a different key from the one you know '
            f"(was {fingerprint(str(known))}, now {fingerprint(key)}). It may be someone else "
            "using that name. If they did change key, `facedown forget NAME` accepts the new one."
        )

    def remember(self, hello: Hello) -> None:
        """The first key stays: an impostor must not become known by playing once."""
        if not is_own_key(self._home, hello.key):  # two terminals with one name and two keys
            self._change(hello.name, hello.key.public_bytes_raw().hex())

    def forget(self, name: str) -> bool:
        return self._change(name, None)

    def _change(self, name: str, key: str | None) -> bool:
        with writing(self._path), FileLock(self._home.folder("locks") / "opponents"):
            keys = self.read()
            if (as_seen(name) in keys) == (key is not None):
                return False
            if key:
                keys[as_seen(name)] = key
            else:
                del keys[as_seen(name)]
            write_whole(self._path, json.dumps({"version": 1, "keys": keys}, indent=1).encode())
        return True
