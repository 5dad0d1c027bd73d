"""Several lines pasted at a prompt for commands, which are taken as if each had been typed."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile

from prompt_toolkit.input import Input
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys

_LINE_END = re.compile(r"\r\n|[\r\n]")
_ANSWER = re.compile(r"(?i)\s*(y|yes|n|no|[0-9]+)\s*")


def first_pasted_line(event: KeyPressEvent) -> str:
    """Any others wait behind an Enter, as keys typed ahead, for whichever prompt comes next.

    One line alone is never entered, even if its line end was copied with it.
    """
    first, *others = _LINE_END.split(event.data.lstrip("\r\n"), maxsplit=1)
    if others and (rest := others[0]).strip():
        head, *tail = _LINE_END.split(rest.lstrip("\r\n"), maxsplit=1)
        is_last = bool(tail) and not tail[0].strip()
        enter, pasted = (
            KeyPress(Keys.Enter),
            KeyPress(Keys.BracketedPaste, head if is_last else rest),
        )
        event.key_processor.feed_multiple([enter, pasted, *[enter] * is_last], first=True)
    return first.replace("\t", " ")


@contextmanager
def commands_held_back(source: Input) -> Iterator[None]:
    """While a question is put, so that the next line of a paste is not taken for its answer."""
    waiting = get_typeahead(source)
    with source.raw_mode():
        while keys := source.read_keys():
            waiting += keys
    before_enter = takewhile(lambda each: each.key not in (Keys.ControlM, Keys.ControlJ), waiting)
    line = _LINE_END.split("".join(each.data for each in before_enter), maxsplit=1)[0]
    if _ANSWER.fullmatch(line):
        store_typeahead(source, waiting)
        waiting = []
    try:
        yield
    finally:
        store_typeahead(source, waiting + get_typeahead(source))
