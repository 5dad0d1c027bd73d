"""How each thing in Keeps looks: a printed card, an army, a Keep, a pending card and mana."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from facedown.cli.games.keeps.board import arriving_figures, is_new
from facedown.cli.games.keeps.forecast import COUNTERED, DIES, FALLS, RETURNS, Fate, figures_of
from facedown.cli.scene import parts
from facedown.cli.scene.parts import Bar, Key, Mark
from facedown.cli.terminal.canvas import shortened
from facedown.cli.view.deck_board import tallied
from facedown.cli.view.deck_scene import piece_key, subtype_marks, x_marks
from facedown.engines.keeps import cards as c
from facedown.engines.keeps.cards import Card
from facedown.engines.keeps.mana import (
    COLOURS,
    LETTERS,
    TOKEN,
    Mana,
    covers,
    mana_text,
    shortfall,
)
from facedown.engines.keeps.state import KEEP_HEALTH, Army, Attack, Keep, Pending, Piece, Side

_HUES = ("red", "purple", "green", "teal", "blue", "gold")  # in the order of COLOURS
_ENDS = {
    DIES: Mark("would die", "dies", "death"),
    FALLS: Mark("would fall", "falls", "death"),
    RETURNS: Mark("would return", "goes", "death"),
    COUNTERED: Mark("would be countered", "fails", "death"),
}
_NAME_IN_MARK = 18  # columns
_MOST_PIPS = 12


def _keyword_marks(keywords: Iterable[str], barkskin: int) -> list[Mark]:
    marks = [Mark(k.title(), "fly" * (k == c.FLYING), "teal") for k in c.KEYWORDS if k in keywords]
    return marks + [Mark(f"Barkskin {barkskin}", "", "green")] * bool(barkskin)


@lru_cache(maxsize=2**9)
def printed_face(card: Card, key: Key) -> parts.Card:
    """An army has the figures that it arrives with."""
    return parts.Card(
        key,
        card.name,
        _HUES[card.colour],
        kind="Token army" if card.is_token else card.type.title(),
        cost=card.cost_text * (not card.is_token),
        figures=arriving_figures(card) * (card.type == c.ARMY),
        text=" ".join(ability.text for ability in card.abilities),
        marks=(*_keyword_marks(card.keywords, card.barkskin), *subtype_marks(card)),
        facts=(f"Colour: {COLOURS[card.colour]}.",),
    )


def called(piece: Piece) -> str:
    if isinstance(piece, Keep):
        return f"Keep {piece.lane}"
    return shortened(piece.name, _NAME_IN_MARK) + piece.label


def fate_mark(fate: Fate) -> Mark:
    if fate.end:
        return _ENDS[fate.end]
    return Mark(f"→ {fate.figures}", f"→{fate.figures}", "changed")


def fight_marks(attacks: Sequence[Attack], near: Side) -> Iterator[tuple[Piece, Mark]]:
    """In short, an attacker and its blocker are arrows that point at each other."""
    for attack in attacks:
        army, foe = attack.army, attack.blocker or attack.target
        arrow, back = ("▲", "▼") if army.side is near else ("▼", "▲")
        if army.gone:
            continue
        if isinstance(foe, Keep):
            yield army, Mark(f"{arrow} attacks", arrow, "death")
            continue
        how, gone = "blocked by" if attack.blocker else "attacks", " (gone)" * foe.gone
        yield army, Mark(f"{arrow} {how} {called(foe)}{gone}", arrow, "death")
        how, sign = (f"{back} blocks", back) if attack.blocker else ("attacked by", "")
        yield foe, Mark(f"{how} {called(army)}", sign, "mine")


def army_face(army: Army, marks: Sequence[Mark]) -> parts.Card:
    """`marks` are those of what is under way, which come first."""
    card = army.card
    face = printed_face(card, piece_key(army))
    own = [Mark("exhausted", "~")] * (army.exhausted and not army.has(c.ATTACKING))
    if is_new(army):
        own.append(Mark("new", "", "gold"))
    own += [Mark("hurt", "", "damage")] * bool(army.damage)
    own += _keyword_marks(
        army.keywords - {c.REBIRTH} if army.reborn else army.keywords, army.counters
    )
    own += [Mark("equipped", "", "brown")] * bool(army.equipment)
    own += [*[Mark("token", "")] * card.is_token, *subtype_marks(card)]
    if marks:  # in a narrow lane, the name must not give way to what matters less
        own = [mark._replace(short="") for mark in own]
    printed = f"{card.attack}/{card.health}"
    facts = [f"{COLOURS[card.colour]}{f', cost {face.cost}' * bool(face.cost)}."]
    facts += [f"It is printed as {printed}."] * (printed != f"{army.attack}/{army.health}")
    facts += [f"It has {army.damage} damage, of {army.health} health."] * bool(army.damage)
    gear = tallied(f"{name} {e.attack:+}/{e.defense:+}" for name, e in army.equipment)
    facts += [f"It carries {', '.join(gear)}."] * bool(gear)
    for boost in army.boosts:
        if not boost.lasting:
            gain = boost.word or f"{boost.attack:+}/{boost.defense:+}"
            facts.append(f"It has {gain} until the turn ends.")
    facts += ["It has had its Rebirth."] * army.reborn
    return replace(
        face,
        tag=army.label,
        cost="",
        figures=figures_of(army),
        marks=(*marks, *own),
        facts=tuple(facts),
    )


def keep_face(keep: Keep, known: Card | None, marks: Sequence[Mark], colour: str) -> parts.Card:
    """It wears its player's `colour`, so that the two walls stand out from the armies."""
    key, card = piece_key(keep), known or keep.card
    if keep.gone:
        was = f"{card.name} is now a resource. " * (card in keep.side.resources)
        fact = f"{was}Armies can still be summoned to this lane, and fight here."
        return parts.Card(key, "† Fallen", figures="0", bar=Bar(0, KEEP_HEALTH), facts=(fact,))
    if card is c.FACE_DOWN:
        fact = "Hidden until it is activated or falls."
        face = parts.Card(key, f"Keep {keep.lane}", facts=(fact,))
    else:
        face = printed_face(card, key)
    if known:
        pool = keep.side.mana
        lack = "" if covers(pool, known.cost) else f": {shortfall(pool, known.cost)}"
        face = replace(face, facts=(*face.facts, f"It works once it is activated{lack}."))
    return replace(
        face,
        colour=colour,
        kind="Keep, face down" if keep.face_down else "Keep",
        cost=face.cost * keep.face_down,
        figures=figures_of(keep),
        marks=tuple(marks),
        bar=Bar(keep.left, KEEP_HEALTH),
        is_face_down=keep.face_down,
    )


def pending_face(pending: Pending, marks: Sequence[Mark]) -> parts.Card:
    face = printed_face(pending.card, piece_key(pending))
    own = [Mark(f"at {called(p)}{' (gone)' * p.gone}", "", "damage") for p in pending.targets]
    own += [Mark("pending", "?", "notice")] * bool(pending.lane)
    own += x_marks(pending.said)
    text = pending.ability.text if pending.card.played.modes else face.text
    return replace(face, tag=pending.label, cost="", text=text, marks=(*marks, *own, *face.marks))


def mana_chip(side: Side, left: Mana) -> parts.Card:
    """A letter and pips for each colour. Those that a payment would take are squares."""
    owned = [sum(card.colour == colour for card in side.resources) for colour in range(TOKEN)]
    total = sum(map(max, owned, side.mana))
    marks = []
    for letter, hue, most, ready, kept in zip(LETTERS, _HUES, owned, side.mana, left, strict=False):
        pips = "●" * kept + "□" * (ready - kept) + "○" * (most - ready)
        if pips:
            marks.append(Mark(letter + (pips if total <= _MOST_PIPS else str(kept)), "", hue))
    marks += [Mark(f"token{'●' if left[TOKEN] else '□'}", "", "changed")] * side.mana[TOKEN]
    resources = ", ".join(tallied(sorted(card.name for card in side.resources)))
    facts = [f"Resources: {resources or 'none'}."]
    facts += [f"{mana_text(side.temporary)} lasts only this turn."] * any(side.temporary)
    facts += ["The token pays for 1 mana of any colour, once."] * side.mana[TOKEN]
    return parts.Card(
        ("mana", side.seat),
        "mana",
        figures=f"{sum(side.mana[:TOKEN])}/{total}",
        text=f"Ready: {mana_text(side.mana)}.",
        marks=tuple(marks),
        facts=tuple(facts),
        is_counter=True,
    )
