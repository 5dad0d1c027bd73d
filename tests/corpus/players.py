"""The players whose answers are recorded. A replay never runs them."""

from facedown.engines.bots import GamesOwnBot
from facedown.engines.cardsets.deck_choice import DeckChoice, kinds_in
from facedown.engines.decision import Decision
from facedown.engines.questions import DONE, PASS

STOPS = (PASS, DONE, ("bluff",))
OVERLOADS = [("ante", name) for name in ("power", "priority", "guard")]
# How often each style carries on when it could stop. None leaves that to chance, or to the bot.
EAGERNESS = {
    "random": None,
    "smart": None,
    "careless": 0.8,
    "busy": 0.9,
    "tireless": 1,
    "idle": 0.1,
}


class Player:
    """Plays both seats. A careless one also gives answers that are refused, or prove false."""

    def __init__(self, style, random):
        self._style, self._random, self._bot = style, random, GamesOwnBot(random)

    def answer(self, table):
        decision, random = table.decision(), self._random
        question, careless = decision.question, self._style == "careless"
        if isinstance(question, DeckChoice) and random.random() < 0.25:
            return self._own_list(table.game, question)
        if careless and random.random() < 0.02:
            return self._unadvised(question)
        while decision.moves:
            decision.pick(self._pick(table.game, decision))
        answer = decision.picks
        return self._altered(answer) if careless and random.random() < 0.2 else answer

    def _pick(self, game, decision):
        random, eagerness = self._random, EAGERNESS[self._style]
        if self._style == "smart" and not decision.question.picks_deck and random.random() < 0.9:
            return self._bot.pick(game, decision)
        if eagerness is None:
            return random.choice(decision.moves)
        stop = random.random() >= eagerness
        moves = [move for move in decision.moves if move != ("mulligan",)]
        return random.choice([move for move in moves if (move in STOPS) == stop] or moves)

    def _own_list(self, game, question):
        """A starter with some cards changed, which may or may not leave it legal."""
        random, card_set = self._random, game.card_set
        kinds = kinds_in(card_set, (random.choice(question.moves(())),))
        if card_set.quotas() and random.random() < 0.5:  # so few changes would never miss one
            return (("list", *random.sample(card_set.deck_rules.pools[""], len(kinds))),)
        dealt = card_set.declared(kinds)[1]
        for _ in range(random.randint(0, 2)):
            kinds.remove(random.choice([kind for kind in kinds if kind in dealt]))
        pool = [kind for kinds in card_set.pools().values() for kind in kinds]
        return (("list", *kinds, *random.choices(pool, k=random.randint(0, 2))),)

    def _unadvised(self, question):
        picks = ()
        while moves := question.moves(picks):
            picks += (self._random.choice(moves),)
        return picks

    def _altered(self, answer):
        """Cut short, run on, or with numbers moved by one, as in another way to pay."""
        random = self._random
        at = random.randrange(len(answer))
        move = [*answer[at]]
        numbers = [place for place, part in enumerate(move) if isinstance(part, int)]
        if not numbers or random.random() < 0.2:
            return random.choice([answer[:-1], (*answer, answer[at])])
        if len(numbers) > 2:  # the first is the card, and the rest its payment
            numbers = random.sample(numbers[1:], len(numbers) - 1)
            numbers.sort(key=lambda place: not move[place])
            move[numbers[0]] -= random.choice([0, 1, 1, 1])
            move[random.choice(numbers)] += random.choice([0, 1, 1, 2])
        else:
            move[random.choice(numbers)] += random.choice([-1, 1])
        return (*answer[:at], tuple(move), *answer[at + 1 :])


class KeenPlayer:
    """For BattleCON. Makes a move with one of the words if it can, and saves its Force."""

    def __init__(self, words, random):
        self._words, self._random = {*words}, random

    def answer(self, table):
        decision = Decision(table.waiting[0], None)  # not warned of what its sealed attack needs
        while moves := decision.moves:
            wanted = [move for move in moves if not self._words.isdisjoint(move)]
            thrifty = [move for move in moves if move not in OVERLOADS]
            decision.pick(self._random.choice(wanted or thrifty))
        return decision.picks


class MirrorPlayer:
    """Both seats make the same moves, so every attack clashes."""

    def answer(self, table):
        decision = table.decision()
        while decision.moves:
            decision.pick(decision.moves[-1])
        return decision.picks
