"""What Tab offers in the player's own shell."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


class Named(click.ParamType):  # type: ignore[type-arg]  # generic only in the newest click
    """A word from a list, which Tab can complete."""

    name = "name"

    def __init__(self, read: Callable[[str], Any], names: Callable[[], Iterable[str]]) -> None:
        self._read, self._names = read, names

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._read(value) if isinstance(value, str) else value
        except ValueError as fault:
            self.fail(str(fault), param, ctx)

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        return _completions(self._names(), incomplete)


def _completions(names: Iterable[str], start: str) -> list[CompletionItem]:
    from click.shell_completion import CompletionItem

    return [CompletionItem(name) for name in names if name.startswith(start.lower())]


def complete_match(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    """The ids of the matches that can be resumed or discarded."""
    from facedown.cli.logs.open_matches import open_matches

    return _completions(open_matches(), start)


def complete_deck(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    """The starters that fit what is typed, or else a file."""
    from click.shell_completion import CompletionItem

    from facedown.engines.catalog import GAMES
    from facedown.engines.words import typed_name

    found = ctx.params.get("game") or next((GAMES[a] for a in ctx.args if a in GAMES), None)
    names = map(typed_name, found(found.default_options()).decks()) if found else ()
    escaped = [name.replace(" ", "-") for name in names]
    return _completions(escaped, start) or [CompletionItem(start, "file")]
