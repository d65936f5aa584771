"""Other people's plans, and what the reference parser and engine made of them."""

import json
from collections import Counter

import pytest
from support import thesis_standins
from support.scripted_plans import story

from fireteam.posh import (
    Engine,
    InputError,
    Registry,
    check_plans,
    compile_plan,
    format_plan,
    load_plan,
    parse_plan,
)
from fireteam.posh.check.checker import check_files
from fireteam.posh.check.script import differences, run_script
from fireteam.posh.check.script_file import load_script, to_json
from fireteam.posh.values import Variable

# Rejected by the reference, but classic POSH, an extension, or only a quirk of its reader.
NOW_ACCEPTED = {
    "syntax-comment-no-final-newline.lap",
    "syntax-competence-goal.lap",
    "syntax-empty-competence.lap",
    "syntax-empty-drives.lap",
    "syntax-empty-trigger.lap",
    "syntax-name-digit-first.lap",
    "syntax-operand-variable.lap",
    "syntax-pattern-time.lap",
}
UNBALANCED = {"abod3-test1.lap"}


@pytest.fixture(scope="module")
def corpus(shared):
    return shared / "data" / "posh"


@pytest.fixture(scope="module")
def verdicts(corpus):
    return json.loads((corpus / "verdicts.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def replays(corpus):
    """Each trace's script, and what this engine does on it."""
    found = {}
    for path in sorted((corpus / "traces").glob("*.json")):
        plan = load_plan(corpus / "plans" / json.loads(path.read_text(encoding="utf-8"))["plan"])
        script = load_script(path)
        found[path.stem] = (script, run_script(plan, script))
    return found


def as_recorded(plan):
    def call(it):
        arguments = [
            {"key": each.key}
            | (
                {"var": each.value.name}
                if isinstance(each.value, Variable)
                else {"value": to_json(each.value)}
            )
            for each in it.arguments
        ]
        return {"name": it.name, "args": arguments}

    def senses(tests):
        return [
            call(test.call)
            | {"op": test.operator or "==", "value": to_json(test.operand) if test.operator else True}
            for test in tests or ()
        ]

    def choice(it):
        return {"name": it.name, "trigger": senses(it.trigger), "call": call(it.call)}

    def every(kind, more):
        return [
            {"name": part.name, "vars": [[each.key, to_json(each.value)] for each in part.parameters]}
            | more(part)
            for part in plan.parts
            if part.kind == kind
        ]

    drives = plan.collection.choices
    return {
        "doc": list(plan.documentation or ("", "", "")),
        "name": plan.collection.name,
        "goal": senses(plan.collection.goal),
        "drives": [choice(it) | {"period_ms": it.period.milliseconds if it.period else 0} for it in drives],
        "competences": every(
            "competence",
            lambda part: {"choices": [choice(it) | {"retries": it.retries} for it in part.choices]},
        ),
        "patterns": every("pattern", lambda part: {"steps": [call(it) for it in part.calls]}),
        "adopts": every("adopt", lambda part: {"exit": senses(part.goal), "call": call(part.calls[0])}),
    }


def test_accepted_plans_parse_to_the_recorded_trees(corpus):
    trees = json.loads((corpus / "trees.json").read_text(encoding="utf-8"))
    # In these two the reference's parser loses part of what is written, and ours keeps it.
    trees["rule-string-newline.lap"]["drives"][0]["call"]["args"][0]["value"] = "first\nsecond"
    trees["rule-nil-operand.lap"]["drives"][0]["trigger"][0] |= {"op": "!=", "value": None}
    trees["rule-nil-operand.lap"]["drives"][1]["trigger"][0] |= {"value": None}
    assert len(trees) > 100
    for name, tree in trees.items():
        ours = as_recorded(load_plan(corpus / "plans" / name))
        ours["doc"] = [
            text.splitlines()[0] if text else "" for text in ours["doc"]
        ]  # as the reference cuts them
        assert json.dumps(ours, sort_keys=True) == json.dumps(tree, sort_keys=True), name


def test_what_the_reference_rejects_is_rejected_unless_it_is_classic(corpus, verdicts):
    for name, verdict in verdicts.items():
        errors = [each for each in check_files([corpus / "plans" / name], None) if each.severity == "error"]
        good = (
            verdict["accepted"]
            or name in NOW_ACCEPTED
            or (verdict["kind"] == "user" and name not in UNBALANCED)
        )
        assert bool(errors) != good, name
        assert all(error.place.line and error.place.column for error in errors)


def test_formatting_keeps_every_plan_and_every_comment(corpus, verdicts):
    count = 0
    for name in verdicts:
        try:
            plan = load_plan(corpus / "plans" / name)
        except InputError:
            continue
        text = format_plan(plan)
        again = parse_plan(text)
        assert again == plan, name
        assert [each.text for each in again.comments] == [each.text for each in plan.comments], name
        assert format_plan(again) == text, name
        count += 1
    assert count > 140


def test_traces_without_quirks_replay_call_for_call(replays):
    clean = {name: replay for name, replay in replays.items() if set(replay[0].quirks) <= {"done-args"}}
    assert len(clean) > 59
    for name, (script, outcomes) in clean.items():
        assert differences(script, outcomes) == [], name
        assert not any(outcome.unscripted for outcome in outcomes), name


def test_on_every_trace_ticks_end_and_each_init_has_its_own_done(replays):
    for name, (script, outcomes) in replays.items():
        current = None
        for outcome in outcomes:
            assert outcome.end != "livelock" or name == "rule-livelock-finished", name
            for phase, action, arguments, *_ in outcome.calls:
                assert current == (None if phase == "init" else (action, arguments)), name
                current = None if phase == "done" else (action, arguments)
            ends_running = outcome.calls and outcome.calls[-1][-1] == "RUNNING"
            assert not outcome.calls or ends_running or current is None, name
        assert len(outcomes) == len(script.ticks), name


def test_a_trace_departs_from_the_reference_only_where_it_meets_a_quirk(replays):
    """Where the only quirks are about failure, the calls agree up to the first FAILED."""
    compared = 0
    for name, (script, outcomes) in replays.items():
        if "failed-no-done" in script.quirks and set(script.quirks) <= {
            "failed-no-done",
            "failure-clears-adopt",
            "done-args",
        }:
            theirs, ours = (
                [call for tick in ticks for call in tick.calls] for ticks in (script.ticks, outcomes)
            )
            failure = next(index for index, call in enumerate(theirs) if call[-1] == "FAILED")
            assert [call[:2] for call in ours[: failure + 1]] == [
                call[:2] for call in theirs[: failure + 1]
            ], name
            assert ours[failure + 1][:2] == ["done", theirs[failure][1]], name
            compared += 1
    assert compared > 10


def test_in_real_plans_a_periodic_drive_acts_at_most_once_a_period(corpus, replays):
    for name, (script, outcomes) in replays.items():
        if "period-per-step" in script.quirks:
            plan = load_plan(corpus / "plans" / f"{name.split('.')[0]}.lap")
            periods = {
                each.name: each.period.milliseconds if each.period else 0 for each in plan.collection.choices
            }
            last = {}
            for tick, outcome in zip(script.ticks, outcomes, strict=True):
                for drive in {run.path[0] for run in outcome.decision.runs}:
                    assert tick.time_ms - last.get(drive, -1e12) >= periods[drive], name
                    last[drive] = tick.time_ms
            assert last, name


INTENDED = {
    "pogamut-poshbotfollow.1": [
        "+pickup-item pickup-item:F -pickup-item +pickup-item pickup-item:R",
        "-pickup-item +stop-bot stop-bot:R",
        "stop-bot:F -stop-bot +rotate rotate:R",
        "rotate:O -rotate",
        "+walk walk:O -walk",
        "+stop-bot stop-bot:R",
    ],
    "pogamut-sensetriggervars.1": ["+runSomething runSomething:R", "idle"],
    "pogamut-testsimplecretry.1": [
        "+action action:F -action +action action:O -action",
        "+action action:R",
        "action:F -action +action action:O -action",
        "+action action:R",
        "action:F -action +action action:O -action",
        "idle",
    ],
    "rule-adopt-exit-on-entry": ["+work work:R", "idle"],
    "rule-adopt-failure": ["+start start:F -start +work work:R", "work:X -work idle", "+work work:R"],
    "rule-bare-sense": [
        "+yes yes:R",
        "-yes +no no:R",
        "-no +yes yes:R",
        "yes:R",
        "-yes +no no:R",
        "-no +yes yes:R",
        *["yes:R"] * 4,
        "-yes +no no:R",
        "no:R",
        "-no +yes yes:R",
    ],
    "rule-clock-origin": ["+a a:R", "a:R", "a:R", "a:R"],
    "rule-failed-retry": ["+walk walk:R", "walk:X -walk idle", "+walk walk:O -walk"],
    "rule-inherited-args": ["+go go:R", "-go +go go:R", "-go +go go:R"],
    "rule-livelock-inner-no-choice": ["+rest rest:R"],
    "rule-livelock-no-choice": ["+a a:R", "-a +rest rest:R"],
    "rule-nil-operand": ["+first first:R", "-first +rest rest:R", "-rest +first first:R"],
    "rule-pattern-adopt-stuck": ["+a a:F -a +work work:R", "work:R", "-work +never never:R"],
    "rule-pattern-competence-stuck": ["+a a:F -a +e e:R", "-e +b b:F -b +never never:R", "never:R"],
    "rule-pattern-failure": [
        "+a a:F -a +b b:F -b +e e:R",
        "e:X -e idle",
        "+a a:F -a +b b:F -b +e e:F -e +z z:R",
    ],
    "rule-period-alone": ["+a a:R", "a:O -a", "+b b:R", "b:O -b", "+a a:R"],
    "rule-period-starved": ["+a a:R", "-a +walk walk:R", "-walk +a a:R", "-a +walk walk:R"],
    "rule-retries": ["+a a:O -a", "+b b:R", "b:R", "b:R"],
    "thesis-ctf.flag-held": [
        "+actions.PickItems actions.PickItems:R",
        "-actions.PickItems +DoNothing DoNothing:O -DoNothing",
    ],
}


@pytest.mark.parametrize("name", INTENDED)
def test_a_quirk_gives_way_to_what_was_intended(replays, name):
    assert [story(outcome) for outcome in replays[name][1]][: len(INTENDED[name])] == INTENDED[name]


def test_every_rule_with_a_quirk_has_its_intended_behaviour_stated(replays):
    quirky = {
        name
        for name, (script, _) in replays.items()
        if name.startswith("rule-") and set(script.quirks) - {"done-args"}
    }
    assert quirky - INTENDED.keys() == {"rule-livelock-finished", "rule-string-newline"}
    assert "d > a" in replays["rule-livelock-finished"][1][0].message
    assert replays["rule-string-newline"][1][0].calls[0][2] == {"0": "first\nsecond"}


def test_the_checker_warns_of_the_known_slips_in_the_thesis_plan(corpus):
    problems = check_plans(
        [load_plan(corpus / "plans" / "thesis-ctf.lap")], Registry().add_module(thesis_standins)
    )
    expected = {
        '"held" is read as "taken"': 2,
        '"weapons" is read as "weapon"': 1,
        '"attacker" is read as "Attacker"': 3,
        '"defender" is read as "Defender"': 1,
        "'capture_heal' is identical to 'capture_fast'": 1,
        "'attack' has no default": 1,
        "'defend' has no default": 1,
        "'find_our_flag' in 'retrieve_our_flag' is pointless": 1,
        "'find_our_flag' in 'defend-taken-taken' is pointless": 1,
        "in 'defend-home-dropped' both call": 1,
        "'taken-home' and 'taken-dropped' in 'defend' both call": 1,
    }
    assert {problem.severity for problem in problems} == {"warning"}
    assert Counter(next(key for key in expected if key in problem.cause) for problem in problems) == expected


@pytest.mark.parametrize(
    ("world", "did"),
    [
        ({"role": "Roamer", "our": "taken", "enemy": "taken"}, ("base", "enemy")),
        ({"role": "Roamer", "CloseToLosing": True}, ("Attacker", False)),
        ({"role": "Defender", "our": "home", "enemy": "home", "ExtraWeaponsNumber": 0}, ("weapon", "our")),
    ],
)
def test_the_thesis_plan_runs_as_printed(corpus, world, did):
    plan = load_plan(corpus / "plans" / "thesis-ctf.lap")
    Engine(compile_plan(plan, Registry().add_module(thesis_standins)), world).tick()
    assert world["did"] == did
