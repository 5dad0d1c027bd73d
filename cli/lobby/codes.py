"""Tells a pasted invite or league's code from a command, by its start alone."""

import re

# A room, which may be mistyped or read out in parts, and then four words.
_CODE = r"([0-9][0-9 ,.-]*?|[0-9a-f]\w*-)((,?\s|-\s*|,)?\b[a-z]{2,}\b){4}"
_INVITE = re.compile(rf"(?i)\W*(facedown\s+)?(join\s+|watch\s+)?{_CODE}")


def is_invite(text: str) -> bool:
    """By its start alone. `join` judges the rest."""
    return bool(_INVITE.match(text[:100]))


def is_bare_invite(text: str) -> bool:
    """With no command before it."""
    return bool(re.match(_CODE, text[:100], re.IGNORECASE))


def league_command_for(text: str) -> list[str]:
    """The command that a league's bare code is for. Empty for any other text."""
    if not (found := re.match(r"(?i)\W*(league|watch)-[0-9a-f]{16}-", text[:100])):
        return []
    return ["league", "join" if found[1].lower() == "league" else "watch"]


def names_its_use(code: str) -> bool:
    return bool(re.match(r"(?i)\W*(facedown\s+)?(join|watch)\s", code))
