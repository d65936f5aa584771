"""`fireteam copy`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from fireteam.cli.shared.options import Force


def copy(
    name: Annotated[str, Argument(metavar="NAME", help="examples, ace, posh, posh-thesis or learned.")],
    folder: Annotated[
        Path | None, Argument(metavar="[DIR]", help="The folder to make.", show_default="NAME")
    ] = None,
    force: Force = False,
) -> None:
    """Copy the manual's examples or a built-in team into a folder."""
    from fireteam.loading.copies import copy_original

    folder = folder or Path(name)
    files = copy_original(name, folder, force=force)
    print(f"Wrote {len(files)} files into {folder}.")
    for team in (file for file in files if file.stem == "team"):
        print(f"The team's file is {team}.")
