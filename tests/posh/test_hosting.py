"""The library without the game."""

import subprocess
import sys

import pytest
from support.paths import ROOT

from fireteam import posh


def python(*arguments):
    return subprocess.run(
        [sys.executable, *arguments], cwd=ROOT, check=True, capture_output=True, text=True
    ).stdout


def test_the_greenhouse_waters_and_airs_at_once():
    lines = python("examples/more/greenhouse.py").splitlines()
    start = lines.index("16:50 pump on for the tomatoes")
    assert lines[start + 1 : start + 3] == ["17:40 vents closed", "17:50 pump off"]
    assert "14:00 vents closed" in lines


def test_the_library_imports_only_the_standard_library():
    code = "import sys; before = set(sys.modules); import fireteam.posh; print(*set(sys.modules) - before)"
    imported = {name.split(".")[0] for name in python("-c", code).split()}
    unlisted = {"_missing_stdlib_info"}  # a part of Python 3.15 all the same
    assert imported - sys.stdlib_module_names - unlisted == {"fireteam"}


def test_the_benchmarks_two_sides_choose_alike(shared):
    pytest.importorskip("py_trees")
    plan = shared / "data/posh/plans/thesis-ctf.lap"
    output = python("benchmarks/posh_engine.py", plan, "--rounds", "1", "--seconds", "0.01")
    assert "the same action in all 1024 worlds" in output


def test_engines_that_share_a_program_each_sense_their_own_context_with_their_own_instances():
    @posh.sense
    def hungry(context):
        return context["hungry"]

    @posh.sense
    class bored:
        asked = 0

        def query(self, context):
            self.asked += 1
            return self.asked > 1

    @posh.action
    def do(context, what: str):
        context["did"].append(what)

    text = """((C idle (elements ((play (trigger ((bored))) do("play"))) ((rest do("rest")))))
               (DC life (drives ((eat (trigger ((hungry))) do("eat"))) ((other idle)))))"""
    program = posh.compile_plan(posh.parse_plan(text), posh.Registry().add(hungry, bored, do))
    contexts = [{"hungry": is_hungry, "did": []} for is_hungry in (False, True, False)]
    engines = [posh.Engine(program, context) for context in contexts]
    for engine in engines * 2:
        engine.tick()
    assert [each["did"] for each in contexts] == [["rest", "play"], ["eat", "eat"], ["rest", "play"]]
