"""A private server process, on the loopback address, that cannot outlive us."""

import contextlib
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from fireteam.common.errors import InputError, Place
from fireteam.levels.quake.install import HOW_TO_GET, Install
from fireteam.worlds.openarena.protocol.client import PROTOCOL
from fireteam.worlds.openarena.server.gamelog import DAMAGE_LINE

HOST = "127.0.0.1"
STALL_SECONDS = 10.0  # of silence from a running server, after which it counts as stalled
START_SECONDS = 60.0  # the same while it starts or loads a map

# The server takes the shell's place. Its child waits for the end of standard input, which comes
# when we end, however we do; then it kills the server and removes the folder. The server must not
# share that pipe, for it would make it non-blocking.
_KEEPER = 'exec 3<&0; (read _ <&3; kill -9 $$; rm -rf "$0") & exec "$@" </dev/null 3<&-'
_VARIABLES = {
    "dedicated": 1,  # 2 would announce it to the world
    "net_ip": HOST,
    "net_enabled": 1,
    **{f"sv_master{number}": "" for number in range(1, 6)},
    "com_basegame": "baseoa",
    "fs_basepath": ".",  # the engine would cut a path at a "+"
    "fs_homepath": ".",
    "vm_game": 0,
    "com_legacyprotocol": 71,  # what the real client speaks
    "com_protocol": PROTOCOL,
    "com_pipefile": "cmd",
}


class ServerError(InputError):
    """The game's server failed. Like a missing program, that is for the user's system to mend."""


class Server:
    def __init__(self) -> None:
        """Only its folder, so that files can be put there before `start`."""
        self._home = Path(tempfile.mkdtemp(prefix="fireteam-openarena-"))
        self.folder = self._home / "baseoa"
        self.folder.mkdir()
        self.output_path = self._home / "console.txt"
        self.port = 0
        self._process: subprocess.Popen[bytes] | None = None
        self._console: int | None = None
        self._cpu_seconds = 0.0

    @property
    def pid(self) -> int:
        assert self._process
        return self._process.pid

    def start(self, install: Install, port: int, variables: Mapping[str, object]) -> None:
        """With `port` 0 it takes any free one."""
        modules = sorted((install.base / "baseoa").glob("qagame*.so"))
        if not modules:
            place = Place(str(install.base / "baseoa"))
            raise InputError("the game's code (qagame*.so) is missing", place, HOW_TO_GET)
        for path in (*install.paks, *modules):  # links in an unpacked folder may lead nowhere
            (self.folder / path.name).symlink_to(path)
        command = ["/bin/sh", "-c", _KEEPER, str(self._home), str(install.server)]
        for name, value in {**_VARIABLES, "net_port": _free_port(port), **variables}.items():
            command += ["+set", name, str(value) or '""']
        with self.output_path.open("wb") as output:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                cwd=self._home,
                start_new_session=True,
            )
        self.wait_for(lambda: self._listens() and self._open_console())
        if port and self.port != port:
            raise InputError(f"port {port} is in use", cure="Choose another")

    def tell(self, *lines: str) -> None:
        """Run console commands, all in the same frame. Pass words of others through `plain` first."""
        assert self._console is not None
        try:
            os.write(self._console, "\n".join((*lines, "")).encode())
        except OSError:
            raise self.failure() from None

    def wait_for(self, ready: Callable[[], object]) -> None:
        for _ in range(round(START_SECONDS / 0.01)):
            if ready():
                return
            self.check()
            time.sleep(0.01)
        raise self.failure()

    def check(self, grace: float = 0.0) -> None:
        """Raise if it has ended, or does within `grace` seconds."""
        assert self._process
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(grace)
            raise self.failure()

    def failure(self) -> ServerError:
        """The error for a server that does not answer."""
        assert self._process
        try:
            status = self._process.wait(0.5)
        except subprocess.TimeoutExpired:
            what = "stopped answering"
        else:
            what = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        output = DAMAGE_LINE.sub("", self.output())
        lines = [line.strip("*- ") for line in output.splitlines() if not line.startswith("Writing ")]
        errors = [line for line in lines if re.match("ERROR|.*error while loading", line)]
        last = " / ".join(errors[-1:] or list(filter(None, lines))[-2:])
        return ServerError(f"the OpenArena server {what}", cure=f"Its last words: {last}" if last else "")

    def output(self) -> str:
        return self.output_path.read_text(errors="replace")

    def cpu_seconds(self) -> float:
        """So far; 0 on a system with no /proc."""
        if self._process and self._process.returncode is None:
            with contextlib.suppress(OSError):
                fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
                self._cpu_seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        return self._cpu_seconds

    def close(self) -> None:
        if self._process and self._process.stdin and not self._process.stdin.closed:
            self.cpu_seconds()
            with contextlib.suppress(OSError):
                os.killpg(self.pid, signal.SIGKILL)
            self._process.wait()
            self._process.stdin.close()
        if self._console is not None:
            os.close(self._console)
            self._console = None
        shutil.rmtree(self._home, ignore_errors=True)

    def _listens(self) -> bool:
        """The engine tries the next ports if ours was taken meanwhile, and says which it got."""
        if opened := re.search(r"Opening IP socket: [\d.]+:(\d+)\n(?!WARNING)", self.output()):
            self.port = int(opened[1])
        return bool(opened)

    def _open_console(self) -> bool:
        with contextlib.suppress(OSError):  # until the engine has made the pipe and reads it
            self._console = os.open(self.folder / "cmd", os.O_WRONLY | os.O_NONBLOCK)
        return self._console is not None


def _free_port(wanted: int) -> int:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.bind((HOST, wanted))
        except OSError as error:
            raise InputError(f"cannot use port {wanted} ({error.strerror})", cure="Choose another") from None
        return int(probe.getsockname()[1])
