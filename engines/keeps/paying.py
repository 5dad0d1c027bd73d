"""Reads the payment that a player names, as in "paying 2 gold, weapons" or "paying ggw"."""

import re

from facedown.engines.keeps.mana import COLOURS, LETTERS, NO_MANA, Mana
from facedown.engines.move_text import UnreadableMove
from facedown.engines.words import Words

_NAMES = [name.lower() for name in (*COLOURS, "token")]
_ADVICE = "End the line with the mana, as in: paying 2 gold 1 weapons, or paying ggw."


def read_payment(words: Words) -> Mana:
    paid = list(NO_MANA)
    text = " ".join(word for word in words if word not in ("and", "the", "with", "mana"))
    if text in ("nothing", "0"):
        return NO_MANA
    if not text or text[-1].isdecimal():
        raise UnreadableMove(f"That payment names no colour. {_ADVICE}")
    for count, word in re.findall(r"(?:([0-9]{1,3}) ?)?(\S+)", text):
        if word in _NAMES or f"{word}s" in _NAMES:
            word = word[0]
        if not {*word} <= {*LETTERS.lower()} or (count and len(word) > 1):
            raise UnreadableMove(f'"{count}{word}" is not a kind of mana. {_ADVICE}')
        for letter in word:
            paid[LETTERS.lower().index(letter)] += int(count or 1)
    return tuple(paid)
