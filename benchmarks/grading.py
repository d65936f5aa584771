"""Grade a class on a ten-item rubric, by the clock. Run it on a quiet machine.

python benchmarks/grading.py [STUDENTS [ISOLATION [JOBS]]]

Each student hands in the model answer to the course's last assignment. The rubric has that assignment's four
scenarios on two maps, and two opponents, each met from both sides for five minutes, three against three.
"""

import shutil
import sys
import tempfile
import time
from pathlib import Path

import psutil

import fireteam as ft

ASSIGNMENT = Path(__file__).parents[1] / "examples/course/4_team"
SCENARIOS = {
    "captures": "",
    "shares_the_work": "",
    "returns_the_flag": "at_most = 10",
    "stops_a_raider": 'opponent = "raider.py"\nsize = "3:1"',
}
MATCH = 'size = 3\nminutes = 5\nmeasure = "lead"\nat_least = 1'


def rubric(isolation):
    items = [
        f'name = "{name} on {map}"\nmap = "{map}"\nscenario = "scenarios.py:{name}"\n{more}'
        for map in ("gorge", "ramparts")
        for name, more in SCENARIOS.items()
    ]
    items += [f'name = "Beats {team}"\nopponent = "{team}"\n{MATCH}' for team in ("stock@2", "rush")]
    top = f'map = "gorge"\nsize = "3:0"\ntimeout_seconds = 60\nisolation = "{isolation}"'
    return "\n[[items]]\n".join([top, *items])


def machines_cpu_seconds():
    """Of the whole machine, since teams' processes are not counted among this one's children."""
    times = psutil.cpu_times()
    return times.user + times.system


def main(students="30", isolation="process", jobs=None):
    ft.play(map="gorge", minutes=0.1)  # so that the timed run neither compiles nor builds a graph
    ft.play(map="ramparts", minutes=0.1)
    with tempfile.TemporaryDirectory() as name:
        folder = shutil.copytree(
            ASSIGNMENT, Path(name, "course"), ignore=shutil.ignore_patterns("submissions")
        )
        for number in range(int(students)):
            shutil.copytree(ASSIGNMENT / "submissions/answer", folder / f"submissions/student-{number}")
        (folder / "rubric.toml").write_text(rubric(isolation))
        for run in ("Grading", "The same command again"):
            began, cpu = time.perf_counter(), machines_cpu_seconds()
            book = ft.grade(folder / "rubric.toml", folder / "grades", jobs=jobs and int(jobs))
            times = f"{time.perf_counter() - began:.1f} s and {machines_cpu_seconds() - cpu:.1f} CPU s"
            print(f"{run}: {times}, for {book.played} scenarios and matches")
        assert not book.faults and {each.status for each in book.grades} == {"graded"}, book.faults
        size = sum(path.stat().st_size for path in (folder / "grades").rglob("*"))
        totals = sorted({each.total for each in book.grades})
        print(f"{len(book.grades)} students, with totals of {totals}; {size / 1e6:.0f} MB of output")


if __name__ == "__main__":
    main(*sys.argv[1:])
