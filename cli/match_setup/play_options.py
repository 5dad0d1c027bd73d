"""What a player asked for on the command line, with the settings and defaults filled in."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import click

from facedown.cli.card_files import Warn
from facedown.cli.match_setup.deck_lookup import deck_called, offered_game, require_a_starter
from facedown.cli.settings import OFF, RelayChoice, Settings, StunChoice, load_settings, login_name
from facedown.engines.game import Game
from facedown.engines.questions import Answer
from facedown.p2p.addresses import Address, is_loopback
from facedown.p2p.errors import UserError
from facedown.p2p.net.arbiter_code import ArbiterCode
from facedown.p2p.net.network import NEEDS_RELAY, Network
from facedown.p2p.net.public_servers import PUBLIC
from facedown.p2p.storage.home import Home
from facedown.protocol.header import Clock, Terms, UnusableCards


@dataclass(frozen=True)
class PlayOptions:
    as_json: bool = False
    bind: str | None = None
    port: int | None = None
    relay: RelayChoice | None = None
    stun: StunChoice | None = None
    relay_only: bool = False
    bot: str | None = None
    wait: int | None = None
    deck: str | None = None
    cards: Path | None = None
    format: str | None = None
    name: str | None = None
    log: Path | None = None
    clock: Clock | None = None
    opponent: str | None = None
    opponent_deck: str | None = None
    yes: bool = False
    fingerprint: bool = False
    watchers: bool = False
    arbiter: ArbiterCode | None = None

    @cached_property
    def home(self) -> Home:
        return Home.default()

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.home)

    @property
    def own_name(self) -> str:
        return self.name or self.settings.name or login_name()

    def network(self, *, needs_relay: bool = False, in_person: bool = False) -> Network:
        """`needs_relay` is for when no invite or saved match could name one.

        A kept yes to the public relays counts only `in_person`.
        """
        relay, stun = self.relay or self.settings.relay, self.stun or self.settings.stun
        network = Network(self.bind, self.port, relay_off=relay == OFF, stun_off=stun == OFF)
        if isinstance(stun, Address) and (is_loopback(stun.host) or not network.loopback_only):
            network = replace(network, stun=stun)
        if self.relay_only:
            network = network.privately()
        if in_person and self.settings.public and not network.loopback_only:
            relay = relay or PUBLIC
        network = network.meeting_at(None if relay == OFF else relay)
        if network.relay_only and not network.relay and (needs_relay or network.relay_off):
            raise click.UsageError(NEEDS_RELAY)
        return network

    def network_to_resume(self) -> Network:
        """Only --relay replaces a match's own relay. The one in the settings is tried beside it."""
        network = self.network()
        return network if self.relay else replace(network, relay=None, spare_relay=network.relay)

    def loopback(self) -> Network:
        """For `demo` and `practice`, which never leave this machine."""
        if self.relay not in (None, OFF) or self.relay_only:
            raise click.UsageError("A match against a bot stays on this machine, with no relay.")
        bind = self.bind if self.bind and is_loopback(self.bind) else "127.0.0.1"
        return Network(bind, self.port or 0)

    def terms(self, game: type[Game], *, hosted: bool, warn: Warn | None = None) -> Terms:
        usual: Clock = "standard" if hosted and game.hosted_clock else "off"
        terms = Terms.of(*offered_game(game, self.cards, self.format, warn), self.clock or usual)
        try:
            terms.new_game()
        except UnusableCards as fault:
            raise UserError(
                f"{self.cards}: {fault}. A match carries its whole set, so leave out some cards."
            ) from None
        return terms

    def own_deck(self, game: Game) -> Answer | None:
        """None if the player or the bot is to be asked."""
        if self.deck is not None:
            return deck_called(game, self.deck)
        require_a_starter(game)
        return next(iter(game.decks().values())) if self.as_json and not self.bot else None
