"""Which of a card's sentences make up each of its abilities."""

from facedown.engines.cardtext.descriptions import is_one, is_several
from facedown.engines.cardtext.effects import (
    THIS,
    CardContext,
    EffectReader,
    Table,
    is_passive,
    is_surely_passive,
    is_up_to,
)
from facedown.engines.cardtext.openings import Opening, granted, openings
from facedown.engines.cardtext.parts import Parts
from facedown.engines.cardtext.words import UnreadableText

_ONE_USE = {"tactic", "reaction", "counter attack", "spell", "ritual", "event"}
_PLAYED, _ALWAYS = [Opening({"when": "played"})], [Opening({"when": "always"}, THIS)]
_WHEN_PLAYED = ([{"when": "arrives"}], [{"when": "enters"}])
_CHANGE_NO_COUNT = ("boost", "grant", "equip", "barkskin", "heal", "mana", "gain", "steal", "rank")
_CAN_PAY = {"exhaust": "ready", "occupy": "unoccupied"}
_FIRST_WORDS = {
    "army": '"When this arrives", "In your Upkeep" or a cost',
    "keep": '"When activated", "In your Upkeep" or a cost',
    "soldiers": '"On Flip", "When you win a duel" or a cost',
    "cities": '"When this enters", "As your turn begins" or "Action"',
}


class _Ability:
    """It stands for one ability of the set's data for each of its openings."""

    def __init__(self, card: CardContext, opened: list[Opening], is_each_turn: bool) -> None:
        self.openings, self.is_each_turn = opened, is_each_turn
        self.when = "watches" if "of" in opened[0].fields else opened[0].fields["when"]
        subjects = {opening.subject for opening in opened}
        subject = subjects.pop() if len(subjects) == 1 else ""
        self.reader = EffectReader(card, self.when == "always", subject, opened[0].this)
        self.body: Table = {}
        self.is_listed = False  # true if its choices have bullets

    @property
    def effects(self) -> list[Table]:
        effects: list[Table] = self.body.get("effects", [])
        return effects

    @property
    def is_optional(self) -> bool:
        return any("optional" in effect for effect in self.effects)


class AbilityReader:
    def __init__(self, card: CardContext) -> None:
        self._card = card
        self._abilities: list[_Ability] = []
        self._open: _Ability | None = None  # the one that a further sentence may belong to

    def tables(self) -> list[Table]:
        for ability in self._abilities:
            ability.reader.finish()
        return [opening.fields | each.body for each in self._abilities for opening in each.openings]

    def interrupt(self) -> None:
        """A keyword or a figure comes between two sentences."""
        if not _ONE_USE.intersection(self._card.types):
            self._open = None

    def add(self, sentence: Parts) -> None:
        said = sentence.part("opening") or (sentence if "when" in sentence else None)
        if said and sentence.rule == "quoted":
            self._begin(granted(self._card, said), sentence)
            self._open = None
        elif said:
            opened = openings(self._card, said)
            if self._is_one_use() and [each.fields for each in opened] in _WHEN_PLAYED:
                opened = _PLAYED
            self._begin(opened, sentence, said.one("both") == "turns")
        elif self._is_always(sentence):
            self._begin(_ALWAYS, sentence)
        elif self._open and self._open.when != "always" and not self._starts_anew(sentence):
            self._continue(self._open, sentence)
        elif self._is_one_use() and "sequel" not in sentence:
            self._begin(_PLAYED, sentence)
        elif self._heals_each_turn(sentence):
            self._begin([Opening({"when": "upkeep"})], sentence)
        elif self._card.game == "keeps" and "price" in sentence.all("joint"):
            raise UnreadableText(
                'an ability can cost only mana, "exhaust this" or "sacrifice this".'
            )
        else:
            words = _FIRST_WORDS.get(self._card.game) or _FIRST_WORDS["keep"]
            words = _FIRST_WORDS["army"] if "army" in self._card.types else words
            raise UnreadableText(f"it does not say when this happens. Begin with {words}.")

    def _is_one_use(self) -> bool:
        return bool(_ONE_USE.intersection(self._card.types))

    def _heals_each_turn(self, sentence: Parts) -> bool:
        """The rulebook has a Keep's healing happen in the Upkeep, and its cards do not say so."""
        clauses = sentence.parts("effect")
        heals_all = [
            clause.one("do") == "heal" and is_several(clause.parts("target")[0])
            for clause in clauses
        ]
        return self._card.types == ("keep",) and heals_all == [True]

    def _is_always(self, sentence: Parts) -> bool:
        clauses = sentence.parts("effect")
        if not clauses or sentence.all("sequel", "lasts") or not all(map(is_passive, clauses)):
            return False
        if _ONE_USE.issuperset(self._card.types):
            return False
        targets = [target for clause in clauses for target in clause.parts("target")]
        subject = targets[0].one("fixed") if targets else THIS
        follows = self._open and self._open.when != "always" and sentence.rule == "sentence"
        if any(map(is_one, targets)):
            return False
        if follows and subject in ("it", "them"):
            return False
        if all(map(is_surely_passive, clauses)):
            return True
        if self._is_one_use():
            return False
        if follows and (self._card.game == "soldiers" or subject == THIS):
            raise UnreadableText(
                "it is unclear whether the last sentence goes on from the one before. "
                'Write "has" for what is always so, or begin it with "Then".'
            )
        return True

    def _starts_anew(self, sentence: Parts) -> bool:
        """A counter attack may have several abilities, and each prints as a sentence."""
        if "sequel" in sentence or _refers_back(sentence):
            return False
        if self._is_one_use():
            return self._card.game == "soldiers" and not (self._open and self._open.is_listed)
        return sentence.rule == "line"

    def _begin(self, opened: list[Opening], sentence: Parts, is_each_turn: bool = False) -> None:
        ability = self._open = _Ability(self._card, opened, is_each_turn)
        self._abilities.append(ability)
        if condition := _premise(ability, sentence):
            ability.body["if"] = condition
        if options := self._options(ability, sentence):
            ability.is_listed = "listed" in sentence
            ability.body["choose"] = [{"effects": effects} for effects in options]
            return
        ability.body["effects"] = effects = _effects(ability, sentence, sentence)
        # "As long as" speaks of the whole ability.
        if "whole" in sentence.parts("effect")[-1] and not condition:
            if len(sentence.parts("effect")) > 1:
                raise UnreadableText('put "As long as" at the start of the sentence.')
            ability.body["if"] = [effect.pop("if") for effect in effects][-1]

    def _options(self, ability: _Ability, sentence: Parts) -> list[list[Table]]:
        """The effects of each, if the sentence is a choice."""

        def afresh() -> _Ability:
            option = _Ability(self._card, ability.openings, ability.is_each_turn)
            _premise(option, sentence)
            return option

        clauses = sentence.parts("effect")
        if len(clauses) == 1 and _is_either(clauses[0]):
            runs = [sentence.with_nested([clause]) for clause in clauses[0].for_each_noun()]
        else:
            runs = sentence.parts("option") or sentence.parts("single")
        options = []
        for run in runs:
            options.append(_effects(option := afresh(), run, sentence))
            option.reader.finish()
            if run.rule == "single" and options[-1][0].keys() & {"optional", "if"}:
                raise UnreadableText('begin a choice with "Choose one:".')
        return options

    def _continue(self, ability: _Ability, sentence: Parts) -> None:
        """Words that would skip the sentence by mistake make it an ability of its own."""
        if "choose" in ability.body:
            raise UnreadableText('nothing can follow a choice. Add it to each option with "then".')
        is_paid_for = ability.is_optional or ability.reader.ends_in_a_sacrifice
        if sentence.one("sequel") == "if you do" and not is_paid_for:
            raise UnreadableText('"If you do" must follow "you may".')
        is_tied = sentence.one("sequel") == "if you do" or _refers_back(sentence)
        is_guarded = "if" in ability.body and "sequel" not in sentence
        has_premise = bool(sentence.part("condition")) or "state" in sentence
        if is_guarded and not is_tied and not has_premise and ability.when != "played":
            raise UnreadableText(
                'it is unclear whether "if" covers the next sentence too. If it does, '
                'begin that one with "Then". If not, put it first.'
            )
        is_apart = not is_tied and (is_guarded or ability.is_optional)
        is_apart |= not sentence.parts("effect")
        is_alone = ability.openings[0].is_paid or (
            ability.when == "played" and self._card.game != "soldiers"
        )
        if not is_alone and (
            is_apart or (has_premise and not is_tied and "if" not in ability.body)
        ):
            self._begin(ability.openings, sentence, ability.is_each_turn)
            return
        if is_apart and (ability.is_optional or not sentence.parts("effect")):
            raise UnreadableText('put "you may" in the last sentence, and a choice by itself.')
        if is_apart:
            _guard(ability.effects, ability.body.pop("if"))
        condition = _premise(ability, sentence)
        effects = _effects(ability, sentence, sentence)
        if condition:
            _guard(effects, condition)
        ability.effects.extend(effects)


def _guard(effects: list[Table], condition: object) -> None:
    """Each effect will test it afresh, so none but the last may be able to change the answer."""
    harmless = {*_CHANGE_NO_COUNT, *["draw"] * (" in " not in str(condition))}
    if not all(effect["do"] in harmless for effect in effects[:-1]):
        raise UnreadableText('this "if" can cover one effect here, or else the whole text.')
    for effect in effects:
        if effect.setdefault("if", condition) != condition:
            raise UnreadableText("one effect has two conditions.")


def _refers_back(sentence: Parts) -> bool:
    """Whether it speaks of a card or a place from the sentence before, and picks none first."""
    if sentence.part("condition") and "fixed" in sentence.parts("condition")[0]:
        return False
    for clause in sentence.parts("effect"):
        for cards in clause.parts("target"):
            if cards.one("fixed") in ("it", "them") or cards.one("place") in ("that", "its"):
                return True
            if is_one(cards):
                return False
    return False


def _premise(ability: _Ability, sentence: Parts) -> object:
    said = sentence.part("condition") or (sentence if "state" in sentence else None)
    if said is None:
        return None
    if "fixed" in said or said.one("number") == "1":  # it names a card that "it" could mean
        ability.reader.speak_of(said.one("fixed"))
    return ability.reader.condition(said)


def _effects(ability: _Ability, run: Parts, sentence: Parts) -> list[Table]:
    """Of a sentence, or of one of its options."""
    first = "then" * (sentence.one("sequel") == "if you do")
    clauses, joints = run.parts("effect"), [first, *run.all("joint")]
    if "and" in joints[-1:] and clauses[-1].part("condition"):
        raise UnreadableText('it is unclear how much "if" covers. Put it first, or use "then".')
    if "and" in joints[-1:] and _counts_for_both(*clauses[-2:]):
        raise UnreadableText('it is unclear how much "for each" multiplies. Use "then".')
    effects = []
    for at, (clause, joint) in enumerate(zip(clauses, joints, strict=True)):
        if ("actor" in clause) != (ability.is_each_turn and clause.one("do") in ("draw", "gain")):
            raise UnreadableText('"that player" goes with "each player\'s turn", and the reverse.')
        if ability.is_each_turn and "actor" not in clause and not _is_impartial(clause):
            raise UnreadableText('write "For both players, as your turn begins" or "ends".')
        if at and is_up_to(clauses[at - 1]):
            raise UnreadableText('put the effect with "up to" last in its sentence.')
        if joint == "price" and not _is_a_price(clauses[at - 1]):
            raise UnreadableText('join these effects with "then".')
        if joint == "price" and (state := _state_to_pay(clauses[at - 1])):
            raise UnreadableText(
                f'only a card that is {state} can pay so. Pick one with "{state}".'
            )
        lasts = sentence.one("lasts")
        # In "A gets +1/+0 and B gets -1/+0 until end of turn", the duration is that of both.
        if is_passive(clause) and joints[at + 1 :] and {*joints[at + 1 :]} <= {"and", "comma"}:
            lasts = lasts or clauses[-1].one("lasts")
        if _is_either(clause):
            raise UnreadableText('an effect with "or" must be the only one. Use "Choose one:".')
        for each in clause.for_each_noun():
            effects += ability.reader.effects(each, lasts, joint)
    return effects


def _is_either(clause: Parts) -> bool:
    """Whether it picks one card, which may be of two types. Those are two options."""
    for cards in clause.nested:
        if "either" in cards and (cards.rule == "find" or is_one(cards)):
            if cards.one("either") == "and" or (cards.rule == "find" and "number" in clause):
                raise UnreadableText("an effect picks one card. Write one for each.")
            return True
    return False


def _is_a_price(clause: Parts) -> bool:
    """Whether the effects after it happen only if it does."""
    is_aimed = any(map(is_one, clause.parts("target")))  # an ability needs all its targets
    return "optional" in clause or clause.one("do") == "sacrifice" or is_aimed


def _state_to_pay(clause: Parts) -> str:
    """What its target must be and is not said to be, or a card that was used could pay again."""
    state = _CAN_PAY.get(clause.one("do"), "")
    return state if state and state not in clause.parts("target")[0].all("adjective") else ""


def _counts_for_both(first: Parts, last: Parts) -> bool:
    """Whether the "for each" that ends "A and B" could be meant for A too."""
    is_trailing = bool(last.parts("count")) and "defines" not in last
    return is_trailing and not first.parts("count")


def _is_impartial(clause: Parts) -> bool:
    """Whether it is the same whoever's turn it is."""
    targets = clause.parts("target")
    return bool(targets) and all(is_several(each) and "whose" not in each for each in targets)
