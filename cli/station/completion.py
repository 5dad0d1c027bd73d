"""What Tab offers: commands, and then whatever the capitals in a command's usage stand for."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

import click
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from facedown.cli.station.parsing import key
from facedown.cli.station.session import Session
from facedown.cli.station.station import CARD, DECK, PLATOON
from facedown.cli.station.verbs.tags import tag_counts
from facedown.protocol.safe_text import printable

_MOST = 200


class StationCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self._session, self._station = session, session.station

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterable[Completion]:
        word, space, text = document.text_before_cursor.lstrip().partition(" ")
        if not space:
            verbs = {each.name: each.help[0] for each in self._session.verbs}
            for name, about in (verbs | {"quit": "Leave. Everything is stored."}).items():
                if name.startswith(word.lower()):
                    yield Completion(name, -len(word), display_meta=about)
            return
        with suppress(click.UsageError):
            yield from self._arguments(self._session.verb_called(word).usage, text, event)

    def _arguments(self, usage: str, text: str, event: CompleteEvent) -> Iterator[Completion]:
        wanted, typed = _part(usage, text)
        if "QUERY" in wanted:
            last = typed.rpartition(" ")[2].removeprefix("-")
            yield from _matches(last, self._terms(last))
            return
        if "FILE" in wanted:
            path = Document(re.sub(r"^(?:deck|platoons?|missing|more|cards) ", "", typed))
            yield from PathCompleter(expanduser=True).get_completions(path, event)
        names = [name for kind in re.findall("[A-Z]{3,}", wanted) for name in self._names(kind)]
        # A name may hold a comma, and may follow a count or another name.
        item = typed.rpartition(",")[2].lstrip()
        tails = [typed, item, *(item[gap.end() :] for gap in re.finditer(" +", item))]
        yield from next(filter(None, (_matches(tail, names) for tail in tails[:8])), ())

    def _names(self, kind: str) -> Iterable[str]:
        session, station = self._session, self._station
        match kind:
            case "COMMAND":
                return [each.name for each in session.verbs]
            case "TAG":
                return sorted(tag_counts(station))
            case "STARTER":
                return station.card_set.decks
            case "CARD":
                stored = station.set_store
                return sorted(station.card_set.names, key=lambda n: not stored.get(CARD, n).owned)
            case "DECK" | "PLATOON":
                return station.set_store.all(DECK if kind == "DECK" else PLATOON)
            case "MEMBER" if session.has_open:
                return [*station.cards_in(*session.current()), *session.choices("GROUP")]
        return session.choices(kind)

    def _terms(self, last: str) -> list[str]:
        search_index = self._station.search_index
        field, colon, _ = last.lower().partition(":")
        if not colon:
            words = ["favourite", *["owned", "unowned"] * self._station.has_collection]
            fields = [f"{each}:" for each in (*search_index.fields, "tag", "sort")]
            return [*fields, *words, *self._station.card_set.names]
        values: Iterable[object] = ()
        if field in ("tag", "sort"):
            values = tag_counts(self._station) if field == "tag" else search_index.fields
        elif field != "text" and field not in search_index.numeric:
            values = {row.get(field) for row in search_index.rows.values()}
        texts = sorted(map(str, filter(None, values)))
        return [f'{field}:"{text}"' if " " in text else f"{field}:{text}" for text in texts]


def _part(usage: str, text: str) -> tuple[str, str]:
    """The part of the usage that the cursor is in, and what has been typed of it."""
    for join in re.finditer(r"\b(to|from|for|with|in|as)\b\]?", usage):
        if cuts := [*re.finditer(rf"(?<![^ ]){join[1]} ", text, re.IGNORECASE)]:
            return usage[join.end() :], text[cuts[-1].end() :]
        file_may_follow = "FILE" in usage[join.end() :] and join[0] == "to]"
        return usage if file_may_follow else usage[: join.start()], text
    return usage, text


def _matches(typed: str, names: Iterable[str]) -> list[Completion]:
    """Those that start so or, if none does, those with a word that starts so."""
    start = key(typed) + " " * (typed.endswith(" ") and bool(typed.strip()))
    keys = {name: key(name) for name in names}
    found = [name for name, each in keys.items() if each.startswith(start)]
    found = found or [name for name, each in keys.items() if f" {start}" in each]
    return [Completion(printable(name), -len(typed)) for name in found[:_MOST]]
