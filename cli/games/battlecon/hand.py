"""A player's styles and bases: as cards, as rows of figures and text, or by name alone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from facedown.cli.games.battlecon import faces
from facedown.cli.games.battlecon.side import Items, Room, Side
from facedown.cli.scene import parts
from facedown.cli.scene.needs import WIDEST_CARD
from facedown.cli.scene.parts import Box, Listing, Part, Rows, Strip, Zone
from facedown.cli.terminal.canvas import rows_of
from facedown.engines.battlecon.state import Card

_CARD_TEXT = WIDEST_CARD - 4  # columns


class Tried(NamedTuple):
    """A card that the move in the making says something about."""

    face: parts.Card
    columns: str = ""  # in place of its own figures


class Hand:
    def __init__(self, side: Side, tried: Mapping[Card, Tried], style: Card | None = None) -> None:
        """The bases' figures are given with those of the `style` added."""
        self._side, self._me, self._style = side, side.me, style
        self._wholes = {card: each.face for card, each in tried.items()}
        self._rows = {}
        for card, (face, columns) in tried.items():
            row = faces.row(side.me.kit, side.me.seat, card)
            self._rows[card] = replace(
                row, figures=columns or row.figures, marks=face.marks, in_full=face.in_full
            )

    def _whole(self, card: Card) -> parts.Card:
        return self._wholes.get(card) or faces.whole(self._me.kit, self._me.seat, card)

    def names(self, cards: Sequence[Card]) -> Items:
        return [self._whole(card) for card in cards]

    def finisher(self, room: Room) -> parts.Card:
        card = self._me.finisher
        face = (card and self._wholes.get(card)) or self._side.finisher
        if room < Room.TERSE:
            return face
        ready = tuple(mark for mark in face.marks if mark.short)
        name = ("finisher" if ready else "1 finisher") if card else "no finisher"
        return replace(
            face, name=name, marks=ready * (room < Room.BARE), in_full=face.in_full or face
        )

    def zone(self, cards: Sequence[Card], *more: parts.Card) -> Zone:
        """As tall as the longest of the fighter's cards of that kind, so that nothing shifts."""
        me = self._me
        alike = me.bases if cards[0] in me.bases else (*me.styles, *me.kit.finishers)
        rows = max(len(rows_of(self._whole(card).text, _CARD_TEXT)) for card in (*alike, *cards))
        shown, tallest = [*map(self._whole, cards), *more], rows + 2 + self._side.is_near
        return Zone((me.seat, cards[0]), shown, tallest=tallest, is_centred=True)

    def listings(self, groups: Sequence[Sequence[Card]], *, has_heading: bool = True) -> list[Part]:
        me = self._me
        widest = max((len(card.name) for cards in groups for card in cards), default=0)
        listings: list[Part] = []
        for cards in filter(None, groups):
            heading = faces.HEADING * (has_heading and (not listings or self._side.is_near))
            if heading and self._style and cards[0] in me.bases:
                heading += f" with {self._style.name}"
            elif heading and not (listings or me.state.beat):
                heading += "  (range, power, priority, guard)"
            rows = [self._rows.get(card) or faces.row(me.kit, me.seat, card) for card in cards]
            listings.append(Listing((me.seat, cards[0]), rows, heading, name_width=widest))
        return listings

    def part(self, room: Room, listed: Sequence[Card] | None = None) -> Part:
        """With the finisher and the discards. Cards that are not `listed` are only named."""
        me, side = self._me, self._side
        styles, bases = me.in_hand(me.styles), me.in_hand(me.bases)
        named = [card for card in styles + bases if listed is not None and card not in listed]
        styles, bases = ([card for card in cards if card not in named] for cards in (styles, bases))
        rows: list[Part] = [] if room == Room.CARDS else self.listings([styles, bases])
        if room >= Room.TERSE and side.is_near:  # the rest is beside the player's name
            return Rows(rows)
        finisher, discards = [self.finisher(room)], side.discards(room)
        names = self.names(named)
        count = sum(card in me.styles for card in named)
        if count > 1 and not side.is_near:
            last = [Strip(names[count:], discards)]
            if room < Room.TERSE:
                last = [Strip(names[count:]), Strip([], discards)]
            return Rows([*rows, Strip(names[:count], finisher), *last])
        if count == 1:  # or it would pass for a base
            style = self._whole(named[0])
            names[0] = replace(style, name=f"{style.name} style", in_full=style)
        if room >= Room.TERSE:
            return Rows([*rows, Strip(names, [*finisher, *discards])])
        if room == Room.CARDS and styles:
            rows.append(self.zone(styles, finisher.pop()))
        if room == Room.CARDS and bases:
            rows.append(self.zone(bases))
        if named:
            rows.append(Strip(names, [finisher.pop()]))
        hand = Rows([*rows, Strip(finisher, discards)])
        return Box(f"{side.whose} hand", hand, style=side.colour) if room == Room.ROWS else hand
