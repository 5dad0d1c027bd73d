"""`facedown simulate`: its seeds, its words and its `--json` fields."""


def simulate(run, *options):
    result = run("simulate", "battlecon", "--games", 6, "--json", *options)
    assert result.code == 0
    (figures,) = result.objects
    return figures


def test_simulate_counts_every_game(run):
    figures = simulate(run, "--seed", 1, "--bots", "random,random")
    assert figures["games"] == sum(figures["wins"]) + figures["draws"] == 6
    assert len(figures["wins"]) == 2
    assert figures["decisions"] > 6 * 10
    assert isinstance(figures["seconds"], float)


def test_a_simulation_depends_on_its_seed_and_fighters_alone(run):
    first = simulate(run, "--seed", 1)["digest"]
    assert simulate(run, "--seed", 1)["digest"] == first
    others = [("--seed", 2), ("--seed", -1), ("--seed", 1, "--decks", "karin,karin")]
    assert len({first, *(simulate(run, *options)["digest"] for options in others)}) == 4


def test_a_simulation_with_no_seed_can_be_repeated(run):
    figures = simulate(run)
    assert simulate(run, "--seed", figures["seed"])["digest"] == figures["digest"]


def test_simulate_reports_in_words(run):
    told = run("simulate", "battlecon", "--games", 2, "--seed", 5, "--decks", "karin,cadenza").out
    assert "2 games of BattleCON, seed 5." in told
    assert "Seat 1, random with Cadenza:" in told
