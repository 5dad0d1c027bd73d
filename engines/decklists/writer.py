"""Writing a list that reads back the same."""

import json
from collections.abc import Mapping

from facedown.engines.decklists.forms import MAX_COUNT
from facedown.engines.wording import one_line


def write_list(title: str, counts: Mapping[str, int]) -> str:
    """The title as a comment, then a line for each card whose count is not 0.

    A tab follows each count, because with a space "3 Bears" might be a card of its own.
    """
    lines = [f"#\t{_plain(title)}"] if title.strip() else []
    for name, count in counts.items():
        if not 0 <= count <= MAX_COUNT:
            raise ValueError(f"a list cannot hold {count} of {name!r}")
        if count:
            lines.append(f"{count}\t{spelled(name)}")
    return "".join(f"{line}\n" for line in lines)


def _plain(title: str) -> str:
    return one_line(title).replace("\ufffd", "?")


def spelled(name: str) -> str:
    """The name, or a JSON string for one that a line of text cannot carry as it is."""
    plain = name and name == _plain(name) and not name.startswith('"')
    return name if plain else json.dumps(name)
