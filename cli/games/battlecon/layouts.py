"""Arranges a duel for windows of each size: a player's things, the seven spaces, the other's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from facedown.cli.games.battlecon import beat, faces
from facedown.cli.scene import parts
from facedown.cli.scene.layout import WIDEST_CARD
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
    pips,
)
from facedown.cli.terminal.canvas import rows_of
from facedown.cli.terminal.styled import Line
from facedown.cli.view.scene_builder import SceneBuilder
from facedown.engines.battlecon.shared_cards import BASES, SWITCH
from facedown.engines.battlecon.state import MAX_FORCE, SPACES, Card, Fighter
from facedown.engines.battlecon.stats import Figures, attack_name
from facedown.engines.battlecon.tokens import token_count

# From the roomiest to the barest. The first that fits the window is used.
CARDS = 0  # both hands as cards
ROWS = 1  # a row for each card
OWN_ROWS = 2  # the opponent's Switch and shared bases are only named
WIDE = 3  # the pane shrinks to a corner, so that the opponent's text has the whole width
TERSE = 4  # tokens and discards are left to the inspector
STYLE_ROWS = 5  # so is the opponent's own base
BARE = 6  # so are long effects of revealed attacks, and the kinds of tokens
_LEAST = {CARDS: (180, 46), ROWS: (110, 40), OWN_ROWS: (110, 27)}  # columns and rows
_SHORT_TEXT = 70  # characters
_CARD_TEXT = WIDEST_CARD - 4  # columns


def space_key(space: int) -> Key:
    return "space", space


@dataclass
class Plans:
    """What the seat is trying, or has sealed, to be marked on the table."""

    changed: dict[Key, parts.Card] = field(default_factory=dict)  # in place of a card's whole face
    figures: dict[Key, str] = field(default_factory=dict)  # in place of a card's columns
    style: Card | None = None  # with which the bases' figures are given
    notes: dict[int, Mark] = field(default_factory=dict)  # on spaces
    ghosts: dict[int, str] = field(default_factory=dict)  # who would stand there
    sealed: tuple[Card, ...] = ()
    sealed_figures: Figures | None = None
    sealed_marks: tuple[Mark, ...] = ()
    offers: Sequence[parts.Card] = ()  # tokens to choose among


class _Fought(NamedTuple):
    cards: tuple[Card, ...]
    figures: Figures
    marks: Sequence[Mark]


class Layouts:
    def __init__(self, builder: SceneBuilder, moment: beat.Moment, plans: Plans) -> None:
        self._board, self._colour = builder.board, builder.colour
        self._moment, self._plans = moment, plans
        self._me = moment.state.fighters[builder.seat]
        self._is_mirror = self._me.kit is self._me.opponent.kit
        self._made: dict[object, Strip] = {}

    def all(self) -> list[Part]:
        if not self._moment.state.beat:
            return [self._set_up(room) for room in (CARDS, OWN_ROWS, WIDE, TERSE)]
        return [self._duel(room) for room in range(BARE + 1)]

    def _duel(self, room: int) -> Rows:
        me, other = self._me, self._me.opponent
        above = [self._strip(other, room), self._their_hand(room), self._spaces(room)]
        above.append(self._strip(me, room))
        if room < WIDE:
            return Rows([*above, self._below(room)], *_LEAST[room])
        return Rows([*above, Columns([self._below(room), Pane()])])

    def _set_up(self, room: int) -> Rows:
        me, other = self._me, self._me.opponent
        theirs = [other.kit.styles, (other.kit.base, *other.kit.finishers)]
        mine = [me.styles, me.bases, me.kit.finishers]
        above, strip = self._strip(other, room), self._strip(me, room)
        if room == CARDS:
            zones = [self._zone(me, cards) for cards in mine]
            their_zones = [self._zone(other, cards) for cards in theirs]
            return Rows([above, *their_zones, strip, *zones], *_LEAST[room])
        styles, bases = self._listings(me, mine[:2])
        rest = Rows([bases, *self._listings(me, mine[2:], has_heading=False)])
        if room == OWN_ROWS:
            return Rows([above, *self._listings(other, theirs), strip, styles, rest], *_LEAST[room])
        named = Strip(self._chips(other, [card for cards in theirs for card in cards]))
        return Rows([above, named, strip, styles, Columns([rest, Pane()])])

    # A player's name and counters.

    def _strip(self, me: Fighter, room: int) -> Strip:
        room = CARDS if room < WIDE else TERSE if room == STYLE_ROWS else room
        if (me, room) not in self._made:
            self._made[me, room] = self._new_strip(me, room)
        return self._made[me, room]

    def _new_strip(self, me: Fighter, room: int) -> Strip:
        colour, who = self._colour(me.seat), self._board.who(me.seat)
        left: list[Line | parts.Card] = [[(f"on-{colour} move", f" {who} ")]]
        left += [faces.fighter(me, colour, who), faces.force(me)]
        left += [pips(me.force, MAX_FORCE, "purple")] * (room == CARDS and not me.tokens[4:])
        tokens = faces.supply(me, is_terse=room >= TERSE)
        left += [faces.all_tokens(me, me.tokens)] if room == BARE and tokens[1:] else tokens
        is_listed = room >= WIDE or not me.marker or self._is_mirror
        if me.kit.marker and is_listed and not (room == BARE and tokens):
            marker = faces.marker(me, colour, self._board.whose(me.seat))
            place = f"on {me.marker}" if me.marker else "unplaced"
            left.append(replace(marker, figures=place, in_full=marker))
        if not me.attack.cards and (antes := self._antes(me, is_terse=room >= TERSE)):
            left.append(antes)
        if room < TERSE or me is not self._me or not me.state.beat:
            return Strip(left)
        hand = [faces.hand(me)] * bool(me.attack.cards or self._plans.sealed)
        return Strip(left, [*hand, self._finisher(me, room), *self._discards(me, room)])

    def _antes(self, me: Fighter, *, is_terse: bool) -> parts.Card | None:
        """What is known of an attack before it is revealed."""
        attack, kinds = me.attack, dict.fromkeys(me.attack.antes)
        names = [token_count(token, attack.antes) for token in kinds]
        lines = [f"{t.name}: {faces.token(t, None, me.kit).text}" for t in kinds]
        if attack.priority:
            names.append(f"{attack.priority:+} priority")
            lines.append(f"{attack.priority:+} priority this beat, from the last.")
        if not names:
            return None
        name, listed = "anted" if kinds else "has", ", ".join(names)
        if is_terse:
            name, listed = (
                (name, str(len(attack.antes))) if kinds else ("pri", f"{attack.priority:+}")
            )
        key = ("antes", me.seat)
        full = parts.Card(key, "Antes and bonuses", "gold", text="\n".join(lines))
        return parts.Card(key, name, "gold", figures=listed, is_counter=True, in_full=full)

    def _finisher(self, me: Fighter, room: int) -> parts.Card:
        finisher = faces.finisher(me)
        finisher = self._plans.changed.get(finisher.key, finisher)
        if room < TERSE:
            return finisher
        ready = tuple(mark for mark in finisher.marks if mark.short and room < BARE)
        name, full = "finisher" if me.finisher else "no finisher", finisher.in_full or finisher
        return replace(finisher, name=name, marks=ready, in_full=full)

    def _discards(self, me: Fighter, room: int) -> list[Line | parts.Card]:
        if room >= TERSE:
            return [faces.all_discards(me)]
        items: list[Line | parts.Card] = []
        for when, pile in faces.discards(me):
            items += [[("faint flavour", f"{'  ' if items else 'back '}{when}")], *pile]
        return items

    # Hands.

    def _whole(self, me: Fighter, card: Card) -> parts.Card:
        face = faces.whole(me.kit, me.seat, card)
        return self._plans.changed.get(face.key, face)

    def _row(self, me: Fighter, card: Card) -> parts.Card:
        row, plans = faces.row(me.kit, me.seat, card), self._plans
        if changed := plans.changed.get(row.key):
            numbers = plans.figures.get(row.key, row.figures)
            return replace(row, figures=numbers, marks=changed.marks, in_full=changed.in_full)
        return row

    def _chips(self, me: Fighter, cards: Sequence[Card]) -> list[Line | parts.Card]:
        return [faces.whole(me.kit, me.seat, card) for card in cards]

    def _zone(self, me: Fighter, cards: Sequence[Card], *more: parts.Card) -> Zone:
        """As tall as the longest of the fighter's cards of that kind, so that nothing shifts."""
        alike = me.bases if cards[0] in me.bases else (*me.styles, *me.kit.finishers)
        alike = (*alike, *cards)
        texts = [faces.whole(me.kit, me.seat, card).text for card in alike]
        tallest = max(len(rows_of(text, _CARD_TEXT)) for text in texts) + 2 + (me is self._me)
        shown = [*(self._whole(me, card) for card in cards), *more]
        return Zone((me.seat, cards[0]), shown, tallest=tallest, is_centred=True)

    def _listings(
        self, me: Fighter, groups: Sequence[Sequence[Card]], *, has_heading: bool = True
    ) -> list[Part]:
        widest = max((len(card.name) for cards in groups for card in cards), default=0)
        style = self._plans.style if me is self._me else None
        listings: list[Part] = []
        for cards in filter(None, groups):
            heading = faces.HEADING * (has_heading and (not listings or me is self._me))
            if heading and style and cards[0] in me.bases:
                heading += f" with {style.name}"
            rows = [self._row(me, card) for card in cards]
            listings.append(Listing((me.seat, cards[0]), rows, heading, name_width=widest))
        return listings

    def _hand(self, me: Fighter, room: int, listed: Sequence[Card] | None = None) -> Part:
        """Cards that are not `listed` with their text are only named."""
        styles, bases = me.in_hand(me.styles), me.in_hand(me.bases)
        named = [card for card in styles + bases if listed is not None and card not in listed]
        styles, bases = ([card for card in cards if card not in named] for cards in (styles, bases))
        chips, card = self._chips(me, named), self._finisher(me, room)
        finisher: list[Line | parts.Card] = [card]
        if me.finisher and room < TERSE:
            finisher.insert(0, [("faint flavour", "finisher")])
        rows: list[Part] = []
        if room != CARDS:
            rows += self._listings(me, [styles, bases])
        elif styles:
            rows, finisher = [self._zone(me, styles, card)], []
        rows += [self._zone(me, bases)] if room == CARDS and bases else []
        if room >= TERSE:
            rest = [*finisher, *self._discards(me, room)]
            return Rows(rows if me is self._me else [*rows, Strip(chips, rest)])
        if chips:
            rows, finisher = [*rows, Strip(chips, finisher)], []
        hand = Rows([*rows, Strip(finisher, self._discards(me, room))])
        if room != ROWS:
            return hand
        whose = self._board.whose(me.seat)
        return Box(f"{whose[0].upper()}{whose[1:]} hand", hand, style=self._colour(me.seat))

    def _their_hand(self, room: int) -> Part:
        other = self._me.opponent
        if room < OWN_ROWS:
            return self._hand(other, room)
        if room >= WIDE and other.attack.cards:
            return self._hand(other, room, ())
        own = [card for card in (*other.styles, *other.bases) if card not in (SWITCH, *BASES)]
        return self._hand(other, room, other.kit.styles if room >= STYLE_ROWS else own)

    # The seven spaces.

    def _spaces(self, room: int) -> Columns:
        return Columns([self._space(space, room) for space in SPACES])

    def _space(self, space: int, room: int) -> Box:
        fighters, plans = (self._me.opponent, self._me), self._plans
        cards = [self._standing(me, room) for me in fighters if me.space == space]
        markers = [
            faces.marker(me, self._colour(me.seat), self._board.whose(me.seat))
            for me in fighters
            if me.marker == space
        ]
        note, empty = plans.notes.get(space), Line()
        if space in plans.ghosts:
            empty = [("option flavour", plans.ghosts[space])]
        elif note:
            empty = [(note.style, note.short)]
        title, style = (f"{space} {note.word}", note.style) if note else (str(space), "faint")
        foot = Line()
        tallest = 5 if room == CARDS else 1
        rows = [Zone(space_key(space), cards, tallest=tallest, empty=empty)]
        if room >= WIDE:
            for marker in markers:
                name = marker.name[: 4 if markers[1:] else None]
                foot += [("", " " * bool(foot)), (f"on-{marker.colour}", name)]
        elif slots := sum(bool(me.kit.marker) for me in fighters):
            rows.append(Zone(("markers", space), markers, slots, tallest=1))
        return Box(title, Rows(rows), space_key(space), style, foot=foot)

    def _standing(self, me: Fighter, room: int) -> parts.Card:
        card = faces.fighter(me, self._colour(me.seat), self._board.who(me.seat))
        card = replace(card, key=("standing", me.seat), text="", is_counter=True)
        if room == CARDS:
            return replace(card, marks=tuple(self._states(me)))
        return replace(card, name=card.kind if self._is_mirror else card.name, figures="", bar=None)

    def _states(self, me: Fighter) -> list[Mark]:
        stunned, dodging = Mark("stunned", "S", "death"), Mark("dodging", "D", "teal")
        return [stunned] * me.attack.stunned + [dodging] * me.attack.dodging

    # Below the spaces: the hand, the sealed attack with the antes, or both attacks.

    def _below(self, room: int) -> Part:
        me, plans = self._me, self._plans
        if not (me.attack.cards or plans.sealed):
            return self._hand(me, room)
        attacks = [self._attack(*each, room) for each in self._fought().items()]
        offers = [self._offers(room)] if plans.offers else []
        rows: list[Part] = [Columns(attacks), *offers]
        if offers and room < WIDE and not me.attack.cards:
            rows = [Columns([*attacks, Box("Antes", offers[0])])]
        is_clash = bool(plans.style)
        return Rows([*rows, self._hand(me, room, me.bases if is_clash else ())])

    def _offers(self, room: int) -> Part:
        offers = self._plans.offers
        if room == CARDS:
            return Zone("offers", offers, tallest=5, is_centred=True)
        half = (len(offers) + 1) // 2 if room >= WIDE or self._me.attack.cards else len(offers)
        halves = [cards for cards in (offers[:half], offers[half:]) if cards]
        return Columns([Listing(("offers", cards[0].key), cards) for cards in halves])

    def _fought(self) -> Mapping[Fighter, _Fought]:
        """In the order in which the fighters stand."""
        moment, plans, fought = self._moment, self._plans, {}
        for me in sorted(moment.state.fighters, key=lambda me: me.space):
            if me is self._me and plans.sealed_figures:
                fought[me] = _Fought(plans.sealed, plans.sealed_figures, plans.sealed_marks)
            elif me.attack.cards:
                words = [w for w in beat.fortunes(moment.story, me.seat) if w != "stunned"]
                marks = [Mark(w, "", "changed" if w == "first" else "move") for w in words]
                marks += self._states(me)
                fought[me] = _Fought(me.attack.cards, moment.figures[me.seat], marks)
        return fought

    def _attack(self, me: Fighter, attack: _Fought, room: int) -> Part:
        used = [
            replace(faces.whole(me.kit, me.seat, card), key=played_key(me, card))
            for card in attack.cards
        ]
        for token in dict.fromkeys(me.attack.antes):
            face = faces.token(token, played_key(me, token), me.kit)
            used.append(replace(face, count=me.attack.antes.count(token)))
        status: list[Line | parts.Card] = [[(mark.style, mark.word)] for mark in attack.marks]
        figures = Text(faces.in_words(attack.figures), "move")
        text, is_alone = (
            faces.effects_of(attack.cards),
            not (self._plans.offers or self._plans.style),
        )
        fits = room < BARE or (is_alone and len(text) <= _SHORT_TEXT)
        effects = [Text(text)] if text and fits else []
        if room >= TERSE and not me.attack.cards:  # the antes need the rows of a frame
            return Rows([Strip([*used[: len(attack.cards)], *status]), figures, *effects])
        rows: list[Part] = [Strip(status), figures]
        if room == CARDS:
            rows.append(Zone(("attack", me.seat), used, slots=2, tallest=13, is_centred=True))
        else:
            rows += [*effects, Strip(used)]
        title = attack_name(attack.cards)
        if room < WIDE or self._is_mirror:
            title = f"{self._board.who(me.seat)}: {title}"
        return Box(title, Rows(rows), style=self._colour(me.seat))


def played_key(me: Fighter, card: Card) -> Key:
    return ("fighter", me.seat) if card is me.kit.ability else ("played", me.seat, card)
