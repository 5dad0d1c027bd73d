"""Says what an offender did as a player would say it. It has no part in the verdict."""

import re
from collections.abc import Sequence
from contextlib import suppress

from facedown.engines import requests
from facedown.engines.game import Names
from facedown.engines.questions import Move, Question
from facedown.engines.zones import Face
from facedown.protocol import card_steps, list_steps, steps
from facedown.protocol.encoding import array, typed, unpack
from facedown.protocol.errors import Malformed
from facedown.protocol.records import Kind
from facedown.protocol.referee import Foul, Referee
from facedown.protocol.text import printable

_LONGEST = 120  # characters quoted of a move, which its signer can make as long as they like
_GARBLED = "sent something that cannot be read as their part of the game"
_DEEDS: dict[type[object], str] = {
    steps.SealedChoice: "sealed a choice without shuffling their hand as the rules ask",
    steps.Flip: "changed their half of a coin after sealing it, which could steer a draw or a flip",
    card_steps.MixZones: "shuffled, and could not prove that the same cards came out as went in",
    card_steps.ShowCards: "had to turn cards face up, and showed false or forbidden ones",
    card_steps.CountCards: "claimed something about their hidden cards that they could not prove",
    card_steps.TurnOver: "turned over cards from their deck that the shuffle did not put there",
    card_steps.SearchDeck: "searched their deck, and could not prove that the search was honest",
    list_steps.ProveList: "could not prove that their cards were legal and the ones first sealed",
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
    lockstep = referee.lockstep
    try:
        checkpoint, sent = array(unpack(foul.proof.envelope.contents), 2, "the entry")
        if checkpoint != lockstep.checkpoint:
            return "signed for a position that the moves so far do not lead to"
        if foul.rule.startswith("the entry is malformed"):
            return _GARBLED
        payload: steps.Payload = typed(sent, dict, "the payload")
        if isinstance(request := lockstep.request, requests.Unseal):
            question, changed = request.seal.questions[foul.seat], "was sealed" in foul.rule
            if question.picks_deck and referee.game.card_set:  # too long a move to quote
                fault = "they had not sealed" if changed else "the match's terms do not allow"
                return f"opened a deck that {fault}"
            move = _answered(referee, question, payload, "revealed")
            return move + ", which is not what they had sealed" * changed
        if isinstance(request, requests.Choose):
            move = _answered(referee, request.question, payload, "played")
            return move + " with a card that they did not hold" * ("in its slot" in foul.rule)
    except Malformed:
        return _GARBLED
    return _DEEDS.get(type(lockstep.current), _GARBLED)


def _answered(referee: Referee, question: Question, payload: steps.Payload, verb: str) -> str:
    answer = steps.read_answer(payload.get("choice"))[:_LONGEST]
    if question.shows and question.zone:
        shown = dict(zip(question.positions(answer), _claimed(payload), strict=False))
        size = len(referee.lockstep.slots.piles.cards(question.zone))
        question = question.seeing([shown.get(at) for at in range(size)])
    text = ", ".join(_words(question, move) for move in answer)
    text = text if len(text) <= _LONGEST else f"{text[:_LONGEST]}..."
    asked = "had a choice to make"
    with suppress(Exception):  # some prompts name a card that only their own seat can see
        asked = f'was asked "{question.prompt(()).rstrip(".")}"'
    return f'{asked} and {verb} "{text}"' if text else f"{asked} and {verb} nothing"


def _claimed(payload: steps.Payload) -> Sequence[Face | None]:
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
            return question.text(move)
    return " ".join(map(str, move))
