"""Today's code still plays every version of the rules as it was recorded."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from corpus.replayer import FOLDER, corpus_path, read_corpus, replay, rules_in_catalog

FILES = sorted(FOLDER.glob("*.json"))
PARTS = 4
SAMPLE = 8

each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)


def check(path, cases):
    assert cases
    corpus, changed = read_corpus(path), []
    for case in cases:
        where = f'{path.stem}, case "{case["name"]}"'
        try:
            ending, digest = replay(corpus, case)
        except Exception as error:
            error.add_note(f"While replaying {where}.")
            raise
        if (ending, digest) != (case["ending"], case["digest"]):
            changed.append(
                f"{where}: was {case['digest']} ({case['ending']}), is {digest} ({ending})"
            )
    if changed:
        heading = f"{len(changed)} of {len(cases)} cases changed. That needs a new rules version."
        pytest.fail("\n".join([heading, *changed]), pytrace=False)


def record(*arguments):
    command = [sys.executable, Path(__file__).parent, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_there_is_a_corpus_for_each_version_of_each_games_rules_and_no_other():
    assert sorted(corpus_path(*rules) for rules in rules_in_catalog()) == FILES
    for path in FILES:
        corpus = read_corpus(path)
        assert corpus_path(corpus["game"], corpus["rules_version"]) == path


@each_file
def test_a_sample_replays_as_recorded(path):
    cases = read_corpus(path)["cases"]
    designed = [case for case in cases if case["kept"] == "design" and case["seed"] == 0]
    rare = [case for case in cases if case["kept"] == "coverage"]
    check(path, designed + Random(path.name).sample(rare, min(SAMPLE, len(rare))))


@pytest.mark.slow
@pytest.mark.parametrize("part", range(PARTS))
@each_file
def test_every_case_replays_as_recorded(path, part):
    check(path, read_corpus(path)["cases"][part::PARTS])


def test_a_changed_case_is_named():
    path = corpus_path("battlecon", 1)
    case = read_corpus(path)["cases"][0]
    with pytest.raises(pytest.fail.Exception, match='battlecon-1, case "seed #0": was'):
        check(path, [{**case, "answers": case["answers"][:-1]}])


@pytest.mark.slow
def test_the_recorder_writes_a_corpus_that_replays_and_never_replaces_one(tmp_path):
    arguments = ["battlecon", "--seeds", "3", "--folder", tmp_path]
    assert record(*arguments).returncode == 0
    (path,) = tmp_path.glob("*.json")
    written = path.read_bytes()
    check(path, json.loads(written)["cases"])
    again = record(*arguments[:2], "2", *arguments[3:])
    assert (again.returncode, path.read_bytes()) == (1, written)
    assert "never rewritten" in again.stderr
