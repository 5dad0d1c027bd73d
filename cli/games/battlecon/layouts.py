"""Arranges a duel for windows of each size: the opponent, the seven spaces, and then you."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from facedown.cli.games.battlecon import beat, faces
from facedown.cli.games.battlecon.hand import Hand, Tried
from facedown.cli.games.battlecon.side import Items, Room, Side
from facedown.cli.scene import parts
from facedown.cli.scene.needs import strip_rows
from facedown.cli.scene.parts import (
    Box,
    Columns,
    Key,
    Listing,
    Mark,
    Pane,
    Part,
    Rows,
    Strip,
    Text,
    Zone,
)
from facedown.cli.terminal.styled import Line
from facedown.engines.battlecon.shared_cards import BASES, SWITCH
from facedown.engines.battlecon.state import SPACES, Card, Fighter
from facedown.engines.battlecon.stats import Figures, attack_name

_LEAST = {Room.CARDS: (180, 46), Room.ROWS: (110, 46), Room.OWN_ROWS: (110, 27)}  # columns, rows
_HAND_ROWS = 9  # kept while the hand is put away, so that the spaces stay where they are
_NARROWEST = 80  # columns
_SHORT_TEXT = 70  # characters


def _if_room(rows: Sequence[Part], room: Room) -> Rows:
    width, height = _LEAST[room]
    return Rows(rows, least_width=width, least_height=height)


def space_key(space: int) -> Key:
    return "space", space


def played_key(me: Fighter, card: Card) -> Key:
    return ("fighter", me.seat) if card is me.kit.ability else ("played", me.seat, card)


class Attack(NamedTuple):
    cards: tuple[Card, ...]
    figures: Figures
    marks: Sequence[Mark]


@dataclass
class Plans:
    """What the seat is trying, or has sealed, to be marked on the table."""

    tried: dict[Card, Tried] = field(default_factory=dict)
    style: Card | None = None  # for which a base is being chosen
    notes: dict[int, Mark] = field(default_factory=dict)  # on spaces
    ghosts: dict[int, str] = field(default_factory=dict)  # who would stand there
    sealed: Attack | None = None
    offers: Sequence[parts.Card] = ()  # tokens to choose among
    may_flip: bool = False  # the finisher


class _Shown:
    """An attack's cards and text, which every layout shares."""

    def __init__(self, side: Side, attack: Attack) -> None:
        me = side.me
        self.side, self.name = side, attack_name(attack.cards)
        self.status: Items = [[(mark.style, mark.word)] for mark in attack.marks]
        self.figures = Text(faces.in_words(attack.figures), "move")
        self.effects = faces.effects_of(attack.cards)
        self.cards = [
            replace(faces.whole(me.kit, me.seat, card), key=played_key(me, card))
            for card in attack.cards
        ]
        self.antes = [
            replace(faces.token(t, played_key(me, t), me.kit), count=me.attack.antes.count(t))
            for t in dict.fromkeys(me.attack.antes)
        ]


class Layouts:
    def __init__(self, near: Side, far: Side, moment: beat.Moment, plans: Plans) -> None:
        self._near, self._far, self._me, self._plans = near, far, near.me, plans
        self._mine, self._theirs = Hand(near, plans.tried, plans.style), Hand(far, {})
        self._attacks = []
        for side in (near, far):
            seat, cards = side.me.seat, side.me.attack.cards
            if side is near and plans.sealed:
                self._attacks.append(_Shown(side, plans.sealed))
            elif cards:
                attack_results = beat.attack_results(moment.story, seat)
                words = [each.partition(":")[0] for each in attack_results if "stunned" not in each]
                marks = [Mark(word, "", "changed" if word == "first" else "move") for word in words]
                attack = Attack(cards, moment.figures[seat], (*marks, *side.states))
                self._attacks.append(_Shown(side, attack))

    def all(self) -> list[Part]:
        if not self._me.state.beat:
            return [*map(self._set_up, (Room.CARDS, Room.OWN_ROWS, Room.WIDE, Room.TERSE))]
        tall, middling, low = map(self._spaces, (Room.CARDS, Room.ROWS, Room.WIDE))
        return [
            self._duel(room, low if room >= Room.WIDE else middling if room else tall)
            for room in Room
        ]

    def _duel(self, room: Room, spaces: Part) -> Rows:
        rest = self._beside_my_name(room) if room >= Room.TERSE else []
        above = [Strip(self._far.counters(room)), self._their_hand(room), spaces]
        above.append(Strip(self._near.counters(room), rest))
        if room < Room.WIDE:
            return _if_room([*above, self._below(room)], room)
        kept = _HAND_ROWS * (room < Room.BARE)
        return Rows([*above, Columns([self._below(room), Pane()], least_rows=kept)])

    def _beside_my_name(self, room: Room) -> Items:
        """As much as keeps to the row, since a second would shift everything below it."""
        near, me, finisher = self._near, self._me, self._mine.finisher(room)
        if self._attacks:
            return [finisher if self._plans.may_flip else near.put_away]
        both: Items = [finisher, *near.discards(room)]
        if not strip_rows(Strip(near.counters(room), both), _NARROWEST)[1:]:
            return both
        is_ready = me.finisher and me.force >= me.life
        return [finisher, replace(near.put_away, name="hand")] if is_ready else [near.put_away]

    def _set_up(self, room: Room) -> Rows:
        me, kit, mine, theirs = self._me, self._far.me.kit, self._mine, self._theirs
        own = [kit.styles, (kit.base, *kit.finishers)]
        above, strip = Strip(self._far.counters(room)), Strip(self._near.counters(room))
        if room == Room.CARDS:
            zones = map(mine.zone, (me.styles, me.bases, me.kit.finishers))
            return _if_room([above, *map(theirs.zone, own), strip, *zones], room)
        styles, bases = mine.listings([me.styles, me.bases])
        rest = Rows([bases, *mine.listings([me.kit.finishers], has_heading=False)])
        if room == Room.OWN_ROWS:
            return _if_room([above, *theirs.listings(own), strip, styles, rest], room)
        named = Strip(theirs.names([card for cards in own for card in cards]))
        return Rows([above, named, strip, styles, Columns([rest, Pane()])])

    def _their_hand(self, room: Room) -> Part:
        other = self._far.me
        if room < Room.OWN_ROWS:
            return self._theirs.part(room)
        if room >= Room.WIDE and other.attack.cards:
            return self._theirs.part(room, ())
        own = [card for card in (*other.styles, *other.bases) if card not in (SWITCH, *BASES)]
        return self._theirs.part(room, other.kit.styles if room >= Room.STYLE_ROWS else own)

    def _spaces(self, room: Room) -> Columns:
        return Columns([self._space(space, room) for space in SPACES])

    def _space(self, space: int, room: Room) -> Box:
        sides, plans, is_tall = (self._far, self._near), self._plans, room == Room.CARDS
        pieces = [s.piece if is_tall else s.small_piece for s in sides if s.me.space == space]
        markers = [side.marker for side in sides if side.me.marker == space]
        note, empty, foot = plans.notes.get(space), Line(), Line()
        if space in plans.ghosts:
            empty = [("option flavour", plans.ghosts[space])]
        elif note:
            empty = [(note.style, note.short)]
        rows = [Zone(space_key(space), pieces, tallest=5 if is_tall else 1, empty=empty)]
        if room >= Room.WIDE:
            for marker in markers:
                name = marker.name[: 4 if markers[1:] else None]
                foot += [("", " " * bool(foot)), (f"on-{marker.colour}", name)]
        elif slots := sum(bool(side.me.kit.marker) for side in sides):
            rows.append(Zone(("markers", space), markers, slots, tallest=1))
        # A word beside the space's number would be read as a count.
        title = "forecast" if space in plans.ghosts and not pieces else str(space)
        if note and foot:
            title = note.word
        elif note:
            foot = [(note.style, note.word)]
        return Box(title, Rows(rows), space_key(space), note.style if note else "faint", foot=foot)

    def _below(self, room: Room) -> Part:
        """The hand, or the sealed attack with the antes, or both attacks."""
        if not self._attacks:
            return self._mine.part(room)
        attacks = [self._attack(attack, room) for attack in self._attacks]
        offers = [self._offers(room)] if self._plans.offers else []
        rows: list[Part] = [Columns(attacks), *offers]
        if offers and room < Room.WIDE and not self._me.attack.cards:
            rows = [Columns([*attacks, Box("Antes", offers[0])])]
        return Rows([*rows, self._mine.part(room, self._me.bases if self._plans.style else ())])

    def _offers(self, room: Room) -> Part:
        offers = self._plans.offers
        if room == Room.CARDS:
            return Zone("offers", offers, tallest=5, is_centred=True)
        is_split = room >= Room.WIDE or self._me.attack.cards
        half = (len(offers) + 1) // 2 if is_split else len(offers)
        halves = [cards for cards in (offers[:half], offers[half:]) if cards]
        return Columns([Listing(("offers", cards[0].key), cards) for cards in halves])

    def _attack(self, attack: _Shown, room: Room) -> Part:
        side, used = attack.side, [*attack.cards, *attack.antes]
        is_alone = not (self._plans.offers or self._plans.style)
        fits = room < Room.BARE or (is_alone and len(attack.effects) <= _SHORT_TEXT)
        effects = [Text(attack.effects)] if attack.effects and fits else []
        if room >= Room.TERSE and not side.me.attack.cards:  # the antes need a frame's rows
            return Rows([Strip([*attack.cards, *attack.status]), attack.figures, *effects])
        rows: list[Part] = [Strip(attack.status), attack.figures]
        if room == Room.CARDS:
            rows.append(Zone(("attack", side.me.seat), used, slots=2, tallest=13, is_centred=True))
        else:
            rows += [*effects, Strip(used)]
        owner = f"{side.who}: " * (room < Room.WIDE or side.is_mirror)
        return Box(owner + attack.name, Rows(rows), style=side.colour)
