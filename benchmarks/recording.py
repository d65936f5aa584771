"""What recording costs, and how quickly a recording is read.

    python benchmarks/recording.py [--minutes 20] [--mode ctf]

The three kinds of match take turns of ten game seconds, so that all meet the same load. Times are CPU
seconds from setting a match up to closing its file, after a first match has loaded everything.
"""

import argparse
import contextlib
import gc
import random
import statistics
import tempfile
import time
from pathlib import Path

from fireteam.match.match import Match
from fireteam.recording import streams
from fireteam.recording.archive import Archive
from fireteam.recording.recorder import Recorder

SLICE_SECONDS = 10  # of game time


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


def play(mode, minutes, path, decisions):
    """One match, a slice at each `next`. The last gives its digest."""
    match = Match(None, None, {"mode": mode, "minutes": minutes})
    with match, Recorder(match, path, decisions=decisions) if path else contextlib.nullcontext():
        while not match.world.over:
            until = match.world.time + SLICE_SECONDS
            while match.world.time < until and not match.world.over:
                match.tick()
            yield None
    yield match.world.digest()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--mode", default="ctf")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        kinds = {
            "unrecorded": (None, False),
            "recorded": (Path(folder, "plain.ftrec"), False),
            "with decisions": (Path(folder, "full.ftrec"), True),
        }
        list(play(options.mode, 0.1, *kinds["with decisions"]))
        gc.freeze()  # as the command does
        matches = {kind: play(options.mode, options.minutes, *how) for kind, how in kinds.items()}
        seconds, digests = dict.fromkeys(kinds, 0.0), dict.fromkeys(kinds)
        while not all(digests.values()):
            for kind, match in matches.items():
                cost, digests[kind] = timed(next, match)
                seconds[kind] += cost
        for kind, (path, _) in kinds.items():
            size = f", {path.stat().st_size / 1e6:.2f} MB" if path else ""
            more = seconds[kind] / seconds["unrecorded"] - 1
            print(f"{kind}: {seconds[kind]:.2f} s ({more:+.0%}){size}, digest {digests[kind][:8]}")
            if path:
                report_reading(path)


if __name__ == "__main__":
    main()
