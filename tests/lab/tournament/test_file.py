"""Tournament files, and the keys of their matches. No match is played."""

import re
import shutil
from pathlib import Path

import pytest
from support.paths import DOCS, SAMPLES

import fireteam as ft
from fireteam.lab.jobs import digests
from fireteam.lab.tournament import schedule
from fireteam.lab.tournament.file import read_tournament
from fireteam.lab.tournament.schedule import Schedule


def keys(path):
    return {(each.red.name, each.blue.name, each.seed): each.key for each in Schedule(read_tournament(path))}


def replayed(before, path):
    """The teams that are in every match whose key has changed."""
    changed = [set(match[:2]) for match, key in keys(path).items() if key not in before.values()]
    return set.intersection(*changed) if changed else set()


def test_the_sample_of_version_1():
    tournament = read_tournament(SAMPLES / "tournament-v1.toml")
    assert [entry.name for entry in tournament.entries] == ["posh", "stock@3", "mute"]
    assert tournament.pairs == [("posh", "stock@3"), ("posh", "mute")]
    assert tournament.entries[2].variables == {"radio": False}
    assert (list(tournament.seeds), len(Schedule(tournament))) == ([10, 11, 12], 2 * 2 * 2 * 3 * 2)


def test_the_files_of_the_manual(desk):
    pages = ("guide/measuring.md", "reference/tournaments.md")
    page = "".join((DOCS / name).read_text(encoding="utf-8") for name in pages)
    for name in ("hunter.py", "entries/alice/team.py", "entries/bob/team.py"):
        desk.bot(name)
    files = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert [len(keys(desk.write("cup.toml", text))) for text in files] == [18, 30]


def test_thirty_files_of_one_name_are_told_apart(desk):
    for number in range(30):
        desk.bot(f"entries/s{number:02}/team.py")
    path = desk.tournament('["entries/*/team.py", "./entries/s03/team.py", "STOCK"]')
    names = [entry.name for entry in read_tournament(path).entries]
    assert names == [*(f"s{number:02}/team.py" for number in range(30)), "stock"]
    assert len(set(keys(path).values())) == 31 * 30


def test_a_team_against_itself_has_two_matches(desk):
    assert len(set(keys(desk.tournament('["stock", { team = "stock", name = "twin" }]')).values())) == 2


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("minuts = 3", "2:1: unknown key 'minuts'. Did you mean 'minutes'"),
        ("minutes = -1", "2:1: minutes cannot be -1"),
        ('mode = "dom"', "1:19: the team posh does not play dom"),
        ('maps = ["rampart"]', "2:9: unknown map 'rampart'. Did you mean 'ramparts'"),
        ('maps = ["gone.toml"]', "2:9: gone.toml: there is no such file"),
        ("skills = [5, 9]", "2:14: skill cannot be 9"),
        ("skills = [5, 5]", "the skill 5 is given twice"),
        ("matches = 0", "2:1: matches: expected"),
        ("matches = 10_000_000", "the tournament has 20,000,000 matches"),
        ('challenger = "stok"', "2:1: unknown entry 'stok'"),
        ('demo = "x.dm"', "2:1: `demo` is for a single match"),
        ("version = 2\nnew_key = 1", "2:1: the tournament file is of version 2"),
        ('teams = ["stock", "gone.py"]', "gone.py: there is no such file"),
        ('teams = ["stock", "gone/*.py"]', "no team file matches gone/*.py"),
        ('teams = ["stock", "stock"]', "needs two different teams"),
        ('teams = ["stock", "stock@x"]', "a skill cannot be 'x'"),
        ('teams = ["stock", {team = "posh", name = "stock"}]', "two teams are named 'stock'"),
        ('teams = ["stock@2", "stock@3"]\nskills = [1, 2]', "would repeat their matches"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(desk, line, complaint):
    path = desk.write("cup.toml", line if line.startswith("teams") else f'teams = ["stock", "posh"]\n{line}')
    with pytest.raises(ft.InputError, match=re.escape(complaint)):
        ft.run_tournament(path, desk.out)
    assert not desk.out.exists()


def test_a_file_as_windows_saves_it_reads_alike(desk):
    desk.bot("entries/a.py")
    clean = keys(desk.tournament('["stock", "entries/a.py"]'))
    path = desk.tournament("['Stock', 'entries\\a.py']")
    path.write_bytes(path.read_text().replace("size", "SIZE").replace("\n", "\r\n").encode("utf-8-sig"))
    assert keys(path) == clean


@pytest.mark.parametrize(
    ("file", "team"),
    [
        ("a.py", "a.py"),
        ("lazy.py", "a.py"),
        ("kit/deep.py", "a.py"),
        ("not_yet_there.py", "a.py"),
        ("weights.npz", "b.py"),
        ("b.json", "b.py"),
        ("nets/aim.onnx", "b.py"),
        ("guns.json", "c.toml"),
        ("moves.lap", "c.toml"),
        ("moves.py", "c.toml"),
        ("primitives.py", "c.toml"),
        ("war.shop", "c.toml"),
        ("facts.py", "c.toml"),
        ("notes.txt", None),
        ("unused.py", None),
    ],
)
def test_a_change_in_a_shared_folder_replays_only_the_team_that_it_touches(desk, file, team):
    desk.bot("a.py", "import lazy", "import not_yet_there")
    desk.bot("b.py", "load('weights.npz', pathlib.Path(__file__).with_suffix('.json'), 'nets', 'aim.onnx')")
    desk.write("nets/aim.onnx", "")
    desk.write("lazy.py", "from kit import near")
    desk.write("kit/near.py", "from . import deep")
    commander = '[commander]\ndomain = "war.shop"\nextensions = ["facts.py"]'
    desk.write("c.toml", f'plans = ["moves.lap"]\nweapons = "guns.json"\n{commander}')
    for name in ("kit/deep.py", "weights.npz", "b.json", "moves.lap", "war.shop", "facts.py", "notes.txt"):
        desk.write(name, "")
    path = desk.tournament('["stock", "a.py", "b.py", "c.toml"]')
    before = keys(path)
    with (desk.folder / file).open("a") as changed:
        changed.write("\n# changed")
    assert replayed(before, path) == ({team} if team else set())


def test_keys_outlast_a_move_a_late_entry_and_more_seeds(desk, tmp_path):
    desk.bot("a/team.py")
    before = keys(desk.tournament('["stock", "*/team.py"]'))
    desk.bot("0/team.py")
    desk.tournament('["*/team.py", "stock"]', "matches = 2")
    moved = shutil.move(desk.folder, tmp_path / "elsewhere")
    assert set(before.values()) < set(keys(Path(moved, "cup.toml")).values())


def test_the_map_the_settings_the_variables_and_our_version_are_in_the_key(desk, monkeypatch):
    teams = '["stock", "posh"]'
    found = [keys(desk.tournament(teams)), keys(desk.tournament(teams, "adrenaline = false"))]
    found.append(keys(desk.tournament('["stock", {team = "posh", name = "posh", variables.radio = false}]')))
    desk.write("yard.toml", (desk.folder / "yard.toml").read_text() + "\n# changed")
    found.append(keys(desk.tournament(teams)))
    monkeypatch.setattr(schedule, "own_version", lambda: "another")
    found.append(keys(desk.tournament(teams)))
    assert len({key for each in found for key in each.values()}) == 2 * len(found)


def test_our_version_covers_the_shipped_teams_but_not_the_reports(tmp_path, monkeypatch):
    monkeypatch.setattr(digests, "PACKAGE", tmp_path)
    versions = []
    for name in ("teams/stock.py", "teams/posh/combat.lap", "lab/report/page.py", "teams/__pycache__/a.pyc"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
        versions.append(digests.own_version.__wrapped__())
    assert versions[0] != versions[1] == versions[2] == versions[3]
