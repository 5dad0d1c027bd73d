"""From bytes to text, and from text to the key that names are compared by."""

import codecs
import re
import unicodedata

MAX_LINES = 50_000
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f\ufffd]")
_PLAIN = str.maketrans(
    dict.fromkeys("`\u00b4\u02bc\u2018\u2019\u201a\u201b\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")  # accents, once split from their letters
    | {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "\u0131": "i"}
)


class Unreadable(Exception):
    """Why none of a file can be read, in words for the player."""


def decode(data: bytes) -> str:
    """The text in UTF-8, UTF-16 or Windows-1252, with "\\n" line ends. Never raises."""
    text = _wide(data)
    if text is None:
        data = data.removeprefix(codecs.BOM_UTF8)
        try:
            text = data.decode()
        except UnicodeDecodeError:
            # Line by line, because a file edited in two programs can mix the two.
            text = "\n".join(map(_narrow, data.split(b"\n", MAX_LINES)))
    # Old Windows tools end a file with Ctrl-Z.
    return text.removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _wide(data: bytes) -> str | None:
    for mark, encoding in _BOMS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    if b"\0" not in data:
        return None
    # With no mark, UTF-16 shows in the zero halves of its digits, spaces and line ends.
    readings = []
    for encoding in ("utf-16-le", "utf-16-be"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        plain = len(text.encode("ascii", "ignore"))
        # A stray zero in a narrow file makes one line end of UTF-16 at most, and not half of them.
        ends = sum(map(text.count, "\r\n")), sum(map(data.count, b"\r\n"))
        if plain * 2 >= len(text) or 2 * ends[0] >= ends[1] > 0:
            readings.append((plain, text))
    return max(readings)[1] if readings else None


def _narrow(line: bytes) -> str:
    if line.isascii():
        return line.decode()
    text = line.decode("utf-8", "replace")
    return line.decode("cp1252", "replace") if "\ufffd" in text else text


def is_binary(text: str) -> bool:
    """One stray control character in a list is left to be reported with its line."""
    return "\0" in text or _NOT_TEXT.subn("", text)[1] * 50 > len(text)


def fold(name: str) -> str:
    """The key under which two spellings are the same name."""
    if name.isascii():
        name = name.lower().replace("`", "'")
    else:
        # First for the acute accent typed as an apostrophe, which NFKD would make a space.
        name = unicodedata.normalize("NFKD", name.replace("\u00b4", "'"))
        name = name.casefold().translate(_PLAIN)
    return " ".join(name.split())
