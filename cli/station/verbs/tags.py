"""The commands for tags and favourites."""

from collections import Counter

from facedown.cli.station.parsing import after, first_reading, halves, key, some
from facedown.cli.station.station import CARD, Station
from facedown.cli.station.storage.set_store import Key
from facedown.cli.station.tags import FAVOURITE, tag_name, tagged, tags_in
from facedown.cli.station.verbs import verb
from facedown.cli.terminal import tables
from facedown.p2p.errors import UserError


def _things(station: Station, text: str) -> list[Key]:
    if not text:
        return [station.current()]
    if after("results", text) == "" and station.in_shell:
        return [each for each in station.numbered if station.exists(*each)]
    return station.find_all(text, CARD, *station.groups)


def _things_and_tags(station: Station, text: str) -> tuple[list[Key], list[str]]:
    def read(names: str, tags: str) -> tuple[list[Key], list[str]]:
        wanted = [*map(tag_name, tags_in(tags.replace(" #", ",#")) or [""])]
        return _things(station, names), wanted

    # Without "with", the tag is the last word.
    names, _, last = text.rpartition(" ")
    if last.lower() in ("", "with") and not any(halves(text, "with")):
        raise UserError("Say which tag, as in `tag NAME with TAG`.")
    return first_reading([*halves(text, "with", "as")] or [(names, last)], read)


def _named(things: list[Key]) -> str:
    return some([name for _, name in things]) or "nothing"


@verb("tag CARD|PLATOON|DECK, ... with TAG, ...", edits=True)
def tag(station: Station, text: str) -> None:
    """Tag things, to find them with tag:TAG.

    With no name it tags the open deck, and `tag results with TAG` tags all of the last list.
    """
    things, tags = _things_and_tags(station, text)
    for thing in things:
        station.set_store.put(*thing, tagged(station.set_store.get(*thing), tags))
    station.tell(f"Tagged {_named(things)}: {', '.join(tags)}.")


@verb("untag CARD|PLATOON|DECK, ... with TAG, ...", edits=True)
def untag(station: Station, text: str) -> None:
    """Take tags off."""
    things, tags = _things_and_tags(station, text)
    gone = set(map(key, tags))
    for thing in things:
        entry = station.set_store.get(*thing)
        kept = "\n".join(tag for tag in entry.tag_list if key(tag) not in gone)
        favourite = entry.favourite if gone.isdisjoint(FAVOURITE) else 0
        station.set_store.put(*thing, entry._replace(tags=kept, favourite=favourite))
    if not station.set_store.changed:
        raise UserError(f"No such tag is on {_named(things)}.")
    station.tell(f"Untagged {_named(things)}: {', '.join(tags)}.")


def _favour(station: Station, text: str, wanted: int, done: str) -> None:
    things = _things(station, text)
    for thing in things:
        station.set_store.put(*thing, station.set_store.get(*thing)._replace(favourite=wanted))
    station.tell(f"{done}: {_named(things)}.")


@verb("favourite [CARD|PLATOON|DECK, ...]", "favorite", "fav", "star", edits=True)
def favourite(station: Station, text: str) -> None:
    """Make favourites, which lists mark with *."""
    _favour(station, text, 1, "Now a favourite")


@verb("unfavourite [CARD|PLATOON|DECK, ...]", "unfavorite", "unfav", "unstar", edits=True)
def unfavourite(station: Station, text: str) -> None:
    """Unmake favourites."""
    _favour(station, text, 0, "No longer a favourite")


def tag_counts(station: Station) -> Counter[str]:
    entries = (e for kind in (CARD, *station.groups) for e in station.set_store.all(kind).values())
    return Counter(tag for entry in entries for tag in entry.tag_list)


@verb("tags", "cloud")
def tags(station: Station, text: str) -> None:
    """Show the tag cloud. The most used are in capitals."""
    counts = tag_counts(station)
    station.objects = [{"tag": tag, "count": counts[tag]} for tag in sorted(counts)]
    if not counts:
        station.tell("Nothing is tagged yet. Try `tag NAME with TAG`.")
        return
    most = max(counts.values())

    def sized(tag: str) -> tuple[str, str]:
        if most > 1 and 3 * counts[tag] > 2 * most:
            return tables.BOLD, f"{tag.upper()} ({counts[tag]}) "
        return "" if 3 * counts[tag] > most else tables.DIM, f"{tag} ({counts[tag]}) "

    station.lines += tables.flow(map(sized, sorted(counts)))
