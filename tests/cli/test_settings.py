"""settings.toml, as people and their editors write it."""

import pytest

from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.settings import load_settings
from facedown.p2p.storage.home import Home

SAMPLE = '# Mine\nname = "Zoë Ada"\nrelay = "127.0.0.1:4001"\n'


@pytest.mark.parametrize(
    "data",
    [
        *(SAMPLE.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.replace("\n", "\r").encode(),
        SAMPLE.replace(" ", "\N{NO-BREAK SPACE}").encode(),
        f"version = 1\n{SAMPLE}".encode(),
    ],
    ids=["utf-8", "bom", "utf-16", "cp1252", "crlf", "cr", "no-break spaces", "version"],
)
def test_any_editor_may_save_it(home, data):
    (home / "settings.toml").write_bytes(data)
    settings = load_settings(Home(home))
    assert (settings.name, str(settings.relay)) == ("Zoë Ada", "127.0.0.1:4001")


def test_an_option_beats_a_setting(run, home):
    (home / "settings.toml").write_text(SAMPLE, encoding="utf-8")

    def name(*options):
        return run("practice", "battlecon", "--json", *options).objects[0]["players"][0]

    assert (name(), name("--name", "Bo")) == ("Zoë Ada", "Bo")
    assert str(PlayOptions().network().relay) == "127.0.0.1:4001"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name = Ada", 'line 1, column 8). Each line looks like: name = "Alice"'),
        ('nmae = "Ada"', "there is no setting called 'nmae'. The settings are: name, relay, "),
        ("name = 7", "setting name: put its value in double quotes."),
        ('name = ""', "setting name: a name has 1 to 40 characters."),
        ('relay = "here:there"', "setting relay: "),
        ("version = 2", "is not version 1"),
        ("#" * 70_000, "so it is not a settings file"),
        ("name = " + "[" * 5000, "Each line looks like"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_names_the_file_and_the_cause(run, home, text, message):
    (home / "settings.toml").write_text(text)
    result = run("host", "battlecon")
    assert result.code == 6
    assert result.err.startswith(str(home / "settings.toml"))
    assert message in result.err


def test_the_command_changes_one_line_and_keeps_the_rest(run, home):
    path = home / "settings.toml"
    path.write_text(SAMPLE, encoding="utf-8")
    for change in (["name", 'A "b"', "\\c"], ["bell", "OFF"], ["relay", "--reset"]):
        assert run("settings", *change).code == 0
    assert path.read_text(encoding="utf-8") == '# Mine\nname = "A \\"b\\" \\\\c"\nbell = false\n'
    values = {each["name"]: each["value"] for each in run("settings", "--json").objects}
    assert (values["name"], values["bell"], values["relay"]) == ('A "b" \\c', False, None)


def test_a_new_file_has_a_version(run, home):
    run("settings", "stops", "all")
    assert (home / "settings.toml").read_text() == 'version = 1\nstops = "all"\n'


@pytest.mark.parametrize(
    ("change", "code", "message"),
    [
        (["bell", "loud"], 2, "Setting bell: use on or off."),
        (["volume"], 2, "There is no setting called 'volume'"),
        (["--reset"], 2, "one setting's name"),
        (["bell", "off"], 6, "Each line looks like"),
    ],
)
def test_a_refused_change_leaves_the_file_alone(run, home, change, code, message):
    (home / "settings.toml").write_text("name = Ada")
    result = run("settings", *change)
    assert (result.code, (home / "settings.toml").read_text()) == (code, "name = Ada")
    assert message in result.err


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("name = Ada\nbell = false\n", 'bell = false\nname = "Bo"\n'),
        ('name = "Ada"  # mine\n', 'name = "Bo"  # mine\n'),
        ('name = """\nAda"""\n', 'name = "Bo"\n'),
    ],
    ids=["faulty", "commented", "two lines"],
)
def test_a_change_replaces_the_value_however_it_was_written(run, home, before, after):
    (home / "settings.toml").write_text(before)
    assert run("settings", "name", "Bo").code == 0
    assert (home / "settings.toml").read_text() == after
