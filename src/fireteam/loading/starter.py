"""Write a folder with a starter team or mode, and its test."""

import re
from pathlib import Path

from fireteam.common.errors import InputError, choose
from fireteam.common.files import refuse_to_replace, write_file

_TEMPLATES = Path(__file__).with_name("starters")
_KINDS = {
    "bot": ("bot.py", "test_bot.py"),
    "posh": ("plan.lap", "primitives.py", "test_plan.py"),
    "htn": ("strategy.shop", "strategy.py", "test_strategy.py"),
    "mode": ("mode.py", "player.py", "test_mode.py"),
}


def write_starter(folder: Path, kind: str, *, force: bool) -> list[Path]:
    """The files written, the team's or the mode's first."""
    words = re.findall(r"[A-Za-z0-9]+", folder.name)
    if not re.fullmatch(r"\w[\w .-]*", folder.name):
        raise InputError(f"{str(folder)!r} cannot name a team", cure="Use letters, digits, - and _")
    name = "".join(word.capitalize() for word in words)
    class_name = name if name[:1].isalpha() and name not in ("None", "True", "False") else f"Bot{name}"
    templates = _KINDS[choose("kind", kind, _KINDS)]
    # pytest cannot collect two test files of one name, so each starter's test is named after it.
    test_name = f"test_{'_'.join(words).lower() or 'team'}.py"
    paths = [folder / (test_name if each.startswith("test_") else each) for each in templates]
    refuse_to_replace(*paths, force=force)
    for template, path in zip(templates, paths, strict=True):
        text = (_TEMPLATES / f"{template}.txt").read_text(encoding="utf-8")
        write_file(path, text.replace("@NAME@", folder.name).replace("@CLASS@", class_name))
    return paths
