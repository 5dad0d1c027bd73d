"""Says what an offender did as a player would say it. It has no part in the verdict."""

import re
from collections.abc import Sequence
from contextlib import suppress

from facedown.engines import requests
from facedown.engines.game import Names
from facedown.engines.questions import Move, Question, Seat
from facedown.engines.wording import counted
from facedown.engines.zones import LOOKED, Face
from facedown.protocol.encoding import array, typed, unpack
from facedown.protocol.errors import Breach, Malformed
from facedown.protocol.records import Kind
from facedown.protocol.referee import Foul, Referee
from facedown.protocol.safe_text import printable
from facedown.protocol.steps import cards as card_steps
from facedown.protocol.steps import choices, lists
from facedown.protocol.steps.base import Payload, read_answer

_LONGEST = 120  # characters quoted of a move, which its signer can make as long as they like
_MOST_CARDS = 8  # named in one sentence
_GARBLED = "sent something that cannot be read as their part of the game"
_UNPROVED_MIX = "and could not prove that the same cards came out as went in"
_AT_ANY_STEP = {
    Breach.CHECKPOINT: "signed for a position that the moves so far do not lead to",
    Breach.NO_COIN_SEAL: "left their half of a coin unsealed, which would let them pick it later",
    Breach.NEEDLESS_MIX: "made a shuffle that the rules do not ask for",
    Breach.FALSE_FINGERPRINT: "brought a deck that they could not prove to be their fingerprint's",
}


def turn_of(referee: Referee, after_steps: int) -> tuple[int, str]:
    """The turn's number and the game's name for it, as in "beat 3"."""
    told = referee.lockstep.told
    events = referee.game.events[: told[min(after_steps, len(told) - 1)]]
    if not (headings := [event for event in events if event.heading]):
        return 0, "set-up"
    word = re.match(r"\w*", headings[-1].text(("", "")))
    return len(headings), f"{word[0].lower() if word else 'turn'} {len(headings)}"


def offence(referee: Referee, names: Names) -> str | None:
    if not (foul := referee.foul):
        return None
    when = turn_of(referee, foul.step - 1)[1]
    return printable(f"In {when}, {names[foul.seat]} {_deed(referee, foul)}.")


def _deed(referee: Referee, foul: Foul) -> str:
    if foul.proof.kind is Kind.EVIDENCE:
        return "signed two different versions of one step, as if to take a move back"
    if foul.proof.kind is Kind.CLOSING:
        return "signed a result that is not how the match ended"
    contents = foul.proof.envelope.contents
    code = referee.lockstep.breach(foul.seat, contents)
    if code is None:
        return "signed something that the rules forbid"
    if code in _AT_ANY_STEP:
        return _AT_ANY_STEP[code]
    if code is Breach.MISSING_MIX:
        return f"left out the shuffle of {_mixed(referee, foul.seat)}"
    if code is Breach.MALFORMED:
        question = referee.lockstep.question(foul.seat)
        return f"{_asked(question)} and {_GARBLED}" if question else _GARBLED
    try:
        payload: Payload = typed(array(unpack(contents), 2, "the entry")[1], dict, "the payload")
        return _deed_in_step(referee, foul.seat, code, payload)
    except Malformed:  # in a part that the check did not reach
        return _GARBLED


def _mixed(referee: Referee, seat: Seat) -> str:
    question = referee.lockstep.question(seat)
    is_look = question and question.zone and question.zone.name == LOOKED
    return "the cards that they looked at" if is_look else "their hand"


def _deed_in_step(referee: Referee, seat: Seat, code: Breach, payload: Payload) -> str:
    step, request = referee.lockstep.current, referee.lockstep.request
    if isinstance(step, choices.Flip):
        return "changed their half of a coin after sealing it, which could steer a draw or a flip"
    if isinstance(step, card_steps.MixZones):
        zones = " and ".join(zone.name for zone in step.zones[seat])
        return f"shuffled their {zones}, {_UNPROVED_MIX}"
    if isinstance(request, requests.FixLists):
        return _listed(lists.list_noun(request.questions[seat]), code, payload)
    if code is Breach.FALSE_MIX:
        zone = "their deck" if isinstance(request, requests.Search) else _mixed(referee, seat)
        return f"shuffled {zone}, {_UNPROVED_MIX}"
    false = code is Breach.FALSE_CARD
    match request:
        case requests.Seal(questions):
            return f"{_asked(questions[seat])} and sealed no answer, so they could pick one later"
        case requests.Unseal():
            return _opened(referee, request.seal.questions[seat], code, payload)
        case requests.Choose(question):
            return _played(referee, question, code, payload)
        case requests.Show():
            deed = request.deed.replace("{}", _shown(referee, payload))
            return deed + ", which is not what they had there" * false
        case requests.Claim():
            return request.deed
        case requests.RevealUntil():
            fault = f"instead of stopping at the first {request.what}"
            fault = "which is not what the shuffle put there" if false else fault
            return f"turned over {_shown(referee, payload)} from their deck, {fault}"
        case requests.Search(question):
            return f"{_asked(question)} and {_found(referee, code, payload)}"
    return _GARBLED


def _listed(noun: str, code: Breach, payload: Payload) -> str:
    """A list stays secret, so no card in it can be named."""
    match code:
        case Breach.NO_SEAL:
            return f"left their {noun} unsealed, so they could pick it later"
        case Breach.CHANGED_SEAL:
            return f"changed their {noun} after sealing it"
        case Breach.LIST_ARMY:
            return f'declared the army "{_cut(str(payload["army"]))}" for their {noun}'
        case Breach.LIST_SIZE:
            return f"brought a {noun} of {counted(typed(payload['size'], int, 'the size'), 'card')}"
        case Breach.FALSE_MIX:
            return f"shuffled their {noun}, {_UNPROVED_MIX}"
        case Breach.FALSE_TALLY:
            return f"could not prove that their secret {noun} has the cards that it must have"
    return f"could not prove that their secret {noun} holds only cards that it may"


def _opened(referee: Referee, question: Question, code: Breach, payload: Payload) -> str:
    changed = code is Breach.CHANGED_SEAL
    if code is Breach.NOT_REGISTERED and not referee.game.card_set:
        (own,) = referee.lockstep.registered(question) or ()
        move = _answered(referee, question, payload, "revealed")
        return f'{move}, though they had registered "{question.text(own)}"'
    if question.picks_deck and referee.game.card_set:  # too long a move to quote
        fault = "they had not sealed" if changed else "the match's terms do not allow"
        return f"opened a deck that {fault}"
    move = _answered(referee, question, payload, "revealed")
    return move + ", which is not what they had sealed" * changed


def _played(referee: Referee, question: Question, code: Breach, payload: Payload) -> str:
    if code is Breach.BEYOND_HAND:
        cards = f"{_shown(referee, payload)} from outside their hand of {len(question.hand)}"
        return f"{_asked(question)} and played {cards}"
    move = _answered(referee, question, payload, "played")
    return move + " with a card that they did not hold" * (code is Breach.FALSE_CARD)


def _found(referee: Referee, code: Breach, payload: Payload) -> str:
    if "none" in payload:
        return "said that there was none, which they could not prove"
    if code is Breach.FALSE_TALLY:
        return "took a card, unseen, that they could not prove to be one"
    fault = "the card that they found" if code is Breach.FALSE_CARD else "one"
    return f"took {_shown(referee, payload)}, which is not {fault}"


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}..."


def _asked(question: Question) -> str:
    with suppress(Exception):  # some prompts name a card that only their own seat can see
        return f'was asked "{question.prompt(()).rstrip(".")}"'
    return "had a choice to make"


def _answered(referee: Referee, question: Question, payload: Payload, verb: str) -> str:
    answer = read_answer(payload.get("choice"))[:_LONGEST]
    if question.shows and question.zone:
        shown = dict(zip(question.positions(answer), _claimed(payload), strict=False))
        size = len(referee.lockstep.slots.piles.cards(question.zone))
        question = question.seeing([shown.get(at) for at in range(size)])
    text = _cut(", ".join(_words(question, move) for move in answer))
    return f"{_asked(question)} and {verb} " + (f'"{text}"' if text else "nothing")


def _shown(referee: Referee, payload: Payload) -> str:
    names = referee.game.card_set.names if referee.game.card_set else []
    cards = [
        names[face.kind] if face and face.kind < len(names) else "an unknown card"
        for face in _claimed(payload)
    ]
    if len(cards) > _MOST_CARDS:  # the last is kept, since that is where a dig stopped
        cards[_MOST_CARDS - 2 : -1] = [f"{len(cards) - _MOST_CARDS + 1} more"]
    *most, last = cards or ["no card"]
    return f"{', '.join(most)} and {last}" if most else last


def _claimed(payload: Payload) -> Sequence[Face | None]:
    """The cards that the entry says it shows, true or not."""
    faces: list[Face | None] = []
    for card in cards if isinstance(cards := payload.get("cards"), tuple) else ():
        match card:
            case (int(owner), int(kind), _) if kind >= 0:
                faces.append(Face(owner, kind))
            case _:
                faces.append(None)
    return faces


def _words(question: Question, move: Move) -> str:
    """A game words only its legal moves, so it may fail in any way on this one."""
    # A negative number would count from the end, and a huge one could be spelled out at length.
    if all(0 <= part < 10**4 for part in move if isinstance(part, int)):
        with suppress(Exception):
            return question.text_in_full(move)
    return " ".join(map(str, move))
