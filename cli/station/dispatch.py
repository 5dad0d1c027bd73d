"""Runs one command line against a station, in one transaction, and prints the reply."""

import re
from collections.abc import Callable, Sequence
from functools import cache

import click

from facedown.cli.station import deck_games
from facedown.cli.station.muster.verbs import add, formats, groups, move, suggest
from facedown.cli.station.parsing import some, unglued
from facedown.cli.station.station import DECK, Standing, Station, Unconfirmed
from facedown.cli.station.verbs import Verb, browse, collection, decks, import_export, tags, verb
from facedown.cli.terminal import tables
from facedown.cli.terminal.output import emit, print_file
from facedown.cli.terminal.styled import clipped, plain
from facedown.engines.wording import closest, one_line, quoted
from facedown.p2p.errors import UserError

MAX_LINE = 3000  # bytes, and fewer than standard input keeps, so a cut line is never run
Ask = Callable[[str], str]  # puts a question to the player

_FLAG = re.compile(r"(?<![^ ])(--yes|-y|--json)(?![^ ])")
QUICK_START = {
    True: "A first deck: `starter`, `new NAME`, `fill`, `save`.",
    False: "A first deck: `new NAME from STARTER`, `swap`, `save`. `decks` names the starters.",
}


@verb("help [COMMAND]", "?")
def help_(station: Station, text: str) -> None:
    """List the commands, or explain one."""
    if text:
        found = verb_called(station, text)
        station.tell(found.usage, tables.BOLD)
        for paragraph in found.help:
            station.lines += tables.prose(paragraph, "", "  ", "  ")
        return
    for heading, verbs in sections(station.has_collection).items():
        items = tables.with_commas([("", each.name) for each in verbs])
        station.lines += tables.flow(items, f"{heading:10}", " " * 10)
    station.tell(QUICK_START[station.has_collection])
    station.tell("`help COMMAND` says more. Names need no quotes, and a few letters will do.")


@cache
def sections(muster: bool) -> dict[str, tuple[Verb, ...]]:
    has_collection = (collection.starter, collection.own, collection.disown, collection.missing)
    looking = (browse.search, browse.more, browse.show, browse.decks)
    keeping = (decks.open_, decks.save, decks.close, decks.copy, decks.delete)
    marks = (tags.tag, tags.untag, tags.tags, tags.favourite, tags.unfavourite)
    rest = {
        "Tags": marks,
        "Files": (import_export.import_, import_export.export),
        "Other": (decks.undo, decks.redo, decks.history, help_),
    }
    if not muster:
        building = (deck_games.add, deck_games.remove, deck_games.swap, deck_games.check)
        return {
            "Find": looking,
            "Decks": (decks.new, *keeping, decks.rename),
            "Build": building,
            **rest,
        }
    return {
        "Collect": has_collection,
        "Find": (*looking, browse.platoons),
        "Decks": (groups.new, *keeping, groups.rename, groups.purpose, groups.unshare),
        "Build": (
            suggest.fill,
            suggest.suggest,
            add.add,
            move.remove,
            move.swap,
            move.move,
        ),
        "Formats": (
            formats.formats,
            formats.format_,
            formats.check,
            formats.vanguard,
            formats.reinforcements,
        ),
        **rest,
    }


def verbs_of(station: Station) -> list[Verb]:
    return [each for verbs in sections(station.has_collection).values() for each in verbs]


def verb_called(station: Station, word: str) -> Verb:
    word, verbs = word.lower(), verbs_of(station)
    found = [each for each in verbs if word in (each.name, *each.aliases)]
    found = found or [each for each in verbs if each.name.startswith(word)]
    if len(found) == 1:
        return found[0]
    names = [each.name for each in found] or [
        *filter(None, [closest(word, [v.name for v in verbs])])
    ]
    hint = f" Did you mean {' or '.join(names)}?" if names else ""
    raise click.UsageError(f"The station has no command {quoted(word)}.{hint} `help` lists them.")


def refuse_overlong(line: str) -> None:
    if len(line.encode(errors="replace")) > MAX_LINE:
        raise UserError(f"A command has at most {MAX_LINE} bytes. Use `import` for a long list.")


def perform(
    station: Station, line: str, ask: Ask | None = None, *, yes: bool = False, as_json: bool = False
) -> int:
    """The line has been `glued`. With nobody to `ask`, a command that warns needs `yes`."""
    refuse_overlong(line)
    flags, line = _FLAG.findall(line), _FLAG.sub("", line).replace("\t", " ").strip(" ")
    word, _, text = line.partition(" ")
    found, text = verb_called(station, word), text.strip(" ")
    if text in ("--help", "-h"):
        found, text = help_, found.name
    station.wants_json = as_json or "--json" in flags
    station.agrees_to_all, station.agreed = yes or bool({"--yes", "-y"} & {*flags}), set()
    while True:
        try:
            _attempt(station, found, text)
            break
        except Unconfirmed as unconfirmed:
            # The transaction is over, so no other station waits while the player thinks.
            _confirm(unconfirmed.warnings, ask)
            station.agreed.update(unconfirmed.warnings)
    _print(station)
    if station.menu and ask and not station.wants_json and (reply := ask(station.menu.question)):
        return perform(station, f"{station.menu.command} {reply.strip()}", ask)
    return station.code


def _confirm(warnings: Sequence[str], ask: Ask | None) -> None:
    if not ask:
        raise UserError("\n".join([*warnings, "Nothing was changed. Add --yes to go ahead."]))
    tables.write(tables.violations(f"Warning: {warning}" for warning in warnings))
    if ask("Go ahead? [y/N] ").strip().lower() not in ("y", "yes"):
        raise UserError("Nothing was changed.")


def _attempt(station: Station, found: Verb, text: str) -> None:
    station.begin_reply()
    if not found.edits:
        station.set_store.refresh()
        found.action(station, text)
        return
    was, warned = station.opened, station.warned_of
    try:
        with station.set_store.editing(clipped(one_line(unglued(f"{found.name} {text}")), 70)):
            before = {name: station.standing(name) for name in station.set_store.all(DECK)}
            found.action(station, text)
            _warn_of_demotions(station, before, found)
            moved = station.opened[:2] != was[:2]
            if moved or found is decks.open_ or (station.opened != was and not station.pinned):
                station.set_store.remember_opened(station.opened)
            _redraw(station, found, moved=moved)
    except BaseException:
        station.opened, station.warned_of = was, warned
        raise


def _warn_of_demotions(station: Station, before: dict[str, Standing], found: Verb) -> None:
    warnings, order = [], list(Standing)
    building = found in sections(station.has_collection)["Build"]
    for name, old in before.items():
        if old is Standing.DRAFT or not station.exists(DECK, name):
            continue
        if order.index(new := station.standing(name)) <= order.index(old):
            continue
        if station.opened[:2] == (DECK, name):
            # The deck in hand is drawn after every edit, so one warning is enough.
            if found in (decks.undo, decks.redo) or (building and station.warned_of == name):
                continue
            station.warned_of = name
        lacking = f"You would lack {some(station.missing(DECK, name))}."
        why = next(iter(station.problems(name)), "") if new is Standing.DRAFT else lacking
        warnings.append(f"The saved {old} {quoted(name)} would become a {new}. {why}".strip())
    station.confirm(warnings)


def _redraw(station: Station, found: Verb, *, moved: bool) -> None:
    if not station.exists(*station.opened[:2]):
        return
    kind, name = station.current()
    if station.redraws is None:
        changed = {each[0] for each in station.set_store.changed}
        quiet = found in sections(station.has_collection)["Tags"]
        station.redraws = moved or (not quiet and not changed.isdisjoint(station.groups))
    if station.wants_json:
        station.opened_now = browse.described(station, kind, name)
    elif station.redraws:
        station.lines += station.draw(kind, name, in_full=False)


def _print(station: Station) -> None:
    if station.wants_json:
        text = (
            station.file.decode("utf-8-sig")
            if station.file
            else "\n".join(map(plain, station.lines))
        )
        for each in (
            [{"text": text, "open": station.opened_now}]
            if station.objects is None
            else station.objects
        ):
            emit(each)
    elif station.file is not None:
        print_file(station.file)
    else:
        tables.write(station.lines)
