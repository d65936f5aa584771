"""Find the files that make up a team. None of the team's code is run."""

import ast
import contextlib
import itertools
import os
import warnings
from collections.abc import Container, Iterable, Iterator, Set
from pathlib import Path

from fireteam.common.errors import InputError
from fireteam.loading.primitives import files_beside
from fireteam.loading.team_file import DOMAIN_SUFFIXES, beside, read_variants

RESULTS = "tournament.sqlite"  # it changes with every match, so no team's results can depend on it
MAX_SOURCE_BYTES = 4_000_000  # a larger Python file is hashed, but not searched for imports

# Libraries open these from C or keep them between matches, so watching a match would miss them.
_MODELS = (
    *(".bin", ".db", ".dll", ".dylib", ".h5", ".joblib", ".json", ".keras", ".npy", ".npz"),
    *(".onnx", ".pkl", ".pt", ".pth", ".safetensors", ".so", ".sqlite", ".tflite"),
)
# Which a team may claim in a folder that it shares.
_PARTS = (".py", ".lap", *DOMAIN_SUFFIXES, ".lisp", ".pddl", *_MODELS)


def own_files(team: Path, others: Set[Path], start: Path) -> list[Path]:
    """What a team may read in a sandbox: its folder, or if that is not its alone, the files that it needs.

    `others` are the resolved files of all the teams, and `start` is the folder in which the match is played.
    """
    team = team.resolve()
    folder, rivals = team.parent, others - {team}
    kept_out = (*rivals, start.resolve(), Path.home().resolve())
    if not any(each.parts[: len(folder.parts)] == folder.parts for each in kept_out):
        return [folder]
    theirs = {each.parent for each in rivals if not folder.is_relative_to(each.parent)}

    def may_claim(file: Path) -> bool:
        if folder not in file.parents or not theirs.isdisjoint(file.parents):
            return False
        is_hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
        return file.suffix.lower() in _PARTS and file.name != RESULTS and not is_hidden

    files = {each.resolve() for each in Contents(team, start, rivals).files} - rivals
    return sorted({team, *filter(may_claim, files)})


def lies_in(path: Path, places: Iterable[Path]) -> bool:
    """Once its links are followed. The places are resolved already."""
    return any(map(Path(os.path.realpath(path)).is_relative_to, places))


class Contents:
    """A broken file names nothing further: the check before the matches reports it."""

    def __init__(self, team: Path, folder: Path, leave_out: Container[Path] = ()) -> None:
        self.files: set[Path] = set()  # code, plans, domains and models
        self.mentioned: set[Path] = set()  # other files and folders that its code names, and may only write
        self._folder, self._leave_out = folder, leave_out
        self._models: set[str] = set()  # names, whose folder the code may give apart
        self._add(team, team.parent)
        for place, name in itertools.product([team.parent, *self.mentioned], self._models):
            self._add(place / name, place)

    def _add(self, path: Path, root: Path) -> None:
        """`root` is the folder in which the file's imports are sought."""
        path = Path(os.path.normpath(path))
        if path in self.files or path in self._leave_out or path.name == RESULTS or not os.path.isfile(path):
            return
        self.files.add(path)
        kind = path.suffix.lower()
        if kind == ".py":
            self._add_python(path, root)
        elif kind in (".lap", *DOMAIN_SUFFIXES, ".toml"):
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
    elif path.suffix.lower() in DOMAIN_SUFFIXES:
        yield path.with_suffix(".py")
    else:
        with contextlib.suppress(InputError):
            names = []
            for _, team in read_variants(path):
                names += [*team.plans, *team.primitives, *team.model_files]
                if commander := team.commander:
                    names += [commander.domain, commander.bot, *commander.extensions]
            yield from (beside(path, name) for name in names if Path(name).suffix)
