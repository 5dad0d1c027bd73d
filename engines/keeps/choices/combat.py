"""Declaring attackers and blockers. Either can be changed until it is confirmed."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise

from facedown.engines.deckgames.choices import named, without_filler
from facedown.engines.keeps.cards import FLYING, LANES, REACH, WALL
from facedown.engines.keeps.choices import shorthand
from facedown.engines.keeps.state import Army, Attack, Keep, Piece, Side
from facedown.engines.move_text import IllegalMove, UnreadableMove
from facedown.engines.questions import DONE, Answer, Barred, Move, Question
from facedown.engines.words import Words, words_of

_FILLERS = ("attack", "attacks", "block", "blocks", "with", "the", "my", "their")
_WHOLE_LANES = {"all": LANES, **{f"lane {lane}": (lane,) for lane in LANES}}


def _out_of_reach(flyer: Army, army: Army) -> bool:
    return FLYING in flyer.keywords and FLYING not in army.keywords and REACH not in army.keywords


class Declaration(Question):
    """Each pick is a verb, one of the seat's armies, and the enemy piece that it takes on."""

    seconds = 60
    verb: str
    overlap: str  # the rule that two picks break by clashing

    def __init__(self, side: Side) -> None:
        self.seat, self.side = side.seat, side
        self.pairs: dict[Move, tuple[Army, Piece]] = {}  # the legal ones

    @abstractmethod
    def clash(self, first: Move, second: Move) -> bool: ...

    def moves(self, picks: Answer) -> Sequence[Move]:
        if picks and picks[-1] == DONE:
            return ()
        moves = [*self.pairs]
        for pick in picks:
            moves = [move for move in moves if not self.clash(pick, move)]
        return [*moves, DONE]

    def rule_broken(self, picks: Answer, move: Move) -> str | None:
        rule = super().rule_broken(picks, move)
        if not rule or DONE in picks:
            return rule
        if move in self.pairs:
            return self.overlap
        for army in self.side.armies:
            for other in (*self.side.enemy.keeps, *self.side.enemy.armies):
                if move == (self.verb, army.id, other.id) and army.lane != other.lane:
                    lanes = f"an army {self.verb}s only in its own lane"
                    return f'"{self.text_in_full(move)}" is not allowed: {lanes}'
        return rule

    def pair(self, move: Move) -> tuple[Piece, Piece]:
        state = self.side.state
        fallen = [keep for keep in self.side.enemy.keeps if keep.id == move[2]]
        return state.piece(move[1]), fallen[0] if fallen else state.piece(move[2])

    def text(self, move: Move) -> str:
        if move == DONE:
            return "done"
        army, other = self.pair(move)
        aim = "" if isinstance(other, Keep) else f"{other.typed} with "
        return f"{move[0]} {aim}{army.typed}"

    def text_in_full(self, move: Move) -> str:
        if move == DONE:
            return self.text(move)
        army, other = self.pair(move)
        aim = "the Keep" if isinstance(other, Keep) else other.typed
        return f"{move[0]} {aim} in lane {other.lane} with {army.typed} in lane {army.lane}"

    def detail(self, move: Move) -> str:
        if move == DONE:
            return "confirm"
        army, other = self.pairs[move]
        if isinstance(other, Army):
            return f"your {_stats_text(army)} against {_stats_text(other)} in lane {army.lane}"
        return f"{_stats_text(army)} at the Keep in lane {army.lane}"

    def implies(self, move: Move) -> bool:
        return False

    def shorthand(self, picks: Answer, words: Words) -> tuple[Answer, Words]:
        listed = [move for move in self.pairs if words_of(self.text(move)) == words]
        if listed:
            return self._with(picks, listed[0]), []
        if words[0] == "remove":
            return self._without(picks, words[1:]), []
        if words[0] in shorthand.VERBS:
            raise IllegalMove("No card can be played until you have confirmed with done.")
        if words[0] == "and" and words[1:]:
            return self.shorthand(picks, words[1:])
        end = next((at for at, word in enumerate(words) if word in ("and", "done")), len(words))
        if more := self._meant(picks, words[:end]):
            return reduce(self._with, more, picks), words[end:]
        return picks, without_filler(words, (), "done")

    def _with(self, picks: Answer, move: Move) -> Answer:
        """It replaces any pick that it clashes with."""
        return (*[pick for pick in picks if not self.clash(pick, move)], move)

    def _without(self, picks: Answer, name: Words) -> Answer:
        used, armies = named(name, dict.fromkeys(self.pairs[pick][0] for pick in picks))
        if len(armies) != 1 or used < len(name):
            raise UnreadableMove("After remove, name one of the armies that you have picked.")
        return tuple([pick for pick in picks if self.pairs[pick][0] is not armies[0]])

    def _meant(self, picks: Answer, words: Words) -> list[Move]:
        """The one legal pick whose two cards the words name, in part or in any order, or none."""
        said = Counter(word for word in words if word not in _FILLERS)
        if all(word.isdecimal() for word in said):
            return []
        rules = dict(self.barred(picks, None))
        theirs = {word for before, word in pairwise(words) if before == "their"}
        fits, at_keeps = [], []
        for move in [*self.pairs, *rules]:
            army, other = (words_of(piece.typed) for piece in self.pair(move))
            if said <= Counter(army + other) and theirs <= {*other}:
                fits.append(move)
                at_keeps += [move] * isinstance(self.pair(move)[1], Keep)
        # An attacker that is named alone goes for the Keep, even one that has fallen.
        legal = [move for move in at_keeps or fits if move in self.pairs]
        for move in rules if legal else ():
            if words_of(self.text(move)) == words:  # and not its legal mirror image
                raise IllegalMove(f'"{self.text(move)}" is not allowed: {rules[move]}.')
        legal = [move for move in legal if move in self.moves(picks)] or legal
        return legal if len(legal) == 1 else []


def _stats_text(army: Army) -> str:
    return f"{army.attack}/{army.health - army.damage}"


class AttackChoice(Declaration):
    verb = "attack"
    overlap = "an army attacks only once"

    def __init__(self, side: Side, armies: Sequence[Army]) -> None:
        super().__init__(side)
        self._armies, enemy = armies, side.enemy
        exhausted = [army for army in enemy.armies if army.exhausted]
        for army in armies:
            for target in (enemy.keeps[army.lane - 1], *exhausted):
                if target.lane == army.lane and not self._rule_against(army, target):
                    self.pairs["attack", army.id, target.id] = army, target

    def _rule_against(self, army: Army, target: Piece) -> str | None:
        if army not in self._armies:
            return "only the army that has just arrived may attack now"
        if army.exhausted or WALL in army.keywords:
            return "an exhausted army cannot attack" if army.exhausted else "a Wall cannot attack"
        if target.lane != army.lane:
            return "an army attacks only in its own lane"
        if not isinstance(target, Army):
            return f"the Keep in lane {army.lane} has already fallen" if target.gone else None
        if not target.exhausted:
            return "only an exhausted army can be attacked"
        return "only Flying or Reach can attack a flyer" if _out_of_reach(target, army) else None

    def clash(self, first: Move, second: Move) -> bool:
        return first[1] == second[1]

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        enemy = self.side.enemy
        for army in self.side.armies:
            for target in (enemy.keeps[army.lane - 1], *enemy.armies):
                if rule := self._rule_against(army, target):
                    yield ("attack", army.id, target.id), rule

    def prompt(self, picks: Answer) -> str:
        if self.side.state.phase == "Build" and not picks:
            return f"{self._armies[0].card.name} has Haste: attack with it, or say done."
        return "Add or change attackers, then say done." if picks else "Attack, or say done."

    def _meant(self, picks: Answer, words: Words) -> list[Move]:
        lanes = _WHOLE_LANES.get(" ".join(word for word in words if word not in _FILLERS))
        if not lanes:
            return super()._meant(picks, words)
        aims = [(move, self.pairs[move][1]) for move in self.moves(picks) if move != DONE]
        more = [move for move, aim in aims if isinstance(aim, Keep) and aim.lane in lanes]
        if not more:
            keep = "a Keep" if lanes[1:] else f"the Keep in lane {lanes[0]}"
            raise UnreadableMove(f"No more of your armies can attack {keep}.")
        return more


class BlockChoice(Declaration):
    verb = "block"
    overlap = "an attacker has one blocker, and only a Wall blocks more than one attacker"
    loose = frozenset({"block"})

    def __init__(self, side: Side) -> None:
        super().__init__(side)
        for move, army, attack in self._all():
            if army.lane == attack.army.lane and not self._rule_against(army, attack):
                self.pairs[move] = army, attack.army

    def _all(self) -> Iterator[tuple[Move, Army, Attack]]:
        for attack in self.side.state.attacks:
            for army in () if attack.army.gone else self.side.armies:
                yield ("block", army.id, attack.army.id), army, attack

    def _rule_against(self, army: Army, attack: Attack) -> str | None:
        if army.exhausted:
            return "an exhausted army cannot block"
        if army.lane != attack.army.lane:
            return "an army blocks only in its own lane"
        if isinstance(attack.target, Army) or attack.target.gone:
            return "only an attack on a standing Keep can be blocked"
        return (
            "only Flying or Reach can block a flyer" if _out_of_reach(attack.army, army) else None
        )

    def clash(self, first: Move, second: Move) -> bool:
        busy = first[1] == second[1] and WALL not in self.pairs[first][0].keywords
        return busy or first[2] == second[2]

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        for move, army, attack in self._all():
            if rule := self._rule_against(army, attack):
                yield move, rule

    def prompt(self, picks: Answer) -> str:
        return "Add or change blocks, then say done." if picks else "Block, or say done."
