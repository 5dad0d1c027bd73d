"""Keeps the fuzz targets working, without atheris: each must get past its parser and be stopped."""

import inspect

import pytest
from fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_accepts_a_seed_and_refuses_junk(name):
    shallow = {"depth": 1} if "depth" in inspect.signature(TARGETS[name]).parameters else {}
    target = TARGETS[name](**shallow)
    assert any(map(target.run, target.seeds()))
    assert not target.run(b"\1" + b"\0\0\0!!" * 20)
