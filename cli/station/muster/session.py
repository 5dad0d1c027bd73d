"""A session for Muster: edits to the open deck, and which of its groups a command names."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from facedown.cli.station.muster.editor import DeckEditor, Member, Place
from facedown.cli.station.muster.station import MusterStation
from facedown.cli.station.parsing import (
    Index,
    Tokens,
    Unknown,
    after,
    choose,
    halves,
    listed,
    pick,
    some,
)
from facedown.cli.station.reply import Reply
from facedown.cli.station.session import Session
from facedown.cli.station.station import CARD, DECK, PLATOON
from facedown.cli.station.storage.set_store import Key
from facedown.cli.terminal import tables
from facedown.engines.muster.groups import Part, Purpose


class MusterSession(Session):
    station: MusterStation
    quick_start = "A first deck: `starter`, `new NAME`, `fill`, `save`."

    def editor(self) -> DeckEditor:
        """For the open deck, or for none if it is not a deck that is open."""
        is_deck = self.opened.kind == DECK and self.has_open
        return self.station.editor(self.opened.name if is_deck else "")

    @contextmanager
    def changing(self) -> Iterator[tuple[DeckEditor, Reply]]:
        editor, reply = self.editor(), Reply()
        yield editor, reply
        reply.add(self.keep(editor).lines)

    def keep(self, editor: DeckEditor) -> Reply:
        """Store it, and say which other decks that changes."""
        station, reply = self.station, Reply()
        for name, platoon in editor.edited.items():
            changed = station.exists(PLATOON, name) and platoon != station.platoon(name)
            if changed and (others := [n for n in station.decks_with(name) if n != editor.name]):
                reply.tell(f"{name} is shared, so this changes {some(others)} too.", tables.NOTE)
                if editor.name:
                    reply.tell("To keep them apart: `undo`, then `unshare`.", tables.DIM)
        station.keep(editor)
        if editor.touched is not None:
            self.opened = self.opened._replace(part=editor.touched)
        return reply

    def by_label(self, text: str) -> Key | None:
        name = self.editor().platoons_by_label().get(text.lower()) if text else None
        return (PLATOON, name) if name else None

    def choices(self, kind: str) -> Iterable[str]:
        if kind == "GROUP":
            own = [name for name, _ in self.editor().named_places()]
            return own or self.station.set_store.all(PLATOON)
        return self.station.formats() if kind == "FORMAT" else list(Purpose) * (kind == "PURPOSE")

    def place_called(self, editor: DeckEditor, text: Tokens, *, make: bool = False) -> Place:
        """One of the open deck's groups or, failing that, any saved platoon."""
        if found := editor.labelled(text, make=make):
            return found
        own = Index(editor.named_places())
        saved = Index((name, Place(PLATOON, name)) for name in self.station.set_store.all(PLATOON))
        if not (own.exactly(text) or saved.exactly(text)):
            if rest := after(PLATOON, text):
                return pick(rest, PLATOON, saved)
            for left, right in halves(text, "for"):
                place = pick(left, "group", own)
                if place.part in (Part.REINFORCEMENTS, Part.VANGUARD):
                    return place._replace(name=choose(right, "Format", self.station.formats()))
        try:
            near = own.exactly(text) or (own.partly(text) and not saved.exactly(text))
            return pick(text, "group", *[own] if near else [own, saved], label=_told_apart)
        except Unknown as unknown:
            hint = " Use a name or a label from the tree, such as 1a, c2, r1 or irregulars."
            raise Unknown(f"{unknown}{hint * bool(editor.name)}") from None

    def default_place(self) -> Place:
        kind, name = self.current()
        return Place(PLATOON, name) if kind == PLATOON else Place(Part.DECK)

    def cut(self, editor: DeckEditor, text: Tokens, *joins: str) -> tuple[Tokens, Tokens]:
        """The list, and the group after "to" or "from" if that word is not part of a name."""
        cuts = [*halves(text, *joins)]
        last = text.rpartition(",")[2]
        if not cuts or any(self.station.index(kind).exactly(last) for kind in (CARD, PLATOON)):
            return text, Tokens()
        names = Index(editor.named_places()), self.station.index(PLATOON), self.station.index(CARD)
        # The longest name wins, so that "to Road to Ruin" is not cut at its second "to".
        whole = (each for each in cuts[::-1] if any(index.exactly(each[1]) for index in names))
        return next(whole, cuts[0])

    def members_called(self, editor: DeckEditor, text: Tokens, source: Tokens) -> list[Member]:
        within = self.place_called(editor, source) if source else self.default_place()
        named = [(card, (card, place)) for card, place in editor.holdings(within)]
        held = {name for names in editor.platoon_lists_in(within) for name in names}
        named += [(name, ("", Place(PLATOON, name))) for name in sorted(held)]
        if within.part == Part.DECK:
            groups = (Part.COMPANY, Part.HERO, Part.IRREGULARS)
            named += [(name, ("", at)) for name, at in editor.named_places() if at.part in groups]
        index = Index(named)

        def member(item: Tokens) -> Member:
            if place := editor.labelled(item, make=False):
                return "", place
            row = None if index.exactly(item) else self.by_number(item)
            name = row[1] if row else item
            card, place = pick(name, "card or group there", index, label=in_its_group)
            return (editor.hero or "", place) if place.part == Part.HERO else (card, place)

        items = listed(text, lambda part: bool(index.exactly(part)) or part.isdecimal())
        return list(dict.fromkeys(map(member, items or [Tokens()])))

    def position_of(self, editor: DeckEditor, name: str, source: Tokens) -> tuple[list[str], int]:
        """Where a platoon stands. If it stands twice, the later, unless a label says which."""
        if found := editor.slot(source):
            return found
        within = self.place_called(editor, source) if source else Place(Part.DECK)
        names = [names for names in editor.platoon_lists_in(within) if name in names][-1]
        return names, len(names) - 1 - names[::-1].index(name)


def _told_apart(place: Place) -> str:
    if place.part == Part.COMPANY:
        return f"c{place.company + 1}"
    return f"{place.part.lower()} {place.name}".strip()


def in_its_group(member: Member) -> str:
    card, place = member
    group = f"c{place.company + 1}" if place.part == Part.COMPANY else place.name or place.part
    return f"`{card} from {group}`" if card else group
