"""The `fireteam` command, and its exit status. Commands import what they need when they run."""

import os
import sys
from typing import Annotated

from typer import Exit, Option, Typer

from fireteam.cli import (
    compare,
    copy,
    export,
    grade,
    htn,
    maps,
    match,
    new,
    plan,
    play,
    report,
    senses,
    serve,
    studio,
    study,
    teams,
    tournament,
    train,
    tune,
    weapons,
)
from fireteam.cli.shared import guard
from fireteam.cli.shared.sides import SidesCommand
from fireteam.common.errors import BOT_FAILED, InputError, UserCodeError

BAD_INPUT = 2

app = Typer(
    help="Write, watch and measure teams of first-person-shooter bots.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _print_version(asked: bool) -> None:
    if asked:
        from fireteam.common.release import release

        print(f"fireteam {release()}")
        raise Exit


@app.callback()
def _options(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass


app.command(cls=SidesCommand)(match.match)
app.command(cls=SidesCommand)(play.play)
app.command()(compare.compare)
app.command()(tournament.tournament)
app.command()(report.report)
app.command()(grade.grade)
app.command()(tune.tune)
app.command()(train.train)
app.command()(study.study)
app.command()(studio.studio)
app.command()(export.export)
app.command(cls=SidesCommand)(serve.serve)
app.command()(new.new)
app.command()(copy.copy)
app.command()(teams.teams)
app.add_typer(htn.app, name="htn")
app.add_typer(maps.app, name="maps")
app.add_typer(plan.app, name="plan")
app.add_typer(weapons.app, name="weapons")
app.add_typer(senses.app, name="senses")


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and no command needs them
    guard.allow_forking()
    try:
        app(prog_name="fireteam")
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except UserCodeError as error:
        print(f"{error.user_traceback}error: {error}", file=sys.stderr)
        sys.exit(BOT_FAILED)
