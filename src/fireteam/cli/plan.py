"""`fireteam plan`: check, format, draw and test POSH plans."""

import contextlib
import json
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, Typer

from fireteam.cli.shared.check_report import is_team_file, report
from fireteam.cli.shared.options import AsJson, Strict, pairs
from fireteam.common.errors import InputError
from fireteam.common.files import read_bytes, read_text, write_file

if TYPE_CHECKING:
    from fireteam.posh import Registry
    from fireteam.posh.check.script import Outcome

app = Typer(help="Check, format, draw and test POSH plans.", no_args_is_help=True)

File = Annotated[Path, Argument(metavar="FILE", help="A .lap file.", show_default=False)]
Files = Annotated[list[Path], Argument(metavar="FILE...", help=".lap files.", show_default=False)]
Variables = Annotated[
    list[str] | None, Option("--var", metavar="NAME=VALUE", help="Set a plan-wide variable.")
]
Primitives = Annotated[
    list[str] | None,
    Option(metavar="FILE.py|MODULE", help="Your own senses and actions, in place of the game's."),
]


@app.command()
def check(
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help=".lap files, or team .toml files.", show_default=False)
    ],
    syntax_only: Annotated[bool, Option("--syntax-only", help="Do not look at senses and actions.")] = False,
    together: Annotated[
        bool, Option("--together", help="The plans run side by side, highest first.")
    ] = False,
    strict: Strict = False,
    primitives: Primitives = None,
    variables: Variables = None,
    as_json: AsJson = False,
) -> None:
    """Report every problem in plans. Exits with 1 if there is an error."""
    from fireteam.posh.check.checker import check_files

    teams = [file for file in files if is_team_file(file)]
    plans = [file for file in files if file not in teams]
    if teams and primitives:
        raise InputError("a team file names its own primitives", cure="Leave out --primitives")
    problems = []
    for file in teams:
        from fireteam.loading.plan_teams import check_plan_team

        with contextlib.redirect_stdout(sys.stderr):
            problems += check_plan_team(file, pairs("--var", variables), syntax_only=syntax_only)
    for group in [plans] if together else [[file] for file in plans]:
        registry = None if syntax_only else partial(_registry, group, primitives)
        problems += check_files(group, registry, pairs("--var", variables))
    report(problems, strict=strict, as_json=as_json)


@app.command("format")
def format_(
    files: Files,
    only_check: Annotated[
        bool, Option("--check", help="Change nothing; exit with 1 if a file would change.")
    ] = False,
    to_stdout: Annotated[bool, Option("--stdout", help="Print the result and change nothing.")] = False,
) -> None:
    """Rewrite plans in the standard layout, keeping every comment, the encoding and the line ends."""
    from fireteam.common.rewriting import encode_like, refuse_to_respell
    from fireteam.posh import format_plan, load_plan
    from fireteam.posh.limits import MAX_BYTES

    texts = {file: format_plan(load_plan(file)) for file in files}
    if to_stdout:
        print(*texts.values(), sep="", end="")
        return
    changed = [file for file, text in texts.items() if text != read_text(file, MAX_BYTES)]
    for file in changed:
        original = read_bytes(file, MAX_BYTES)
        content = encode_like(original, texts[file], str(file))
        if len(content) > MAX_BYTES:
            raise InputError(f"formatted, {file} would be over the limit of {MAX_BYTES:,} bytes")
        if not only_check:
            refuse_to_respell(original, content, str(file))
            write_file(file, content)
        print(f"{'would format' if only_check else 'formatted'} {file}")
    raise Exit(1 if only_check and changed else 0)


@app.command()
def show(
    file: File,
    svg: Annotated[bool, Option("--svg", help="Draw SVG. An --out that ends in .svg does too.")] = False,
    out: Annotated[Path | None, Option(help="Write to this file.")] = None,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Draw a plan's tree, as text or SVG."""
    from fireteam.posh import load_plan
    from fireteam.posh.syntax.outline import as_text, outline
    from fireteam.posh.syntax.svg import as_svg

    draw = as_svg if svg or (out and out.suffix.lower() == ".svg") else as_text
    picture = draw(outline(load_plan(file)))
    if out:
        write_file(out, picture, force=force)
    else:
        print(picture, end="")


@app.command()
def test(
    file: File,
    script: Annotated[Path, Argument(metavar="SCRIPT.json", help="Senses and results for each tick.")],
    trace: Annotated[bool, Option("--trace", help="Show the senses read and the choices refused.")] = False,
    primitives: Annotated[
        list[str] | None, Option(metavar="FILE.py|MODULE", help="Take the actions' channels from here.")
    ] = None,
    variables: Variables = None,
    as_json: AsJson = False,
) -> None:
    """Run a plan on scripted senses and results. Exits with 1 if it does not do what the script expects."""
    from fireteam.posh import load_plan
    from fireteam.posh.check.script import differences, run_script
    from fireteam.posh.check.script_file import load_script

    plan, scripted = load_plan(file), load_script(script)
    real = _registry([file], primitives) if primitives else None
    outcomes = run_script(plan, scripted, pairs("--var", variables), real)
    if as_json:
        print(json.dumps({"ticks": [outcome.as_json() for outcome in outcomes]}))
    with contextlib.redirect_stdout(sys.stderr if as_json else sys.stdout):
        for number, outcome in enumerate(outcomes if trace or not as_json else [], 1):
            _print_tick(number, outcome, trace=trace)
        for sense in dict.fromkeys(sense for outcome in outcomes for sense in outcome.unscripted):
            print(f"note: {sense} was read where the script gives it no value, and counted as false")
        found = differences(scripted, outcomes)
        corrected = [quirk for quirk in scripted.quirks if quirk != "done-args"]
        for difference in found:
            print(difference)
        if found and corrected:
            print(f"note: the script records quirks that this engine corrects: {', '.join(corrected)}")
    raise Exit(1 if found and not corrected else 0)


def _print_tick(number: int, outcome: "Outcome", *, trace: bool) -> None:
    print(f"tick {number}: {outcome.end}" + (f": {outcome.message}" if outcome.message else ""))
    if trace and outcome.decision:
        for event in outcome.decision.events:
            print(f"  {event}")
        return
    for phase, name, arguments, *result in outcome.calls:
        print(f"  {phase} {name}", *([json.dumps(arguments)] if arguments else []), *result)


def _registry(files: list[Path], sources: list[str] | None) -> "Registry":
    from fireteam.posh import Registry
    from fireteam.posh.loading import load_primitives

    registry = Registry()
    with contextlib.redirect_stdout(sys.stderr):  # what a user's module prints is not our output
        for source in sources or []:
            registry.add_module(load_primitives(source))
        if not sources:
            from fireteam.loading.primitives import primitives_for

            for file in files:
                registry.add(*primitives_for(file))
    return registry
