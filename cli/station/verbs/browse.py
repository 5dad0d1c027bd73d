"""The commands that find and show cards, platoons and decks."""

from collections.abc import Mapping, Sequence

from facedown.cli.station.parsing import some
from facedown.cli.station.search import Catalogue, Row
from facedown.cli.station.station import CARD, DECK, PLATOON, Station
from facedown.cli.station.tags import hashtags
from facedown.cli.station.verbs import verb
from facedown.cli.terminal import tables
from facedown.engines.wording import counted, did_you_mean
from facedown.p2p.errors import UserError


def row_of(station: Station, kind: str, name: str) -> Row:
    return station.catalogue.rows[name] if kind == CARD else station.group_row(kind, name)


def described(station: Station, kind: str, name: str) -> Mapping[str, object]:
    entry = station.set_store.get(kind, name)
    marks = {"kind": kind, "favourite": bool(entry.favourite), "tags": entry.tag_list}
    owned = {"owned": entry.owned} if station.has_collection else {}
    more = owned if kind == CARD else station.details(kind, name)
    return {**row_of(station, kind, name), **marks, **more}


def offer(station: Station, kind: str, names: Sequence[str]) -> None:
    """List things, with numbers by which the next commands can name them."""
    station.numbered, station.shown = [(kind, name) for name in names], 0
    station.suggested_for = ""
    _next_page(station)


def _next_page(station: Station) -> None:
    start = station.shown
    page = station.numbered[start:][: station.page]
    station.shown += len(page)
    page = [each for each in page if station.exists(*each)]
    if station.wants_json:
        station.objects = [described(station, *each) for each in page]
    if not page or station.wants_json:
        return
    kind = page[0][0]
    columns = station.card_columns()
    if kind != CARD:
        columns = {field: field.title() for field in row_of(station, *page[0]) if field != "name"}
    rows = [["", "", "Name", *columns.values(), "Own", "Tags"]]
    numbers = {each: at for at, each in enumerate(station.numbered[start : station.shown], start)}
    for each in page:
        row, entry = row_of(station, *each), station.set_store.get(*each)
        number = f"{numbers[each] + 1:>2}" if station.in_shell else ""
        fields = ["" if row.get(field) is None else str(row[field]) for field in columns]
        owned = str(entry.owned or "-") if station.has_collection and kind == CARD else ""
        tags = ", ".join(entry.tag_list)
        rows.append([number, "*" * entry.favourite, each[1], *fields, owned, tags])
    station.lines += tables.table(rows)
    if left := len(station.numbered) - station.shown:
        station.tell(f"Type `more` for the other {left:,}.", tables.DIM)


def matching_cards(station: Station, query: str) -> list[str]:
    return station.catalogue.search(
        query, station.set_store.all(CARD), has_collection=station.has_collection
    )


@verb("search [QUERY]", "find", "cards")
def search(station: Station, query: str) -> None:
    """Find cards by any word, field:value, range or tag.

    Every term must hold. A word is looked for anywhere on the card, and a term with - in front
    must not hold. Put quotes round a phrase.

    Fields: name:WORD, text:WORD, and each column, such as rank:leader or role:medic,scout.
    Numbers: power:3, power:2-5, power>=4. Also tag:TAG, favourite, owned, unowned, sort:FIELD.
    """
    names = matching_cards(station, query)
    offer(station, CARD, names)
    if names:
        hint = " `show NUMBER` gives one in full." * (
            station.in_shell and not station.has_collection
        )
        station.tell(f"{counted(len(names), 'card')}.{hint}", tables.DIM)
        return
    near = station.index(CARD).spellings.near_miss(query)
    hint = did_you_mean(near) or " See `help search`."
    station.tell(f"No card matches.{hint}")


@verb("more")
def more(station: Station, text: str) -> None:
    """Continue the last list."""
    if station.shown >= len(station.numbered):
        raise UserError("The last list has no more.")
    _next_page(station)


def _search_groups(station: Station, kind: str, query: str) -> None:
    stored = station.set_store.all(kind)
    catalogue = Catalogue(
        {**station.group_row(kind, name), "card": " / ".join(station.cards_in(kind, name))}
        for name in sorted(stored, key=str.casefold)
    )
    names = catalogue.search(query, stored, has_collection=False) if stored else []
    offer(station, kind, names)
    if not names:
        station.tell(f"No {kind} matches." if stored else f"You have no {kind}s yet.")


@verb("decks [QUERY]", "list", "ls")
def decks(station: Station, query: str) -> None:
    """List or search your decks.

    The terms are those of search, over the columns shown, and card:NAME.
    """
    _search_groups(station, DECK, query)
    if not query:
        starters = ", ".join(station.card_set.decks)
        station.tell(f"Starters, for `new NAME from STARTER`: {starters}.", tables.DIM)


@verb("platoons [QUERY]")
def platoons(station: Station, query: str) -> None:
    """List or search your platoons.

    The terms are those of search, over the columns shown, and card:NAME.
    """
    _search_groups(station, PLATOON, query)


@verb("show [CARD|PLATOON|DECK]", "tree", "view")
def show(station: Station, text: str) -> None:
    """Show something in full. By default, the open deck."""
    kind, name = station.find(text, *station.groups, CARD) if text else station.current()
    entry = station.set_store.get(kind, name)
    if station.wants_json:
        station.objects = [described(station, kind, name)]
    elif kind != CARD:
        station.lines += station.draw(kind, name, in_full=True)
    else:
        station.tell(str(next(face for face in station.card_set.faces() if face.name == name)))
        if station.has_collection:
            station.tell(f"You own {entry.owned or 'none'}.")
        for group in station.groups:
            if holders := station.holding(group, name):
                station.tell(f"In {counted(len(holders), group)}: {some(holders)}.")
    if marks := hashtags(entry):
        station.tell(marks, tables.DIM)
