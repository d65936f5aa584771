"""What recording costs, and how quickly a recording is read.

    python benchmarks/recording.py [--minutes 20] [--rounds 3] [--mode ctf]

The three kinds of match take turns, so that all meet the same load, and each figure is the least of the
rounds. Times are CPU seconds of the whole of `ft.play`, after a first match has loaded everything.
"""

import argparse
import random
import statistics
import tempfile
import time
from pathlib import Path

import fireteam as ft
from fireteam.lab.recording import streams
from fireteam.lab.recording.archive import Archive


def timed(function, *arguments, **keywords):
    began = time.process_time()
    outcome = function(*arguments, **keywords)
    return time.process_time() - began, outcome


def report_reading(path):
    opening, archive = timed(Archive, path)
    level, _ = timed(lambda: archive.level)
    frames, _ = timed(lambda: list(archive.read(streams.FRAMES)))
    marks, _ = timed(archive.marks)
    dice = random.Random(0)
    seeks = [timed(archive.moment, dice.uniform(0, archive.seconds))[0] for _ in range(100)]
    figures = {"open": opening, "level": level, "all frames": frames, "all marks": marks}
    figures |= {"median seek": statistics.median(seeks), "worst seek": max(seeks)}
    print("   ", ", ".join(f"{name} {seconds * 1000:.1f} ms" for name, seconds in figures.items()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--mode", default="ctf")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        kinds = {
            "unrecorded": {},
            "recorded": {"record": Path(folder, "plain.ftrec")},
            "with decisions": {"record": Path(folder, "full.ftrec"), "decisions": True},
        }
        ft.play(mode=options.mode, minutes=0.1, **kinds["with decisions"])
        seconds, digests = {kind: [] for kind in kinds}, set()
        for _ in range(options.rounds):
            for kind, keywords in kinds.items():
                cost, result = timed(ft.play, mode=options.mode, minutes=options.minutes, **keywords)
                seconds[kind].append(cost)
                digests.add(result.digest)
        print(f"{len(digests)} digest among all the matches")
        for kind, keywords in kinds.items():
            cost, path = min(seconds[kind]), keywords.get("record")
            size = f", {path.stat().st_size / 1e6:.2f} MB" if path else ""
            print(f"{kind}: {cost:.2f} s ({cost / min(seconds['unrecorded']) - 1:+.0%}){size}")
            if path:
                report_reading(path)


if __name__ == "__main__":
    main()
