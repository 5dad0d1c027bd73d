"""Reads a time limit, such as 90s, 2m, 1h30m or 3d."""

import re

_MILLISECONDS = {"s": 1000, "m": 60_000, "h": 3_600_000, "d": 86_400_000}
_PART = r"([0-9]{1,9}(?:\.[0-9]{1,9})?) ?([smhd]) ?"


def time_limit(text: str) -> int:
    """In milliseconds. click turns a ValueError into a usage error."""
    from facedown.protocol.header import MAX_TIME_LIMIT, MIN_TIME_LIMIT

    text = text.strip().lower()
    parts = re.findall(_PART, text) if re.fullmatch(f"(?:{_PART})+", text) else []
    total = round(sum(float(number) * _MILLISECONDS[unit] for number, unit in parts))
    if not MIN_TIME_LIMIT <= total <= MAX_TIME_LIMIT:
        raise ValueError("give a time from 5s to 30d with its unit, such as 90s, 2m, 1h30m or 3d.")
    return total
