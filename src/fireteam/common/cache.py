"""Where compiled kernels and navigation graphs are kept, and the keys that keep them fresh."""

import functools
import hashlib
import os
import re
import tempfile
from pathlib import Path

import platformdirs

_SOURCE_ROOT = Path(__file__).parent.parent.parent
_IMPORT = re.compile(rb"^ *from (fireteam\.[\w.]+) import", re.MULTILINE)


@functools.cache
def cache_folder() -> Path:
    """`FIRETEAM_CACHE`, or the user's cache folder; if that is not writable, one that lasts for this run."""
    folder = Path(os.environ.get("FIRETEAM_CACHE") or platformdirs.user_cache_dir("fireteam"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return Path(_scratch().name)
    return folder


@functools.cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="fireteam-", ignore_cleanup_errors=True)


@functools.cache
def source_key(module: str) -> str:
    """A hash of a module's source and of every Fireteam module that it imports from, however indirectly."""
    found, waiting = {module}, [module]
    while waiting:
        for name in map(bytes.decode, _IMPORT.findall(_source(waiting.pop()))):
            if name not in found and not name.startswith("fireteam.common"):
                found.add(name)
                waiting.append(name)
    return hashlib.sha256(b"".join(map(_source, sorted(found)))).hexdigest()[:16]


@functools.cache
def _source(module: str) -> bytes:
    path = _SOURCE_ROOT.joinpath(*module.split("."))
    return (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_bytes()
