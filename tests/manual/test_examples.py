"""The numbered examples run as the Guide says, in short matches."""

import math
import random
import re
import runpy
import shlex
import subprocess
import sys
from itertools import pairwise

import pytest
from support.paths import DOCS, EXAMPLES, ROOT
from support.scenes import YARD

import fireteam as ft
from fireteam.levels.quake.install import find_game

CHAPTERS = re.findall(r"\((guide/.*?)\)", (DOCS / "index.md").read_text(encoding="utf-8"))
GUIDE = "".join((DOCS / name).read_text(encoding="utf-8") for name in CHAPTERS)


@pytest.fixture(autouse=True)
def _away_from_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(name, *arguments, **short):
    runpy.run_path(str(EXAMPLES / name))["main"](*arguments, **short)


def test_the_guide_links_every_step_in_order():
    steps = sorted(path.name for path in EXAMPLES.iterdir() if path.is_file())
    assert re.findall(r"\]\(\.\./\.\./examples/(\d[^)]+)\)", GUIDE) == steps


@pytest.mark.parametrize("name", ["1_bot.py", "3_strategy.shop", "5_guard.shop"])
def test_the_guide_quotes_an_example_as_it_is(name):
    quoted = re.search(rf"examples/{name}\).*?```\w+\n(.*?)```", GUIDE, re.DOTALL)[1]
    assert quoted in (EXAMPLES / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("line", re.findall(r"^fireteam (.*examples/.*)", GUIDE, re.MULTILINE))
def test_each_command_of_the_guide_on_an_example_runs_with_no_warning(line):
    words = [str(ROOT / word) if word.startswith("examples/") else word for word in shlex.split(line)]
    short = {
        "match": "--minutes 0.25",
        "compare": "--minutes 0.1 --max-matches 2 --jobs 1",
        "tune": "--minutes 0.75 --trials 2 --seeds 1 --test-seeds 6 --jobs 1",
    }.get(words[0], "--strict").split()
    done = subprocess.run([sys.executable, "-m", "fireteam", *words, *short], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Warning" not in done.stderr


@pytest.mark.parametrize("name", ["1_bot.py", "2_plan.lap"])
def test_the_bot_and_the_plan_capture(name):
    assert ft.play(EXAMPLES / name, map=YARD, size="2:0", minutes=1).score["red"] > 0


@pytest.mark.parametrize("map", ["boilerworks", "ramparts"])
def test_the_examples_own_search_finds_the_cheapest_paths(map):
    find_path, level = (
        runpy.run_path(str(EXAMPLES / "more/astar.py"))["find_path"],
        ft.Scenario(map=map).level,
    )
    graph, dice = level.graph, random.Random(1)
    for _ in range(15):
        start, goal = dice.sample(range(len(graph.nodes)), 2)
        path, least = find_path(graph, start, goal), level.routes().distance(start, goal)
        steps = (edge for a, b in pairwise(path) for edge in graph.edges_from(a) if edge.node == b)
        assert (sum(edge.cost for edge in steps) if path else math.inf) == pytest.approx(least, rel=1e-4)


def test_the_bot_with_its_own_search_captures():
    assert ft.play(EXAMPLES / "more/astar.py", map="boilerworks", size="1:0", minutes=2).score["red"] > 0


def test_the_plans_own_sense_is_read_and_counts_both_sides():
    ft.play(EXAMPLES / "2_plan.lap", map=YARD, size=3, minutes=0.5, record="plan.ftrec", decisions=True)
    steps = ft.Recording("plan.ftrec").table("decisions")
    odds = [value for text, value in zip(steps["text"], steps["value"], strict=True) if "odds" in text]
    assert min(odds) < 1 < max(odds)


def test_the_recording_shows_that_only_the_changed_strategy_guards(capsys):
    run("4_why.py", minutes=1.5)
    run("4_why.py", EXAMPLES / "5_guard.shop", minutes=1.5)
    before, after = map(int, re.findall(r"\.shop: .* guarded them (\d+)%", capsys.readouterr().out))
    assert before < 50 < after


def test_the_change_is_compared_with_both_teams(capsys):
    run("6_compare.py", minutes=0.5, max_matches=2, jobs=1)
    first, second = capsys.readouterr().out.splitlines()
    assert "5_guard.shop and 3_strategy.shop" in first and "5_guard.shop and dom-improved" in second


def test_all_three_play_in_openarena(capsys):
    try:
        find_game()
    except ft.InputError as error:
        pytest.skip(str(error))
    run("7_openarena.py", minutes=0.1)
    played = re.findall(r"^(\S+) \d+ : \d+ native@3", capsys.readouterr().out, re.MULTILINE)
    assert played == ["1_bot.py", "2_plan.lap", "5_guard.shop"]
