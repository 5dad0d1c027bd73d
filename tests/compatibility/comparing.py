"""What today's JSON has lost of a release's. A new field is never a loss."""

from collections import defaultdict

# Text for people, which may be reworded.
WORDING = {"about", "details", "events", "message", "offence", "prompt", "reason", "text"}
# Objects whose keys are data, such as the names of cards.
MAPS = {"cards", "chart", "groups", "overrides"}


def lost_values(old, new, free=(), path="$"):
    """Each place where `new` lacks a value of `old`, but for wording and the `free` fields."""
    if type(old) is not type(new):
        return [f"{path}: {old!r} became {new!r}"]
    if isinstance(old, list) and len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return [loss for at, pair in pairs for loss in lost_values(*pair, free, f"{path}[{at}]")]
    if not isinstance(old, dict):
        return [] if old == new else [f"{path}: {old!r} became {new!r}"]
    losses = []
    for key, value in old.items():
        if key not in new:
            losses.append(f"{path}.{key} is gone")
        elif key not in WORDING and key not in free:
            losses += lost_values(value, new[key], free, f"{path}.{key}")
        elif value is not None and type(value) is not type(new[key]):
            losses.append(f"{path}.{key}: {value!r} became {new[key]!r}")
    return losses


def lost_fields(old, new):
    """Each field of the objects `old` that `new` lacks, or never has with the same type."""
    before, after = _types(old), _types(new)
    return [
        f"{path}: {sorted(types)} became {sorted(after[path]) or 'nothing'}"
        for path, types in before.items()
        if not types <= after[path]
    ]


def _types(objects):
    found = defaultdict(set)

    def visit(value, path, name=None):
        found[path].add(type(value).__name__)
        if isinstance(value, list):
            for item in value:
                visit(item, f"{path}[]")
        elif isinstance(value, dict):
            for key, item in value.items():
                visit(item, f"{path}.{'*' if name in MAPS else key}", key)

    for each in objects:
        visit(each, each.get("event", "$"))
    return found


def assert_same_answers(release, today, homes, commands, lost=lost_values):
    """Each runs the commands with --json in its own home. Returns the release's results."""
    with_json = [[*command, "--json"] for command in commands]
    before, after = release.run_all(homes[0], with_json), today.run_all(homes[1], with_json)
    losses = []
    for command, old, new in zip(commands, before, after, strict=True):
        found = [f"exit {old.code} became {new.code}"] * (old.code != new.code)
        found += lost(old.objects, new.objects)
        losses += [f"{' '.join(map(str, command))}: {loss}" for loss in found[:5]]
    assert not losses, "\n".join(losses)
    return before
