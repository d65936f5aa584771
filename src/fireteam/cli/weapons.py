"""`fireteam weapons`."""

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from fireteam.cli.shared.options import AsJson, Jobs, Maps, World
from fireteam.cli.shared.output import interruptible, output_to_stderr, progress_bar, warn

app = Typer(help="Collect samples of shots, train a weapon model on them, and plot it.", no_args_is_help=True)

_SAMPLES = Path("samples.csv")


@app.command()
def collect(
    out: Annotated[Path, Option(metavar="FILE", help="A CSV file. One that exists is continued.")] = _SAMPLES,
    world: World = "arena",
    maps: Maps = None,
    opponent: Annotated[str, Option(metavar="TEAM", help="The enemy, with @K for its skill.")] = "stock@5",
    skill: Annotated[
        int | None, Option(metavar="K", help="The shooter's skill. [default: each in turn]")
    ] = None,
    shots: Annotated[
        int | None,
        Option(metavar="N", help="Shots for each fire mode. [default: 30000 in the arena, else 3000]"),
    ] = None,
    hits: Annotated[bool, Option("--hits", help="Count only hits, as the paper does.")] = False,
    primary: Annotated[bool, Option("--primary", help="Leave out secondary fire modes.")] = False,
    seed: Annotated[int, Option(metavar="S", help="The first match's seed.")] = 1000,
    jobs: Jobs = None,
    force: Annotated[bool, Option("--force", help="Start again, replacing the file.")] = False,
    as_json: AsJson = False,
) -> None:
    """Let an invulnerable bot practise with every weapon, and keep a sample of each shot."""
    from fireteam.training.weapons.collect import collect_samples

    advice = f"The samples so far are in {out}; run again without --force to go on."
    with interruptible(advice), output_to_stderr(), progress_bar() as show:
        done = collect_samples(
            out,
            world=world,
            maps=maps or (),
            opponent=opponent,
            skill=skill,
            shots=shots,
            hits=hits,
            primary=primary,
            seed=seed,
            jobs=jobs,
            force=force,
            on_progress=show,
        )
    what = "hits" if hits else "shots"
    if as_json:
        print(json.dumps({"file": str(out), **done._asdict()}))
    else:
        full = sum(count >= done.wanted for count in done.samples.values())
        print(f"Played {done.matches:,} matches. {out} has {done.wanted:,} {what} for {full} fire modes.")
    short = {name: count for name, count in done.samples.items() if count < done.wanted}
    warn(f"gave up on {name} at {count:,} {what}: it yields none." for name, count in short.items())


@app.command()
def train(
    samples: Annotated[Path, Argument(help="A CSV file of samples.")] = _SAMPLES,
    out: Annotated[Path, Option(metavar="FILE", help="The model to write.")] = Path("model.json"),
    method: Annotated[str, Option(help="expected (damage a second) or paper (damage a hit).")] = "expected",
    epochs: Annotated[
        int | None,
        Option(
            metavar="N", help="Passes over the samples. [default: 1000 for paper; at most 300 for expected]"
        ),
    ] = None,
    seed: Annotated[int, Option(metavar="S", help="The same seed gives the same model.")] = 0,
    jobs: Jobs = None,
    force: Annotated[bool, Option("--force", help="Replace a model that exists.")] = False,
    as_json: AsJson = False,
) -> None:
    """Train a network for each weapon."""
    from fireteam.training.weapons.train import train_weapons

    with output_to_stderr(), progress_bar() as show:
        fits = train_weapons(
            samples, out, method=method, epochs=epochs, seed=seed, jobs=jobs, force=force, on_progress=show
        )
    if as_json:
        print(json.dumps({"file": str(out), "networks": {name: fit._asdict() for name, fit in fits.items()}}))
        return
    width = max(len("weapon"), *map(len, fits))
    print(f"{'weapon':<{width}}  samples  epochs   error  constant guess")
    for name, fit in fits.items():
        print(f"{name:<{width}}{fit.samples:>9,}{fit.epochs:>8}{fit.error:>8.2f}{fit.constant_error:>16.2f}")
    is_paper = method.strip().casefold() == "paper"
    measure = "a hit's damage, on the hits trained on" if is_paper else "damage a second, on matches held out"
    print(f"Errors are root mean squares of {measure}. Wrote {out}.")


@app.command()
def plot(
    model: Annotated[str, Argument(help="A model file, or neural or neural-paper.")] = "model.json",
    samples: Annotated[
        Path | None, Option(metavar="FILE", help="Samples to plot next to the predictions.")
    ] = None,
    out: Annotated[Path, Option(metavar="DIR", help="The folder for the pictures.")] = Path("plots"),
    world: Annotated[
        str | None, Option(help="The world for the usage plot. [default: the model's own]")
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace pictures that exist.")] = False,
    as_json: AsJson = False,
) -> None:
    """Draw a model's fit, its best weapons, its learning curves and what it uses in a match."""
    from fireteam.training.weapons.plots import plot_weapons

    files = [str(path) for path in plot_weapons(model, out, samples=samples, world=world, force=force)]
    print(json.dumps({"files": files}) if as_json else "\n".join(files))
    if samples is None:
        print("With --samples FILE it also plots predicted against real damage.", file=sys.stderr)
