"""Fuzz the readers with atheris: python tests/fuzz/run.py [TARGET ...] [--seconds N] [--seed N] [--out DIR]

It goes on after a fault, keeps the first input for each place at which one arises, and then exits with 1.
Time is CPU time, so a busy machine changes nothing. A later run in the same folder goes on from its inputs.
"""

import argparse
import contextlib
import faulthandler
import inspect
import multiprocessing
import os
import random
import re
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
import warnings
from pathlib import Path

INPUT_SECONDS = 5  # of CPU, for one input
KERNEL_SECONDS = 30  # after which the process is ended, since a kernel hears no signal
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
    parser.add_argument("--seed", type=int, default=0, help="Of the changes. With 0, a random one.")
    parser.add_argument("--out", type=Path, default=Path(tempfile.gettempdir(), "fireteam-fuzz"))
    given = parser.parse_args()
    if strangers := set(given.targets) - set(TARGETS):
        parser.error(f"no target {strangers.pop()}")
    clean = [
        supervise(TARGETS[name], given.out / name, given.seconds, given.seed)
        for name in given.targets or TARGETS
    ]
    return not all(clean)


def supervise(target, folder, seconds, seed):
    """libFuzzer never returns, so each target gets a process. True if nothing was found."""
    (faults := folder / "faults").mkdir(parents=True, exist_ok=True)
    for old in faults.iterdir():
        old.replace(folder / f"earlier-{old.name}")
    child = multiprocessing.get_context("fork").Process(target=fuzz, args=(target, folder, seconds, seed))
    child.start()
    child.join()
    status, log = child.exitcode, folder / "log.txt"
    if done := re.search(r"^Done: (.*)", log.read_text(errors="replace"), re.MULTILINE):
        print(f"{folder.name}: {done[1]}", flush=True)
    else:
        print(f"{folder.name}: ended early, see {log}", flush=True)
        for last in (folder / "scratch").glob("input.*"):
            shutil.copyfile(last, faults / "last-input")
    for fault in (found := sorted(faults.iterdir())):
        print(f"  {fault}", flush=True)
    return not (found or status)


def allow(seconds):
    """So much CPU time from now on, or with 0 any amount."""
    signal.setitimer(signal.ITIMER_PROF, seconds)
    hard = resource.getrlimit(resource.RLIMIT_CPU)[1]
    resource.setrlimit(
        resource.RLIMIT_CPU, (int(time.process_time() + KERNEL_SECONDS) if seconds else hard, hard)
    )


def fuzz(target, folder, seconds, seed):
    with (folder / "log.txt").open("w") as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    import atheris
    from fuzz import target as uses
    from numba.core import event

    from fireteam.common.errors import InputError
    from fireteam.levels.reading import cache

    (corpus := folder / "corpus").mkdir(exist_ok=True)
    (scratch := folder / "scratch").mkdir(exist_ok=True)
    cache.keep = lambda *_: None  # or the cache would fill with graphs
    uses.is_warming_up = True
    for number, data in enumerate(target.seeds()):
        (corpus / f"seed-{number}").write_bytes(data)
        target.run(data, scratch)
    uses.is_warming_up = False
    for function in functions_in(target.watched):
        atheris.instrument_func(function)

    # Neither compiling counts, nor the inputs of earlier runs, which libFuzzer tries first.
    count, spent, is_counted = 0, 0.0, False

    class Compiling(event.Listener):
        def on_start(self, _):
            nonlocal is_counted
            is_counted = False
            allow(0)

        on_end = on_start

    def try_one(data):
        nonlocal count, spent
        if spent >= seconds:
            print(f"\nDone: {count:,} inputs in {spent:.1f} CPU seconds", flush=True)
            os._exit(0)
        began = time.process_time()
        try:
            allow(INPUT_SECONDS)
            with contextlib.suppress(InputError):
                target.run(data, scratch)
        except (Exception, TooSlow) as error:
            allow(0)
            note(error, data, folder / "faults")
        allow(0)
        count, spent = count + is_counted, spent + is_counted * (time.process_time() - began)

    def mutate(data, most, seed):
        nonlocal is_counted
        is_counted, dice = True, random.Random(seed)
        return target.mutate(data, dice)[:most] if dice.random() < 0.75 else atheris.Mutate(data, most)

    def too_slow(*_):
        raise TooSlow

    event.register("numba:compile", Compiling())
    signal.signal(signal.SIGPROF, too_slow)
    faulthandler.register(signal.SIGXCPU, chain=True)
    warnings.simplefilter("error", RuntimeWarning)  # numpy's, which a user would see
    resource.setrlimit(resource.RLIMIT_DATA, (2 * MEGABYTES << 20,) * 2)
    flags = {"max_len": INPUT_BYTES, "artifact_prefix": f"{folder}/faults/"}
    flags |= {"rss_limit_mb": MEGABYTES, "mutate_depth": 2, "seed": seed}
    flags |= {"timeout": 10**6, "report_slow_units": 10**6}  # which go by real time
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
