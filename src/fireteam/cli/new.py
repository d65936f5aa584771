"""`fireteam new`."""

import importlib.util
import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fireteam.loading.starter import write_starter


def new(
    name: Annotated[Path, Argument(metavar="NAME", help="The folder to make.")],
    kind: Annotated[
        str,
        Option(metavar="bot|posh|htn", help="A bot in Python, a reactive plan, or an HTN strategy."),
    ] = "bot",
    force: Annotated[bool, Option("--force", help="Replace files that exist.")] = False,
) -> None:
    """Write a starter team, with a test."""
    files = write_starter(name, kind, force=force)
    print(f"Wrote {', '.join(map(str, files))}.")
    mode = "--mode dom " if files[0].suffix == ".shop" else ""
    print(f"Play it: fireteam match {mode}--red {shlex.quote(str(files[0]))}")
    install = "" if importlib.util.find_spec("pytest") else "pip install pytest, then "
    print(f"Test it: {install}python -m pytest {shlex.quote(str(name))}")
