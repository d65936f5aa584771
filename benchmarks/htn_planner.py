"""Search time of the HTN planner beside GTPyhop, on the same starts and goals.

    python benchmarks/htn_planner.py CORPUS [--rounds N] [--only TEXT]

CORPUS is the folder of SHOP domains with reference plans. GTPyhop runs its own `blocks_htn` and
`logistics_hgn` examples, and the Hanoi below. Each figure is the least CPU time of the rounds, without
reading or compiling; GTPyhop's is also the better of its two backtracking strategies.
"""

import argparse
import contextlib
import gc
import importlib
import io
import resource
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

from fireteam import htn

with contextlib.redirect_stdout(io.StringIO()):  # it greets on import
    import gtpyhop

    gtpyhop.set_verbose_level(0)

CALIBRATION_SECONDS = 0.83  # of `calibrate` on the machine where SHOP3 was timed


def rows(facts, predicate):
    return [fact[1:] for fact in facts if fact[0] == predicate]


def example(name):
    importlib.import_module(f"gtpyhop.examples.{name}")
    gtpyhop.set_current_domain(gtpyhop.find_domain_by_name(f"gtpyhop.examples.{name}"))


def blocks(problem):
    def positions(facts):
        return dict(rows(facts, "on")) | {block: "table" for (block,) in rows(facts, "on-table")}

    example("blocks_htn")
    state, goal = gtpyhop.State("start"), gtpyhop.Multigoal("goal")
    state.pos, goal.pos = positions(problem.facts), positions(problem.tasks[0][1])
    state.clear = {block: ("clear", block) in problem.facts for block in state.pos}
    state.holding = {"hand": False}
    return state, [("achieve", goal)]


def logistics(problem):
    example("logistics_hgn")
    state, facts = gtpyhop.State("start"), problem.facts
    state.at, state.in_city = dict(rows(facts, "obj-at")), dict(rows(facts, "in-city"))
    state.truck_at, state.plane_at = dict(rows(facts, "truck-at")), dict(rows(facts, "airplane-at"))
    state.packages, state.trucks, state.airplanes = set(state.at), set(state.truck_at), set(state.plane_at)
    state.locations, state.airports = set(state.in_city), {name for (name,) in rows(facts, "airport")}
    return state, [("at", *goal) for goal in rows(problem.tasks[0][1:], "obj-at")]


def hanoi(problem):
    def move(state, disc, source, target):
        if state.at[disc] != source:
            return None
        state.at[disc] = target
        return state

    def shift(state, disc, source, target, spare):
        step, smaller = ("move", disc, source, target), state.smaller.get(disc)
        if smaller is None:
            return [step]
        return [("shift", smaller, source, spare, target), step, ("shift", smaller, spare, target, source)]

    gtpyhop.Domain("hanoi")
    gtpyhop.declare_actions(move)
    gtpyhop.declare_task_methods("shift", shift)
    state = gtpyhop.State("start")
    state.at, state.smaller = dict(rows(problem.facts, "at")), dict(rows(problem.facts, "next-smaller"))
    return state, [tuple(task) for task in problem.tasks]


BESIDE_GTPYHOP = [
    ("blocks 100", "jshop2-blocks/blocks", "bench/blocks100.jshop", blocks),
    ("blocks 300", "jshop2-blocks/blocks", "bench/blocks300.jshop", blocks),
    ("logistics 60", "jshop2-logistics/logistics", "bench/logistics60.jshop", logistics),
    ("Hanoi 12", "bench/hanoi.domain", "bench/hanoi12.problem", hanoi),
]
# With the milliseconds that SHOP3 4.3.1 took on SBCL 2.2.9.
BESIDE_SHOP3 = [
    ("blocks 50", "shop3-blocks/block2.lisp", "bench/blocks50.lisp", 67),
    ("blocks 100", "shop3-blocks/block2.lisp", "shop3-blocks/problem100.lisp", 374),
    ("blocks 300", "shop3-blocks/block2.lisp", "shop3-blocks/problem300.lisp", 13_200),
    ("logistics 15", "shop3-logistics/logistic.lisp", "shop3-logistics/Log_ran_problems_15.lisp", 16),
    ("logistics 60", "shop3-logistics/logistic.lisp", "shop3-logistics/Log_ran_problems_60.lisp", 1_220),
    ("Hanoi 3", "bench/hanoi.domain", "bench/hanoi3.problem", 0.13),
    ("Hanoi 12", "bench/hanoi.domain", "bench/hanoi12.problem", 2_800),
    ("depots 22", "shop3-depots/depots.lisp", "shop3-depots/pfile22.lisp", 7_500),
]


def best(rounds, function, *arguments):
    """The least CPU time in milliseconds, and the result."""
    times = []
    for _ in range(rounds):
        gc.collect()
        started = time.process_time()
        result = function(*arguments)
        times.append(time.process_time() - started)
    return 1000 * min(times), result


def ours(corpus, domain_file, problem_file, dialect, rounds):
    domain = htn.load_domain(corpus / domain_file, dialect)
    problem = htn.load_problems(corpus / problem_file)[0]
    milliseconds, outcome = best(rounds, domain.plan, problem.facts, problem.tasks)
    if outcome.status != "plan":
        sys.exit(f"{problem_file}: {outcome.status}")
    return milliseconds, sum(not step[0].startswith("!!") for step in outcome.plan), problem


def theirs(translate, problem, rounds):
    results = []
    with contextlib.redirect_stdout(io.StringIO()):
        state, tasks = translate(problem)
        for strategy in ("recursive_dfs", "iterative_dfs_backtracking"):
            gtpyhop.set_recursive_planning(strategy)
            # The iterative strategy calls every method, and one in `logistics_hgn` then raises.
            with contextlib.suppress(KeyError):
                milliseconds, plan = best(rounds, gtpyhop.find_plan, state, tasks)
                results.append((milliseconds, len(plan)))
    return min(results)


def peak_megabytes(corpus):
    """Of the whole `htn solve` process on blocks 300, in the dialect that needs more."""
    for name, domain_file, problem_file, _ in BESIDE_GTPYHOP + BESIDE_SHOP3:
        if name == "blocks 300":
            files = corpus / domain_file, corpus / problem_file
            command = [sys.executable, "-m", "fireteam", "htn", "solve", *files]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def calibrate():
    return sum(i * i for i in range(10**7))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="run the problems whose names hold this")
    options = parser.parse_args()
    corpus, rounds = options.corpus, options.rounds

    print(f"Peak memory on blocks 300: {peak_megabytes(corpus):.0f} MB\n")
    scale = best(2, calibrate)[0] / 1000 / CALIBRATION_SECONDS
    print(f"shop3 dialect. SHOP3's recorded times are multiplied by {scale:.2f} for this machine.")
    print(f"{'':14}{'ms':>9}{'steps':>7}{'SHOP3 ms':>11}{'faster by':>11}")
    for name, domain_file, problem_file, recorded in BESIDE_SHOP3:
        if options.only in name:
            milliseconds, steps, _ = ours(corpus, domain_file, problem_file, "shop3", rounds)
            scaled = recorded * scale
            print(f"{name:14}{milliseconds:9.2f}{steps:7}{scaled:11.2f}{scaled / milliseconds:11.1f}")

    print(f"\njshop2 dialect, beside GTPyhop {version('gtpyhop')}.")
    print(f"{'':14}{'ms':>9}{'steps':>7}{'GTPyhop ms':>11}{'steps':>7}{'ratio':>7}")
    sys.setrecursionlimit(100_000)  # for GTPyhop's recursive strategy
    for name, domain_file, problem_file, translate in BESIDE_GTPYHOP:
        if options.only in name:
            milliseconds, steps, problem = ours(corpus, domain_file, problem_file, "jshop2", rounds)
            peer, peer_steps = theirs(translate, problem, rounds)
            print(
                f"{name:14}{milliseconds:9.2f}{steps:7}{peer:11.2f}{peer_steps:7}{milliseconds / peer:7.2f}"
            )


if __name__ == "__main__":
    main()
