"""Solve the first problems of the 2020 competition's domains, beside HyperTensioN, and verify our plans.

    python benchmarks/htn_competition.py TRACK --verifier PANDA_PI_PARSER --peer HYPERTENSION --out DIR

TRACK is the folder `total-order` or `partial-order` of the competition's domains. HYPERTENSION is that
planner's folder, and it needs `ruby`. Every run is a process of its own, and its limits cover starting,
reading and printing. DIR keeps each run's output and result, and a run that it holds is not repeated.
"""

import argparse
import json
import os
import re
import resource
import subprocess
import sys
from pathlib import Path

MEMORY = 2 * 1024**3
PEER_STACK = MEMORY // 4  # HyperTensioN recurses for each task, and its manual asks for a large stack


def problems(folder, count):
    """Each with its domain, in the order of the numbers in their names."""
    files = [path for path in folder.glob("*.hddl") if "domain" not in path.name]
    files.sort(key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.name))
    for problem in files[:count]:
        own = problem.with_name(f"{problem.stem}-domain.hddl")
        yield own if own.exists() else folder / "domain.hddl", problem


def run(command, output, seconds):
    """Whether the command printed a plan within its limits, and its CPU time."""

    def limit():
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_STACK, (2 * PEER_STACK, 2 * PEER_STACK))

    environment = os.environ | {"RUBY_THREAD_VM_STACK_SIZE": str(PEER_STACK)}
    with output.open("wb") as file:
        child = subprocess.Popen(command, stdout=file, stderr=file, env=environment, preexec_fn=limit)
        _, status, used = os.wait4(child.pid, 0)
    solved = status == 0 and b"<==" in output.read_bytes()
    return {"solved": solved, "seconds": used.ru_utime + used.ru_stime}


def ours(options, domain, problem, output):
    command = [sys.executable, "-m", "fireteam", "htn", "solve", domain, problem, "--format", "ipc"]
    result = run(command, output, options.seconds)
    if result["solved"] and options.verifier:
        verdict = subprocess.run([options.verifier, "--verify", domain, problem, output], capture_output=True)
        result["verified"] = verdict.returncode == 0
    return result


def peer(options, domain, problem, output):
    command = ["ruby", "--disable=all", "-s", options.peer / "Hype.rb", "-IPC", domain, problem]
    return run([*command, "typredicate", "pullup", "dejavu", "run"], output, options.seconds)


def results(planner, options, folder):
    for domain, problem in problems(folder, options.count):
        kept = options.out / f"{planner.__name__}-{options.seconds}s" / folder.name / f"{problem.stem}.json"
        if not kept.exists():
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_text(json.dumps(planner(options, domain, problem, kept.with_suffix(".txt"))))
        yield json.loads(kept.read_text())


def cells(runs):
    """How many were solved, and the longest time that one of those took."""
    times = [each["seconds"] for each in runs if each["solved"]]
    return f"{len(times)} | {f'{max(times):.1f}' if times else ''}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("track", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--verifier", type=Path, help="the program pandaPIparser")
    parser.add_argument("--peer", type=Path, help="HyperTensioN's folder")
    parser.add_argument("--peer-only", action="store_true")
    parser.add_argument("--seconds", type=int, default=10, help="of CPU time, for each problem")
    parser.add_argument("--count", type=int, default=5, help="problems of each domain")
    options = parser.parse_args()

    totals = {planner: [] for planner in [ours] * (not options.peer_only) + [peer] * bool(options.peer)}
    print("| Domain |", " | ".join(f"{planner.__name__} | longest, s" for planner in totals), "|")
    for folder in sorted(filter(Path.is_dir, options.track.iterdir())):
        row = {planner: list(results(planner, options, folder)) for planner in totals}
        print(f"| {folder.name} |", " | ".join(map(cells, row.values())), "|", flush=True)
        for planner, runs in row.items():
            totals[planner] += runs
    print("| All |", " | ".join(map(cells, totals.values())), "|")
    verdicts = [each["verified"] for each in totals.get(ours, []) if "verified" in each]
    print(f"\nThe verifier accepted {sum(verdicts)} of {len(verdicts)} plans.")
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
