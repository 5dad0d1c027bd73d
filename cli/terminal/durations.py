"""A length of time in words."""

import math
from itertools import dropwhile


def time_in_words(seconds: float) -> str:
    """In its two largest units, as "2 d 5 h" or "1 min 30 s"."""
    minutes, second = divmod(math.ceil(seconds), 60)
    hours, minute = divmod(minutes, 60)
    parts = [(hours // 24, "d"), (hours % 24, "h"), (minute, "min"), (second, "s")]
    largest = [*dropwhile(lambda part: not part[0], parts)][:2]
    return " ".join(f"{count} {unit}" for count, unit in largest if count) or "0 s"
