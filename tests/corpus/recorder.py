"""Plays seeded matches of a game under its newest rules, and keeps some as its corpus."""

import json
from itertools import chain
from random import Random

from corpus import musters
from corpus.designed_sets import DESIGNED
from corpus.players import KeenPlayer, MirrorPlayer, Player
from corpus.replayer import FILE_VERSION, DigestedMatch, compact, new_game, replay
from coverage import Coverage

from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.catalog import GAMES

from support.own_cards import MAKERS, example_set

PLAIN_SEEDS = 200  # kept whatever they cover
STEERED_SEEDS = 4  # likewise, for each way of steering
# The fighters allowed, and the words of the moves to favour. Each also goes for its finishers.
STEERING = [
    (["luc"], ["fusion"]),
    (["luc"], ["fusion", "grasp"]),
    (["luc"], ["finisher", "guard"]),
    (["khadath", "karin"], ["feral", "evacuation", "blight"]),
]
MOST_ANSWERS = 5000
MOST_MUSTER_DECKS = 6
STYLES = ["random", "busy", "careless"] * 3 + ["smart", "idle"]  # the smart bots are slow


def _as_stored(data):
    return json.loads(json.dumps(data))


class Recorder:
    def __init__(self, name, rules_version):
        self._name, self._game, self._version = name, GAMES[name], rules_version
        self._head = {"version": FILE_VERSION, "game": name, "rules_version": rules_version}
        self._sets = {}

    def record(self, seeds):
        """The designed cases, the first seeds, and each later one that runs a new branch."""
        cases, reached = [], set()
        steered = self._steered(seeds // 10) if self._name == "battlecon" else ()
        for case in chain(self._designed(), map(self._seeded, range(seeds)), steered):
            branches = self._branches(case)
            if case["kept"] != "design" and not branches <= reached:
                case["kept"] = "coverage"
            if case["kept"]:
                cases.append(case)
            reached |= branches
        return self._corpus(cases)

    def _designed(self):
        for set_name, (data, styles) in DESIGNED.get((self._name, self._version), {}).items():
            self._sets[set_name] = _as_stored(data)
            for seed, style in enumerate(styles):
                yield self._drawn(seed, set_name, style) | {"kept": "design"}

    def _seeded(self, seed):
        case = self._drawn(seed, self._set_for(seed), STYLES[seed % len(STYLES)])
        return case | {"kept": "seed" if seed < PLAIN_SEEDS else None}

    def _steered(self, seeds):
        """BattleCON has no card sets, so its rare rules are reached by how it is played."""
        fighters = self._game.default_options()["fighters"]
        case = self._play("mirror", 0, None, {"fighters": fighters[:1]}, MirrorPlayer())
        yield case | {"kept": "design"}
        for allowed, words in [*(([each], ["finisher"]) for each in fighters), *STEERING]:
            for seed in range(seeds):
                name = " ".join([*allowed, *words])
                player = KeenPlayer(words, Random(f"{name} {seed}"))
                case = self._play(name, seed, None, {"fighters": allowed}, player)
                yield case | {"kept": "design" if seed < STEERED_SEEDS else None}

    def _set_for(self, seed):
        if not (reader := self._game.card_reader):
            return None
        has_new_words = self._name in MAKERS and self._version > 1  # which the built-in set lacks
        if has_new_words and seed % 5 == 0 and seed % 25:
            name, data = "example", example_set(self._name).data
        elif seed % 5 < (1 if has_new_words else 2):
            name, data = "built-in", reader.built_in(self._version).data
        elif self._name in MAKERS:
            name = f"random {seed // 5}"
            data = self._sets.get(name) or self._random_set(name)
        else:
            name, data = "barracks", musters.OWN_SET
        if name not in self._sets:
            self._sets[name] = _as_stored(data)
        return name

    def _random_set(self, name):
        random = Random(name)
        while True:
            try:
                return self._game.card_reader(
                    MAKERS[self._name].random_set(random, self._version), self._version
                ).data
            except BadCardSet:
                continue

    def _options(self, set_data, random):
        options = self._game.default_options()
        if self._name == "muster":
            wanted = musters.format_for(self._game.card_reader(set_data, self._version), random)
            return {"format": wanted.as_table()}
        if "fighters" in options and random.random() < 0.3:
            return {"fighters": random.sample(options["fighters"], random.randint(1, 3))}
        return {"format": random.choice(self._game.formats)} if self._game.formats else options

    def _drawn(self, seed, set_name, style):
        """A match whose options are left to chance."""
        random = Random(f"{self._name} {set_name} {seed}")
        options = _as_stored(self._options(self._sets.get(set_name), random))
        player = musters.Musterer(random) if self._name == "muster" else Player(style, random)
        return self._play(set_name or "seed", seed, set_name, options, player)

    def _play(self, name, seed, set_name, options, player):
        game = new_game(self._name, self._version, options, self._sets.get(set_name))
        match, answers = DigestedMatch(game, seed), []
        most = MOST_ANSWERS if game.has_play else MOST_MUSTER_DECKS
        while match.waiting and len(answers) < most:
            answers.append(player.answer(match.table))
            match.give(answers[-1])
        return {
            "name": f"{name} #{seed}",
            "kept": None,
            "seed": seed,
            "set": set_name,
            "options": options,
            "ending": match.ending(),
            "digest": match.digest(),
            "answers": answers,
        }

    def _branches(self, case):
        """Those that a replay runs, which leaves out whatever only the players did."""
        corpus = self._corpus([case])
        coverage = Coverage(data_file=None, branch=True, include="*/engines/*", config_file=False)
        with coverage.collect():
            found = replay(corpus, corpus["cases"][0])
        if found != (case["ending"], case["digest"]):
            raise RuntimeError(f"{self._name}, {case['name']}: its replay differs")
        data = coverage.get_data()
        return {(path, arc) for path in data.measured_files() for arc in data.arcs(path)}

    def _corpus(self, cases):
        """Each distinct answer is stored once, and a case lists their places."""
        places = {}
        cases = [
            case | {"answers": [places.setdefault(each, len(places)) for each in case["answers"]]}
            for case in cases
        ]
        sets = {case["set"]: self._sets[case["set"]] for case in cases if case["set"]}
        return self._head | {"sets": sets, "answers": _as_stored([*places]), "cases": cases}


def file_text(corpus):
    """JSON with a line for each set and each case."""
    parts = {key: compact(value) for key, value in corpus.items()}
    sets = [f"\n{compact(name)}:{compact(data)}" for name, data in corpus["sets"].items()]
    parts["sets"] = "{" + ",".join(sets) + "}"
    parts["cases"] = "[" + ",".join(f"\n{compact(case)}" for case in corpus["cases"]) + "]"
    return "{" + ",\n".join(f"{compact(key)}:{part}" for key, part in parts.items()) + "}\n"
