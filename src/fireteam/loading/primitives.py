"""The senses and actions that a plan can name: the library's, and its author's."""

import contextlib
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from fireteam.bots.plans.library import shooter_registry
from fireteam.isolation.namespace import Namespace
from fireteam.isolation.process_state import ProcessState
from fireteam.posh.primitives import primitive_of
from fireteam.posh.registry import Registry

_SHARED_NAME = "primitives.py"


def files_beside(plan: Path) -> list[Path]:
    """`primitives.py` in the plan's folder, then the .py of the plan's own name."""
    paths = dict.fromkeys((plan.with_name(_SHARED_NAME), plan.with_suffix(".py")))
    return [path for path in paths if path.is_file()]


def files_for(plans: Iterable[Path], named: list[Path]) -> list[Path]:
    """Those beside each plan, and then those that a team file names."""
    return [file for plan in plans for file in files_beside(plan)] + named


def registry_with(files: list[Path], namespace: Namespace) -> Registry:
    registry = shooter_registry()
    for module in modules_of(files, namespace):
        registry.add_module(module)
    return registry


def modules_of(files: list[Path], namespace: Namespace) -> list[ModuleType]:
    """A learned sense's file stands for a module that holds it. Its inputs may be senses of earlier files."""
    modules: list[ModuleType] = []
    for file in files:
        modules.append(_holding(file, modules) if file.suffix.lower() == ".json" else namespace.run(file))
    return modules


def _holding(model: Path, earlier: list[ModuleType]) -> ModuleType:
    from fireteam.loading.learned_senses import learned_sense  # only now, since few teams have one

    module, senses = ModuleType(model.stem), (each for it in earlier for each in vars(it).values())
    vars(module)["learned"] = learned_sense(model, senses=filter(primitive_of, senses))
    return module


def registry_apart(files: list[Path]) -> Registry:
    """Outside a team's turn. The files leave no trace on the current folder, `sys.path` or `sys.modules`."""
    with contextlib.closing(Namespace()) as namespace, ProcessState():
        return registry_with(files, namespace)


def primitives_for(plan: Path) -> Registry:
    """For checking a plan on its own."""
    return registry_apart(files_beside(plan))
