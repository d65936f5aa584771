"""Plans and their decisions, as a page shows them."""

import contextlib
import functools
from pathlib import Path, PureWindowsPath

from fireteam.common.errors import InputError
from fireteam.recording.records import PlanText
from fireteam.studio.folder import Folder
from fireteam.studio.plan_tree import plan_tree
from fireteam.studio.shipped_plans import shipped_plans

_tree = functools.lru_cache(maxsize=32)(plan_tree)


def describe_plan(plan: PlanText, folder: Folder | None = None, source: Path = Path()) -> dict[str, object]:
    """`source` is the recording or the trace that holds it. With no folder, it cannot be edited."""
    tree, trouble = None, ""
    try:
        tree = _tree(plan.text, plan.name)
    except InputError as error:
        trouble = str(error)
    return {
        "name": plan.name,
        "title": PureWindowsPath(plan.name).stem,
        "variables": plan.variables,
        "tree": tree,
        "trouble": trouble,
        "edit": folder and _editor_address(plan.name, folder, source),
    }


def _editor_address(name: str, folder: Folder, source: Path) -> dict[str, str] | None:
    """A name is relative to where the match was played, which is likely a folder above its recording."""
    parts = PureWindowsPath(name).parts
    for shipped, path in shipped_plans().items():
        if parts[-4:] == path.parts[-4:]:
            return {"shipped": shipped}
    for home in source.parents:
        with contextlib.suppress(ValueError, OSError):
            folder.file(known := folder.name(home / name))
            return {"file": known}
    return None
