"""The Duty Station: files to import, and typed commands."""

import io
import re
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from pathlib import Path
from random import Random
from tempfile import mkdtemp

import click
from tools.fuzz.cards import DECK_GAMES, pick
from tools.fuzz.checks import is_safe

from facedown.cli.station.dispatch import perform, session_for
from facedown.cli.station.parsing import tokenize
from facedown.cli.station.saved_decks import open_station
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home

KINDS = ("card", "platoon", "deck", "format")


class Shell:
    """A station with a deck open and some tags, to which each input is tried and then undone."""

    def __init__(self, game):
        self.folder = Path(mkdtemp(dir=Home.default().folder()))
        self.cards, self._open = game.card_reader.built_in(), ExitStack()
        home = Home(self.folder / "home")
        self.station = self._open.enter_context(open_station(home, self.cards))
        self.session = session_for(self.station)
        self.session.in_shell = True
        self.station.database.sql.execute("PRAGMA synchronous = OFF")
        for line in (
            *["starter"] * self.station.has_collection,
            f"new Mine from {next(iter(self.cards.decks))}",
            "save",
            'tag Mine with one, "two words"',
            f"tag {self.cards.names[0]} with favourite, three",
            "search",
        ):
            self.type(line)
        self._start, self._fields = self._stored(), {**vars(self.session)}

    def __del__(self):
        self._open.close()

    def type(self, line):
        with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as out, redirect_stderr(out):
            perform(self.session, tokenize(line), yes=True)
        out.seek(0)
        return out.read()

    def _stored(self):
        return {kind: {**self.station.set_store.all(kind)} for kind in KINDS}

    def takes(self, line):
        try:
            said = self.type(line)
        except (UserError, click.UsageError) as refusal:
            assert all(map(is_safe, str(refusal).split("\n")))  # noqa: PT017
            assert self._stored() == self._start, "a refusal changed something"
            return False
        assert all(map(is_safe, said.replace("\t", " ").split("\n")))
        if self._stored() != self._start:
            self._round_trip()
            self.type("undo")
            assert self._stored() == self._start, "undo left something"
        vars(self.session).update(self._fields)
        return True

    def _round_trip(self):
        """What the station holds can be shown, and what it exports it can read."""
        self.type("decks")
        held = self._stored()
        if held["card"] != self._start["card"] and held["card"]:
            for name in ("cards.txt", "cards.csv"):
                self.type(f"export cards {self.folder / name}")
                self.type(f"import cards {self.folder / name}")
                assert self._stored() == held


class Imports:
    """The first byte picks a game and what is imported, and the rest is the file."""

    longest = 4096
    words = ("#favourite", '#"a b"', "0 ", "Group", "Tags", "sep=;", "Sideboard", " for 2", "'=")

    def __init__(self, games=DECK_GAMES):
        self._ways = [
            (shell, what)
            for shell in map(Shell, games)
            for what in (
                "cards",
                "deck",
                *["cards more", "platoons"] * shell.station.has_collection,
            )
        ]

    def seeds(self):
        for number, (shell, what) in enumerate(self._ways):
            a, b = shell.cards.names[:2]
            if what.startswith("cards"):
                texts = [
                    f'Mine\n2 {a} #x #"y z"\n0 {b} # none\n',
                    f"1\t{a}\t#favourite #x\n",
                    f'Count,Name,Favourite,Tags\n2,"{a}",yes,"x, y"\n0,"{b}",,\n',
                ]
            else:
                texts = [shell.type(f"export {what}")]
            yield from (bytes([number]) + text.encode() for text in texts)

    def run(self, data):
        shell, what = pick(self._ways, data)
        (path := shell.folder / "list.txt").write_bytes(data[1:])
        return shell.takes(f"import {what} {path}")


class Commands:
    """The first byte picks a game and a command that names no file, and the rest follows it."""

    longest = 200
    words = (" to ", " for ", " from ", " with ", " as ", ", ", "results", "platoon ", "tag:")

    def __init__(self, games=DECK_GAMES):
        self._ways = [
            (shell, verb)
            for shell in map(Shell, games)
            for verb in shell.session.verbs
            if "FILE" not in verb.usage and verb.name not in ("undo", "redo")
        ]

    def seeds(self):
        random = Random(0)
        for number, (shell, verb) in enumerate(self._ways):
            for _ in range(16 if shell.station.has_collection else 2):
                yield bytes([number]) + example(verb.usage, shell.cards, random).encode()

    def run(self, data):
        shell, verb = pick(self._ways, data)
        return shell.takes(f"{verb.name} {data[1:].decode(errors='replace')}")


def example(usage, cards, random):
    """What might follow a command, from a usage such as "add CARD|PLATOON, ... [to GROUP]"."""
    held, groups = [*next(iter(cards.decks.values())).counts], "1a 1b c1 c2 r1 hero irregulars"
    kinds = {
        "CARD": cards.names,
        "MEMBER": [*held, *groups.split() * 4],
        "GROUP": groups.split(),
        "PLATOON": ["1a", "1c"],
        "DECK": ["Mine"],
        "STARTER": [*cards.decks],
        "FORMAT": ["2", "skirmish"],
        "QUERY": ["power>=4", "role:medic sort:name", "-#three cost:1-3", "text:a"],
        "N": ["2"],
    }
    text = re.sub(r"\[(.*?)]", lambda part: part[1] * random.randrange(2), usage.partition(" ")[2])
    text = re.sub(r"[\w|]+", lambda either: random.choice(either[0].split("|")), text)
    text = re.sub(r"(\w+), \.\.\.", random.choice([r"\1", r"\1, \1"]), text)
    return re.sub("[A-Z]+", lambda kind: random.choice(kinds.get(kind[0], ["Other"])), text)
