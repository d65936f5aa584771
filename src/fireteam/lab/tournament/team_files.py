"""Find the files that make up a team, and hash them. None of the team's code is run."""

import ast
import contextlib
import functools
import hashlib
import itertools
import os
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from fireteam.common.errors import InputError
from fireteam.loading.primitives import files_beside
from fireteam.loading.team_file import beside, read_variants

MAX_SOURCE_BYTES = 4_000_000  # a larger Python file is hashed, but not searched for imports

PACKAGE = Path(__file__).resolve().parents[2]
# These cannot change a result.
_NOT_PLAYING = ("cli", "lab/report", "stats", "studies", "studio", "training")
# Libraries open these from C or keep them between matches, so watching a match would miss them.
_MODELS = (
    *(".bin", ".db", ".dll", ".dylib", ".h5", ".joblib", ".json", ".keras", ".npy", ".npz"),
    *(".onnx", ".pkl", ".pt", ".pth", ".safetensors", ".so", ".sqlite", ".tflite"),
)


@functools.cache
def own_version() -> str:
    """A hash of Fireteam as installed, with its teams, maps and models."""
    names = (path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("[!.]*.*"))
    kept = [name for name in names if not name.startswith(_NOT_PLAYING) and "__pycache__" not in name]
    return fingerprint(*(f"{name} {digest(PACKAGE / name)}" for name in sorted(kept)))


def fingerprint(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="backslashreplace")).hexdigest()[:32]


def digest(path: Path) -> str:
    """A hash of the file's content, or "" if there is no such file."""
    try:
        status = path.stat()
        stamp = (status.st_ino, status.st_mtime_ns, status.st_ctime_ns, status.st_size)
        return _digest(path, stamp) if path.is_file() else ""
    except (OSError, ValueError):
        return ""


@functools.lru_cache(maxsize=4096)
def _digest(path: Path, _stamp: tuple[int, ...]) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def relative(path: Path, folder: Path) -> str:
    """A name for the file that holds when the whole folder is moved or copied."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()


class Contents:
    """A broken file names nothing further: the check before the matches reports it."""

    def __init__(self, team: Path, folder: Path) -> None:
        self.files: set[Path] = set()  # code, plans, domains and models
        self.mentioned: set[Path] = set()  # other files and folders that its code names, and may only write
        self._folder = folder
        self._models: set[str] = set()  # names, whose folder the code may give apart
        self._add(team, team.parent)
        for place, name in itertools.product([team.parent, *self.mentioned], self._models):
            self._add(place / name, place)

    def _add(self, path: Path, root: Path) -> None:
        """`root` is the folder in which the file's imports are sought."""
        path = Path(os.path.normpath(path))
        if path in self.files or not os.path.isfile(path):
            return
        self.files.add(path)
        kind = path.suffix.lower()
        if kind == ".py":
            self._add_python(path, root)
        elif kind in (".lap", ".shop", ".toml"):
            for each in _named_by(path):
                self._add(each.resolve(), each.resolve().parent)

    def _add_python(self, path: Path, root: Path) -> None:
        for node in _nodes(path):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    self._add_module(root, alias.name, root)
            elif isinstance(node, ast.ImportFrom) and node.level <= len(path.parents):
                folder = path.parents[node.level - 1] if node.level else root
                if node.level:
                    self._add(folder / "__init__.py", root)
                for alias in node.names:
                    self._add_module(folder, f"{node.module or ''}.{alias.name}", root)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                self._add_mention(node.value, path)

    def _add_module(self, folder: Path, name: str, root: Path) -> None:
        for part in filter(None, name.split(".")):
            self._add(folder / f"{part}.py", root)
            folder /= part
            self._add(folder / "__init__.py", root)

    def _add_mention(self, text: str, path: Path) -> None:
        if not text.strip("./\\") or len(text) > 250 or not text.isprintable():
            return
        places = [path.parent / text, self._folder / text]
        if text in _MODELS:
            places.append(path.with_suffix(text))
        elif text.lower().endswith(_MODELS):
            self._models.add(text)
        for place in map(Path, map(os.path.normpath, places)):
            if place.suffix.lower() in _MODELS:
                self._add(place, place.parent)
            if not os.path.isabs(text) and os.path.exists(place):
                self.mentioned.add(place)


def _nodes(path: Path) -> Iterable[ast.AST]:
    with contextlib.suppress(OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        if path.stat().st_size <= MAX_SOURCE_BYTES:
            with warnings.catch_warnings(action="ignore"):
                return ast.walk(ast.parse(path.read_bytes()))
    return ()


def _named_by(path: Path) -> Iterator[Path]:
    if path.suffix.lower() == ".lap":
        yield from files_beside(path)
    elif path.suffix.lower() == ".shop":
        yield path.with_suffix(".py")
    else:
        with contextlib.suppress(InputError):
            names = []
            for _, team in read_variants(path):
                names += [*team.plans, *team.primitives, *team.model_files]
                if commander := team.commander:
                    names += [commander.domain, commander.bot, *commander.extensions]
            yield from (beside(path, name) for name in names if Path(name).suffix)
