"""Tags and favourites, and how a text file writes them."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress

from facedown.cli.station.parsing import new_name
from facedown.cli.station.storage.set_store import Entry
from facedown.p2p.errors import UserError

MAX_TAGS = 32
FAVOURITE = ("favourite", "favorite")
_TAG = re.compile(r'#("(?:[^"\\]|\\.)*"|[^\s#"]\S*)(?:\s+|$)')


def tag_name(text: str) -> str:
    tag = new_name(re.sub(r"^[#\s]+", "", text.lower()), "tag")
    if "," in tag:
        raise UserError("A tag cannot hold a comma.")
    return tag


def tags_in(text: str) -> list[str]:
    """Written as "fast, cheap" or as "#fast #cheap"."""
    return read_hashtags(text) or [tag for tag in text.split(",") if tag.strip()]


def tagged(entry: Entry, tags: Iterable[str]) -> Entry:
    """With these tags as well. The tag "favourite" makes it one."""
    every = {*entry.tag_list, *tags}
    plain = sorted(every.difference(FAVOURITE))
    if len(plain) > MAX_TAGS:
        raise UserError(f"Nothing can have more than {MAX_TAGS} tags.")
    favourite = entry.favourite or len(plain) < len(every)
    return entry._replace(tags="\n".join(plain), favourite=int(favourite))


def hashtags(entry: Entry) -> str:
    tags = [FAVOURITE[0]] * entry.favourite + entry.tag_list
    return " ".join(
        f"#{tag if re.fullmatch('[a-z][a-z0-9-]*', tag) else json.dumps(tag, ensure_ascii=False)}"
        for tag in tags
    )


def tag_comment(subject: str, entry: Entry) -> str:
    """A line for a deck's file, which has no other place for tags."""
    marks = hashtags(entry)
    return f"# Tags of {subject}: {marks}\n" if marks else ""


def with_commented_tags(entry: Entry, subject: str, text: str) -> Entry:
    comment = re.search(f"^# Tags of {re.escape(subject)}: (.*)", text, re.MULTILINE)
    return tagged(entry, map(tag_name, read_hashtags(comment[1].strip()))) if comment else entry


def read_hashtags(text: str) -> list[str]:
    """Empty unless the text is all tags, since "# buy more" is a comment and "#12" a number."""
    tags, at = [], 0
    while found := _TAG.match(text, at):
        at = found.end()
        if found[1].startswith('"'):
            with suppress(ValueError):
                tags.append(json.loads(found[1]))
        elif not found[1].isdecimal():
            tags += filter(None, found[1].split(","))
    return tags if at == len(text) else []
