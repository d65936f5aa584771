"""`fireteam htn`: solve, check and learn HTN domains."""

import contextlib
import json
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option, Typer

from fireteam.cli.shared.check_report import is_team_file, report
from fireteam.cli.shared.options import AsJson, Strict
from fireteam.common.errors import Finding, InputError, choose
from fireteam.common.files import read_text, refuse_to_replace, write_file
from fireteam.common.shell import command_line

if TYPE_CHECKING:
    from fireteam.htn import Domain, Outcome
    from fireteam.htn.run.outcome import Plan

app = Typer(help="Solve and check domains in SHOP or HDDL, and learn them.", no_args_is_help=True)

ProblemName = Annotated[str | None, Option("--problem", metavar="NAME", help="The problem to use.")]
DialectName = Annotated[
    str | None, Option("--dialect", metavar="shop3|jshop2|jshop1", help="Guessed from DOMAIN if not given.")
]
Functions = Annotated[
    Path | None, Option("--functions", metavar="FILE.py", help="Python functions that DOMAIN calls.")
]


@app.command()
def solve(
    domain_file: Annotated[Path, Argument(metavar="DOMAIN", help="A file with a domain in SHOP or HDDL.")],
    problem_file: Annotated[
        Path | None, Argument(metavar="PROBLEM", help="A file with a problem; DOMAIN if left out.")
    ] = None,
    problem_name: ProblemName = None,
    dialect: DialectName = None,
    functions: Functions = None,
    plans: Annotated[int | None, Option(metavar="N", min=1, help="Find the first N plans.")] = None,
    all_plans: Annotated[bool, Option("--all", help="Find every plan.")] = False,
    cheapest: Annotated[bool, Option("--cheapest", help="Find the plan of least cost.")] = False,
    max_nodes: Annotated[int | None, Option(metavar="N", min=1, help="Stop after N tasks tried.")] = None,
    max_depth: Annotated[
        int | None, Option(metavar="N", min=1, help="Backtrack from plans of over N tasks.")
    ] = None,
    max_seconds: Annotated[float | None, Option(metavar="S", min=0, help="Stop after S seconds.")] = None,
    detect_loops: Annotated[
        bool | None,
        Option(
            "--detect-loops/--no-detect-loops",
            help="Skip a task that recurs in one state. [default: for HDDL]",
        ),
    ] = None,
    form: Annotated[
        str, Option("--format", metavar="text|ipc", help="ipc is the planning competition's, for HDDL.")
    ] = "text",
    tree: Annotated[bool, Option("--tree", help="Show how the tasks were broken down.")] = False,
    svg: Annotated[Path | None, Option(metavar="FILE", help="Draw the first plan's tree here.")] = None,
    force: Annotated[bool, Option("--force", help="Replace the SVG file if it exists.")] = False,
    as_json: AsJson = False,
) -> None:
    """Find a plan. Exits with 1 if none is found."""
    from fireteam.htn.run.ipc import format_ipc
    from fireteam.htn.syntax.problems import parse_problems, pick_problem

    if (ipc := choose("format", form, ("text", "ipc")) == "ipc") and (as_json or tree):
        raise InputError("--format ipc excludes --json and --tree", None, "Give one of them")
    if (plans is not None) + all_plans + cheapest > 1:
        raise InputError("--plans, --all and --cheapest exclude each other", None, "Give one of them")
    refuse_to_replace(svg, force=force)
    with contextlib.redirect_stdout(sys.stderr):  # what a user's functions print is not our output
        domain, text = _load(domain_file, dialect, functions)
        if ipc and not domain.hddl:
            raise InputError("--format ipc is for HDDL, and this domain is SHOP", None, "Use --tree")
        for slip in domain.program.definitions.findings:
            if slip.severity == "warning" or not domain.hddl:  # an error in HDDL stops the search
                print(slip._replace(severity="warning"))
        problem_text = _read(problem_file) if problem_file else text
        problems = parse_problems(problem_text, str(problem_file or domain_file))
        problem = pick_problem(problems, problem_name)
        if len(problems) > 1 and not problem_name:
            print(f"note: solving {problem.name}, the first of {len(problems)} problems; see --problem")
        started = time.process_time()
        outcome = domain.plan(
            problem.facts,
            problem.tasks,
            plans=None if all_plans else plans or 1,
            cheapest=cheapest,
            max_nodes=max_nodes,
            max_depth=max_depth,
            max_seconds=max_seconds,
            detect_loops=detect_loops,
        )
        seconds = time.process_time() - started
        failure = outcome.failure
    if svg and outcome.tree:
        write_file(svg, outcome.tree.as_svg(), force=force)
    if as_json:
        answer = _as_json(outcome, tree=tree, several=all_plans or plans is not None)
        answer |= {"search_seconds": seconds, "dialect": domain.dialect, "problem": problem.name}
        print(json.dumps(answer | ({"failure": failure.as_json()} if failure else {})))
    elif ipc and outcome.plans:
        print("".join(format_ipc(plan.tree, (text, problem_text)) for plan in outcome.plans), end="")
    else:
        for plan in outcome.plans:
            _print_plan(plan, tree=tree)
        found = f"{len(outcome.plans)} plan{'s' * (len(outcome.plans) > 1)}" if outcome.plans else "no plan"
        nodes = f"{outcome.nodes:,} node{'s' * (outcome.nodes != 1)}"
        print(f"; {found} found in {nodes} and {seconds:.3f} s, as {domain.dialect}")
        if failure:
            print(failure)
    if outcome.limit:
        cure = ". Try --detect-loops" if outcome.looping else ""
        print(f"{outcome.limit} reached: {outcome.limit_detail}{cure}", file=sys.stderr)
    raise Exit(0 if outcome.plans else 1)


def _as_json(outcome: "Outcome", *, tree: bool, several: bool) -> dict[str, Any]:
    from fireteam.htn import format_term

    plans = [
        {"plan": list(map(format_term, plan.written)), "cost": plan.cost}
        | ({"tree": plan.tree.as_json()} if tree else {})
        for plan in outcome.plans
    ]
    first = {"status": "plan", **plans[0]} if plans else {"status": "no plan", "plan": [], "cost": None}
    return first | {"nodes": outcome.nodes, "limit": outcome.limit} | ({"plans": plans} if several else {})


def _print_plan(plan: "Plan", *, tree: bool) -> None:
    from fireteam.htn import format_term

    print(plan.tree.as_text() if tree else "".join(f"{format_term(step)}\n" for step in plan.written), end="")
    print(f"; {len(plan.steps)} step{'s' * (len(plan.steps) != 1)}, cost {plan.cost:.10g}")


@app.command()
def check(
    domain_file: Annotated[
        Path, Argument(metavar="DOMAIN", help="A file with a domain, or a team .toml file.")
    ],
    problem_file: Annotated[
        Path | None, Argument(metavar="PROBLEM", help="Take the known facts and the tasks from here.")
    ] = None,
    problem_name: ProblemName = None,
    game: Annotated[bool, Option("--game", help="Check against the game's facts and orders.")] = False,
    dialect: DialectName = None,
    functions: Functions = None,
    strict: Strict = False,
    as_json: AsJson = False,
) -> None:
    """Report unknown tasks, predicates, functions and arities. Exits with 1 if there is an error."""
    if game and (problem_file or problem_name):
        raise InputError("--game and PROBLEM exclude each other", None, "Give one of them")
    if is_team_file(domain_file) and (problem_file or problem_name or dialect or functions):
        cure = "Leave out PROBLEM, --problem, --dialect and --functions"
        raise InputError("a team file says how its domains are read and used", None, cure)
    with contextlib.redirect_stdout(sys.stderr):
        try:
            if is_team_file(domain_file):
                from fireteam.loading.htn_teams import check_commanders

                findings = check_commanders(domain_file)
            elif game:
                findings = _check_for_game(_load(domain_file, dialect, functions)[0], domain_file)
            else:
                problem_file = problem_file or (domain_file if problem_name else None)
                findings = _check_alone(_load(domain_file, dialect, functions)[0], problem_file, problem_name)
        except InputError as error:
            if not (error.place and error.place.line):
                raise
            findings = [Finding(error.place, "error", error.cause, error.cure)]
    report(findings, strict=strict, as_json=as_json)


@app.command()
def learn(
    recordings: Annotated[list[Path], Argument(help="Recordings of Domination, or folders of .ftrec files.")],
    out: Annotated[Path, Option(metavar="FILE.shop", help="The domain to write.")] = Path("learned.shop"),
    team: Annotated[
        str | None, Option(metavar="NAME|red|blue|person", help="Whom to watch. [default: each winner]")
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
    as_json: AsJson = False,
) -> None:
    """Learn a domain from where a team's players went in recorded matches."""
    from fireteam.training.strategy.learn import learn_strategy

    found = learn_strategy(recordings, out, team=team, force=force)
    if as_json:
        print(json.dumps(found.as_dict() | {"out": str(out)}))
    else:
        print(f"{found}\n\nfireteam match --mode dom --red {command_line(out)}")


def _check_alone(domain: "Domain", problem_file: Path | None, problem_name: str | None) -> list[Finding]:
    from fireteam.htn.checker import check_domain, check_problems
    from fireteam.htn.syntax.problems import load_problems, pick_problem

    if problems := load_problems(problem_file) if problem_file else []:
        return check_problems(domain, [pick_problem(problems, problem_name)] if problem_name else problems)
    if not domain.hddl:
        print("note: to find unknown predicates too, give a PROBLEM or --game")
    return check_domain(domain)


def _check_for_game(domain: "Domain", path: Path) -> list[Finding]:
    from fireteam.htn import check_domain
    from fireteam.loading.htn_teams import vocabulary_for

    vocabulary = vocabulary_for(path)
    findings = check_domain(domain, *vocabulary)
    # Only a warning, since a team file can name another task.
    cure = "A match plans (win), unless a team file names another task"
    return findings + [
        each._replace(severity="warning", cure=cure)
        for each in check_domain(domain, *vocabulary, tasks=[("win",)])
        if each not in findings
    ]


def _load(path: Path, dialect: str | None, functions: Path | None) -> tuple["Domain", str]:
    """The domain and its text."""
    from fireteam.htn import parse_domain
    from fireteam.htn.loading import load_functions

    registered, text = load_functions(functions) if functions else None, _read(path)
    return parse_domain(text, str(path), dialect, registered), text


def _read(path: Path) -> str:
    from fireteam.htn.limits import MAX_BYTES

    return read_text(path, MAX_BYTES)
