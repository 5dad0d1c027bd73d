"""`host --fingerprint` and `join --fingerprint`."""

import pytest

from facedown.cli.match_setup.deck_fingerprint import objection_to
from facedown.cli.match_setup.play_options import PlayOptions
from facedown.p2p.storage.journal import read_journal

from support.fingerprints import in_league, naming_both, with_fighters, with_fingerprints
from support.namespaces import eventually
from support.pair import quick_terms, terms_for
from support.small_set import deck_list

slow = pytest.mark.slow


@pytest.fixture
def hosted(facedown, small, knights):
    def host(*more):
        own = "--cards", small, "--deck", knights, "--bot", "random", "--name", "Ada"
        return facedown("host", "soldiers", "--json", "--port", 0, *own, *more, home="ada")

    return host


def test_a_person_must_name_a_deck(run):
    result = run("host", "soldiers", "--fingerprint")
    assert (result.code, "add --deck" in result.err) == (2, True)
    assert run("host", "battlecon", "--fingerprint", "--fighter", "luc").code == 6


def test_a_deck_that_has_changed_is_refused(run, small, knights, home, monkeypatch):
    point = run("deck", "fingerprint", "soldiers", knights, "--cards", small).out
    knights.write_text(deck_list("Knight").replace("1 Knight N", "1 Peasant A"), encoding="utf-8")
    monkeypatch.chdir(knights.parent)
    result = run("host", "soldiers", "--fingerprint", "--cards", small, "--deck", knights.name)
    assert result.code == 6
    assert f"its fingerprint, {point[:12]}, was made: -1 Knight N, +1 Peasant A." in result.err
    assert len([*(home / "fingerprints").iterdir()]) == 1


def test_only_a_league_plays_a_leagues_terms():
    stated = with_fingerprints(quick_terms("cities"))
    for terms in (in_league(terms_for()), with_fighters(), naming_both(stated)):
        assert "league's game" in objection_to(terms, PlayOptions())
    assert objection_to(stated, PlayOptions()) is None


@slow
def test_it_is_refused_without_the_term_and_the_invite_stays_open(run, hosted, small, home):
    join = "join", hosted().next("invite")["invite"], "--cards", small, "--json"
    refused = run(*join, "--fingerprint")
    assert (refused.code, "no deck fingerprints" in refused.objects[-1]["message"]) == (6, True)
    assert run(*join, lines=["resign"]).events("end")[0]["fingerprints"] == []
    (journal,) = (home / "matches").iterdir()
    assert "fingerprint" not in read_journal(journal)[0]  # which an earlier release would refuse


@slow
def test_a_guest_is_shown_the_term_and_asked_for_a_deck(run, hosted, small, knights):
    invite = hosted("--fingerprint").next("invite")["invite"]
    point = run("deck", "fingerprint", "soldiers", knights, "--cards", small).out.strip()
    lines = ["yes", f"file {knights}", "resign"]
    result = run("join", invite, "--cards", small, "--fingerprint", lines=lines)
    assert "Each player may prove a deck fingerprint" in result.told
    assert f"Your deck has the fingerprint {point}" in result.told
    assert result.code == 0


@slow
def test_a_watched_series_proves_them_in_every_game(run, facedown, hosted, small, knights):
    host = hosted("--fingerprint", "--best-of", 3, "--watchers")
    invite = host.next("invite")
    watcher = facedown("watch", invite["watch"], "--json", home="watcher")
    eventually(lambda: "Watching." in watcher.stderr)
    point = run("deck", "fingerprint", "soldiers", knights, "--cards", small).out.strip()
    own = "--cards", small, "--deck", knights, "--fingerprint", "--json"
    guest = facedown("join", invite["invite"], *own)
    for _ in range(2):
        guest.next("ask")
        guest.type("resign")
        end = guest.next("end")
        assert (end["fingerprints"][1], end["fingerprints_proved"]) == (point, [True, True])
        assert f"Its new one is {end['fingerprints'][0]}" in host.stderr
        assert watcher.next("end")["fingerprints_proved"] == [True, True]
    replayed = run("replay", end["file"], "--hand", "--all")
    assert (replayed.code, f"{point}, proved" in replayed.told) == (0, True)
    assert run("replay", end["file"], "--html", small.with_suffix(".html")).code == 0
    assert all(each["fingerprints"][1] == point for each in run("matches", "--json").objects)


@slow
def test_a_match_resumes_and_proves_it_with_the_journal_alone(facedown, tmp_path):
    """In Keeps a player places their Keeps between stating a fingerprint and proving it."""
    options = "--fingerprint", "--json"
    host = facedown("host", "keeps", "--port", 0, "--bot", "random", *options, home="ada")
    guest = facedown("join", host.next("invite")["invite"], *options)
    assert "Which Keep" in guest.next("ask")["prompt"]
    guest.kill()
    (stored,) = (tmp_path / "home/fingerprints").iterdir()
    stored.unlink()
    guest = facedown("resume", "--json")
    while not (ask := guest.next("ask"))["view"]["hand"]:
        guest.type(ask["moves"][0])
    guest.type("resign")
    end = guest.next("end")
    assert (end["fingerprints"][1], end["fingerprints_proved"]) == (stored.stem, [True, True])
