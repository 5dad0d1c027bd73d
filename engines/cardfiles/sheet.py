"""From a sheet to the data of a set: one of its own, or the built-in one with more cards."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import cast

from facedown.engines.cardfiles import checks
from facedown.engines.cardfiles.contents import CardFile
from facedown.engines.cardfiles.drafts import (
    Draft,
    Fault,
    Table,
    listed,
    read_texts,
    report,
    subtypes_of,
    warnings_of,
)
from facedown.engines.cardfiles.layouts import LAYOUTS
from facedown.engines.cardfiles.rows import read_rows
from facedown.engines.cardfiles.sheet_contents import SheetContents, contents_of
from facedown.engines.cardfiles.trial_decks import trial_decks
from facedown.engines.cardsets.card_set import MAX_DECKS, SET_VERSION, CardSet
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.cardsets.toml_file import read_toml
from facedown.engines.catalog import under_oldest
from facedown.engines.wording import closest, counted, did_you_mean, quoted
from facedown.engines.words import typed_name

_USUAL_NAME = "My cards"
_FIXED_WORDS = {"colours": ["tribeless"], "classes": ["wizard", "cleric"]}
_MOST_COMPARED = 250  # more words than any set may have


def read_sheet(reader: type[CardSet], content: bytes, versions: Sequence[int]) -> CardFile:
    """Raises BadCardSet."""
    layout = LAYOUTS[reader.game]
    contents = contents_of(reader, layout, read_rows(layout, content, reader.max_bytes))
    return _Assembly(reader, contents, versions).card_file()


class _Assembly:
    def __init__(
        self, reader: type[CardSet], contents: SheetContents, versions: Sequence[int]
    ) -> None:
        self._reader, self._sheet, self._versions = reader, contents, versions
        self._layout, self._drafts = LAYOUTS[reader.game], contents.drafts
        self._built_in = cast(Table, read_toml(reader.built_in_toml()))
        self._adds = not (contents.counts or "deck" in contents.top)
        self._base = self._built_in if self._adds else {}
        self._notes: list[str] = []

    def card_file(self) -> CardFile:
        data = self._top()
        checks.blame_repeats(self._drafts)
        own = {typed_name(draft.name[:200]) for draft in self._drafts}
        read_texts(self._layout.game, data, self._drafts, self._base.get("token", ()))
        for key, are_tokens in (("token", True), ("card", False)):
            tables = [each.fields for each in self._drafts if each.is_token == are_tokens]
            if tables := _overlaid(self._base.get(key, ()), tables, own):
                data[key] = tables
        cards = self._checked_cards(data)
        data["deck"] = self._decks_of_both(cards) if self._adds else self._own_decks(cards)
        cards.add_decks(data["deck"])
        printings = {draft.name: draft.printing for draft in self._drafts if draft.printing}
        names = [draft.name for draft in self._drafts]
        warnings = warnings_of(self._sheet.warnings, self._drafts)
        return CardFile(data, printings, names, self._notes, warnings, cards)

    def _top(self) -> Table:
        top, base = self._sheet.top, self._base
        name = top.get("name") or base.get("name", _USUAL_NAME)
        data = {"version": SET_VERSION, "game": self._layout.game, "name": name}
        for key, column in self._layout.lists.items():
            if words := self._words(key, column):
                data[key] = words
        if self._layout.game == "cities":
            data.setdefault("armies", ["Independents"])
        if self._layout.game == "muster":
            plain = [f for f in self._built_in["format"] if not f.keys() & {"banned", "sets"}]
            data["format"] = _overlaid(base.get("format", ()), top.get("format", ())) or plain
            data["squad"] = _overlaid(base.get("squad", ()), top.get("squad", ()))
        return data

    def _words(self, key: str, column: str) -> list[str]:
        """The set's colours or the like: those that it declares, or else those on its cards."""
        declared = [*self._base.get(key, ()), *self._sheet.top.get(key, ())]
        words = {typed_name(word): word for word in declared}
        if key in self._sheet.top:
            return list(words.values())
        usual = [*self._built_in.get(key, ()), *_FIXED_WORDS.get(key, ())]
        uses = Counter(
            typed_name(word) for draft in self._drafts for word in listed(draft.fields.get(column))
        )
        known = {typed_name(word): word for word in usual}
        known |= {word: word for word, count in uses.most_common(_MOST_COMPARED) if count > 1}
        fixed = _FIXED_WORDS.get(key, ())
        for draft in self._drafts:
            own = [*subtypes_of([draft]).values()] if key == "subtypes" else None
            for word in listed(own or draft.fields.get(column)):
                typed = typed_name(word)
                if typed in words or typed in fixed or len(words) > _MOST_COMPARED:
                    continue
                if typed in known or self._is_meant(draft, key, word, closest(typed, known)):
                    words[typed] = word.lower() if key == "colours" else word
        return list(words.values())

    def _is_meant(self, draft: Draft, key: str, word: str, near: str | None) -> bool:
        """A Lizard may well live beside a Wizard, but a set has few colours and armies."""
        if near and key in ("colours", "armies"):
            advice = f"If it is new, name it in a #{key} row above the columns."
            draft.blame(
                self._layout.lists[key], f"{quoted(word)} is new.{did_you_mean(near)} {advice}"
            )
            return False
        if near:
            doubt = f"Row {draft.row} alone has {quoted(word)}.{did_you_mean(near)}"
            self._sheet.warnings.append(doubt)
        return True

    def _faults(self) -> list[Fault]:
        return [*self._sheet.faults, *(fault for each in self._drafts for fault in each.faults)]

    def _checked_cards(self, data: Table) -> CardSet:
        whole = None
        if not self._faults():
            try:
                return under_oldest(self._versions, partial(self._reader, data, has_decks=False))
            except BadCardSet as fault:
                whole = fault
        top = {key: value for key, value in data.items() if key not in ("card", "token", "squad")}
        try:
            self._drop_unusable_words(data, top)
            checks.blame_each(self._reader, self._layout, data, self._drafts, self._versions[-1])
        except BadCardSet as fault:
            self._sheet.faults.append(Fault(None, str(fault)))
        if whole and not self._faults():  # it lies between two cards, or in a Squad or a Format
            for draft in self._drafts:
                if str(whole).startswith(
                    (f"card {quoted(draft.name)}", f"token {quoted(draft.name)}")
                ):
                    checks.blame(draft, whole)
        report(self._faults())
        raise BadCardSet(str(whole).replace(", without quotes", ""))

    def _drop_unusable_words(self, data: Table, top: Table) -> None:
        """A word that no set may have is the fault of each card that brought it."""
        while self._layout.lists:
            try:
                self._reader(top, self._versions[-1], has_decks=False)
            except BadCardSet as fault:
                where, _, why = str(fault).partition(": ")
                key = where.removeprefix("field ").strip('"')
                words = [each for each in top.get(key, ()) if quoted(each).lower() in why.lower()]
                if key not in self._layout.lists or key in self._sheet.top or not words:
                    raise
                top[key] = data[key] = [each for each in top[key] if each != words[0]]
                self._blame_word(self._layout.lists[key], words[0], why, top.get("classes", ()))
            else:
                return

    def _blame_word(self, column: str, word: str, why: str, classes: Sequence[str]) -> None:
        advice = ' It is a class, so move it to "class".' * (word.lower() in classes)
        for draft in self._drafts:
            if word.lower() in map(str.lower, listed(draft.fields.get(column))):
                draft.blame(column, why + advice)

    def _own_decks(self, cards: CardSet) -> list[Table]:
        decks = {typed_name(each.get("name", "")): each for each in self._sheet.top.get("deck", ())}
        for name, counts in self._sheet.counts.items():
            deck = decks.setdefault(typed_name(name), {"name": name})
            deck |= {"cards": counts} if self._layout.has_text else _in_ranks(self._drafts, counts)
        faults = []
        for deck in decks.values():
            if self._layout.has_text and "cards" not in deck:
                faults.append(f"deck {quoted(deck.get('name'))}: it has no column of counts.")
            elif fault := checks.deck_fault(cards, deck):
                faults.append(fault)
        advice = " A sheet with no deck adds its cards to the built-in set, and needs no more."
        report([Fault(None, each + advice * (len(decks) == 1)) for each in faults])
        return list(decks.values())

    def _decks_of_both(self, cards: CardSet) -> list[Table]:
        """Those that try out the sheet's cards come first, since the first deck is the default."""
        kept = []
        for deck in self._base["deck"]:
            if fault := checks.deck_fault(cards, deck):
                self._sheet.warnings.append(f"With your cards, this starter is left out: {fault}")
            else:
                kept.append(deck)
        old = {typed_name(card["name"]) for card in self._base["card"]}
        own = [draft.name for draft in self._drafts if not draft.is_token]
        new = [name for name in own if typed_name(name) not in old]
        replaced = f", and replaces {len(own) - len(new):,}" * (len(new) < len(own))
        self._notes.append(
            f"The sheet has no deck, so it adds {counted(len(new), 'card')} to the built-in set"
            f"{replaced}."
        )
        made = trial_decks(cards, self._layout, kept, new) if self._layout.has_text else []
        if left := len({*new}.difference(*(deck["cards"] for deck in made))) * bool(made):
            self._notes.append(
                f"The decks that were made for you leave out {left:,} of them. "
                "Build your own with `facedown station`."
            )
        if not kept + made:
            raise BadCardSet('its cards leave no starter legal. Add a column "deck: NAME".')
        return [*made, *kept][:MAX_DECKS]


def _overlaid(
    old: Sequence[Table], new: Sequence[Table], taken: set[str] | None = None
) -> list[Table]:
    """Each new table takes the place of its namesake, or goes last. `taken` has all their names."""
    if not old:
        return list(new)
    named = {typed_name(str(each.get("name", ""))[:200]): each for each in new}
    kept = [
        named.pop(typed, each)
        for each in old
        if (typed := typed_name(each["name"])) in named or typed not in (taken or ())
    ]
    return [*kept, *named.values()]


def _in_ranks(drafts: Sequence[Draft], counts: dict[str, int]) -> Table:
    """A Muster deck from a column: each officer takes the next cards below it in rank."""
    from facedown.engines.muster.groups import ENLISTED, MAX_VANGUARD, PLATOONS

    ranks: dict[str, list[str]] = {}
    for draft in drafts:
        if draft.name in counts:
            ranks.setdefault(draft.fields["rank"].lower(), []).append(draft.name)
    enlisted, commanders = ranks.get("enlisted", []), ranks.get("commander", [])
    platoons = [
        {"leader": leader, "enlisted": enlisted[at * ENLISTED : (at + 1) * ENLISTED]}
        for at, leader in enumerate(ranks.get("leader", ()))
    ]
    companies = [
        {"platoon": platoons[at * PLATOONS : (at + 1) * PLATOONS]}
        | ({"commander": commanders[at]} if at < len(commanders) else {})
        for at in range(max(len(commanders), len(platoons) // PLATOONS, 1))
    ]
    deck: Table = {"company": companies}
    extras = {
        "vanguard": enlisted[:MAX_VANGUARD],
        "reinforcements": platoons[len(companies) * PLATOONS :],
        "irregulars": (rest := enlisted[len(platoons) * ENLISTED :]) and {"enlisted": rest},
        "hero": ranks.get("hero", [])[0] if len(ranks.get("hero", [])) == 1 else ranks.get("hero"),
    }
    return deck | {key: value for key, value in extras.items() if value}
