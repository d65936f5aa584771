"""The library without the game."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def python(*arguments):
    return subprocess.run(
        [sys.executable, *arguments], cwd=ROOT, check=True, capture_output=True, text=True
    ).stdout


def test_the_greenhouse_waters_and_airs_at_once():
    lines = python("examples/greenhouse.py").splitlines()
    start = lines.index("16:50 pump on for the tomatoes")
    assert lines[start + 1 : start + 3] == ["17:40 vents closed", "17:50 pump off"]
    assert "14:00 vents closed" in lines


def test_the_library_imports_only_the_standard_library():
    code = "import sys; before = set(sys.modules); import fireteam.posh; print(*set(sys.modules) - before)"
    imported = {name.split(".")[0] for name in python("-c", code).split()}
    assert imported - sys.stdlib_module_names == {"fireteam"}


def test_the_benchmarks_two_sides_choose_alike(shared):
    pytest.importorskip("py_trees")
    plan = shared / "data/posh/plans/thesis-ctf.lap"
    output = python("benchmarks/posh_engine.py", plan, "--rounds", "1", "--seconds", "0.01")
    assert "the same action in all 1024 worlds" in output
