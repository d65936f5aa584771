"""Charts, in one style."""

import warnings
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy import special

from fireteam.lab.report.page import Picture
from fireteam.lab.results.team_records import Record

COLOURS = ("#14866d", "#e0701f", "#6f52b5", "#5d6778")  # not red and blue, which mean the sides
RULE = "#aab2c0"  # of an axis, or a line at zero
_STEPS = 60
_LONGEST_LABEL = 32  # characters


def new_axes(x: str, y: str, inches: tuple[float, float] = (4.4, 2.8)) -> Axes:
    figure = Figure(figsize=inches)
    width, height = inches
    axes = figure.add_axes((0.62 / width, 0.5 / height, 1 - 0.75 / width, 1 - 0.6 / height))
    axes.set(xlabel=x, ylabel=y, axisbelow=True)
    axes.xaxis.label.set_fontsize(9)
    axes.yaxis.label.set_fontsize(9)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(RULE)
    axes.tick_params(color=RULE, labelcolor="#5d6778", labelsize=9)
    axes.grid(axis="y", color="#e9ecf2")
    return axes


def finish(axes: Axes, caption: str, labels: Sequence[str] = ()) -> Picture:
    """`labels` name the lines in the order that they were drawn, and may be a user's text."""
    if labels:
        legend = axes.legend(axes.lines, map(_label, labels), frameon=False, fontsize=9, loc="upper left")
        for text in legend.get_texts():
            text.set_parse_math(False)
    figure = axes.get_figure()
    assert isinstance(figure, Figure)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the browser sets the text, in its own fonts
        return Picture.of(figure, caption)


def _label(text: str) -> str:
    text = "".join(letter if letter.isprintable() else "?" for letter in text)
    text = text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…"
    return f" {text}"  # matplotlib may leave out one that begins with "_"


def score_over_time(record: Record, labels: tuple[str, str], caption: str, top: float = 1.0) -> Picture:
    """The mean for and against, with its interval at each moment. A match that is over keeps its score."""
    times = np.linspace(0, max(game.seconds for game in record.games), _STEPS + 1)
    samples = np.zeros((2, len(record.samples), len(times)))
    for index, sample in enumerate(record.samples):
        for game in sample:
            changes, *scores = game.course
            reached = np.searchsorted(changes, times + 0.01)
            for team, each in enumerate(scores):
                samples[team, index] += np.array([0, *each])[reached] / len(sample)
    unit, seconds = ("minutes", 60) if times[-1] >= 120 else ("seconds", 1)
    axes, count, xs = new_axes(unit, "mean score"), len(record.samples), times / seconds
    for scores_, colour in zip(samples, COLOURS, strict=False):
        mean = scores_.mean(axis=0)
        axes.plot(xs, mean, color=colour, linewidth=2)
        if count > 2:
            half = special.stdtrit(count - 1, 0.975) * scores_.std(axis=0, ddof=1) / np.sqrt(count)
            axes.fill_between(xs, mean - half, mean + half, color=colour, alpha=0.16, linewidth=0)
    axes.locator_params(nbins=6, steps=[1, 2, 5, 10])
    axes.set(xlim=(0, xs[-1] or 1), ylim=(min(0, samples.min()), max(top, axes.get_ylim()[1])))
    return finish(axes, caption, labels)
