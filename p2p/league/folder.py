"""A league's folder, which is published, and the organiser's key, which is kept out of it."""

import hashlib
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from facedown.engines.game import Unsupported
from facedown.p2p.errors import UserError, writing
from facedown.p2p.league.stored_file import FILE_NAME, StoredLeague, file_of, read_league
from facedown.p2p.storage.home import LOG_SUFFIX, Home, is_file, sync_folder, write_whole
from facedown.p2p.storage.identity import Identity, load_identity
from facedown.protocol.errors import Malformed
from facedown.protocol.hashing import SIZE
from facedown.protocol.league.events import Event, Place, Result
from facedown.protocol.league.file_format import Key, LeagueRecord, key_of
from facedown.protocol.league.rules import Rules
from facedown.protocol.league.state import League, Refused
from facedown.protocol.referee import Referee

LOGS = "logs"


def league_file(folder: Path) -> Path:
    """Raises UserError."""
    if not is_file(path := folder / FILE_NAME):
        raise UserError(
            f"{folder} is not a league's folder, since it has no {FILE_NAME}: check the path, "
            "or make a league with `facedown league new`."
        )
    return path


def log_path(folder: Path, place: Place) -> Path:
    name = f"table-{place.table:02}-game-{place.game}{LOG_SUFFIX}"
    return folder / LOGS / f"round-{place.round:02}" / name


def own_home(home: Home, nonce: bytes) -> Home:
    return Home(home.folder("organised") / nonce.hex()[:24])


def _publish(folder: Path, path: Path, data: bytes) -> None:
    """A whole file, as readable as its folder: a web server may run as another user."""
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data)
        with suppress(OSError):
            path.chmod(path.parent.stat().st_mode & 0o666)
        for parent in path.relative_to(folder.parent).parents:
            sync_folder(folder.parent / parent)


def create_league(home: Home, folder: Path, rules_for: Callable[[Key], Rules]) -> League:
    """`rules_for` is given the league's new key. Raises UserError."""
    folder = folder.resolve()
    if (folder / FILE_NAME).exists():
        raise UserError(f"{folder} already holds a league, which is left as it is: name another.")
    if home.root.resolve().is_relative_to(folder):
        raise UserError(f"{folder} holds your keys, and a league's is published: name another.")
    nonce = secrets.token_bytes(SIZE)
    key = load_identity(own_home(home, nonce)).key
    try:
        league = League.new(replace(rules_for(key_of(key)), nonce=nonce), key)
    except (Malformed, Unsupported) as fault:
        raise UserError(f"No league was made: {fault}.") from None
    _publish(folder, folder / FILE_NAME, file_of(league.records))
    return league


def _identity(own: Home, rules: Rules) -> Identity:
    if is_file(own.key_file()) and key_of((found := load_identity(own)).key) == rules.key:
        return found
    raise UserError(
        f'The key that signs "{rules.name}" is not in {own.root}: run the league from the home '
        "that made it, or restore that folder. No other key can continue it."
    )


class LeagueFolder(StoredLeague):
    """The organiser's hold on a league. Its lock is in the home, so it covers copies too."""

    def __init__(self, home: Home, folder: Path) -> None:
        """Raises UserError."""
        self.folder, rules = folder.resolve(), read_league(league_file(folder)).rules
        self.own_home = own_home(home, rules.nonce)  # for all that must not be published
        self.identity = _identity(self.own_home, rules)
        self._latest = self.own_home.root / "latest-record"
        super().__init__(self.folder / FILE_NAME, self.own_home.root / "lock", rules.name)
        if self._is_an_old_copy():
            self.close()
            raise UserError(
                f"{folder} is an older copy of the league, and going on from it would sign two "
                f"versions. Use the newest folder, or put a player's newer {FILE_NAME} in this one."
            )

    def _is_an_old_copy(self) -> bool:
        with suppress(OSError):
            latest = self._latest.read_bytes()
            held = (LeagueRecord.decode(record).hash for record in reversed(self.league.records))
            return len(latest) == SIZE and any(latest) and latest not in held
        return False

    def append(self, event: Event) -> None:
        """Signs, stores and applies it. Raises Refused or UserError, with nothing changed."""
        self.store_then_receive(self.league.sign(event, self.identity.key))
        with suppress(OSError):  # unsynced, since an older hash only makes the guard weaker
            self._latest.write_bytes(self.league.head)

    def record_result(self, referee: Referee) -> Result:
        """Stores a finished game's log, and then its result. Raises Refused or UserError."""
        place = self.league.place_of(referee.header)
        table = self.league.table(place.round, place.table)
        if not (result := Result.of(referee)):
            raise Refused(f"{place} has not ended")
        if referee.header.match != table.live_match:
            raise Refused(f"{table} awaits no result from that match")
        _publish(self.folder, log_path(self.folder, place), _log_of(referee))
        self.append(result)
        return result

    def keep_log(self, referee: Referee) -> Path:
        """For a game cut short, late closings, or evidence. It never alters a result's own log,
        except to add closings. Raises Refused or UserError."""
        place, log = self.league.place_of(referee.header), _log_of(referee)
        table, path = self.league.table(place.round, place.table), log_path(self.folder, place)
        is_admitted = referee.header.match in table.matches[place.game - 1 : place.game]
        recorded = table.results[place.game - 1 : place.game]
        is_same_ending = recorded == [Result.of(referee)] and referee.countersigned
        if not is_admitted or (not is_same_ending and (recorded or path.exists())):
            path = path.with_stem(f"{path.stem}-copy-{hashlib.sha256(log).hexdigest()[:8]}")
        _publish(self.folder, path, log)
        return path


def _log_of(referee: Referee) -> bytes:
    return referee.header.format.file(referee.records())
