"""A training's learning curves, as a table and as a picture."""

from collections.abc import Sequence

from matplotlib.figure import Figure
from msgspec import structs

from fireteam.lab.text_table import as_csv
from fireteam.rl.training.checkpoint import TrainingPoint
from fireteam.training.plotting import as_png

_PANELS = {
    "reward": "Reward in self-play, a player and minute",
    "entropy": "Entropy of the policy",
    "explained": "Share of variance that the critic explains",
}


def _opponents(points: Sequence[TrainingPoint]) -> list[str]:
    return list(dict.fromkeys(name for point in points for name in point.leads))


def as_table(points: Sequence[TrainingPoint]) -> bytes:
    opponents = _opponents(points)
    columns = [*TrainingPoint.__struct_fields__[:-1], *(f"lead over {name}" for name in opponents)]
    return as_csv(
        columns,
        ([*structs.astuple(it)[:-1], *(it.leads.get(name, "") for name in opponents)] for it in points),
    )


def draw(points: Sequence[TrainingPoint]) -> bytes:
    """A PNG file."""
    figure = Figure(figsize=(9, 5.6), layout="constrained")
    leads, *others = figure.subplots(2, 2, sharex=True).flat
    leads.axhline(0, color="0.8")
    for name in _opponents(points):
        played = [(point.steps / 1e6, point.leads[name]) for point in points if name in point.leads]
        leads.plot(*zip(*played, strict=True), ".-", label=" " + name.replace("$", r"\$"))
        leads.legend(frameon=False)
    leads.set_title("Mean lead in trial matches", size="medium")
    steps = [point.steps / 1e6 for point in points]
    for axes, (field, title) in zip(others, _PANELS.items(), strict=True):
        axes.plot(steps, [getattr(point, field) for point in points], ".-", ms=3, color="0.3")
        axes.set_title(title, size="medium")
    figure.supxlabel("Millions of steps", size="medium")
    return as_png(figure)
