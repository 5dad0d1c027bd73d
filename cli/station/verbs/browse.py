"""The commands that find and show cards, platoons and decks, and `help`."""

from collections.abc import Mapping, Sequence
from itertools import chain, groupby

from facedown.cli.station import drawn_cards
from facedown.cli.station.parsing import Tokens, some
from facedown.cli.station.reply import Reply, told
from facedown.cli.station.search import Row, SearchIndex
from facedown.cli.station.session import Session, verb
from facedown.cli.station.station import CARD, DECK, PLATOON, Station
from facedown.cli.station.tag_text import hashtags
from facedown.cli.terminal import tables
from facedown.engines.wording import counted, did_you_mean
from facedown.p2p.errors import UserError


def row_of(station: Station, kind: str, name: str) -> Row:
    return station.search_index.rows[name] if kind == CARD else station.group_row(kind, name)


def described(station: Station, kind: str, name: str) -> Mapping[str, object]:
    entry = station.set_store.get(kind, name)
    marks = {"kind": kind, "favourite": bool(entry.favourite), "tags": entry.tag_list}
    owned = {"owned": entry.owned} if station.has_collection else {}
    more = owned if kind == CARD else station.details(kind, name)
    return {**row_of(station, kind, name), **marks, **more}


def offer(session: Session, kind: str, names: Sequence[str]) -> Reply:
    """List things, with numbers by which the next commands can name them."""
    session.numbered, session.shown = [(kind, name) for name in names], 0
    session.suggested_for = Tokens()
    return _next_page(session)


def _next_page(session: Session) -> Reply:
    station, start = session.station, session.shown
    page = session.numbered[start:][: session.page]
    session.shown += len(page)
    page = [each for each in page if station.exists(*each)]
    if session.wants_json:
        return Reply(objects=[described(station, *each) for each in page])
    if not page:
        return Reply()
    kind = page[0][0]
    columns = station.card_columns()
    if kind != CARD:
        columns = {field: field.title() for field in row_of(station, *page[0]) if field != "name"}
    rows = [["", "", "Name", *columns.values(), "Own", "Tags"]]
    numbers = {each: at for at, each in enumerate(session.numbered[start : session.shown], start)}
    for each in page:
        row = station.listed_card(each[1]) if kind == CARD else station.group_row(*each)
        entry = station.set_store.get(*each)
        number = f"{numbers[each] + 1:>2}" if session.in_shell else ""
        fields = ["" if row.get(field) is None else str(row[field]) for field in columns]
        owned = str(entry.owned or "-") if station.has_collection and kind == CARD else ""
        tags = ", ".join(entry.tag_list)
        rows.append([number, "*" * entry.favourite, each[1], *fields, owned, tags])
    cards = [station.faces.card(name) for _, name in page] if station.faces and kind == CARD else []
    if cards and len(session.numbered) <= drawn_cards.room_for_cards():
        return Reply(drawn_cards.side_by_side(cards, [*map(_caption, rows[1:])]))
    reply = Reply(tables.table(rows, [card.colour for card in cards]))
    if left := len(session.numbered) - session.shown:
        reply.tell(f"Type `more` for the other {left:,}.", tables.DIM)
    return reply


def _caption(row: Sequence[str]) -> str:
    """What a row says that its card does not."""
    number, star, *_, owned, tags = row
    own = f"own {owned.replace('-', 'none')}" * bool(owned)
    return " ".join([f"{number})" * bool(number), star, ", ".join(filter(None, [own, tags]))])


def matching_cards(station: Station, query: Tokens) -> list[str]:
    return station.search_index.search(
        query, station.set_store.all(CARD), has_collection=station.has_collection
    )


@verb("Find", "search [QUERY]", "find", "cards")
def search(session: Session, query: Tokens) -> Reply:
    """Find cards by any word, field:value, range or tag.

    Every term must hold. A word is looked for anywhere on the card, and a term with - in front
    must not hold. Put quotes round a phrase.

    Fields: name:WORD, text:WORD, and each column, such as rank:leader or role:medic,scout.
    Numbers: power:3, power:2-5, power>=4. Also tag:TAG, favourite, owned, unowned, sort:FIELD.
    """
    names = matching_cards(session.station, query)
    reply = offer(session, CARD, names)
    if names:
        hinted = session.in_shell and not session.station.has_collection
        hint = " `show NUMBER` gives one in full." * hinted
        return reply.tell(f"{counted(len(names), 'card')}.{hint}", tables.DIM)
    near = session.station.index(CARD).spellings.near_miss(query)
    hint = did_you_mean(near) or " See `help search`."
    return reply.tell(f"No card matches.{hint}")


@verb("Find", "more")
def more(session: Session, text: Tokens) -> Reply:
    """Continue the last list."""
    if session.shown >= len(session.numbered):
        raise UserError("The last list has no more.")
    return _next_page(session)


def _search_groups(session: Session, kind: str, query: Tokens) -> Reply:
    station = session.station
    stored = station.set_store.all(kind)
    search_index = SearchIndex(
        {**station.group_row(kind, name), "card": " / ".join(station.cards_in(kind, name))}
        for name in sorted(stored, key=str.casefold)
    )
    names = search_index.search(query, stored, has_collection=False) if stored else []
    reply = offer(session, kind, names)
    none = f"No {kind} matches." if stored else f"You have no {kind}s yet."
    return reply if names else reply.tell(none)


@verb("Find", "decks [QUERY]", "list", "ls")
def decks(session: Session, query: Tokens) -> Reply:
    """List or search your decks.

    The terms are those of search, over the columns shown, and card:NAME.
    """
    reply = _search_groups(session, DECK, query)
    hint = f"Starters, for `new NAME from STARTER`: {', '.join(session.station.card_set.decks)}."
    return reply if query else reply.tell(hint, tables.DIM)


@verb("Find", "platoons [QUERY]")
def platoons(session: Session, query: Tokens) -> Reply:
    """List or search your platoons.

    The terms are those of search, over the columns shown, and card:NAME.
    """
    return _search_groups(session, PLATOON, query)


@verb("Find", "show [CARD|PLATOON|DECK]", "tree", "view")
def show(session: Session, text: Tokens) -> Reply:
    """Show something in full. By default, the open deck."""
    station = session.station
    kind, name = session.find(text, *station.groups, CARD) if text else session.current()
    entry = station.set_store.get(kind, name)
    if session.wants_json:
        return Reply(objects=[described(station, kind, name)])
    if kind != CARD:
        reply = Reply(station.draw(kind, name, None))
    else:
        face = next(face for face in station.card_set.faces() if face.name == name)
        reply = (
            Reply(drawn_cards.in_full(station.faces, face)) if station.faces else told(str(face))
        )
        if station.has_collection:
            reply.tell(f"You own {entry.owned or 'none'}.")
        for group in station.groups:
            stored = station.set_store.all(group)
            if holders := [each for each in stored if name in station.cards_in(group, each)]:
                reply.tell(f"In {counted(len(holders), group)}: {some(holders)}.")
    return reply.tell(marks, tables.DIM) if (marks := hashtags(entry)) else reply


@verb("Other", "help [COMMAND]", "?")
def help_(session: Session, text: Tokens) -> Reply:
    """List the commands, or explain one."""
    if text:
        found = session.verb_called(text)
        paragraphs = (tables.prose(paragraph, "", "  ", "  ") for paragraph in found.help)
        return told(found.usage, tables.BOLD).add(chain.from_iterable(paragraphs))
    reply = Reply()
    for section, verbs in groupby(session.verbs, lambda each: each.section):
        items = tables.with_commas([("", each.name) for each in verbs])
        reply.add(tables.flow(items, f"{section:10}", " " * 10))
    reply.tell(session.quick_start)
    return reply.tell("`help COMMAND` says more. Names need no quotes, and a few letters will do.")
