"""Reads a length of time such as 90s, 2m or 1d12h. click turns a ValueError into a usage error."""

import re

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 24 * 3600}
_PART = r"([0-9]{1,9}(?:\.[0-9]{1,9})?) ?(s|sec|second|m|min|minute|h|hour|d|day)s? ?"


def milliseconds(text: str) -> int:
    text = text.strip().lower()
    if "ms" in text or not re.fullmatch(f"(?:{_PART})+", text):
        raise ValueError(f"{text[:40]!a} is not a length of time, such as 30s, 2m, 12h or 3d.")
    parts = re.findall(f"{_PART}(?![a-z])", text)
    return round(1000 * sum(float(number) * _SECONDS[unit[0]] for number, unit in parts))


def time_limit(text: str) -> int:
    """An arbiter's, in milliseconds."""
    from facedown.protocol.header import MAX_TIME_LIMIT, MIN_TIME_LIMIT

    if not MIN_TIME_LIMIT <= (limit := milliseconds(text)) <= MAX_TIME_LIMIT:
        raise ValueError("the limit must be from 5s to 30d.")
    return limit
