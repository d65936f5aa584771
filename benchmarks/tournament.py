"""What the tournament runner costs, and how it scales. Run it on a quiet Linux or macOS machine.

python benchmarks/tournament.py overhead [MATCHES]    very short matches: time and memory beyond the play
python benchmarks/tournament.py setup [MATCHES]       a 5v5 match of one tick, with all that it costs
python benchmarks/tournament.py scaling [MATCHES]     the thesis's match on one worker and on two
python benchmarks/tournament.py stopwatch             the cost of timing the teams and keeping them apart
python benchmarks/tournament.py decisions [RUNS]      compare's verdicts on simulated matches
"""

import random
import resource
import statistics
import sys
import tempfile
import time
import timeit
from collections import Counter

import psutil

import fireteam as ft
from fireteam.isolation.process_state import ProcessState
from fireteam.isolation.stopwatch import Stopwatch
from fireteam.lab.comparison import judge
from fireteam.lab.report.write import write_report
from fireteam.lab.results.rows import Entry, Tournament
from fireteam.match.match import Match
from fireteam.stats.sequential import SequentialTest

SHORT = {"mode": "dm", "minutes": 0.02}


def cpu_seconds():
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def overhead(matches=10_000):
    entries = [Entry("one", "stock"), Entry("other", "stock")]
    tournament = Tournament(title="short", entries=entries, seeds=range(matches // 2), settings=SHORT)
    runner, playing = psutil.Process(), 0.0

    def add(row):
        nonlocal playing
        playing += row.result.cpu_seconds

    def watch(_, done, total):
        if done and done % (total // 10) == 0:
            worker = sum(child.memory_info().rss for child in runner.children(recursive=True))
            own = runner.memory_info().rss
            print(f"{done:>7,} matches: runner {own / 1e6:.1f} MB, worker {worker / 1e6:.1f} MB", flush=True)

    with tempfile.TemporaryDirectory() as out:
        began, cpu = time.perf_counter(), cpu_seconds()
        results = ft.run_tournament(tournament, out, jobs=1, report=False, on_progress=watch, on_result=add)
        wall, cpu = time.perf_counter() - began, cpu_seconds() - cpu
        play, cpu, wall = (1000 * each / matches for each in (playing, cpu - playing, wall - playing))
        print(f"Play takes {play:.1f} ms a match. Everything else, with setting the match up:")
        print(f"{cpu:.1f} ms of CPU, {wall:.1f} ms by the clock")
        cpu = cpu_seconds()
        ft.run_tournament(tournament, out, report=False)
        print(f"Finding nothing left to play: {cpu_seconds() - cpu:.1f} s of CPU")
        cpu = cpu_seconds()
        write_report(results.folder, "short", results)
        print(f"The report: {cpu_seconds() - cpu:.1f} s of CPU")


def setup(matches=200):
    """Between the tenth match and the last, so without starting the worker."""
    runner, marks = psutil.Process(), []

    def watch(_, done, total):
        if done in (10, total):
            marks.append(
                sum(sum(each.cpu_times()[:2]) for each in (runner, *runner.children(recursive=True)))
            )

    for team in ("stock", "posh"):
        entries, settings = [Entry("one", team), Entry("other", "stock")], {"minutes": 0.004}
        tournament = Tournament(title="setup", entries=entries, seeds=range(matches // 2), settings=settings)
        with tempfile.TemporaryDirectory() as out:
            ft.run_tournament(tournament, out, jobs=1, report=False, on_progress=watch)
        print(
            f"{team} against stock: {1000 * (marks[-1] - marks[-2]) / (matches - 10):.1f} ms of CPU a match"
        )


def scaling(matches=24):
    entries = [Entry("posh", "posh"), Entry("stock", "stock")]
    tournament = Tournament(title="scaling", entries=entries, seeds=range(matches // 2))
    ft.play(minutes=0.1)  # so that neither run compiles
    seconds = []
    for jobs in (1, 2):
        with tempfile.TemporaryDirectory() as out:
            began, cpu = time.perf_counter(), cpu_seconds()
            ft.run_tournament(tournament, out, jobs=jobs, report=False)
            seconds.append(time.perf_counter() - began)
            print(f"{jobs} at a time: {seconds[-1]:.1f} s by the clock, {cpu_seconds() - cpu:.1f} s of CPU")
    print(f"Two workers are {seconds[0] / seconds[1]:.2f} times as fast as one")


def stopwatch():
    watch, process_state = Stopwatch(None), ProcessState()

    def idle_turn():
        with process_state:
            watch.run("red", int)

    turn = timeit.timeit(idle_turn, number=200_000, timer=time.process_time) / 200_000
    with Match(None, None, {}) as match:
        result = match.play()
    turns = 2 * result.game_seconds / match.settings.tick
    print(f"{turn * 1e6:.2f} µs a turn, or {turn * turns / result.cpu_seconds:.2%} of the default match")


def decisions(runs=400):
    dice = random.Random(0)
    for chance in (0.5, 0.6, 0.7, 0.9, 1.0):
        verdicts, lengths = Counter(), []
        for _ in range(runs):
            test, verdict, matches = SequentialTest(0.05), "undecided", 0
            while verdict == "undecided" and matches < 200:
                verdict = judge(test.add(sum(dice.random() < chance for _ in range(2)) / 2))
                matches += 2
            verdicts[verdict] += 1
            lengths.append(matches)
        print(f"Winning {chance:.0%}: {dict(verdicts)}; a median of {statistics.median(lengths):g} matches")


if __name__ == "__main__":
    measures = {each.__name__: each for each in (overhead, setup, scaling, stopwatch, decisions)}
    if len(sys.argv) < 2 or sys.argv[1] not in measures:
        sys.exit(__doc__)
    measures[sys.argv[1]](*map(int, sys.argv[2:]))
