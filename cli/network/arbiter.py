"""`facedown arbiter`: runs one until it is stopped, and tells its operator what happens."""

from functools import partial

import trio

from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.network.server_setup import (
    allow_more_files,
    network_and_consent,
    reach_text,
)
from facedown.cli.terminal.durations import time_in_words
from facedown.cli.terminal.output import emit, say
from facedown.cli.terminal.print_thread import PrintThread
from facedown.cli.terminal.signals import run_interruptibly
from facedown.engines.wording import counted
from facedown.p2p.arbiter.overseer import MatchState, Overseer
from facedown.p2p.arbiter.serving import Serving, serving
from facedown.p2p.storage.identity import load_identity
from facedown.p2p.storage.journal import SHORT_ID
from facedown.protocol.header import Header
from facedown.protocol.safe_text import display_names
from facedown.protocol.verify.verifier import report_on

FOLDER = "arbiter"


def _names(header: Header) -> list[str]:
    return display_names(*(hello.name for hello in header.hellos))


class _Operator(Overseer):
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._graces: set[bytes] = set()
        self.printer = PrintThread()

    def _tell(self, text: str, event: dict[str, object]) -> None:
        self.printer.soon(partial(emit, event) if self._as_json else partial(say, text))

    def _about(self, header: Header, text: str, event: str, **fields: object) -> None:
        match = header.match.hex()
        self._tell(f"{match[:SHORT_ID]}: {text}", {"event": event, "match": match, **fields})

    def notice(self, text: str) -> None:
        self._tell(text, {"event": "notice", "text": text})

    def listening(self, up: Serving) -> None:
        store, term = up.service.store, up.service.term
        limit = time_in_words(term.limit / 1000)
        lines = [
            f"The arbiter is running, with a limit of {limit} for each move. Ctrl-C stops it.",
            f"A host names it with: facedown host GAME --arbiter {up.code}",
            reach_text(up),
            f"It holds {counted(len(store.matches), 'match')}, "
            f"and keeps their logs in {store.logs}.",
        ]
        fields = {"arbiter": str(up.code), "key": term.key.hex(), "limit": term.limit / 1000}
        held = {"matches": len(store.matches), "logs": str(store.logs)}
        self._tell("\n".join(lines), {"event": "listening", **fields, **held})

    async def admit(self, header: Header) -> None:
        names, game = _names(header), header.terms.game
        text = f"{' and '.join(names)} begin a match of {game}."
        self._about(header, text, "admitted", game=game, players=names)

    def changed(self, state: MatchState) -> None:
        header, timer = state.header, state.timer
        if not timer.is_grace or timer.seat is None:
            self._graces.discard(header.match)
        elif header.match not in self._graces:
            self._graces.add(header.match)
            grace = time_in_words(timer.left / 1000)
            text = f"{_names(header)[timer.seat]} is claimed against, and has {grace} more."
            self._about(header, text, "claimed", seat=timer.seat, step=timer.step)

    async def ended(self, state: MatchState) -> None:
        report, logs = report_on(state.copy), [*map(str, state.logs)]
        assert state.copy.result
        text = f"{state.copy.result.text(report.players)} Log: {', '.join(logs)}"
        fields = {"verdict": report.verdict, "winner": report.winner, "forfeit": report.forfeit}
        self._about(state.header, text, "ended", **fields, logs=logs)


def arbiter(limit: int, new_code: bool, options: PlayOptions) -> None:
    network, consents = network_and_consent(options)
    me = load_identity(options.home)
    folder, scope = options.home.folder(FOLDER), trio.CancelScope()

    async def run() -> None:
        with scope:
            async with serving(
                me, folder, network, limit, operator, consents=consents, new_words=new_code
            ) as up:
                operator.listening(up)
                await trio.sleep_forever()

    allow_more_files()
    operator = _Operator(options.as_json)
    try:
        run_interruptibly(run, scope.cancel)
        operator.notice("Stopped. No clock runs until the arbiter is started again.")
    finally:
        operator.printer.wait()
