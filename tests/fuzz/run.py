"""Fuzz the readers with atheris: python tests/fuzz/run.py [TARGET ...] [--seconds N] [--out DIR]

It goes on after a fault, keeps the first input for each place at which one arises, and then exits with 1.
"""

import argparse
import contextlib
import inspect
import itertools
import os
import random
import re
import resource
import signal
import subprocess
import sys
import tempfile
import time
import traceback
import warnings
from pathlib import Path

INPUT_SECONDS = 5  # of CPU, for one input
MEGABYTES = 1500
INPUT_BYTES = 40_000

os.environ["NUMBA_BOUNDSCHECK"] = "1"  # else a bad index in a kernel goes unnoticed
os.environ["OPENBLAS_NUM_THREADS"] = "1"
sys.path.insert(0, str(Path(__file__).parents[1]))


class TooSlow(BaseException):
    pass


def main():
    from fuzz.targets import TARGETS

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"Of {', '.join(TARGETS)}. All if none.")
    parser.add_argument("--seconds", type=int, default=60, help="Of CPU, for each target.")
    parser.add_argument("--out", type=Path, default=Path(tempfile.gettempdir(), "fireteam-fuzz"))
    parser.add_argument("--child", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if strangers := set(given.targets) - set(TARGETS):
        parser.error(f"no target {strangers.pop()}")
    if given.child:
        fuzz(TARGETS[given.targets[0]], given.out / given.targets[0], given.seconds)
    clean = [supervise(name, given.out, given.seconds) for name in given.targets or TARGETS]
    return not all(clean)


def supervise(name, out, seconds):
    """libFuzzer never returns, so each target gets a process. True if nothing was found."""
    (faults := out / name / "faults").mkdir(parents=True, exist_ok=True)
    for old in faults.iterdir():
        old.replace(out / name / f"earlier-{old.name}")
    command = [sys.executable, __file__, name, "--child", f"--out={out}", f"--seconds={seconds}"]
    with (log := out / name / "log.txt").open("w") as output:
        status = subprocess.run(command, stdout=output, stderr=output, check=False).returncode
    done = re.findall(r"^Done (\d+) runs", log.read_text(errors="replace"), re.MULTILINE)
    print(f"{name}: {int(done[0]):,} inputs" if done else f"{name}: ended early, see {log}", flush=True)
    for fault in (found := sorted(faults.iterdir())):
        print(f"  {fault}", flush=True)
    return not (found or status)


def fuzz(target, folder, seconds):
    import atheris

    from fireteam.common.errors import InputError
    from fireteam.levels.reading import cache

    (corpus := folder / "corpus").mkdir(exist_ok=True)
    (scratch := folder / "scratch").mkdir(exist_ok=True)
    cache.keep = lambda *_: None  # or the cache would fill with graphs
    for number, seed in enumerate(target.seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
        target.run(seed, scratch)  # which compiles, before any time is counted
    for function in functions_in(target.watched):
        atheris.instrument_func(function)

    end, count = time.process_time() + seconds, itertools.count()

    def try_one(data):
        if (done := next(count)) and time.process_time() > end:
            print(f"\nDone {done} runs", flush=True)
            os._exit(0)
        signal.setitimer(signal.ITIMER_PROF, INPUT_SECONDS)
        try:
            with contextlib.suppress(InputError):
                target.run(data, scratch)
        except (Exception, TooSlow) as error:
            signal.setitimer(signal.ITIMER_PROF, 0)
            note(error, data, folder / "faults")

    def mutate(data, most, seed):
        dice = random.Random(seed)
        return target.mutate(data, dice)[:most] if dice.random() < 0.75 else atheris.Mutate(data, most)

    def too_slow(*_):
        raise TooSlow

    signal.signal(signal.SIGPROF, too_slow)
    warnings.simplefilter("error", RuntimeWarning)  # numpy's, which a user would see
    resource.setrlimit(resource.RLIMIT_DATA, (2 * MEGABYTES << 20,) * 2)
    flags = {"max_len": INPUT_BYTES, "artifact_prefix": f"{folder}/faults/"}
    flags |= {"timeout": 12 * INPUT_SECONDS, "rss_limit_mb": MEGABYTES}  # for kernels, which hear no signal
    flags |= {"mutate_depth": 2}
    arguments = [sys.argv[0], str(corpus), *(f"-{name}={value}" for name, value in flags.items())]
    atheris.Setup(arguments, try_one, custom_mutator=mutate)
    atheris.Fuzz()


def functions_in(watched):
    """Not those of modules with kernels: numba cannot compile what atheris has rewritten."""
    prefixes = tuple(f"fireteam.{name}." for name in watched)
    for name, module in list(sys.modules.items()):
        if f"{name}.".startswith(prefixes) and not {"kernel", "routine"} & vars(module).keys():
            classes = [each for each in vars(module).values() if inspect.isclass(each)]
            members = [each for holder in (module, *classes) for each in vars(holder).values()]
            yield from {
                each
                for each in filter(inspect.isfunction, members)
                if each.__code__.co_filename == module.__file__
            }


def note(error, data, faults):
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if f"{os.sep}fireteam{os.sep}" in frame.filename] or frames
    path = faults / f"{type(error).__name__}-{Path(ours[-1].filename).stem}-{ours[-1].lineno}"
    if not path.exists():
        path.write_bytes(data)
        print(f"\n{path}", *traceback.format_exception(error), sep="\n", flush=True)


if __name__ == "__main__":
    sys.exit(main())
