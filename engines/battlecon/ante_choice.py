"""The question of a turn to ante, and which tokens it allows."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from facedown.engines.battlecon.card_text import added_figures, token_text
from facedown.engines.battlecon.shared_cards import OVERLOADS
from facedown.engines.battlecon.state import OVERLOAD_COST, Card, Fighter, Kit
from facedown.engines.questions import DONE, PASS, Answer, Move, Question
from facedown.engines.words import Words


class _Antes(NamedTuple):
    tokens: dict[Move, Card]
    own: dict[Card, tuple[Move, Card, int]]  # one a beat; each with the token spent, and how many
    given: dict[Card, Move]  # any number


_OVERLOADS: dict[Move, Card] = {("ante", token.id): token for token in OVERLOADS}


@cache
def _antes(kit: Kit, against: Kit) -> _Antes:
    antes = _Antes(dict(_OVERLOADS), {}, {token: ("ante", token.id) for token in against.gives})
    for token in kit.antes or kit.tokens:
        costs = token.costs or (token,)
        antes.own[token] = ("ante", token.id), costs[0], len(costs)
    antes.tokens.update({("ante", token.id): token for token in (*antes.own, *antes.given)})
    return antes


class AnteChoice(Question):
    """A pass, or any number of tokens and then `done`."""

    def __init__(self, me: Fighter) -> None:
        self.seat = me.seat
        self.me = me
        self.tokens, self._own, self._given = _antes(me.kit, me.opponent.kit)
        self._first_moves = self._allowed((), 0)

    def _after(self, picks: Answer) -> tuple[list[Card], int]:
        """The antes and the Force, once the picks are made."""
        anted, force = self.me.attack.antes.copy(), self.me.force
        for move in picks:
            anted.append(self.tokens[move])
            force -= OVERLOAD_COST * (move in _OVERLOADS)
        return anted, force

    def _allowed(self, picks: Answer, reserve: int) -> Sequence[Move]:
        """`reserve` is the Force to keep back for a sealed finisher."""
        held, moves = self.me.tokens, []
        anted, force = self._after(picks) if picks else (self.me.attack.antes, self.me.force)
        if force - OVERLOAD_COST >= reserve:
            moves = [move for move, token in _OVERLOADS.items() if token not in anted]
        if held:
            if self._own.keys().isdisjoint(anted):
                moves += [move for move, kind, n in self._own.values() if held.count(kind) >= n]
            for token, move in self._given.items():
                moves += [move] * (held.count(token) > picks.count(move))
        moves.append(DONE if picks else PASS)
        return moves

    def _rule_against(self, token: Card, picks: Answer, reserve: int) -> str:
        """Why `_allowed` leaves the token out."""
        me = self.me
        anted, force = self._after(picks)
        if token in OVERLOADS:
            if token in anted:
                return "each overload is anted once a beat"
            if force < OVERLOAD_COST:
                return f"an overload costs {OVERLOAD_COST} Force, with only {force} left"
            return f"your sealed finisher needs {reserve} Force"
        if token.costs:
            _, kind, count = self._own[token]
            if not self._own.keys().isdisjoint(anted):
                return f"{me.kit.name} antes {kind.name} once a beat"
            return f"it takes {count} {kind.name}, with only {me.tokens.count(kind)} left"
        if token in self._given or token not in me.tokens:
            return f"no {token.name} token is left"
        return f"{me.kit.name} antes one token a beat"

    def _reserve(self, sealed: Answer | None) -> int:
        return self.me.life if sealed and sealed[0][0] == "finisher" else 0

    def moves(self, picks: Answer) -> Sequence[Move]:
        return self.advised(picks, None) if picks else self._first_moves

    def advised(self, picks: Answer, sealed: Answer | None) -> Sequence[Move]:
        if picks and picks[-1] in (PASS, DONE):
            return ()
        reserve = self._reserve(sealed)
        return self._allowed(picks, reserve) if picks or reserve else self._first_moves

    def barred(self, picks: Answer, sealed: Answer | None) -> Iterator[tuple[Move, str]]:
        allowed = self.advised(picks, sealed)
        for move, token in self.tokens.items():
            if allowed and move not in allowed:
                yield move, self._rule_against(token, picks, self._reserve(sealed))

    def shorthand(self, picks: Answer, words: Words) -> tuple[Answer, Words]:
        """After a token, a player who passes means that there are no more."""
        return ((*picks, DONE), words[1:]) if picks and words[0] == "pass" else (picks, words)

    def prompt(self, picks: Answer) -> str:
        prompt = "Ante more, or say done." if picks else "Ante a token, or pass."
        if any(move in self.moves(picks) for move, _, _ in self._own.values()):
            return f"{prompt} {self.me.kit.warning}".strip()
        return prompt

    def text(self, move: Move) -> str:
        token = self.tokens.get(move)
        return f"ante {token.name.lower()}" if token else super().text(move)

    def detail(self, move: Move) -> str:
        token = self.tokens.get(move)
        if token in OVERLOADS:
            return f"{added_figures(token)} for {OVERLOAD_COST} Force"
        return token_text(token) if token else ""
