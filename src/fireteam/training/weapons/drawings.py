"""The pictures of a weapon model."""

import math
from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import TABLEAU_COLORS, ListedColormap, to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, PercentFormatter, ScalarFormatter

from fireteam.bots.combat.model_file import Model, WeaponNetwork, scales_of
from fireteam.bots.combat.model_inputs import INPUTS
from fireteam.bots.combat.weapons import Choice
from fireteam.game.rules import Rules
from fireteam.neural.kernels import Floats
from fireteam.neural.network import scaled
from fireteam.training.plotting import PREDICTED, REAL
from fireteam.training.weapons.methods import damage_rates
from fireteam.training.weapons.samples import Samples

_AXES = {
    "distance": "distance (units)",
    "angle": "angle between facings (radians)",
    "speed": "enemy's speed (units/s)",
    "sideways": "enemy's sideways speed (units/s)",
    "height": "enemy's height above the bot (units)",
    "own_speed": "own speed (units/s)",
    "skill": "own skill",
}
_QUANTITIES = {"paper": "damage a hit", "expected": "damage a second"}
_BINS, _LEAST_IN_BIN = 12, 10
_GRID = 160  # cells along each side of the map of best weapons

Rgb = tuple[float, float, float]


def fit_over(model: Model, samples: Samples, name: str) -> Figure:
    """Both lines are means over the same shots, so the other inputs vary along them as they did in play."""
    entries = [entry for entry in model.networks if entry.choice in samples.shots]
    figure, panels = _panels(entries, _AXES[name], _QUANTITIES[model.method], share_y=model.method != "paper")
    for entry, axes in zip(entries, panels, strict=True):
        shots = samples.shots[entry.choice]
        shots = shots.where(shots.damage > 0) if model.method == "paper" else shots
        if not len(shots.damage):
            continue
        real = shots.damage if model.method == "paper" else damage_rates(shots)
        predicted, values = _predict(model, entry, shots.situations), shots.situations[:, INPUTS.index(name)]
        low, high = np.percentile(values, [0.5, 99.5])
        bins = np.digitize(values, np.linspace(low, high, _BINS + 1)[1:-1])
        least = min(_LEAST_IN_BIN, len(real))
        masks = [mask for each in range(_BINS) if (mask := bins == each).sum() >= least]
        middles = [values[mask].mean() for mask in masks]
        halves = [1.96 * real[mask].std() / math.sqrt(mask.sum()) for mask in masks]
        means = [real[mask].mean() for mask in masks]
        axes.errorbar(middles, means, halves, fmt="o", ms=3, lw=1, color=REAL)
        axes.plot(middles, [predicted[mask].mean() for mask in masks], color=PREDICTED, lw=2)
        if model.method == "paper":  # many weapons always do the same, and the rest would be noise enlarged
            axes.set_ylim(0, 1.25 * max(axes.get_ylim()[1], 1))
    marks = [Line2D([], [], color=REAL, marker="o", ms=4, ls=""), Line2D([], [], color=PREDICTED, lw=2)]
    labels = ["real, with its 95% interval", "predicted"]
    figure.legend(marks, labels, loc="outside upper right", ncols=2, frameon=False)
    return figure


def best_weapons(model: Model, rules: Rules) -> Figure:
    """For a bot that owns them all. Inputs other than distance and speed are at their usual values."""
    spans = {each.name: (each.low, each.high) for each in model.inputs}
    is_log = any(each.log for each in model.inputs if each.name == "distance")
    distances = (np.geomspace if is_log else np.linspace)(*spans.get("distance", (0, 1500)), _GRID)
    speeds = np.linspace(*spans.get("speed", (0, 500)), _GRID)
    usual = model.usual_situation()
    across = min(1.0, usual[INPUTS.index("sideways")] / (usual[INPUTS.index("speed")] or 1.0))
    grid = np.tile(np.array(usual, np.float32), (_GRID**2, 1))
    distance, speed = (each.ravel() for each in np.meshgrid(distances, speeds))
    for name, values in (("distance", distance), ("speed", speed), ("sideways", across * speed)):
        grid[:, INPUTS.index(name)] = values
    worths = np.array([_predict(model, entry, grid) for entry in model.networks])
    for index, entry in enumerate(model.networks if model.method == "expected" else ()):
        worths[index, distance > (rules.weapons[entry.weapon].modes[entry.secondary].range or math.inf)] = 0
    ranks, colours = np.argsort(-worths, axis=0), _colours(model)
    figure = Figure(figsize=(10, 4), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    palette = ListedColormap([colours[entry.choice] for entry in model.networks])
    for axes, rank, title in zip(panels, ranks, ("Best weapon", "Second best"), strict=False):
        cells = rank.reshape(_GRID, _GRID)
        axes.pcolormesh(
            distances, speeds, cells, cmap=palette, vmin=-0.5, vmax=palette.N - 0.5, rasterized=True
        )
        axes.set(title=f"{title}, by {_QUANTITIES[model.method]}", xlabel=_AXES["distance"])
        if is_log:
            axes.set_xscale("log")
            axes.xaxis.set(
                major_locator=LogLocator(subs=(1, 2, 5)),
                major_formatter=ScalarFormatter(),
                minor_formatter=NullFormatter(),
            )
    panels[0].set_ylabel(_AXES["speed"])
    if "skill" in spans:
        figure.suptitle(f"At skill {usual[INPUTS.index('skill')]:g}", fontsize=10)
    shown = [model.networks[index].choice for index in np.unique(ranks[:2])]
    patches = [Patch(color=colours[choice], label=_label(choice)) for choice in shown]
    figure.legend(handles=patches, loc="outside right center", frameon=False)
    return figure


def learning_curves(model: Model) -> Figure:
    data = "the hits trained on" if model.method == "paper" else "matches held out"
    label = f"error in {_QUANTITIES[model.method]}, on {data}"
    figure, panels = _panels(model.networks, "epochs", label, share_y=False)
    for entry, axes in zip(model.networks, panels, strict=True):
        curve = [
            (epoch, error * model.unit) for epoch, error in entry.curve if epoch or model.method != "paper"
        ]
        if not curve:
            continue
        axes.plot(*zip(*curve, strict=True), color=PREDICTED)
        # Our networks start as the constant guess.
        constant = entry.constant_error * model.unit if model.method == "paper" else curve[0][1]
        axes.axhline(constant, color=REAL, ls="--", lw=1)
        if model.method == "paper":
            axes.set(xscale="log", ylim=(0, 1.25 * max(axes.get_ylim()[1], 1)))
    marks = [Line2D([], [], color=PREDICTED), Line2D([], [], color=REAL, ls="--", lw=1)]
    figure.legend(marks, ["network", "constant guess"], loc="outside upper right", ncols=2, frameon=False)
    return figure


def usage_shares(model: Model, seconds: Mapping[Choice, float], title: str) -> Figure:
    colours, total = _colours(model), sum(seconds.values()) or 1.0
    choices = sorted({*colours, *seconds}, key=lambda choice: (seconds.get(choice, 0.0), choice))
    figure = Figure(figsize=(7, 1.2 + 0.26 * len(choices)), layout="constrained")
    axes = _plain(figure.subplots())
    shares = [seconds.get(choice, 0.0) / total for choice in choices]
    fills = [colours.get(each, to_rgb(REAL)) for each in choices]
    bars = axes.barh(range(len(choices)), shares, color=fills)
    axes.bar_label(bars, [f"{share:.0%}" for share in shares], padding=3, fontsize=9)
    axes.set_yticks(range(len(choices)), [_label(choice) for choice in choices])
    axes.set(xlabel="share of the time with the enemy in sight", title=title, xmargin=0.08, ymargin=0.02)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure


def _predict(model: Model, entry: WeaponNetwork, situations: Floats) -> Floats:
    return model.network(entry).predict(scaled(situations, scales_of(model.inputs))) * np.float32(model.unit)


def _panels(entries: list[WeaponNetwork], x: str, y: str, *, share_y: bool) -> tuple[Figure, list[Axes]]:
    columns = math.ceil(math.sqrt(len(entries)))
    rows = math.ceil(len(entries) / columns)
    figure = Figure(figsize=(max(6, 0.5 + 2.6 * columns), max(4, 0.9 + 1.8 * rows)), layout="constrained")
    panels: list[Axes] = []
    for place, entry in enumerate(entries, 1):
        axes = figure.add_subplot(rows, columns, place, sharey=panels[0] if panels and share_y else None)
        axes.set_title(_label(entry.choice), fontsize=10)
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.grid(axis="y", color="#e9ecf2")
        panels.append(_plain(axes))
    figure.supxlabel(x, fontsize=11)
    figure.supylabel(y, fontsize=11)
    return figure, panels


def _plain(axes: Axes) -> Axes:
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=9)
    return axes


def _colours(model: Model) -> dict[Choice, Rgb]:
    """A hue for each weapon, which is paler for its second mode."""
    hues = [*TABLEAU_COLORS, "#1b2a6b", "#f2d21b"]
    weapons = sorted({entry.weapon for entry in model.networks})
    colours = {}
    for entry in model.networks:
        white = 0.55 * entry.secondary
        hue = to_rgb(hues[weapons.index(entry.weapon) % len(hues)])
        red, green, blue = (part + (1 - part) * white for part in hue)
        colours[entry.choice] = red, green, blue
    return colours


def _label(choice: Choice) -> str:
    name = choice.weapon[:40].replace("_", " ").replace("$", r"\$")
    return f"{name}, second mode" if choice.secondary else name
