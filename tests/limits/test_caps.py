"""Whatever a peer or a file does, memory and time stay under a cap that the system enforces."""

import sys

import pytest
from limits.capped import cases_in, run_capped
from limits.page import STATED

MODULES = [
    "records",
    "connecting",
    "peers",
    "punching",
    "watchers",
    "leagues",
    "arbiters",
    "organisers",
    "loops",
    "card_sets",
    "sheets",
    "lists",
    "station",
    "typed",
]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")


@on_linux
@pytest.mark.parametrize("module", MODULES)
@pytest.mark.slow
def test_each_case_ends_under_the_caps(module, tmp_path):
    code, output = run_capped(module, tmp_path)
    assert code == 0, output
    assert output.split() == [each.__name__ for each in cases_in(module)]


def test_each_stated_limit_has_a_case():
    tried = {name for module in MODULES for each in cases_in(module) for name in each.limits}
    assert tried == STATED.keys()


@on_linux
@pytest.mark.slow
def test_the_cap_on_memory_is_real(tmp_path):
    code, output = run_capped("greedy", tmp_path)
    assert (code, output.split()[-1]) == (1, "MemoryError")
