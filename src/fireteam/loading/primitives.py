"""The senses and actions that a plan can name: the library's, and its author's."""

import contextlib
from pathlib import Path

from fireteam.bots.plans.library import shooter_registry
from fireteam.isolation.namespace import Namespace
from fireteam.isolation.process_state import ProcessState
from fireteam.posh.registry import Registry

_SHARED_NAME = "primitives.py"


def files_beside(plan: Path) -> list[Path]:
    """`primitives.py` in the plan's folder, then the .py of the plan's own name."""
    paths = dict.fromkeys((plan.with_name(_SHARED_NAME), plan.with_suffix(".py")))
    return [path for path in paths if path.is_file()]


def registry_with(files: list[Path], namespace: Namespace) -> Registry:
    registry = shooter_registry()
    for file in files:
        registry.add_module(namespace.run(file))
    return registry


def registry_apart(files: list[Path]) -> Registry:
    """Outside a team's turn. The files leave no trace on the current folder, `sys.path` or `sys.modules`."""
    with contextlib.closing(Namespace()) as namespace, ProcessState():
        return registry_with(files, namespace)


def primitives_for(plan: Path) -> Registry:
    """For checking a plan on its own."""
    return registry_apart(files_beside(plan))
