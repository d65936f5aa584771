"""`fireteam study`."""

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fireteam.cli.shared.options import AsJson, Cluster, Jobs


def study(
    name: Annotated[str, Argument(metavar="ctf|domination|weapons", help="Whose experiment to play.")],
    out: Annotated[Path, Option(metavar="DIR", help="The folder for results. Run again to resume.")],
    quick: Annotated[bool, Option("--quick", help="A small version, in under a minute.")] = False,
    world: Annotated[str, Option(help="arena or openarena.")] = "arena",
    seeds: Annotated[
        int | None, Option(metavar="N", help="Play this many seeds, in place of the study's number.")
    ] = None,
    long: Annotated[bool, Option("--long", help="For ctf: add the six 8-hour matches.")] = False,
    extras: Annotated[
        bool, Option("--extras", help="For ctf: add radio and adrenaline off, and other role ratios.")
    ] = False,
    hits: Annotated[
        int | None, Option(metavar="N", help="For weapons: learn from this many hits a weapon.")
    ] = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    force: Annotated[bool, Option("--force", help="Use a folder that holds something else.")] = False,
    as_json: AsJson = False,
) -> None:
    """Play a paper's experiment, and say which of its findings hold."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, TaskID

    from fireteam.studies.catalogue import run_study

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), disable=not sys.stderr.isatty()) as progress:
        tasks: dict[str, TaskID] = {}

        def show(part: str, done: int, size: int) -> None:
            if part not in tasks:
                tasks[part] = progress.add_task(part, total=size, completed=done)
            progress.update(tasks[part], completed=done, total=size)
            if progress.disable and (done == size or done % max(1, size // 10) == 0):
                print(f"{part}: {done} of {size}", file=sys.stderr)

        result = run_study(
            name,
            out,
            world=world,
            quick=quick,
            seeds=seeds,
            long=long,
            extras=extras,
            hits=hits,
            jobs=jobs,
            cluster=cluster,
            force=force,
            on_progress=show,
        )
    print(json.dumps(result.as_dict()) if as_json else f"{result}\nThe report is {out / 'report.html'}")
