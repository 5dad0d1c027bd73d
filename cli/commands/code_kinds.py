"""Tells which command a code is for, when it has been given to another."""

from contextlib import suppress

from facedown.p2p.league.league_code import LeagueCode
from facedown.p2p.net.arbiter_code import ArbiterCode


def league_or_arbiter_use(text: str) -> str | None:
    with suppress(ValueError):
        if LeagueCode.read(text).is_for_watching:
            return "That is a league's watch code, which is for `facedown league watch`."
        return "That is a league's code, which is for `facedown league join`."
    with suppress(ValueError):
        ArbiterCode.read(text)
        return "That is an arbiter's code, which is for `facedown host --arbiter`."
    return None


def other_use(text: str) -> str | None:
    """For a text that is not a league's code."""
    from facedown.cli.lobby.codes import is_invite

    if not (use := league_or_arbiter_use(text)) and is_invite(text):
        return "That is the code of one match, which is for `facedown join` or `facedown watch`."
    return use
