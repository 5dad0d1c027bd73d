"""The Duty Station with a generated set and collection, timed by the process's CPU clock."""

import csv
import gc
import io
import sqlite3
import time
from contextlib import closing, contextmanager, redirect_stdout
from itertools import count
from random import Random
from statistics import median

from cpu_work import cpu_milliseconds
from figure import Figure

from facedown.cli.station.dispatch import perform, session_for
from facedown.cli.station.parsing import tokenize
from facedown.cli.station.saved_decks import open_station
from facedown.engines.muster.card_set import MusterSet
from facedown.p2p.storage.home import Home

SMALL, LARGE = 1500, 15_000
QUERIES = ("gunner", "name:77", "verse:brine rank:enlisted power:3-6 owned sort:power", "tag:t3")
RUNS = 5
SLACK = 1.5  # over tenfold, for caches that the larger collection outgrows


def generated_set(size):
    data, random = dict(MusterSet.built_in().data), Random(size)
    cards = list(data["card"])
    for number in range(size - len(cards)):
        like, other = random.choice(data["card"]), random.choice(data["card"])
        name = f"{like['name'][:30]} {number}"
        cards.append(like | {"name": name, "weapon": other["weapon"], "power": other["power"]})
    return MusterSet(data | {"card": cards})


@contextmanager
def open_session(home, card_set):
    with open_station(home, card_set) as station:
        yield session_for(station)


def command(session, line):
    with redirect_stdout(io.StringIO()) as printed:
        assert perform(session, tokenize(line)).code == 0, printed.getvalue()
    return printed.getvalue()


def bare_import(table, path):
    with closing(sqlite3.connect(path)) as sql, sql, table.open(encoding="utf-8") as file:
        sql.execute("CREATE TABLE card (count, name PRIMARY KEY, tags)")
        sql.executemany("INSERT INTO card VALUES (?, ?, ?)", csv.reader(file))


def measure(folder, size):
    """Milliseconds by name, each with those of its reference."""
    card_set, fresh = generated_set(size), (folder / f"{size}-{number}" for number in count())
    table = folder / f"{size}.csv"
    with table.open("w", encoding="utf-8", newline="") as file:
        rows = [(1 + n % 3, name, f"t{n % 20}") for n, name in enumerate(card_set.names)]
        csv.writer(file).writerows([("Count", "Name", "Tags"), *rows])

    def importing():
        with open_session(Home(next(fresh)), card_set) as session:
            assert f"{size:,} changed" in command(session, f"import {table}")

    bare = cpu_milliseconds(lambda: bare_import(table, next(fresh)), RUNS)
    found = {"import": (cpu_milliseconds(importing, RUNS), bare)}

    home = Home(next(fresh))
    with open_session(home, card_set) as session:
        for line in (f"import {table}", "new Force", "format commander 3 hero"):
            command(session, line)
        fills = []
        for _ in range(RUNS):
            fills.append(cpu_milliseconds(lambda: command(session, "fill"), 1))
            command(session, "undo")
        for line in ("redo", "fill irregulars"):
            command(session, line)
        assert "99 cards" in command(session, "check")

    texts = [face.text for face in card_set.faces()]
    scan = cpu_milliseconds(lambda: [text for text in texts if "gunner" in text.lower()])
    opening, *searches = map(median, zip(*(cold(home, card_set) for _ in range(RUNS)), strict=True))
    found["opening"], found["search"] = (opening, bare), (max(searches), scan)
    found["reading of the set"] = cpu_milliseconds(lambda: MusterSet(card_set.data), RUNS), scan
    with open_session(home, card_set) as session:
        found["check"] = cpu_milliseconds(lambda: command(session, "check")), scan
        names = (f"rename 1a to Name {number}" for number in count())
        found["edit"] = cpu_milliseconds(lambda: command(session, next(names))), scan
    return found | {"fill": (median(fills), scan)}


def cold(home, card_set):
    """Milliseconds to open a station as the prompt does, then for each search, asked once."""
    gc.collect()  # or this opening would pay for the last one's garbage
    started = time.process_time()
    with open_session(home, card_set) as session:
        session.in_shell, session.page = True, 18
        session.station.prepare()
        opening = 1000 * (time.process_time() - started)
        times = [cpu_milliseconds(lambda q=q: command(session, f"search {q}"), 1) for q in QUERIES]
    return [opening, *times]


def duty_station(folder):
    small, large = measure(folder, SMALL), measure(folder, LARGE)
    scan, bare = "a bare scan of the cards' text", "csv and sqlite3 alone"
    for size, found in ((SMALL, small), (LARGE, large)):
        for key, what, limit, reference in (
            ("search", f"Slowest of {len(QUERIES)} searches", 50, scan),
            ("check", "Format check of a 99-card deck", 50, scan),
            ("import", "Import with tags", 2000, bare),
        ):
            ours, theirs = found[key]
            yield Figure(
                f"{what}, {size:,} cards",
                f"{ours:.1f} ms",
                f"under {limit} ms",
                ours < limit,
                f"{theirs:.1f} ms for {reference}",
            )
    most = LARGE / SMALL * SLACK
    for key in small:
        ours, theirs = (big / little for big, little in zip(large[key], small[key], strict=True))
        yield Figure(
            f"Growth of the station's {key} with ten times the cards",
            f"{ours:.1f} times, from {small[key][0]:.1f} to {large[key][0]:.1f} ms",
            f"linear, with room for noise: under {most:.0f} times",
            ours < most,
            f"{theirs:.1f} times for its reference",
        )
