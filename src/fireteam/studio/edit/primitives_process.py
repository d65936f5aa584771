"""Run users' files of primitives in a process of their own, which may hang or die without harm."""

import faulthandler
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack
from pathlib import Path

import msgspec

from fireteam.common.errors import InputError, UserCodeError
from fireteam.studio.edit.primitive_entries import Entry, describe

PATIENCE = 20.0  # seconds for the files to load
_GRACE = 10.0  # seconds more, for Python to start


def describe_files(files: list[Path], cleanup: ExitStack) -> list[Entry]:
    """Raises InputError if they cannot be loaded. The process ends with `cleanup` at the latest."""
    names = ", ".join(file.name for file in files)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        answer, stack = Path(scratch, "answer"), Path(scratch, "stack")
        command = [sys.executable, "-P", "-m", __name__, scratch, str(PATIENCE), *map(str, files)]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as process:
            cleanup.callback(process.kill)
            try:
                process.wait(PATIENCE + _GRACE)
            except subprocess.TimeoutExpired:
                process.kill()
                stack.write_text("timeout")
        if answer.exists():
            found: list[Entry] | str = msgspec.json.decode(answer.read_bytes(), type=list[Entry] | str)
            if isinstance(found, str):
                raise InputError(found)
            return found
        if stack.exists() and stack.stat().st_size:
            cure = 'Put what runs long under `if __name__ == "__main__":`'
            raise InputError(f"{names} did not load within {PATIENCE:g} seconds", None, cure)
    raise InputError(f"{names} ended Python while loading (status {process.returncode})")


def _main(scratch: str, patience: str, *files: str) -> None:
    from fireteam.isolation.namespace import Namespace

    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def leave_with_parent() -> None:
        os.read(lifeline, 1)  # nothing is ever sent: it wakes when the other end closes
        os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()
    with Path(scratch, "stack").open("w") as stack:
        # Unlike a thread of ours, this watchdog can end code that never lets go of the interpreter.
        faulthandler.dump_traceback_later(float(patience), exit=True, file=stack)
        namespace = Namespace()
        found: list[Entry] | str
        try:
            modules = [(file.name, namespace.run(file)) for file in map(Path, files)]
            found = [each for name, module in modules for each in describe(vars(module).values(), name)]
        except (InputError, UserCodeError) as error:
            found = str(error)
        Path(scratch, "part").write_bytes(msgspec.json.encode(found))
        Path(scratch, "part").rename(Path(scratch, "answer"))
        os._exit(0)  # without waiting for threads that the files started


if __name__ == "__main__":
    _main(*sys.argv[1:])
