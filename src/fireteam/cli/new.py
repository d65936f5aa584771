"""`fireteam new`."""

import importlib.util
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fireteam.common.shell import command_line
from fireteam.loading.starter import write_starter


def new(
    name: Annotated[Path, Argument(metavar="NAME", help="The folder to make.")],
    kind: Annotated[
        str,
        Option(
            metavar="bot|posh|htn|mode", help="A bot in Python, a reactive plan, an HTN strategy or a mode."
        ),
    ] = "bot",
    force: Annotated[bool, Option("--force", help="Replace files that exist.")] = False,
) -> None:
    """Write a starter team or mode, with a test."""
    files = write_starter(name, kind, force=force)
    print(f"Wrote {', '.join(map(str, files))}.")
    flags = {"strategy.shop": "--mode dom --red", "mode.py": "--mode"}.get(files[0].name, "--red")
    print(f"Play it: fireteam match {flags} {command_line(files[0])}")
    install = "" if importlib.util.find_spec("pytest") else "pip install pytest, then "
    print(f"Test it: {install}python -m pytest {command_line(name)}")
