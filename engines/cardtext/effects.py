"""The effects of one ability, from the clauses that state them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from facedown.engines.cardtext import descriptions
from facedown.engines.cardtext.costs import mana_cost
from facedown.engines.cardtext.parts import Parts, as_number
from facedown.engines.cardtext.words import UnreadableText

Table = dict[str, Any]
THIS, IT, ATTACHED = "this", "it", "attached soldier"
GONE = "gone"  # the card itself, once it has left play
_TIMED = ("boost", "grant")
_FOR_THE_TURN = ("mana", "breach", "rank", "forced clash", "anti-clash")
_MOST_REPEATS = 8
_ONE_LIFE = ("sack", "restore")
_WORDS = ("colour", "resource", "token", "rest", "lane")


@dataclass(frozen=True)
class CardContext:
    """What the reader must know of a card, besides its text."""

    game: str
    types: tuple[str, ...]
    tokens: Mapping[str, Table]
    doubts: list[str] = field(default_factory=list)  # where its owner may have meant something else


def keyword_of(parts: Parts) -> str:
    return parts.one("keyword").replace("anti clash", "anti-clash")


def is_passive(clause: Parts) -> bool:
    """Whether it could state something that is always so."""
    gifts = clause.parts("gift")
    if "lasts" in clause or "optional" in clause or any("do" in gift for gift in gifts):
        return False
    return "gets" in clause or clause.one("do") == "cost"


def is_surely_passive(clause: Parts) -> bool:
    return is_passive(clause) and "gets" not in clause.all("gets")[:1]


def is_up_to(clause: Parts) -> bool:
    return any("limit" in each for each in (clause, *clause.parts("target")))


class EffectReader:
    """It follows the ability's words in order, to know what "it" and "them" mean."""

    def __init__(
        self, card: CardContext, always: bool, subject: str = "", this: str = THIS
    ) -> None:
        self.ends_in_a_sacrifice, self._this = False, this
        self._is_in_play = subject == THIS
        self._card, self._always = card, always
        self._latest = subject  # the single card last spoken of, as a target
        self._is_gone = subject == GONE
        self._has_it = subject == IT  # whether the rules have a card for "it"
        self._picked = ""  # the noun of the target last picked
        self._picked_side = ""
        self._several = ""  # the phrase last used for many cards
        self._chosen = ""  # a target that was chosen, and that nothing has fallen on yet
        self._follows_then = False

    def speak_of(self, subject: str) -> None:
        """A condition's card. Where the rules have their own for "it", that one stands."""
        if not self._has_it:
            self._latest = subject

    def condition(self, said: Parts) -> object:
        return descriptions.condition(self._card.game, said, "soldier" in self._card.types)

    def effects(self, clause: Parts, lasts: str = "", joint: str = "") -> list[Table]:
        """`lasts` is a duration at the start of the sentence."""
        self._follows_then = joint == "then"
        targets = clause.parts("target")
        if "source" in clause and self.target(targets.pop(0), is_source=True) != THIS:
            raise UnreadableText("only the card with the ability can fight, strike or deal damage.")
        do = clause.one("do")
        if do == "choose":
            self._choose(clause, targets[0])
            return []
        if "card" in clause.all("own") and not self._always:
            raise UnreadableText('say which card gets this, as in "this gets".')
        if do == "cost":
            effects = [self._discount(clause, targets[0])]
        elif gifts := clause.parts("gift") or [clause] * ("loses" in clause):
            effects = self._gifts(clause, gifts, self.target(targets[0]) if targets else THIS)
        else:
            effects = _unfolded(self._plain(clause, targets), clause)
        self.finish()
        self._add_duration(effects, clause.one("lasts"), lasts)
        self._add_count(effects, clause)
        if (said := clause.part("condition")) or "state" in clause:
            for effect in effects:
                effect["if"] = self.condition(said or clause)
        self.ends_in_a_sacrifice = do == "sacrifice"
        for effect in effects if do == "recover" and is_up_to(clause) else ():
            effect["optional"] = True
        if "optional" in clause or is_up_to(clause):
            effects[0]["optional"] = True
        return effects

    def _choose(self, clause: Parts, cards: Parts) -> None:
        """The rules pick a target with the effect that falls on it, so it waits for that."""
        self.finish()
        self._chosen = self.target(cards)
        if clause.nested[1:] or clause.all("optional", "lasts", "state") or self._latest != IT:
            raise UnreadableText('"choose" picks one card, for the words that follow.')

    def finish(self) -> None:
        if self._chosen:
            raise UnreadableText('after "choose", say at once what happens to "it".')

    def _plain(self, clause: Parts, targets: list[Parts]) -> Table:
        do = clause.one("do")
        effect: Table = {"do": keyword_of(clause) if do == "keyword" else do}
        if clause.all("number", "signed"):
            effect["amount"] = _signed(clause.number(), clause.one("sign"))
        if do == "occupy" and "gets" in clause and not self._always:
            raise UnreadableText('only a modification keeps a card occupied. Write "occupy".')
        if do in _ONE_LIFE and effect.pop("amount") != 1:
            raise UnreadableText("a city loses or regains 1 life at a time.")
        if changes := clause.one("changes"):
            effect |= self._figures(changes)
        effect |= {key: clause.one(key) for key in _WORDS if key in clause}
        if "own" in clause and self._is_gone and targets[0].one("fixed") == THIS:
            raise UnreadableText("the card has left play by then, and cannot be returned.")
        if targets:
            effect["target"] = self.target(targets[0], do)
        elif "any" in clause:
            effect["target"] = f"target {clause.one('any')}"
        if "own" in clause and not _is_own(effect["target"]):
            raise UnreadableText('a card returns to "its owner\'s hand", which may not be yours.')
        if sought := clause.part("find"):
            effect["find"] = descriptions.find(sought)
            if "besides" in sought and not self._is_in_play:
                raise UnreadableText(
                    'the rules cannot tell "another" card from this one in a pile.'
                )
        if (do, self._card.game) == ("sacrifice", "keeps"):
            effect["do"] = "destroy"
            if not _is_own(effect["target"]):
                raise UnreadableText("you can sacrifice only your own army.")
        if do == "look":
            effect["take"] = taken.number() if (taken := clause.part("take")) else 0
        if do == "search":
            self._check_search(clause)
        if do == "token":
            self._check_token(clause)
        if do in ("token", "search", "recover", "look"):
            self._latest = self._several = ""  # the rules have no word for the new card
        return effect

    def _check_token(self, clause: Parts) -> None:
        """What the text repeats of a token must be what its own card says."""
        name = clause.one("token")
        token = self._card.tokens[name]
        figures = f"{token.get('attack')}/{token.get('health', token.get('defense'))}"
        if clause.one("figures") not in ("", figures):
            raise UnreadableText(f"the {name} token is not a {clause.one('figures')}.")
        for keyword in clause.all("keyword"):
            if keyword not in str(token.get("keywords")).lower():
                raise UnreadableText(f"the {name} token does not have {keyword.title()}.")
        if clause.one("place") == "its" and self._has_it:
            raise UnreadableText("a token goes in this card's lane, or in one that you pick.")

    def _check_search(self, clause: Parts) -> None:
        if "taken" not in clause:
            raise UnreadableText('a search takes its card. Add "and put it into your hand".')
        is_shown = self._card.game != "cities"
        if clause.one("shown") == ("no" if is_shown else "yes"):
            does = "always shows" if is_shown else "never shows"
            raise UnreadableText(f"in this game a search {does} the card that it takes.")

    def _discount(self, clause: Parts, cards: Parts) -> Table:
        side = descriptions.whose(cards)
        if "fixed" in cards:
            raise UnreadableText("a card can change the cost of others, but not its own.")
        if not side or cards.one("how") not in ("", "each", "all", "the"):
            raise UnreadableText('say whose cards cost less or more: "your" or "the opponent\'s".')
        amount = _signed(clause.number(), clause.one("sign"))
        effect = {"do": "cost", "amount": amount, "find": descriptions.find(cards, ("whose",))}
        effect |= {"resource": clause.one("resource")} if "resource" in clause else {}
        return effect | ({"whose": side} if side == "enemy" else {})

    def _gifts(self, clause: Parts, gifts: list[Parts], target: str) -> list[Table]:
        """As in "gets +1 attack, +1 health and Flying"."""
        effects: list[Table] = []
        for gift in gifts:
            effect = self._gift(gift)
            if clause.one("do") == "equip" and effect["do"] == "boost":
                effect["do"] = "equip"
            elif clause.one("do") == "equip" and effect["do"] == "grant":
                effect["permanently"] = True
            last = effects[-1] if effects else {}
            if "figure" in gift and last.keys() & effect.keys() == {"do"} and _same(last, effect):
                last |= effect
            else:
                effects.append(effect)
        if target.startswith("target ") and self._card.game == "soldiers" and effects[1:]:
            raise UnreadableText("in Soldiers, each effect picks its own target.")
        again = IT if target.startswith("target ") else target
        return [each | {"target": again if at else target} for at, each in enumerate(effects)]

    def _gift(self, gift: Parts) -> Table:
        if "keyword" in gift:
            return {"do": "grant", "keyword": keyword_of(gift)}
        if changes := gift.one("changes"):
            return {"do": "boost", **self._figures(changes)}
        amount = _signed(gift.number(), "minus" * ("loses" in gift))
        if (figure := gift.one("figure")) not in ("", "rank"):
            return {"do": "boost", figure: amount}
        return {"do": figure or gift.one("do"), "amount": amount}

    def _figures(self, changes: str) -> Table:
        keys = ("attack", "health" if self._card.game == "keeps" else "defense")
        pairs = zip(keys, map(as_number, changes.split("/")), strict=True)
        return {key: change for key, change in pairs if change}

    def _add_duration(self, effects: list[Table], own: str, shared: str) -> None:
        lasts = own or shared
        timed = [
            effect for effect in effects if effect["do"] in _TIMED and "permanently" not in effect
        ]
        if lasts and not timed and not (lasts == "turn" and effects[0]["do"] in _FOR_THE_TURN):
            how_long = "last for only a turn" if lasts == "turn" else "be made permanent"
            raise UnreadableText(f'a "{effects[0]["do"]}" effect cannot {how_long}.')
        if lasts == "turn" and timed and len(timed) < len(effects):
            raise UnreadableText("only a part of this can last for a turn. Write two sentences.")
        if not lasts and not self._always and (timed or effects[0]["do"] == "breach"):
            if self._card.game == "soldiers":
                raise UnreadableText("only equipment gives a keyword, to the attached soldier.")
            raise UnreadableText('say how long it lasts: "until end of turn" or "permanently".')
        for effect in timed if lasts == "ever" else ():
            effect["permanently"] = True

    def _add_count(self, effects: list[Table], clause: Parts) -> None:
        if not (cards := clause.part("count")):
            return
        if effects[1:]:
            raise UnreadableText('it is unclear how much of this "for each" multiplies.')
        if cards.one("place") == "its" and self._picked:
            raise UnreadableText(_WHICH_PLACE)
        effect = effects[0]
        if "defines" in clause:
            numbers = [key for key in ("amount", "attack", "health", "defense") if key in effect]
            if any(effect[key] not in ("x", "-x") for key in numbers):
                raise UnreadableText('"where X is" needs every number of its effect to be X.')
            effect |= {key: 1 if effect[key] == "x" else -1 for key in numbers}
        effect["per"] = descriptions.count(self._card.game, cards)

    def target(self, cards: Parts, do: str = "", is_source: bool = False) -> str:
        fixed, noun = cards.one("fixed"), cards.one("noun")
        if fixed == IT and self._chosen and not is_source and self._it(noun):
            target, self._chosen = self._chosen, ""
            return target
        if fixed == IT:
            return THIS if is_source and self._latest in (THIS, GONE) else self._it(noun)
        if fixed == "them":
            if not self._several or self._card.game == "soldiers":
                raise UnreadableText('it is unclear which cards "them" means. Name them again.')
            return self._several
        if fixed == THIS and self._this != THIS and noun in ("", "soldier"):
            fixed = self._this
        if fixed == THIS and noun and noun not in self._own_nouns():
            raise UnreadableText(f'it says "this {noun}", but the card is not one.')
        target = fixed or self._duellist(cards) or self._phrase(cards, do)
        if target.startswith("target "):
            self._picked, self._has_it = noun or descriptions.FIGHTER[self._card.game], True
            self._latest, self._several = IT, ""
            self._picked_side = descriptions.whose(cards)
        elif target.startswith("each "):
            self._latest, self._several = "", target * (not cards.all("adjective"))
        elif not is_source:
            self._latest, self._several = target, ""
        return target

    def _own_nouns(self) -> list[str]:
        statics = {"item", "equipment", "enhancement"}.intersection(self._card.types)
        return [*self._card.types, "card", *["static"] * bool(statics)]

    def _it(self, noun: str) -> str:
        if self._latest == GONE:
            raise UnreadableText('the card has left play by then, so nothing can happen to "it".')
        if noun and self._picked and noun not in (self._picked, "card"):
            raise UnreadableText(f'it says "that {noun}", but the last target is not one.')
        # Printed text joins effects with "then", and there "it" is always the last target picked.
        if self._has_it and (self._latest == IT or self._follows_then or noun):
            return IT
        if self._has_it or not self._latest or (noun and self._latest == THIS):
            raise UnreadableText(f'it is unclear which card "{f"that {noun}" if noun else IT}" is.')
        return self._latest

    def _duellist(self, cards: Parts) -> str:
        """Soldiers' "your soldier" and "the enemy soldier" are those in the current duel."""
        side = descriptions.whose(cards)
        bare = cards.one("how") in ("", "the") and not descriptions.is_plural(cards)
        if side and bare and "other" not in cards and descriptions.sort_of(cards, "") == "soldier":
            return "your soldier" if side == "friendly" else "enemy soldier"
        return ""

    def _phrase(self, cards: Parts, do: str) -> str:
        game = self._card.game
        how, side = descriptions.how_many(game, cards), descriptions.whose(cards)
        if cards.one("how") in ("target", "each", "the") and "your" in cards.all("whose"):
            side = "your"  # it prints as it was written
        if do in ("sacrifice", "gift"):
            side = side or "friendly"
        if (place := cards.one("place")) == "its":
            if self._picked and (self._latest != IT or how == "target"):
                raise UnreadableText(_WHICH_PLACE)
            place = "that" if self._picked or self._latest == IT else THIS
        if "members" in cards and (do or cards.one("noun") != "group"):
            raise UnreadableText('"each unit of" goes with a group that gets a change of figures.')
        if "other" in cards and place != "that":
            self._check_other(cards)
        phrase = descriptions.in_play(game, cards, side, place)
        if do == "counter" and (noun := cards.one("noun")) != "pending card":
            pending = f"{noun} pending card".removeprefix("card ")
            phrase = phrase.replace(noun, pending) if noun else phrase
        return f"{how} {phrase}"

    def _check_other(self, cards: Parts) -> None:
        """To the rules, "other" leaves out the card with the ability, and never a target."""
        noun = cards.one("noun") or descriptions.FIGHTER[self._card.game]
        sides = {self._picked_side, descriptions.whose(cards)} - {""}
        if not {*noun.split()} & {*self._picked.split()} or len(sides) > 1:
            return
        if cards.one("how") not in ("target", "each"):  # those two are printed, and must read back
            raise UnreadableText(
                'the rules can leave out this card, but not an earlier target. Delete "other" or '
                '"another", and the same card may be picked again.'
            )
        self._card.doubts.append('"other" leaves out this card, and not the earlier target.')


_WHICH_PLACE = 'write "this" for the card\'s own lane or zone, or "that" for the target\'s.'


def _unfolded(effect: Table, clause: Parts) -> list[Table]:
    """Some clauses are short for several effects."""
    if effect["do"] == "recover" and "amount" in effect:
        if (times := effect.pop("amount")) not in range(1, _MOST_REPEATS + 1):
            raise UnreadableText(f"an ability can return 1 to {_MOST_REPEATS} cards.")
        return [dict(effect) for _ in range(times)]
    if symbols := clause.all("symbols"):
        mana = mana_cost(symbols)
        if not mana or mana.keys() & {"any", "x"}:
            raise UnreadableText('say which colour the mana is, as in "gain 2 Gold mana".')
        return [effect | {"amount": amount, "colour": colour} for colour, amount in mana.items()]
    more = clause.parts("payment")
    return [effect, *(effect | {"amount": p.number(), "resource": p.one("resource")} for p in more)]


def _same(one: Table, other: Table) -> bool:
    return bool(one["do"] == other["do"] != "rank")


def _is_own(target: str) -> bool:
    return target in (THIS, ATTACHED) or bool({"friendly", "your"} & {*target.split()})


def _signed(number: int | str, sign: str) -> int | str:
    if sign != "minus":
        return number
    return -number if isinstance(number, int) else "-x"
