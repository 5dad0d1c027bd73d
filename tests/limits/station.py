"""The Duty Station's commands and imports, at and past each limit."""

from functools import cache

from limits.capped import case, refusal
from tools.fuzz.station import Shell

from facedown.engines.catalog import GAMES
from facedown.p2p.errors import UserError

CARD = "Oarmaster Brack"


@cache
def shell():
    return Shell(GAMES["muster"])


def holds(most, line):
    """`line(count)` is a command with that many. One more is refused by naming the limit."""
    assert f" {most} " in refusal(UserError, shell().type, line(most + 1))
    shell().type(line(most))


def importing(what, text):
    (path := shell().folder / "list.txt").write_text(text, encoding="utf-8")
    return f"import {what} {path}"


def why_not(what, text):
    return refusal(UserError, shell().type, importing(what, text))


@case("cli.station.dispatch.MAX_LINE")
def a_command(most):
    holds(most, "search x".ljust)
    refusal(UserError, shell().type, "show " + "x" * 10**7)
    for words in ("to ", "x, ", "for "):  # each is a place where a name might end
        refusal(UserError, shell().type, f"swap x for {words * (most // 4 - 3)}")


@case("cli.station.parsing.MAX_NAME")
def a_name(most):
    holds(most, lambda length: f"new {'x' * length}")


@case("cli.station.search.MAX_TERMS")
def a_search(most):
    holds(most, lambda count: f"search {'power>1 ' * count}")


@case("cli.station.tag_text.MAX_TAGS")
def tags(most):
    holds(most, lambda count: f"tag {CARD} with {', '.join(f't{n}' for n in range(count))}")


@case("cli.station.storage.set_store.MAX_EDITS")
def edits(most):
    set_store = shell().station.set_store
    for number in range(most + 1):
        with set_store.editing(f"edit {number}"):
            set_store.put("card", CARD, set_store.get("card", CARD)._replace(owned=number + 9))
    assert set_store.history() == [f"edit {number}" for number in range(most, 0, -1)]


@case("engines.decklists.results.MAX_BYTES", "engines.file_text.MAX_LINES")
def files_to_import(size, lines):
    for what in ("cards", "deck", "platoons"):
        assert "too big" in why_not(what, " " * (size + 1))
        assert "too long" in why_not(what, "\n" * (lines + 1))
    assert "not an ordinary file" in refusal(UserError, shell().type, "import /dev/zero")


@case()
def a_collection_whose_every_row_opens_a_quote():
    assert "20,000 problems" in why_not("cards", "count,name\n" + 'a","b\n' * 20_000)


@case()
def collections_with_a_line_as_long_as_the_file():
    for rest in (" #" * 10**6, ' #"' + "a" * 10**6):
        assert "line 1 is too long" in why_not("cards", f"1 {CARD}{rest}")
