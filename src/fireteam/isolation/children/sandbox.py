"""The command that runs Python under bubblewrap, with no network and few files."""

import functools
import os
import shutil
import site
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from fireteam.common.errors import InputError
from fireteam.isolation.children.child import PACKAGE

SCRATCH_BYTES = 100_000_000  # in each folder that can be written
ENVIRONMENT = {
    "HOME": "/tmp",
    "LANG": "C.UTF-8",
    "PATH": "/usr/local/bin:/usr/bin:/bin",
    "PYTHONUSERBASE": site.getuserbase(),  # or the keeper, outside, would look for libraries under /tmp
}

_APART = ("--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--new-session", "--die-with-parent")
# Not the whole of a prefix such as /usr, since people keep their own files there too.
_PROGRAMS = ("bin", "lib", "lib64", "pyvenv.cfg")
_SYSTEM = ("/etc/ld.so.cache", "/etc/alternatives", "/sys/devices/system/cpu")
_WITHOUT = 'Or use isolation "process", which is no sandbox'


def command(folder: str, readable: Iterable[Path]) -> list[str]:
    """It starts in `folder`. That is private and empty, but for what is `readable`, and so is /tmp."""
    words = [_bubblewrap(), *_APART, "--proc", "/proc", "--dev", "/dev"]
    for scratch in sorted({"/tmp", "/dev/shm", folder} - {"/"}):
        words += "--size", str(SCRATCH_BYTES), "--tmpfs", scratch
    prefixes = ("/", "/usr", "/usr/local", sys.base_prefix, sys.prefix)
    programs = [os.path.join(prefix, part) for prefix in prefixes for part in _PROGRAMS]
    libraries = [*site.getsitepackages(), site.getusersitepackages(), PACKAGE]
    for path in sorted(set(map(str, [*programs, *_SYSTEM, *libraries, *readable]))):
        words += "--ro-bind-try", path, path
    return [*words, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", folder]


@functools.cache
def require() -> None:
    """Raise InputError unless a sandbox can be had here."""
    trial = [*command("/tmp", ()), sys.executable, "-I", "-S", "-c", ""]
    done = subprocess.run(trial, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if done.returncode:
        cure = f"It needs version 0.7 or later, and a system that allows user namespaces. {_WITHOUT}"
        raise InputError(f"bubblewrap cannot make a sandbox here ({done.stderr.strip()})", cure=cure)


def _bubblewrap() -> str:
    if sys.platform != "linux":
        raise InputError("the sandbox needs Linux", cure=f"Run it on Linux or in WSL 2. {_WITHOUT}")
    if not (found := shutil.which("bwrap")):
        cure = f"Install it, as with `sudo apt install bubblewrap`. {_WITHOUT}"
        raise InputError("the sandbox needs bubblewrap, and there is no bwrap on the PATH", cure=cure)
    return found
