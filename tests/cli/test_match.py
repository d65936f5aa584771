import filecmp
import json
import os
import re
import signal
import subprocess
import sys

import pytest
from support.paths import ROOT
from support.scenes import YARD

import fireteam as ft
from fireteam.cli.main import main
from fireteam.loading.copies import ORIGINALS

COMMAND = [sys.executable, "-m", "fireteam"]


@pytest.fixture
def fireteam(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["fireteam", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code, *capsys.readouterr()

    return run


def bot_file(folder, body):
    path = folder / "bot.py"
    path.write_text(f"import fireteam as ft\nclass Mine(ft.Bot):\n    def think(self):\n        {body}\n")
    return path


def test_json_is_all_that_standard_output_holds(fireteam, tmp_path):
    bot = bot_file(tmp_path, "print('thinking')")
    status, out, err = fireteam(
        "match", "--red", bot, "--map", YARD, "--size", "1:3", "--minutes", 0.5, "--seed", 4, "--json"
    )
    result = json.loads(out)
    assert (status, result["world"], result["mode"], result["map"], result["seed"]) == (
        0,
        "arena",
        "ctf",
        "yard",
        4,
    )
    assert (result["game_seconds"], result["winner"]) == (30, "blue")
    assert result["score"]["blue"] > result["score"]["red"] == 0
    assert [player["side"] for player in result["players"]] == ["red", "blue", "blue", "blue"]
    assert {"name", "frags", "deaths", "shots", "hits", "stuck_seconds"} <= set(result["players"][0])
    assert "thinking" in err


@pytest.mark.parametrize("command", ["match", "play", "serve"])
def test_a_team_given_with_no_side_is_refused_with_the_option_to_use(fireteam, command):
    status, out, err = fireteam(command, "hunter.py", "stock")
    assert (status, out) == (2, "")
    assert "'hunter.py' belongs to no option" in err and "--red hunter.py" in err


def test_the_scoreboard_and_the_score_limit(fireteam):
    status, out, _ = fireteam(
        "match", "--map", YARD, "--size", "2:0", "--score-limit", 2, "--set", "weapons_stay=off"
    )
    assert status == 0
    assert "posh (red) 2 : 0 stock (blue). Red wins." in out
    assert "red-2" in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--red stok", "Did you mean 'stock'? Choose from: stock, posh, loners"),
        ("--map rampart", "Did you mean 'ramparts'? Choose from: badlands"),
        ("--mode cft", "Did you mean 'ctf'? Choose from: ctf"),
        ("--world arean", "Did you mean 'arena'?"),
        ("--red nowhere.py", "nowhere.py: there is no such file"),
        ("--blue stock@9", "skill cannot be '9'"),
        ("--size 3:x", "size cannot be 'x'"),
        ("--size 0", "at least one bot"),
        ("--minutes nan", "minutes cannot be nan"),
        ("--set frendly_fire=1", "Did you mean 'friendly_fire'?"),
        ("--set tick", "gives no value"),
        ("--var radio=false", "Write red.radio or blue.radio"),
        ("--var red.radoi=false", "Did you mean 'radio'?"),
        ("--var blue.radio=false", "stock has no plan"),
        ("--map crucible", "no flags"),
        ("--mode tdm --red posh", "does not play tdm"),
        ("--blue native@9", "native@1 to native@5"),
        ("--blue native", "the arena has no native bots"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(fireteam, arguments, message):
    status, out, err = fireteam("match", *arguments.split())
    assert (status, out) == (2, "")
    assert message in err and "Traceback" not in err


def test_a_broken_plan_names_file_line_and_column(fireteam, tmp_path):
    plan = tmp_path / "my.lap"
    plan.write_text('((DC life (drives\n  ((go go_to_bass("our"))))))')
    status, _, err = fireteam("match", "--red", plan)
    assert status == 2
    assert "my.lap:2:8" in err and "go_to_base" in err


@pytest.mark.parametrize("failure", ["{}['key']", "raise SystemExit"])
def test_a_failing_bot_is_named_with_the_time_and_its_own_traceback(fireteam, tmp_path, failure):
    bot = bot_file(tmp_path, f"if self.time == 1.5: {failure}")
    status, out, err = fireteam("match", "--blue", bot, "--map", YARD, "--json")
    assert (status, out) == (3, "")
    assert "blue-1 failed at 1.50 s" in err
    assert re.findall(r'File ".*?(\w+\.py)", line (\d+)', err) == [("bot.py", "4")]


def test_the_same_seed_gives_the_same_match_in_another_process_which_finds_the_graph_cached():
    here = [ft.play(minutes=1, seed=seed).digest for seed in (7, 8)]
    code = "import sys, fireteam as ft; print(ft.play(minutes=1, seed=7).digest); "
    code += "print('scipy.linalg' in sys.modules or 'scipy.sparse' in sys.modules)"
    there = subprocess.run(
        [sys.executable, "-c", code],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONHASHSEED": "123"},
    )
    assert there.stdout.split() == [here[0], "False"]
    assert here[0] != here[1]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_leaves_cleanly(tmp_path):
    bot = bot_file(tmp_path, "self.time == 1 and print('under way', flush=True)")
    command = [*COMMAND, "match", "--red", bot, "--map", YARD, "--size", "1", "--minutes", "10000"]
    default = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=default) as process:
        assert any("under way" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130


def test_help_loads_nothing_heavy():
    code = "import sys, fireteam.cli.main; print({'numpy', 'numba', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_teams_lists_teams_that_play(fireteam):
    for team in json.loads(fireteam("teams", "--json")[1])["teams"]:
        mode = team["modes"][0]
        size, minutes = ("1:2", 4) if mode == "tdm" else ("1:0", 1.5)  # frags need victims, and come by luck
        result = ft.play(team["name"], "stock@0", mode=mode, size=size, minutes=minutes)
        assert result.winner == "red", team


def test_the_starters_pass_their_own_tests_and_replace_nothing_unasked(fireteam, tmp_path):
    assert (
        fireteam("new", tmp_path / "my bot")[0] == fireteam("new", tmp_path / "2nd", "--kind", "posh")[0] == 0
    )
    assert fireteam("new", tmp_path / "game", "--kind", "mode")[0] == 0
    tests = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "5 passed" in tests.stdout
    assert fireteam("plan", "check", tmp_path / "2nd" / "plan.lap", "--strict")[0] == 0
    (tmp_path / "my bot" / "bot.py").write_text("mine")
    assert fireteam("new", tmp_path / "my bot")[0] == 2
    assert (tmp_path / "my bot" / "bot.py").read_text() == "mine"


def test_a_copy_of_the_examples_is_whole_and_replaces_nothing_unasked(fireteam, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert fireteam("copy", "examples")[0] == 0
    assert filecmp.cmp("examples/course/3_tag/rubric.toml", ROOT / "examples/course/3_tag/rubric.toml")
    (tmp_path / "examples/1_bot.py").unlink()
    assert fireteam("copy", "examples")[0] == 2 and not (tmp_path / "examples/1_bot.py").exists()


@pytest.mark.parametrize("name", sorted(ORIGINALS.keys() - {"examples"}))
def test_a_copied_team_plays_as_the_built_in_one(fireteam, tmp_path, name):
    assert name in fireteam("copy", "--help")[1]
    copy = re.search(r"file is (.*)\.", fireteam("copy", name, tmp_path / "mine")[1])[1]
    ours, theirs = (ft.play(team, map=YARD, size=2, minutes=0.1).digest for team in (name, copy))
    assert ours == theirs


def test_a_team_named_without_its_ending_or_by_its_folder_gets_its_file_suggested(
    fireteam, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    fireteam("new", "mine")
    assert fireteam("match", "--red", "mine")[2].endswith("file: mine/bot.py\n")
    assert fireteam("match", "--red", "mine/bot")[2].endswith("Did you mean mine/bot.py?\n")


def test_the_readmes_hunter_runs_as_it_stands(tmp_path):
    path = tmp_path / "hunter.py"
    path.write_text(
        re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    )
    result = ft.play(path, "stock", minutes=3)
    assert sum(player.frags for player in result.players if player.side == "red") > 0


def test_every_public_name_loads():
    assert all(getattr(ft, name).__name__ == name for name in ft.__all__)


@pytest.mark.parametrize("key", ["log-wire", "Demo"])
def test_a_setting_in_another_spelling_replaces_no_file(fireteam, tmp_path, key):
    (tmp_path / "kept").touch()
    status, _, err = fireteam("match", "--set", f"{key}={tmp_path / 'kept'}")
    assert status == 2 and "the file exists" in err
