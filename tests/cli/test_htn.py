import json
from pathlib import Path

import pytest
from support.paths import SAMPLES
from typer.testing import CliRunner

from fireteam.cli.main import app
from fireteam.common.errors import InputError, UserCodeError

DOMAIN = """(defdomain d (
  (:operator (!buy ?x) ((price ?x ?n)) () () ?n)
  (:operator (!!rest) () () () 0)
  (:method (shop) ((price ?x ?n)) ((!buy ?x) (!!rest)))))"""
PROBLEMS = "(defproblem full d ((price tea 3) (price jam 1.5)) ((shop))) (defproblem empty d () ((shop)))"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("d.shop").write_text(DOMAIN)
    Path("p.shop").write_text(PROBLEMS)


def htn(line):
    return CliRunner().invoke(app, ["htn", *line.split()], catch_exceptions=False)


def solve(options):
    result = htn(f"solve d.shop p.shop --json {options}")
    return result.exit_code, json.loads(result.stdout)


def test_solve_prints_one_json_object():
    status, report = solve("--dialect shop3")
    assert (status, report["status"], report["plan"], report["cost"]) == (
        0,
        "plan",
        ["(!buy tea)", "(!!rest)"],
        3,
    )
    assert (report["dialect"], report["problem"], report["limit"]) == ("shop3", "full", None)
    assert isinstance(report["search_seconds"], float)


def test_no_plan_exits_with_1_and_says_why():
    status, report = solve("--problem EMPTY")
    assert (status, report["status"], report["plan"], report["cost"]) == (1, "no plan", [], None)
    assert report["failure"]["reasons"][0]["message"] == "in branch 1, (price ?x ?n) does not hold"
    assert "d.shop:4:20: in branch 1" in htn("solve d.shop p.shop --problem empty").stdout


@pytest.mark.parametrize(
    ("flag", "limit"), [("nodes 1", "node"), ("depth 1", "depth"), ("seconds 0", "time")]
)
def test_a_limit_is_named(flag, limit):
    status, report = solve(f"--max-{flag}")
    assert (status, report["status"], report["limit"]) == (1, "no plan", f"{limit} limit")


def test_several_plans_and_the_cheapest():
    assert [plan["cost"] for plan in solve("--all")[1]["plans"]] == [3, 1.5]
    assert len(solve("--plans 1")[1]["plans"]) == 1
    assert solve("--cheapest")[1]["cost"] == 1.5


def test_the_tree_in_each_form_and_an_existing_file_is_kept():
    assert htn("solve d.shop p.shop --tree").stdout.startswith("(shop)\n  1. (!buy tea)\n")
    assert [node["parent"] for node in solve("--tree --svg t.svg")[1]["tree"]] == [None, 0, 0]
    with pytest.raises(InputError, match="the file exists"):
        solve("--svg t.svg")
    solve("--svg t.svg --force --cheapest")
    assert "(!buy jam)" in Path("t.svg").read_text()


def test_one_file_may_hold_both():
    Path("both.shop").write_text(DOMAIN + PROBLEMS)
    assert htn("solve both.shop").stdout.startswith("(!buy tea)\n(!!rest)\n; 2 steps, cost 3\n")


def test_functions_come_from_a_named_file_and_their_prints_stay_out_of_the_json():
    Path("d.shop").write_text(DOMAIN.replace("() () ?n", "() () (call with-tax ?n)"))
    Path("f.py").write_text("RATE = 2\ndef with_tax(n):\n    print('hello')\n    return RATE * n\n")
    assert solve("--functions f.py")[1]["cost"] == 6
    Path("f.py").write_text("1 / 0")
    with pytest.raises(UserCodeError, match="ZeroDivisionError"):
        solve("--functions f.py")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve d.shop p.shop --problem ful", "unknown problem 'ful'. Did you mean 'full'"),
        ("solve d.shop p.shop --dialect shop", "unknown dialect 'shop'"),
        ("solve d.shop p.shop --all --cheapest", "exclude each other"),
        ("solve p.shop d.shop", "no domain in this file"),
        ("solve d.shop", "no problem in this file"),
        ("check absent.shop", "cannot read the file"),
    ],
)
def test_bad_input_is_named(line, message):
    with pytest.raises(InputError, match=message):
        htn(line)


def test_check_is_silent_on_a_good_domain_and_reports_slips():
    assert (htn("check d.shop p.shop").exit_code, htn("check d.shop").stdout) == (0, "")
    Path("d.shop").write_text(DOMAIN.replace("(shop) ((price", "(shop) ((prize"))
    assert htn("check d.shop p.shop").stdout.splitlines() == [
        "d.shop:4:20: warning: unknown predicate 'prize'. Did you mean 'price'?",
        "1 warning",
    ]
    assert htn("check d.shop p.shop --strict").exit_code == 1


def test_check_reports_a_syntax_error_as_a_finding():
    Path("d.shop").write_text(DOMAIN + ")")
    result = htn("check d.shop --json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["errors"], report["problems"][0]["line"]) == (1, 1, 4)


def test_check_finds_a_named_problem_in_the_domains_file():
    Path("d.shop").write_text(DOMAIN + PROBLEMS)
    assert htn("check d.shop --problem full --strict").exit_code == 0
    assert "unknown predicate 'price'" in htn("check d.shop --problem empty").stdout
    with pytest.raises(InputError, match="unknown problem 'ful'"):
        htn("check d.shop --problem ful")


@pytest.mark.parametrize(("head", "warnings"), [("win", 0), ("wn", 1), ("win ?how", 1)])
def test_check_warns_if_a_match_would_not_find_its_task(head, warnings):
    Path("d.shop").write_text(f"(defdomain d ((:method ({head}) () ())))")
    result = htn("check d.shop --game --json")
    assert (result.exit_code, json.loads(result.stdout)["warnings"]) == (0, warnings)


def test_check_knows_the_games_vocabulary():
    result = htn("check d.shop --game")
    assert result.exit_code == 1
    assert "unknown predicate 'price'" in result.stdout
    assert "cannot carry out '!buy'" in result.stdout


def test_check_takes_a_team_file_with_its_task_extensions_and_modes():
    Path("own.py").write_text("import fireteam as ft\n@ft.fact()\ndef sunny(team): return [()]")
    Path("bare.shop").write_text("(defdomain d ((:method (rest) ((sunny)) ())))")
    text = '[commander]\ndomain = "bare.shop"\ntask = "rest"\nextensions = ["own.py"]\n'
    Path("team.toml").write_text(text)
    assert htn("check team.toml --strict").exit_code == 0
    Path("team.toml").write_text(text + '[modes.ctf.commander]\ndomain = "bare.shop"\ntask = "rest"\n')
    result = htn("check team.toml")
    assert result.exit_code == 1 and "sunny" in result.stdout and result.stdout.endswith("1 error\n")
    with pytest.raises(InputError, match="Leave out PROBLEM"):
        htn("check team.toml p.shop")
    Path("team.toml").write_text('plans = ["combat"]')
    with pytest.raises(InputError, match="has no commander"):
        htn("check team.toml")


def test_hddl_is_solved_checked_and_printed_in_the_competitions_format():
    Path("d.hddl").write_bytes((SAMPLES / "domain-2020.hddl").read_bytes())
    report = json.loads(htn("solve d.hddl d.hddl --json").stdout)
    assert (report.keys(), report["dialect"]) == (solve("")[1].keys(), "hddl")
    assert htn("check d.hddl d.hddl --strict").exit_code == 0
    assert htn(
        "solve d.hddl --format ipc"
    ).stdout.splitlines() == [  # as the competition's verifier accepts it
        "==>",
        "0 Drive VAN-1 Depot mill",
        "1 load box VAN-1 mill",
        "2 Drive VAN-1 mill farm",
        "3 unload box VAN-1 farm",
        "root 4",
        "4 Deliver box farm -> by-van 5 1 7 3",
        "5 reach VAN-1 mill -> Via 6 0",
        "6 reach VAN-1 Depot -> there",
        "7 reach VAN-1 farm -> Via 8 2",
        "8 reach VAN-1 mill -> there",
        "<==",
    ]
    for line, message in [
        ("d.shop p.shop --format ipc", "is for HDDL"),
        ("d.shop d.hddl", "this problem is HDDL, but the domain is SHOP"),
        ("p.shop d.shop", "give the domain's file first"),
    ]:
        with pytest.raises(InputError, match=message):
            htn(f"solve {line}")


def test_a_search_that_loops_suggests_the_option_that_ends_it():
    Path("d.shop").write_text("(defdomain d ((:method (shop) () ((shop))) (:method (shop) () ())))")
    assert htn("solve d.shop p.shop --max-nodes 9").stderr.endswith("in the same state. Try --detect-loops\n")
    assert solve("--detect-loops")[0] == 0
