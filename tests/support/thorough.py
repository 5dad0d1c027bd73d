"""How hard the tests try."""

import os
from random import Random

THOROUGH = os.environ.get("FACEDOWN_TESTS_THOROUGH") == "1"


def sampled(cases, count, seed=1):
    """A seeded sample, in the cases' order, or all of them in a thorough run."""
    cases = list(cases)
    if THOROUGH or len(cases) <= count:
        return cases
    return [cases[index] for index in sorted(Random(seed).sample(range(len(cases)), count))]
