"""A named way to cheat, and how it must end."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from facedown.cli.demo.cheats.peer import Script
from facedown.engines.catalog import GAMES
from facedown.protocol.verify.verifier import Verdict

EVERY_GAME = tuple(GAMES)
PLAYED_GAMES = tuple(name for name, game in GAMES.items() if game.has_play)
DECK_GAMES = tuple(name for name in PLAYED_GAMES if GAMES[name].card_reader)


@dataclass(frozen=True)
class Cheat:
    name: str
    tries: str  # completes "It will try to ..."
    script: Script
    games: Sequence[str]
    verdict: Verdict
    staged: Mapping[str, str]  # by game, the TOML of a card set that gives it its chance
    fingerprints: bool  # whether the host's terms must have them


class Cheats(list[Cheat]):
    """A module's cheats. Each is named after its script, which ends as soon as it has cheated."""

    def __init__(
        self, *games: str, verdict: Verdict = Verdict.FOUL, fingerprints: bool = False
    ) -> None:
        self._games, self._verdict, self._fingerprints = games, verdict, fingerprints

    def add(
        self,
        tries: str,
        games: Sequence[str] = (),
        verdict: Verdict | None = None,
        staged: Mapping[str, str] | None = None,
    ) -> Callable[[Script], Script]:
        def register(script: Script) -> Script:
            name, played = script.__name__.replace("_", "-"), tuple(staged or games or self._games)
            ends = verdict or self._verdict
            self.append(Cheat(name, tries, script, played, ends, staged or {}, self._fingerprints))
            return script

        return register
