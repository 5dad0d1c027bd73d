"""`facedown demo --cheat`: the guest is the dishonest peer, which runs in this process.

The one cheat of a host's needs no such peer, only a file of cards.
"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from textwrap import fill
from typing import NoReturn

import click
import trio

from facedown.cli.demo import honest_bots
from facedown.cli.demo.cheats import rigged_cards
from facedown.cli.demo.cheats.arbitrated_peer import cheat_at
from facedown.cli.demo.cheats.cheat import Cheat
from facedown.cli.demo.cheats.forfeits import FORFEIT_CHEATS, ForfeitCheat
from facedown.cli.demo.cheats.gallery import cheats_in
from facedown.cli.demo.cheats.loopback import cheating
from facedown.cli.demo.cheats.peer import Peer
from facedown.cli.demo.honest_bots import GUEST, HOST, flags, scratch_folder
from facedown.cli.demo.run import checked_game, conclude, log_path, tell
from facedown.cli.logs.verdicts import examine_file
from facedown.cli.logs.verify.findings import verified_together
from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.terminal.output import emit, say, warn
from facedown.engines.game import Game
from facedown.engines.wording import quoted, suggestion
from facedown.p2p.arbiter.serving import serving
from facedown.p2p.errors import UserError, writing
from facedown.p2p.start.invite import Invite
from facedown.p2p.start.profile import Profile
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import load_identity
from facedown.p2p.storage.log_writer import check_unused
from facedown.protocol.header import MIN_TIME_LIMIT
from facedown.protocol.verify.verifier import Verdict

_ATTEMPTS = 4  # matches in which a cheat may wait for its chance


def demo_cheat(game: type[Game], options: PlayOptions, name: str) -> int:

    cheats: dict[str, Cheat | ForfeitCheat] = {**cheats_in(game.name)}
    cheats |= FORFEIT_CHEATS if game.has_play else {}
    if name.lower() == "list":
        for each in [each for each in cheats.values() if each.verdict is Verdict.FOUL]:
            emit({"name": each.name, "text": each.tries}) if options.as_json else say(each.name)
        return 0
    by_a_host = [rigged_cards.NAME] * (game.name == rigged_cards.GAME)
    if name.lower() in by_a_host:
        return _refuse_rigged_cards(game, options)
    if not (cheat := cheats.get(name.lower())):
        hint = suggestion(name.lower(), [*cheats, *by_a_host])
        raise click.UsageError(
            f"{game.title} has no cheat called {quoted(name)}.{hint} "
            f"`facedown demo {game.name} --cheat list` prints the names."
        )
    if options.opponent_deck:
        raise click.UsageError(f"A cheat picks its own {game.deck_word}: drop --opponent-deck.")
    if isinstance(cheat, ForfeitCheat):
        return _catch_with_arbiter(game, options, cheat)
    if cheat.staged and (options.cards or options.deck):
        raise click.UsageError(f"{cheat.name} brings its own card set: drop --cards and --deck.")
    return _catch(game, options, cheat)


def _narrate(options: PlayOptions, text: str) -> None:
    warn(text) if options.as_json else say(f"{fill(text, 80)}\n")


def _refuse_rigged_cards(game: type[Game], options: PlayOptions) -> NoReturn:
    """It ends as the honest guest's `join` does, with that command's refusal."""

    if options.cards or options.deck or options.opponent_deck:
        raise click.UsageError(
            f"{rigged_cards.NAME} brings its own card set: "
            "drop --cards, --deck and --opponent-deck."
        )
    honest = options.name or HOST
    with scratch_folder() as homes:
        (homes / "cards.toml").write_bytes(rigged_cards.rigged_set())
        cheats = replace(options, cards=homes / "cards.toml", name=GUEST)
        blank = checked_game(game, cheats)
        _narrate(
            options,
            f"{GUEST} hosts {game.title} over loopback with an edited card set, under the built-in "
            f"set's name. {honest} is an ordinary facedown in its own process, and has not been "
            "warned. It joins as a bot, which accepts the usual cards without being asked.",
        )
        _narrate(options, f"{GUEST} will try to {rigged_cards.TRIES}.")
        with honest_bots.hosting(blank, cheats, homes / "match.fdlog", homes) as host:
            joining = ["join", next(host.events)["invite"], *flags(name=honest, bot="smart")]
            with honest_bots.running(homes / "guest", options, joining) as guest:
                try:
                    next(guest.events)
                except UserError as refusal:
                    raise UserError(f"{honest} signs nothing, and says:\n{refusal}") from None
                raise UserError(
                    f"{honest} accepted the rigged cards, which is a fault in facedown."
                )


def _catch(game: type[Game], options: PlayOptions, cheat: Cheat) -> int:
    narrate = partial(_narrate, options)
    log, host = log_path(game, options), options.name or HOST
    with scratch_folder() as homes:
        options = replace(options, fingerprint=cheat.fingerprints)
        if cheat.staged:
            options = replace(options, cards=homes / "cards.toml")
            (homes / "cards.toml").write_text(cheat.staged[game.name], encoding="utf-8")
        blank = checked_game(game, options)
        check_unused(log)
        narrate(
            f"{host} is an ordinary facedown in its own process, and has not been warned. {GUEST} "
            f"is a modified client with its own key. They play {game.title} over loopback"
            f"{', with a few cards made for the occasion' * bool(cheat.staged)}."
        )
        narrate(f"{GUEST} will try to {cheat.tries}.")
        for _ in range(_ATTEMPTS):
            peer, notices = _play_against(cheat, blank, options, log, homes)
            if peer and peer.had_chance:
                break
            log.unlink(missing_ok=True)
            narrate(f"{GUEST} had no chance to cheat in that match.")
        else:
            raise UserError(
                f"These cards and options give {cheat.name} no chance: try without them."
            )
    if peer.doctored_log is not None:
        doctored = _keep_doctored(log, peer.doctored_log)
        narrate(f"{GUEST} loses by resigning, and then doctors its own copy of the log.")
        if cheat.verdict is Verdict.FOUL:
            what = f"{GUEST}'s copy is {doctored}.\nNeither shows a foul alone. The two together"
            return conclude(log, verified_together([log, doctored])[log], options, what)
        what = f"The true log is {log}.\n{GUEST}'s copy"
        return conclude(doctored, examine_file(doctored)[0], options, what)
    report, _ = examine_file(log)
    if report.verdict is Verdict.FOUL:
        narrate(f"Caught. {host} stops there, and keeps what {GUEST} signed as the proof.")
    elif notices:
        narrate(f"{host} says: {notices[-1]}")
    return conclude(log, report, options, "The log")


def _keep_doctored(log: Path, data: bytes) -> Path:
    doctored = log.with_name(f"{log.stem}-doctored{log.suffix}")
    check_unused(doctored)
    with writing(doctored):
        doctored.write_bytes(data)
    return doctored


def _catch_with_arbiter(game: type[Game], options: PlayOptions, cheat: ForfeitCheat) -> int:

    blank, log = checked_game(game, options), log_path(game, options)
    check_unused(log)
    _narrate(
        options,
        f"{options.name or HOST} is an ordinary facedown in its own process, and has not been "
        f"warned. {GUEST} is a modified client with its own key. They play {game.title} over "
        f"loopback, with an arbiter whose limit is {MIN_TIME_LIMIT // 1000} seconds.",
    )
    _narrate(options, f"{GUEST} will try to {cheat.tries}.")
    with scratch_folder() as homes:
        doctored_log, outcome = trio.run(_play_with_arbiter, cheat, blank, options, log, homes)
    _narrate(options, outcome)
    if doctored_log is None:
        return conclude(log, examine_file(log)[0], options, "The log")
    doctored = _keep_doctored(log, doctored_log)
    what = f"The true log is {log}.\n{GUEST}'s copy"
    return conclude(doctored, examine_file(doctored)[0], options, what)


async def _play_with_arbiter(
    cheat: ForfeitCheat, blank: Game, options: PlayOptions, log: Path, homes: Path
) -> tuple[bytes | None, str]:
    """The cheat's doctored log, if any, and what came of its try. The arbiter runs here too."""

    in_thread = partial(trio.to_thread.run_sync, abandon_on_cancel=True)
    network, me = replace(options.loopback(), port=0), load_identity(Home(homes / "arbiter"))
    async with serving(me, homes / "arbiter" / "matches", network, MIN_TIME_LIMIT) as arbiter:
        with honest_bots.hosting(blank, replace(options, arbiter=arbiter.code), log, homes) as host:
            invite = Invite.read((await in_thread(partial(next, host.events)))["invite"])
            profile = Profile(Home(homes / "guest"), GUEST, network, lambda _: None)
            async with trio.open_nursery() as nursery:
                nursery.start_soon(in_thread, lambda: [tell(e, options) for e in host.events])
                peer, outcome = await cheat_at(invite, arbiter.code, profile, cheat.script)
    return peer.doctored_log, outcome


def _play_against(
    cheat: Cheat, blank: Game, options: PlayOptions, log: Path, homes: Path
) -> tuple[Peer | None, list[str]]:
    """Returns the dishonest peer, and what the host told its player."""

    with honest_bots.hosting(blank, options, log, homes) as host:
        invite = Invite.read(next(host.events)["invite"])
        with cheating(invite, cheat.script, Home(homes / "guest"), GUEST, host.kill) as playing:
            try:
                if sum(tell(event, options) for event in host.events):
                    say()
            except UserError:
                if playing.done():
                    playing.result()  # its failure is the cause
                raise
    return playing.result(), host.notices.read_text(errors="replace").splitlines()
