"""The commands for tags and favourites."""

from collections import Counter

from facedown.cli.station.parsing import Tokens, after, first_reading, halves, key, some
from facedown.cli.station.reply import Reply, told
from facedown.cli.station.session import Session, verb
from facedown.cli.station.station import CARD, Station
from facedown.cli.station.storage.set_store import Key
from facedown.cli.station.tag_text import FAVOURITE, read_hashtags, tag_name, tagged, tags_in
from facedown.cli.terminal import tables
from facedown.p2p.errors import UserError


def _things(session: Session, text: Tokens) -> list[Key]:
    if not text:
        return [session.current()]
    if after("results", text) == "" and session.in_shell:
        return [each for each in session.numbered if session.station.exists(*each)]
    return session.find_all(text, CARD, *session.station.groups)


def _read_targets_and_tags(session: Session, text: Tokens) -> tuple[list[Key], list[str]]:
    def read(names: Tokens, tags: Tokens) -> tuple[list[Key], list[str]]:
        # A quoted space starts no new tag, so it is passed on as a tab.
        written = " ".join(each.replace(" ", "\t") for each in tags.tokens)
        as_shown = read_hashtags(tags) if '#"' in tags else []  # such as #fast #"two words"
        wanted = [*map(tag_name, as_shown or tags_in(written.replace(" #", ",#")) or [""])]
        return _things(session, names), wanted

    # Without "with", the tag is the last word.
    names, last = text.between(0, -1), text.between(-1)
    if last.lower() in ("", "with") and not any(halves(text, "with")):
        raise UserError("Say which tag, as in `tag NAME with TAG`.")
    return first_reading([*halves(text, "with", "as")] or [(names, last)], read)


def _named(things: list[Key]) -> str:
    return some([name for _, name in things]) or "nothing"


@verb("Tags", "tag CARD|PLATOON|DECK, ... with TAG, ...", edits=True)
def tag(session: Session, text: Tokens) -> Reply:
    """Tag things, to find them with tag:TAG.

    With no name it tags the open deck, and `tag results with TAG` tags all of the last list.
    """
    things, tags = _read_targets_and_tags(session, text)
    for thing in things:
        session.station.set_store.put(*thing, tagged(session.station.set_store.get(*thing), tags))
    return told(f"Tagged {_named(things)}: {', '.join(tags)}.")


@verb("Tags", "untag CARD|PLATOON|DECK, ... with TAG, ...", edits=True)
def untag(session: Session, text: Tokens) -> Reply:
    """Take tags off."""
    things, tags = _read_targets_and_tags(session, text)
    gone = set(map(key, tags))
    for thing in things:
        entry = session.station.set_store.get(*thing)
        kept = "\n".join(tag for tag in entry.tag_list if key(tag) not in gone)
        favourite = entry.favourite if gone.isdisjoint(FAVOURITE) else 0
        session.station.set_store.put(*thing, entry._replace(tags=kept, favourite=favourite))
    if not session.station.set_store.changed:
        raise UserError(f"No such tag is on {_named(things)}.")
    return told(f"Untagged {_named(things)}: {', '.join(tags)}.")


def _favour(session: Session, text: Tokens, wanted: int, done: str) -> Reply:
    things, store = _things(session, text), session.station.set_store
    for thing in things:
        store.put(*thing, store.get(*thing)._replace(favourite=wanted))
    return told(f"{done}: {_named(things)}.")


@verb("Tags", "favourite [CARD|PLATOON|DECK, ...]", "favorite", "fav", "star", edits=True)
def favourite(session: Session, text: Tokens) -> Reply:
    """Make favourites, which lists mark with *."""
    return _favour(session, text, 1, "Now a favourite")


@verb("Tags", "unfavourite [CARD|PLATOON|DECK, ...]", "unfavorite", "unfav", "unstar", edits=True)
def unfavourite(session: Session, text: Tokens) -> Reply:
    """Unmake favourites."""
    return _favour(session, text, 0, "No longer a favourite")


def tag_counts(station: Station) -> Counter[str]:
    entries = (e for kind in (CARD, *station.groups) for e in station.set_store.all(kind).values())
    return Counter(tag for entry in entries for tag in entry.tag_list)


@verb("Tags", "tags", "cloud")
def tags(session: Session, text: Tokens) -> Reply:
    """Show the tag cloud. The most used are in capitals."""
    counts = tag_counts(session.station)
    reply = Reply(objects=[{"tag": tag, "count": counts[tag]} for tag in sorted(counts)])
    if not counts:
        return reply.tell("Nothing is tagged yet. Try `tag NAME with TAG`.")
    most = max(counts.values())

    def sized(tag: str) -> tuple[str, str]:
        if most > 1 and 3 * counts[tag] > 2 * most:
            return tables.BOLD, f"{tag.upper()} ({counts[tag]}) "
        return "" if 3 * counts[tag] > most else tables.DIM, f"{tag} ({counts[tag]}) "

    return reply.add(tables.flow(map(sized, sorted(counts))))
