"""Play on a Dask cluster. Its machines need the same Fireteam, and none of the user's files."""

import contextlib
import io
import itertools
import logging
import math
import os
import platform
import shutil
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, Reschedule, WorkerPlugin, get_worker

from fireteam.common.errors import InputError, Place
from fireteam.common.progress import explain_wait
from fireteam.lab.jobs.digests import fingerprint, own_version, relative
from fireteam.lab.jobs.job import Job, Outcome
from fireteam.lab.jobs.supervisor import Closed, Supervisor
from fireteam.lab.tournament import store
from fireteam.lab.tournament.schedule import Schedule

MAX_BYTES = 1_000_000_000  # of the teams' and maps' own files
MAX_NEARBY_BYTES = 64_000_000  # of the other files around them, the smallest first
MAX_NEARBY_FILES = 20_000

_CONNECT = 10  # real seconds
_RECOUNT = 2.0  # real seconds between counts of the workers
_NOISY = ("distributed.client", "distributed.utils")  # they log pages of traceback for a lost scheduler


class ClusterPool:
    def __init__(self, address: str, schedule: Schedule, out: Path) -> None:
        self._place = Place(address)
        # Named for the output, so that a rerun replaces what a killed runner left on the cluster.
        self._name = f"fireteam-{fingerprint(platform.node(), str(out.resolve()))}"
        plugin = _FilesPlugin(*_pack(schedule))
        try:
            self._client = Client(address, timeout=_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            cure = "Start one with `dask scheduler`, and give the address that it prints"
            raise InputError(f"no Dask scheduler answers ({error})", self._place, cure) from None
        self._width, self._counted = 0, -math.inf
        self._levels = {logger: logger.level for logger in map(logging.getLogger, _NOISY)}
        for logger in self._levels:
            logger.setLevel(logging.CRITICAL)
        try:
            self._client.register_plugin(plugin, name=self._name)
        except Exception as error:
            self.close()
            cure = "Install the same Fireteam for the scheduler and every worker"
            raise InputError(f"a worker cannot take the teams ({error})", self._place, cure) from None

    def width(self) -> int:
        if time.monotonic() - self._counted > _RECOUNT:
            with self._explaining():
                self._width, self._counted = sum(self._client.nthreads().values()), time.monotonic()
            if not self._width:
                explain_wait(f"Waiting for workers. Start some with `dask worker {self._place}`.")
        return self._width

    def submit(self, job: Job) -> Any:
        """Dask's futures have the methods of the standard ones."""
        with self._explaining():
            return self._client.submit(_run, self._name, job, pure=False)

    def outcome(self, done: Any) -> Outcome:
        with self._explaining():
            try:
                outcome: Outcome = done.result()
            except KilledWorker:  # Dask has tried it on several
                return Outcome(status="error", message="each Dask worker that took the match was lost")
        return outcome

    def close(self) -> None:
        with contextlib.suppress(Exception):  # the scheduler may be gone
            if self._client.status == "running":
                self._client.unregister_worker_plugin(self._name)
        self._client.close()
        for logger, level in self._levels.items():
            logger.setLevel(level)

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            if self._client.status != "running":
                raise OSError("the scheduler is gone")
            yield
        except InputError:
            raise
        except Exception as error:  # Dask has many kinds, with no common base
            cure = "The results so far are kept: run the same command again"
            cause = f"the cluster failed ({type(error).__name__}: {error})"
            raise InputError(cause, self._place, cure) from None


class _FilesPlugin(WorkerPlugin):  # type: ignore[misc]
    """Unpacks the user's files on each Dask worker, also on one that joins late."""

    def __init__(self, archive: bytes, folder: str) -> None:
        self._archive, self._folder, self.version = archive, folder, own_version()

    def setup(self, worker: Any) -> None:
        self._root = Path(tempfile.mkdtemp(prefix="fireteam-", dir=worker.local_directory)).resolve()
        with zipfile.ZipFile(io.BytesIO(self._archive)) as archive:
            archive.extractall(self._root)
        (self._root / self._folder).mkdir(parents=True, exist_ok=True)
        self.supervisor = Supervisor(self._root / self._folder)

    def teardown(self, worker: Any) -> None:
        self.supervisor.close()
        shutil.rmtree(self._root, ignore_errors=True)


def _run(name: str, job: Job) -> Outcome:
    worker = get_worker()
    plugin: _FilesPlugin | None = worker.plugins.get(name)
    if plugin is None or not hasattr(plugin, "supervisor"):  # the worker is starting or closing
        time.sleep(0.2)
        raise Reschedule
    if plugin.version != own_version():
        cure = "Install the same one everywhere, and start the workers again"
        raise InputError("this worker's Fireteam differs from the runner's", Place(worker.address), cure)
    try:
        return plugin.supervisor.run(job)
    except Closed:
        time.sleep(0.2)
        raise Reschedule from None


def _pack(schedule: Schedule) -> tuple[bytes, str]:
    """A zip file, and where in it the tournament's folder lies."""
    own = {Path(os.path.normpath(schedule.folder / name)) for name in schedule.files()}
    if (size := sum(map(_size, own))) > MAX_BYTES:
        cause = f"the teams and maps have {size:,} bytes, and a cluster is sent at most {MAX_BYTES:,}"
        raise InputError(cause, cure="Play on one machine, or shrink the models")
    drive = schedule.folder.anchor
    if astray := sorted(file for file in own if not file.is_relative_to(drive)):
        cause = "a cluster is sent only files that are on the same drive as the tournament's"
        raise InputError(cause, Place(str(astray[0])), "Copy it there")
    places = sorted(place for place in schedule.surroundings if place.is_relative_to(drive))
    found = (file for place in places for file in _files_in(place))
    others = set(itertools.islice(found, MAX_NEARBY_FILES)) - own
    nearby = sorted(itertools.filterfalse(schedule.leads_out, others), key=_size)
    totals = itertools.accumulate(map(_size, nearby))
    files = own | {file for file, total in zip(nearby, totals, strict=True) if total <= MAX_NEARBY_BYTES}
    root = Path(os.path.commonpath([schedule.folder, *files]))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in files:
            with contextlib.suppress(OSError):  # a match that needs it will say so
                archive.write(file, relative(file, root))
    return packed.getvalue(), relative(schedule.folder, root)


def _files_in(place: Path) -> Iterator[Path]:
    """Not hidden files, virtual environments or other tournaments' results."""
    if place.is_file():
        yield place
    for folder, folders, names in os.walk(place):
        if "pyvenv.cfg" in names or (store.FILE in names and folder != str(place)):
            folders.clear()
            continue
        folders[:] = [name for name in folders if not name.startswith(".") and name != "__pycache__"]
        paths = (Path(folder, name) for name in names if not name.startswith((".", store.FILE)))
        yield from filter(Path.is_file, paths)


def _size(path: Path) -> int:
    with contextlib.suppress(OSError):
        return path.stat().st_size
    return 0
