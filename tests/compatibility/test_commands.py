"""Today's code has every command, argument, option and station command of a release."""

import pytest
from compatibility.matches import GAMES
from compatibility.station import EDITS

pytestmark = pytest.mark.slow


def lost_in(old, new):
    """How a parameter takes less than it did, or means something else when it is left out."""
    losses = [
        f"{key} was {old[key]!r}, and is {new[key]!r}"
        for key in ("nargs", "multiple", "is_flag", "envvar", "default")
        if old[key] != new[key]
    ]
    losses += [f"no longer offers {each}" for each in old["choices"] if each not in new["choices"]]
    losses += ["is now required"] * (new["required"] and not old["required"])
    for bound, narrower in (("min", max), ("max", min)):
        was, now = old[bound], new[bound]
        if now is not None and (was is None or narrower(was, now) != was):
            losses.append(f"{bound} was {was}, and is {now}")
    return losses


def by_name(parameters):
    """An option under each of its flags, and an argument under its place."""
    arguments = [each for each in parameters if not each["flags"]]
    return {
        **{flag: each for each in parameters for flag in each["flags"]},
        **{f"argument {place}": each for place, each in enumerate(arguments, 1)},
    }


def test_every_command_argument_and_option(release, today, tmp_path):
    before, after = release.describe(tmp_path, "options"), today.describe(tmp_path, "options")
    assert "battlecon" in by_name(before["facedown deck list"])["argument 1"]["choices"]
    losses = [f"{command} is gone" for command in before if command not in after]
    for command in sorted(before.keys() & after.keys()):
        old, new = by_name(before[command]), by_name(after[command])
        for name in old | new:
            if name not in old:
                found = ["is new and required"] * new[name]["required"]
            else:
                found = lost_in(old[name], new[name]) if name in new else ["is gone"]
            losses += [f"{command}: {name} {loss}" for loss in found]
    assert not losses, "\n".join(losses)


def test_every_cheat_and_starter_that_an_option_names(release, today, tmp_path):
    lists = [["demo", game, "--cheat", "list", "--json"] for game in GAMES]
    lists += [["deck", "list", game, "--json"] for game in GAMES]
    for old, new in zip(*(each.run_all(tmp_path, lists) for each in (release, today)), strict=True):
        assert old.objects
        assert {each["name"] for each in old.objects} <= {each["name"] for each in new.objects}


def test_every_station_command_and_alias(release, today, tmp_path):
    words = release.describe(tmp_path, "station_words")
    assert {"fill", "rm"} <= {*words}
    asked = [(game, word) for game in EDITS for word in words]

    def meanings(program):
        """The help for a word begins with the command that it runs."""
        results = program.run_all(tmp_path, [["station", g, "help", word] for g, word in asked])
        pairs = zip(asked, results, strict=True)
        return {(*each, result.text.split()[0]) for each, result in pairs if result.code == 0}

    before = meanings(release)
    assert {word for _, word, _ in before} == {*words}
    assert before - meanings(today) == set()
