"""BattleCON behind the interface that every game shares."""

from collections.abc import Mapping

from facedown.engines.battlecon import rules
from facedown.engines.battlecon.card_text import printed_cards
from facedown.engines.battlecon.fighters import KITS
from facedown.engines.battlecon.state import Card, Fighter, State
from facedown.engines.battlecon.stats import figures, range_text
from facedown.engines.cardsets.card_set import CardFace, CardSet
from facedown.engines.game import Data, Game, Secrets, Unsupported
from facedown.engines.questions import Answer, Seat


class BattleCON(Game):
    name = "battlecon"
    title = "BattleCON"
    about = "a duel of secret attacks on seven spaces, with no luck in it"
    rules_versions = (1,)
    deck_word = "fighter"
    hosted_clock = True

    def __init__(
        self, options: Mapping[str, object], card_set: CardSet | None = None, rules_version: int = 1
    ) -> None:
        self.rules_version = rules_version
        allowed = options.get("fighters")
        if len(options) != 1 or not isinstance(allowed, list | tuple) or not allowed:
            raise Unsupported("the match has BattleCON options that this facedown cannot read")
        for fighter in allowed:
            if not isinstance(fighter, str) or fighter not in KITS:
                raise Unsupported(f"this facedown has no fighter called {ascii(fighter)[:40]}")
        kits = tuple([KITS[fighter] for fighter in dict.fromkeys(allowed)])
        self.state = State(kits, rules_version)
        self.events = self.state.events

    @classmethod
    def default_options(cls) -> dict[str, Data]:
        return {"fighters": list(KITS)}

    def describe_options(self) -> str:
        return f"Fighters: {', '.join(self.decks())}."

    def cards(self) -> list[CardFace]:
        return list(printed_cards(self.state.kits))

    def decks(self) -> dict[str, Answer]:
        return {kit.name: (("fighter", kit.id),) for kit in self.state.kits}

    async def turn(self) -> None:
        await rules.turn(self.state)

    def summary(self) -> Data:
        state = self.state
        return [state.beat, state.active, [_summary(me) for me in state.fighters]]

    def view(self, seat: Seat, secrets: Secrets) -> dict[str, Data]:
        state = self.state
        return {
            "seat": seat,
            "beat": state.beat,
            "active": state.active if state.beat else None,
            "fighters": [_fighter_view(me) for me in state.fighters],
            "sealed": _attack_view(state.fighters[seat], cards)
            if (cards := self.sealed_attack(seat, secrets.sealed))
            else None,
        }

    def sealed_attack(self, seat: Seat, sealed: Answer | None) -> tuple[Card, ...]:
        """The cards that a seat's own sealed choice will reveal. None are sealed in set-up."""
        if not sealed or not self.state.beat:
            return ()
        me = self.state.fighters[seat]
        # In a clash the style is already in play.
        return (*me.attack.cards[:1], *(me.card(card_id) for card_id in sealed[0][1:]))


def _summary(me: Fighter) -> Data:
    return [
        me.kit.id,
        me.life,
        me.force,
        me.attack.priority,
        me.space,
        me.marker,
        [token.id for token in me.tokens],
        [card.id for card in me.discard_1],
        [card.id for card in me.discard_2],
        me.finisher.id if me.finisher else None,
    ]


def _fighter_view(me: Fighter) -> Data:
    return {
        "fighter": me.kit.name,
        "life": me.life,
        "force": me.force,
        "space": me.space or None,
        "marker": {"name": me.kit.marker, "space": me.marker or None} if me.kit.marker else None,
        "tokens": [token.name for token in me.tokens],
        "styles": [card.name for card in me.in_hand(me.styles)],
        "bases": [card.name for card in me.in_hand(me.bases)],
        "discards": [[card.name for card in pile] for pile in (me.discard_1, me.discard_2)],
        "finisher": me.finisher.name if me.finisher else None,
        "antes": [token.name for token in me.attack.antes],
        "priority_bonus": me.attack.priority,
        "attack": _attack_view(me, me.attack.cards) if me.attack.cards else None,
        "stunned": me.attack.stunned,
        "dodging": me.attack.dodging,
    }


def _attack_view(me: Fighter, cards: tuple[Card, ...]) -> Data:
    now = figures(me, cards)
    return {"cards": [card.name for card in cards], **now._asdict(), "range": range_text(now.range)}
