"""Things that cards often say and no set can hold, so that nobody looks for another wording."""

import re

_LACKING = {
    r"random": "anything random",
    r"instead": "one effect that replaces another",
    r"(once|twice) (per|each|a)|first .* each turn": "a limit in each turn",
    r"maximum|unless|only": "such a limit on an effect",
    r"prevent all|cant|cannot": "preventing things",
    r"adjacent|another lane": "moving between lanes",
    r"[-+]\d+/[-+]\d+ counters?": 'counters, but a change can last "permanently"',
    r"may (pay|pitch)|additional cost": "a payment other than a card's or an ability's own cost",
    r"(less|fewer|more) .*than you|no greater than": "comparing two counts",
    r"base rank|or (less|more) (attack|health|defense)": "picking cards by their figures",
    r"(from )?among them|reveal the top": "taking cards of one type from the top of a deck",
    r"costs \d+ less (for|to equip to)": "a change in a card's own cost",
    r"attached to|part of a group|blocking|without": "picking cards in that way",
    r"defends|survives|is healed|is removed|destroys it": "that event",
    r"that many": "a number that an earlier effect decided",
    r"tokens? in \w+( \w+)? zone": "where a token goes: its player picks",
    r"soldier tokens?": "a token that is a soldier",
    r"opponents deck": "looking at the opponent's deck",
}


def what_the_rules_lack(words: str) -> str:
    found = (
        what for pattern, what in _LACKING.items() if re.search(rf"(?<!\w)({pattern})\b", words)
    )
    return next(found, "")
