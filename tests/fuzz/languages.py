"""Plans, their scripts, and domains."""

import json

from fuzz.target import files, no_refusal
from support.paths import ROOT

from fireteam import htn, posh
from fireteam.bots.plans.library import shooter_registry
from fireteam.htn.checker import check_problems
from fireteam.htn.run.ipc import format_ipc
from fireteam.posh.check.checker import check_files
from fireteam.posh.check.script import differences, run_script
from fireteam.posh.check.script_file import load_script
from fireteam.posh.syntax.outline import outline
from fireteam.posh.syntax.svg import as_svg

SCRIPT = {
    "ticks": [
        {
            "senses": [["wind", {}, 30], ["hail", {}, False]],
            "results": {"move_vents": ["FINISHED", "RUNNING"]},
        },
        {"time_ms": 900, "senses": [["moisture", {"0": "herbs"}, 10, 0], ["night", {}, {"enum": "a.B"}]]},
        {"senses": [["temperature", {}, 30.5]], "calls": [["init", "pump", {}]], "end": "yield"},
    ]
}

UNFINISHED = b"""((C tidy (minutes 1.0) (goal ()) (elements)) (AP nap (seconds 1) ())
(SDC 3Cleaners (goal ()) (drives ((sweep (trigger ((dust 1.0 =))) tidy)) ((rest (trigger ()) nap)))))"""


def use_plan(path):
    check_files([path], shooter_registry)
    plan = posh.load_plan(path)
    as_svg(outline(plan))
    formatted = posh.format_plan(plan)
    with no_refusal():
        assert posh.format_plan(posh.parse_plan(formatted)) == formatted
    (script := path.with_suffix(".json")).write_text(json.dumps(SCRIPT))
    run_script(plan, load_script(script))


def use_script(path):
    script = load_script(path)
    outcomes = run_script(posh.load_plan(ROOT / "examples" / "more" / "greenhouse.lap"), script)
    json.dumps([differences(script, outcomes), *(outcome.as_json() for outcome in outcomes)])


def use_domain(path):
    _use(htn.load_domain(path, (None, "shop3", "jshop2", "jshop1")[path.stat().st_size % 8 % 5 % 4]), path)


def use_pddl_items(path):
    _use(htn.load_domain(path), path)


def use_hddl(path):
    for plan in _use(htn.load_domain(path), path).plans:
        format_ipc(plan.tree, [path.read_text(encoding="latin-1")])


def _use(domain, path):
    htn.check_domain(domain)
    problems = htn.load_problems(path)
    check_problems(domain, problems)
    outcome = domain.plan(problems[0].facts, problems[0].tasks, plans=2, max_nodes=200)
    str(outcome.failure)
    for plan in outcome.plans:
        json.dumps([*map(htn.format_term, plan.written), plan.cost, plan.tree.as_json()], allow_nan=False)
        plan.tree.as_svg()
    return outcome


def domain_seeds():
    """Padded to the length at which `use_domain` lets the dialect be guessed."""
    sampler, shipped = files("tests/fuzz/*.shop")(), files("src/fireteam/teams/htn/half.shop")()
    problem = b"(defproblem p d ((point a) (point b) (bot x) (alive x)) ((win)))"
    return [text + b" " * (-len(text) % 8) for text in (*sampler, *(each + problem for each in shipped))]
