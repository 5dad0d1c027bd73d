"""BattleCON's cards, fighters and tokens, as the table shows them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import cycle

from facedown.cli.scene import parts
from facedown.cli.scene.parts import Bar, Key, Mark
from facedown.cli.terminal import theme
from facedown.engines.battlecon.card_text import added_figures, token_text
from facedown.engines.battlecon.shared_cards import BASES, OVERLOADS, SWITCH
from facedown.engines.battlecon.state import (
    MAX_FORCE,
    OVERLOAD_COST,
    STARTING_LIFE,
    Card,
    Fighter,
    Kit,
)
from facedown.engines.battlecon.stats import Figures, attack_name, range_text
from facedown.engines.battlecon.tokens import token_count
from facedown.engines.questions import Seat
from facedown.engines.wording import counted

STYLE, BASE, FINISHER = "Style", "Base", "Finisher"
HEADING = " rng po pr gu"
_COLOURS = {STYLE: "red", BASE: "teal", FINISHER: "purple"}
_TOKEN_COLOURS = {"Fire": "red", "Earth": "brown", "Water": "blue", "Wind": "green"}


def card_key(seat: Seat | None, card: Card) -> Key:
    return "card", seat, card


def offer_key(token: Card) -> Key:
    return "offer", token


def kind_of(kit: Kit, card: Card) -> str:
    if card is kit.base or card in BASES:
        return BASE
    return FINISHER if card in kit.finishers else STYLE


def own_figures(card: Card) -> Figures:
    return Figures(card.range, card.power, card.priority, card.guard, 0, False)


def columns(now: Figures) -> str:
    """Under HEADING."""
    span, power = range_text(now.range) if now.range else "-", now.power
    return f"{span:>4} {'-' if power is None else power:>2} {now.priority:>2} {now.guard:>2}"


def _added_columns(style: Card) -> str:
    span = added_figures(Card("", style.range)).removeprefix("range ")
    added = [f"{each:+}" if each else "·" for each in (style.power, style.priority, style.guard)]
    return " ".join([f"{span or '·':>4}", *(f"{each:>2}" for each in added)])


def in_words(now: Figures) -> str:
    return now.text.capitalize().replace("ange x", "ange X") + "."


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))


@cache
def whole(kit: Kit, seat: Seat | None, card: Card) -> parts.Card:
    """A style, base or finisher, with its figures in words."""
    kind = kind_of(kit, card)
    added = added_figures(card).capitalize()
    own = in_words(own_figures(card)).replace(" priority", "\npriority")
    own = own.replace("Range none, power none", "No range or power")
    numbers = f"{added}." * bool(added) if kind == STYLE else own
    key, text = card_key(seat, card), _lines(numbers, card.text)
    return parts.Card(key, card.name, _COLOURS[kind], kind, text=text, is_counter=True)


@cache
def row(kit: Kit, seat: Seat, card: Card) -> parts.Card:
    """For a listing, with its figures in columns."""
    full = whole(kit, seat, card)
    numbers = _added_columns(card) if full.kind == STYLE else columns(own_figures(card))
    return replace(full, figures=numbers, text=card.text, in_full=full)


def marked(card: parts.Card, *marks: Mark, facts: Sequence[str] = ()) -> parts.Card:
    full = replace(card.in_full or card, marks=marks, facts=tuple(facts))
    return replace(card, marks=marks, in_full=full)


@cache
def _effects(card: Card) -> str:
    return replace(card, soak=0, stun_immunity=False).text


def effects_of(cards: Iterable[Card]) -> str:
    """All but soak and stun immunity, which the combined figures hold."""
    return _lines(*map(_effects, cards))


def pair(cards: tuple[Card, ...], now: Figures, colour: str) -> parts.Card:
    text = _lines(in_words(now), " ".join(effects_of(cards).splitlines()))
    return parts.Card(("pair", cards), attack_name(cards), colour, text=text)


@cache
def token(card: Card, key: Key, kit: Kit) -> parts.Card:
    text = token_text(card) or kit.ability.passive_text
    text = f"{text[0].upper()}{text[1:].removesuffix('.')}."
    colour, kind = _TOKEN_COLOURS.get(card.name, "gold"), "Token"
    if card in OVERLOADS:
        text = f"{added_figures(card).split()[1]}, for {OVERLOAD_COST} Force."
        colour, kind = "purple", "Overload"
    return parts.Card(key, card.name, colour, kind, text=text, is_counter=True)


def all_tokens(me: Fighter, held: Sequence[Card]) -> parts.Card:
    lines = [f"{token_count(t, held)}: {token(t, None, me.kit).text}" for t in dict.fromkeys(held)]
    key, text = ("tokens", me.seat, len(held)), _lines(*lines) or "None are left."
    return parts.Card(key, counted(len(held), "token"), "gold", text=text, is_counter=True)


def supply(me: Fighter, *, is_terse: bool) -> list[parts.Card]:
    """Tokens of one kind are counted. Those that differ are named, if there is room."""
    kinds, kit, cards = me.token_kinds, me.kit, []

    def held(kind: Card) -> parts.Card:
        return token(kind, ("token", me.seat, kind), kit)

    if len(set(kit.tokens)) > 1:
        kinds, cards = [k for k in kinds if k not in kit.tokens], [*map(held, me.own_tokens)]
        if is_terse or not cards:
            cards = [all_tokens(me, me.own_tokens)]
    for kind in kinds:
        count = me.tokens.count(kind)
        full = replace(held(kind), figures=f"{count} held")
        cards.append(replace(full, figures=str(count), in_full=full))
    return cards


def fighter(me: Fighter, colour: str, who: str) -> parts.Card:
    life, text = Bar(me.life, STARTING_LIFE), me.kit.ability.text
    card = parts.Card(("fighter", me.seat), me.kit.name, colour, who, text=text, bar=life)
    facts = [f"On space {me.space}, {me.distance} from the opponent."] * bool(me.space)
    if me.space and me.seat == me.state.active:
        facts.append("Active, so first to ante and to act, until priority decides anew.")
    full = replace(card, figures=f"{me.life} life", facts=tuple(facts))
    return replace(card, figures=str(me.life), in_full=full)


def force(me: Fighter) -> parts.Card:
    text = (
        f"An overload costs {OVERLOAD_COST}. The finisher costs one for each life, so {me.life} "
        f"now. Nobody holds more than {MAX_FORCE}."
    )
    key = ("force", me.seat)
    return parts.Card(key, "Force", "purple", figures=str(me.force), text=text, is_counter=True)


def marker(me: Fighter, colour: str, whose: str) -> parts.Card:
    place = f"On space {me.marker}." if me.marker else "It is not placed yet."
    kind, text = f"{whose} marker", me.kit.ability.text
    name, key = str(me.kit.marker), ("marker", me.seat)
    return parts.Card(key, name, colour, kind, text=text, facts=(place,), is_counter=True)


def finisher(me: Fighter) -> parts.Card:
    if me.finisher is None:
        text = "A finisher is played once a match."
        return parts.Card(("spent", me.seat), "finisher spent", text=text, is_counter=True)
    (other,) = [card for card in me.kit.finishers if card is not me.finisher]
    facts = [f"It costs {me.life} Force now. Switch can flip it to {other.name}."]
    ready = [Mark("ready", "!", "changed")] * (me.force >= me.life)
    return marked(whole(me.kit, me.seat, me.finisher), *ready, facts=facts)


def hand(me: Fighter) -> parts.Card:
    text = _lines(*(", ".join(c.name for c in me.in_hand(of)) for of in (me.styles, me.bases)))
    return parts.Card(("hand", me.seat), "your hand", text=text, is_counter=True)


def kit_cards(kits: Sequence[Kit]) -> list[parts.Card]:
    """For choosing among them."""
    cards = []
    for kit, colour in zip(kits, cycle(theme.COLOURS)):
        held = {"Styles": kit.styles, BASE: (kit.base,), "Finishers": kit.finishers}
        facts = tuple(f"{what}: {', '.join(c.name for c in of)}." for what, of in held.items())
        text, key = _lines(kit.blurb, kit.ability.text), ("fighter", kit.id)
        full = parts.Card(key, kit.name, colour, "Fighter", text=text, facts=facts)
        cards.append(replace(full, text=kit.blurb, in_full=full))
    return cards


def printed(kits: Sequence[Kit], name: str) -> parts.Card | None:
    for kit, about in zip(kits, kit_cards(kits), strict=True):
        if name == kit.name:
            return about.in_full
        for card in (*BASES, SWITCH, *kit.styles, kit.base, *kit.finishers):
            if name == card.name:
                return whole(kit, None, card)
    return None
