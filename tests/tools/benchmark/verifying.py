"""Verifying each game's typical log, beside the bare cost of its cryptography."""

import pickle
import subprocess
import sys
from collections import Counter
from pathlib import Path
from statistics import median

from cpu_work import PLAYED
from figure import Figure
from playouts import best_bot
from processes import FACEDOWN, wall_milliseconds

from facedown.engines.bots import BOTS
from facedown.engines.decision import Decision

from support.pair import Pair, terms_for

MATCHES = RUNS = 5


class BotPair(Pair):
    def __init__(self, seed, game):
        super().__init__(seed, terms_for(game.name))
        self._bots = [BOTS[best_bot(game)](self.random) for _ in self.signers]

    def act(self, seat):
        signer = self.signers[seat]
        if signer.question is None:
            return super().act(seat)
        decision = Decision(signer.question, signer.sealed)
        while decision.moves:
            decision.pick(self._bots[seat].pick(self.referees[seat].game, decision))
        return self.send(seat, signer.answer(decision.picks))


def typical_log(game):
    logs = [BotPair(seed, game).play().log() for seed in range(MATCHES)]
    return sorted(logs, key=len)[MATCHES // 2]


def cold(*arguments):
    command = [sys.executable, Path(__file__).with_name("cold_verify.py"), *arguments]
    return [*map(float, subprocess.check_output(command).split())]


def verifying(folder):
    log, calls = folder / "typical.fdlog", folder / "calls"
    for game in PLAYED:
        size = log.write_bytes(typical_log(game)) / 1000
        cold("record", log, calls)
        made = Counter(name for name, _ in pickle.loads(calls.read_bytes()))
        runs = [cold("time", log, calls) for _ in range(RUNS)]
        ours, bare = map(median, zip(*runs, strict=True))
        ratio = median(whole / least for whole, least in runs)
        yield Figure(
            f"Verifying a {game.title} log ({best_bot(game)} bots)",
            f"{1000 * ours:.0f} ms, {ratio:.2f} times the reference",
            "at most 1.3",
            ratio <= 1.3,
            f"{1000 * bare:.0f} ms for its {made['crypto_sign_open']:,} signatures and "
            f"{made['crypto_scalarmult_ed25519_noclamp']:,} multiplications alone",
        )
        seconds = wall_milliseconds([FACEDOWN, "verify", log], RUNS) / 1000
        yield Figure(
            f"`facedown verify` on that {game.title} log",
            f"{seconds:.2f} s and {size:.0f} kB",
            "under 1 s and 500 kB",
            seconds < 1 and size < 500,
            f"{wall_milliseconds([FACEDOWN, '--help'], RUNS) / 1000:.2f} s for `--help`",
        )
