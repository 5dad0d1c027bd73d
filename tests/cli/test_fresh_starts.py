"""Forked tests begin with everything imported, which hides a fault in a lazy import."""

import ast
import importlib
import importlib.util
import subprocess
import sys
from pathlib import Path

import click
import networkx
import pytest

from facedown.cli.main import facedown as root

from support.arbiters import start_arbiter
from support.entrants import LiveLeague
from support.leagues import FolderLeague
from support.namespaces import eventually
from support.thorough import THOROUGH

pytestmark = pytest.mark.slow

TESTS = Path(__file__).resolve().parents[1]
LOG = TESTS / "fixtures/logs/resignation.fdlog"
PLAYED = ["battlecon", "soldiers", "keeps", "cities"]
OPTIONAL = {"miniupnpc"}  # not installed on every platform


def ran(facedown, *arguments, typed=(), code=0, **more):
    process = facedown(*arguments, fresh=True, **more)
    if typed:
        process.type(*typed)
    assert process.finish() == code, process.stderr
    assert process.stdout or process.stderr
    return process


def plainly(*arguments, **more):
    return lambda facedown: ran(facedown, *arguments, **more)


def host_and_join(facedown):
    host = facedown("host", "muster", "--port", 0, "--name", "Ada", "--json", fresh=True)
    invite = host.next("invite")["invite"]
    ran(facedown, "join", invite, "--name", "Bob", "--bot", "smart", home="guest")
    assert host.finish() == 0


def watch(facedown):
    host = facedown("host", "muster", "--port", 0, "--watchers", "--json", fresh=True)
    invite = host.next("invite")
    watcher = facedown("watch", invite["watch"], home="watcher", fresh=True)
    eventually(lambda: "Watching." in watcher.stderr)
    facedown("join", invite["invite"], "--bot", "smart", home="guest")
    assert (watcher.finish(), "Verdict: valid" in watcher.stdout) == (0, True)


def after_a_match(*arguments):
    def run(facedown):
        host_and_join(facedown)
        ran(facedown, *arguments)

    return run


def resume(facedown):
    ran(facedown, "practice", "battlecon", "--json", code=3)
    ran(facedown, "resume", typed=["resign"])


def discard(facedown):
    match = ran(facedown, "practice", "battlecon", "--json", code=3).events[0]["match"]
    ran(facedown, "discard", match, "--yes")


def relay(facedown):
    process = facedown("relay", "--port", 0, "--json", fresh=True)
    ran(facedown, "doctor", "--port", 0, "--relay", process.next("listening")["address"])


def arbiter(facedown):
    code = start_arbiter(facedown, "arbiter", fresh=True).code
    host = facedown("host", "muster", "--port", 0, "--arbiter", code, "--json", fresh=True)
    invite = host.next("invite")["invite"]
    ran(facedown, "join", invite, "--arbiter", code, "--bot", "smart", home="guest")
    assert host.finish() == 0


def check_deck(facedown):
    shown = ran(facedown, "deck", "show", "keeps", "warhost")
    file = shown.home.with_name("deck.txt")
    file.write_text(shown.stdout, encoding="utf-8")
    ran(facedown, "deck", "check", "keeps", file)


def publish_deck(facedown):
    point = ran(facedown, "deck", "fingerprint", "cities", "nord").stdout.strip()
    shown = ran(facedown, "deck", "reveal", point)
    file = shown.home.with_name("deck.json")
    file.write_text(shown.stdout, encoding="utf-8")
    ran(facedown, "deck", "verify", file, point)


def new_league(facedown):
    folder = ran(facedown, "settings").home.with_name("cup")
    ran(facedown, "league", "new", folder, "--game", "keeps")


def on_a_league(command, *options):
    def run(facedown):
        with FolderLeague(ran(facedown, "settings").home.parent, 2) as cup:
            ran(facedown, "league", command, cup.finish().folder, *options)

    return run


def run_a_league(facedown):
    new_league(facedown)
    folder = ran(facedown, "settings").home.with_name("cup")
    ran(facedown, "league", "run", folder, "--port", 0, typed=["tables", "standings", "quit"])


def join_a_league(facedown):
    cup = LiveLeague(facedown, ran(facedown, "settings").home.parent, "keeps")
    ran(facedown, "league", "join", cup.code, "--deck", "warhost", typed=["leave"], code=3)


def play_in_a_league(facedown):
    home = ran(facedown, "settings").home
    cup = LiveLeague(facedown, home.parent, "battlecon", "--players", 2)
    cup.enter(home.name, "Bo")
    cup.players[home.name].kill()
    ran(facedown, "league", "play", typed=["resign"])


def watch_a_league(facedown):
    cup = LiveLeague(facedown, ran(facedown, "settings").home.parent, "keeps")
    ran(facedown, "league", "watch", cup.watch_code)


def write_page(facedown):
    page = ran(facedown, "settings").home.with_name("page.html")
    ran(facedown, "replay", LOG, "--html", page)


# Boards, bots and lessons are imported by a game's name, so those commands run for each game.
RUNS = {
    "facedown": [plainly(typed=["help", "quit"])],
    "arbiter": [arbiter],
    "cards": [plainly("cards", game) for game in [*PLAYED, "muster"]],
    "completion": [plainly("completion", "bash")],
    "deck check": [check_deck],
    "deck fingerprint": [plainly("deck", "fingerprint", "keeps", "warhost")],
    "deck reveal": [plainly("deck", "reveal", "0", code=2)],
    "deck verify": [publish_deck],
    "deck list": [plainly("deck", "list", "muster")],
    "deck show": [plainly("deck", "show", "cities", "nord")],
    "demo": [plainly("demo", "muster"), plainly("demo", "--cheat", "illegal-move", code=1)],
    "discard": [discard],
    "doctor": [plainly("doctor", "--port", 0)],
    "forget": [after_a_match("forget", "Bob")],
    "games": [plainly("games")],
    "host": [host_and_join],
    "join": [host_and_join],
    "league join": [join_a_league],
    "league new": [new_league],
    "league play": [play_in_a_league],
    "league run": [run_a_league],
    "league standings": [on_a_league("standings", "--html", "--csv")],
    "league verify": [on_a_league("verify")],
    "league watch": [watch_a_league],
    "learn": [plainly("learn", game) for game in PLAYED],
    "matches": [after_a_match("matches")],
    "practice": [plainly("practice", game, code=3) for game in PLAYED],
    "relay": [relay],
    "replay": [plainly("replay", LOG, "--all"), write_page],
    "resume": [resume],
    "rules": [plainly("rules", "keeps", "flying")],
    "settings": [plainly("settings", "name", "Ada")],
    "simulate": [
        plainly("simulate", game, "--games", 1, "--bots", "smart,random") for game in PLAYED
    ],
    "station": [
        plainly("station", typed=["starter", "new Mine", "fill", "save"]),
        plainly("station", "keeps", "new Mine from warhost"),
    ],
    "verify": [plainly("verify", LOG.parent, code=1)],
    "watch": [watch],
}


def commands_in(group):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from (f"{name} {each}" for each in commands_in(command))
        else:
            yield name


@pytest.mark.parametrize("command", ["facedown", *commands_in(root)])
def test_a_command_runs_in_a_new_interpreter(facedown, command):
    assert RUNS.get(command), f"Add a way to run `{command}` to RUNS."
    for run in RUNS[command]:
        run(facedown)


def modules_in(layer):
    """Each module's name and file. `__main__` would run the program."""
    (folder,) = map(Path, importlib.import_module(f"facedown.{layer}").__path__)
    found = {
        ".".join(["facedown", layer, *path.relative_to(folder).with_suffix("").parts]): path
        for path in sorted(folder.rglob("*.py"))
        if path.stem != "__main__"
    }
    assert len(found) > 1
    return {name.removesuffix(".__init__"): path for name, path in found.items()}


every_layer = pytest.mark.parametrize("layer", ["cli", "engines", "p2p", "protocol"])

# Only the libraries are loaded before each fork, so each module is the first of facedown's.
FIRST_IMPORTS = """
import importlib, os, sys
import click, cryptography.x509, msgpack, nacl.bindings, prompt_toolkit, trio

failed = []
for name in sys.argv[1:]:
    if not os.fork():
        importlib.import_module(name)
        os._exit(0)
    failed += [name] * bool(os.wait()[1])
print(*failed, end="")
"""


def in_a_cycle(modules):
    """Only where an import can lead back to its module does it matter which comes first."""
    graph = networkx.DiGraph()
    for name, path in modules.items():
        named = {name}
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not getattr(node, "level", 0)
                within = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                named |= {within + each.name for each in node.names}
        loaded = {each.rsplit(".", up)[0] for each in named for up in range(each.count("."))}
        graph.add_edges_from((name, other) for other in loaded & modules.keys())
    cycles = networkx.strongly_connected_components(graph)
    return {name for cycle in cycles if len(cycle) > 1 for name in cycle}


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
@every_layer
def test_every_module_can_be_the_first_imported(layer):
    modules = modules_in(layer)
    first = modules if THOROUGH else sorted(in_a_cycle(modules))
    command = [sys.executable, "-P", "-c", FIRST_IMPORTS, *first]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr


def imports_in_functions(tree):
    functions = [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef)]
    inside = {node for function in functions for node in ast.walk(function)}
    return [node for node in inside if isinstance(node, ast.Import | ast.ImportFrom)]


def is_for_another_platform(node):
    name = (node.names[0].name if isinstance(node, ast.Import) else node.module or "").split(".")[0]
    return name in sys.stdlib_module_names | OPTIONAL and not importlib.util.find_spec(name)


@every_layer
def test_every_import_inside_a_function_resolves(layer):
    lines = [
        f"__package__ = {name if path.stem == '__init__' else name.rpartition('.')[0]!r}; "
        f"{ast.unparse(node)}  # {path}:{node.lineno}"
        for name, path in modules_in(layer).items()
        for node in imports_in_functions(ast.parse(path.read_bytes()))
        if not is_for_another_platform(node)
    ]
    script = "import sys\nfor line in sys.stdin:\n    print(line, end='')\n    exec(line, {})"
    command = [sys.executable, "-P", "-c", script]  # since importing Twisted's reactor installs it
    done = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout.splitlines()[-1] + "\n" + done.stderr
