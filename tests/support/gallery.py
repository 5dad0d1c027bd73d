"""The dishonest peer against an honest seat, in memory, with every random byte seeded."""

from functools import cache
from random import Random

from facedown.cli.demo.cheats.lists import as_deck, stacked
from facedown.cli.demo.cheats.peer import Peer
from facedown.p2p.match.ledger import shows_rollback
from facedown.p2p.net.message_kinds import Sync
from facedown.protocol.errors import Malformed, Misfit
from facedown.protocol.header import Terms
from facedown.protocol.signer import Signer

from support.cheats import TERMS
from support.own_cards import game_with, set_in
from support.pair import Pair, quick_terms


@cache
def small_terms(game):
    return TERMS if game == "soldiers" else quick_terms(game)


@cache
def terms_with(game, toml):
    blank = game_with(game, set_in(game, toml.encode(), ".toml"))
    return Terms.of(blank, blank.default_options(), "off")


def errands(game):
    """In a staged set, the deck with the most errands."""
    keeps = [card.kind for card in game.card_set.cards if card.type == "keep"]
    return as_deck([*stacked(game.card_set.deck_rules, lambda kind: -kind), *keeps])


class Trial(Pair):
    """The honest seat plays at random, as it does in the demo."""

    def __init__(self, script, terms, seed=0, seat=1):
        super().__init__(seed, terms)
        self.victim = 1 - seat
        self.honest = self.referees[self.victim]
        # Its own randomness, so that the honest seat's proofs repeat whatever the script draws.
        signer = Signer(self.referees[seat], seat, self.keys[seat], Random(seed).randbytes)
        self.peer = Peer(signer, self.keys[seat], Random(seed), script)
        self.sent, self.refusal = [], None
        self._run()

    def _run(self):
        peer, inbox = self.peer, self.wires[self.peer.seat]
        while True:
            while self.act(self.victim):
                pass
            messages = peer.go_on()
            for message in messages:
                assert (self.honest.foul, self.refusal) == (None, None), "stopped too soon"
                self._hear(message)
            if peer.finished:
                return
            if inbox:
                peer.referee.receive(inbox.popleft())
            else:
                assert messages, f"both seats wait, after {self.honest.foul or self.refusal}"

    def _hear(self, message):
        self.sent.append(message)
        try:
            if isinstance(message, Sync):
                own = [record for _, seat, record in self.honest.entries() if seat == self.victim]
                assert not shows_rollback(message.yours, self.honest, self.victim, own)
            else:
                self.honest.receive_live(message)
        except (Malformed, Misfit) as fault:
            self.refusal = str(fault)
