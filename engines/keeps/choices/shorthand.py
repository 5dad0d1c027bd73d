"""Reads a play as a player says it, and a payment such as "paying 2 gold, weapons"."""

import re
from collections.abc import Sequence

from facedown.engines.deckgames.cards import Effect, Target
from facedown.engines.deckgames.choices import named
from facedown.engines.deckgames.picks import MODE, X
from facedown.engines.deckgames.targets import candidates
from facedown.engines.keeps.cards import ARMY, KEEP, REBIRTH, Card, is_hostile
from facedown.engines.keeps.mana import COLOURS, LETTERS, NO_MANA, Mana
from facedown.engines.keeps.state import Piece, Side
from facedown.engines.move_text import AmbiguousMove, IllegalMove, UnreadableMove
from facedown.engines.words import Words, words_of

VERBS = dict.fromkeys(["play", "summon", "cast", "equip"], "play")
VERBS |= {verb: verb for verb in ("resource", "rebirth", "activate")}
_AS_RESOURCE = (["as", "a", "resource"], ["as", "resource"], ["resource"])
_JOINING = ("in", "into", "on", "at", "to", "the")
_MISSING = {"rebirth": "waiting for Rebirth in your graveyard", "activate": "one of your Keeps"}


def card_first(side: Side, hand: Sequence[Card], keeps: Sequence[Card], words: Words) -> Words:
    """The line with the listed verb and the card's whole name, if it names a card."""
    verb, rest = (VERBS[words[0]], words[1:]) if words[0] in VERBS else ("", words)
    if verb in ("", "play") and (used := named(rest, hand)[0]) and rest[used:] in _AS_RESOURCE:
        verb, rest = "resource", rest[:used]
    dead = [card for card in side.graveyard if REBIRTH in card.keywords]
    places = {"play": hand, "rebirth": dead, "activate": keeps}
    if verb not in ("", "play"):
        places = {verb: places.get(verb, hand)}
    verbs = {card: how for how, cards in reversed(places.items()) for card in cards}
    used, cards = named(rest, verbs)
    longer, others = named(rest, side.state.cards)
    if (used < longer or not {*cards} & {*others}) and len(others) == 1:
        where = _MISSING.get("activate" if others[0].type == KEEP and not verb else verb)
        raise IllegalMove(f"{others[0].name} is not {where or 'in your hand'}.")
    if len(cards) > 1:
        names = " or ".join(sorted(card.name for card in cards))
        raise AmbiguousMove(f'"{" ".join(rest[:used])}" could be {names}.')
    if not cards:
        return words
    card, rest = cards[0], rest[used:]
    if rest and rest[-1].isdecimal() and rest[:-1] in ([], ["lane"]):
        rest = [*_numbered(card), rest[-1]]
    return [verbs[card], *words_of(card.typed), *rest]


def _numbered(card: Card) -> Words:
    """What a number straight after the card's name counts."""
    if card.type == ARMY:
        return ["lane"]
    if card.played.x or card.played.modes:
        return [X if card.played.x else MODE]
    aim = card.played.aims[0].target if card.played.aims else None
    return ["keep"] if isinstance(aim, Target) and KEEP in aim.sort.noun else []


def unjoined(words: Words) -> Words:
    while words[0] in _JOINING and words[1:]:
        words = words[1:]
    return words


def target_next(side: Side, source: Piece | None, effect: Effect, words: Words) -> Words:
    """A name that fits a card of each player's is not guessed where the effect does harm."""
    pieces = candidates(effect.target, side, source)
    if words[0] == "enemy" and words[1:]:
        return ["their", *words[1:]]
    if words[0] == "my" and words[1:]:
        if not named(words[1:], [piece for piece in pieces if piece.side is side])[1]:
            raise IllegalMove(f'"{" ".join(words)}" is not a {effect.target}.')
        return ["target", *words[1:]]
    used = [named(words, [p for p in pieces if p.side is each])[0] for each in (side, side.enemy)]
    if is_hostile(effect) and used[0] == used[1] > 0 and not words[0].isdecimal():
        name = " ".join(words[: used[0]])
        raise AmbiguousMove(f'You both have one: say "their {name}" or "my {name}".')
    return words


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
