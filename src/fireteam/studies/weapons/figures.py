"""The weapon study's tables and pictures."""

import math
from collections.abc import Sequence

from matplotlib.ticker import LogLocator, NullFormatter

from fireteam.game.rules import Rules
from fireteam.lab.report.charts import COLOURS, RULE, finish, new_axes
from fireteam.lab.report.page import Block, Cell, Line, Note, Picture, Section, Table
from fireteam.stats.intervals import Estimate
from fireteam.studies.weapons.findings import ALSO, MISSING, MOSTLY, SELDOM, gain, ratio, share
from fireteam.studies.weapons.setting import INHUMAN, RANDOM, Repeat, Setting
from fireteam.training.weapons import drawings

_IN_PAPER = {
    weapon: word
    for word, group in (("mostly", MOSTLY), ("also", ALSO), ("seldom", SELDOM))
    for weapon in group
}


def frag_ratios(repeats: Sequence[Repeat], setting: Setting, departures: str) -> Section:
    bots = list(repeats[0].records)
    ratios = {bot: [ratio(repeats, bot, opponent=enemy) for enemy in setting.enemies] for bot in bots}
    rows: list[Line] = [
        [enemy, *map(_ratio_cell, line)]
        for enemy, *line in zip(setting.enemies, *ratios.values(), strict=True)
    ]
    rows.append(["All", *(_ratio_cell(ratio(repeats, bot)) for bot in bots)])
    gains: list[Line] = [
        [
            bot,
            *(Cell(Cell.of(gain([each], bot, RANDOM).estimate, "+.1f").text) for each in repeats),
            Cell.of(gain(repeats, bot, RANDOM).estimate, "+.1f"),
        ]
        for bot in bots
        if bot != RANDOM
    ]
    blocks: list[Block] = [
        "The test bot roams, collects what it finds and fires on sight. Its frag ratio is its frags over the "
        "enemy's, so above 1 it does better. The bots differ only in how they choose weapons. The last is "
        "no part of the paper: it has the shipped model of expected damage a second, in every repeat.",
        Note("The paper's numbers are missing.", f"It gives them only as a picture, and {MISSING}."),
        Note("Our setting.", departures),
        _figure_2(ratios, setting),
        Table(["Enemy", *bots], rows),
        Table(["Bot", *_headings(repeats), "Mean"], gains, "Lead in frags in a duel, less random choice's"),
    ]
    return Section("Frag ratios", blocks)


def usage(repeats: Sequence[Repeat], rules: Rules) -> Section:
    model = repeats[0].model
    weapons = sorted(
        (each.choice for each in model.networks), key=lambda it: -share(repeats, it.weapon).value
    )
    rows: list[Line] = [
        [
            choice.weapon,
            _IN_PAPER.get(choice.weapon, "-") if rules.name == "ut2004" else "-",
            *(f"{each.usage.get(choice, 0.0):.0%}" for each in repeats),
            Cell.of(share(repeats, choice.weapon), ".0%"),
        ]
        for choice in weapons
    ]
    caption = "Shares of the time with the enemy in sight, in one further duel against each skill"
    blocks: list[Block] = [
        f"These are of the networks {INHUMAN}. They learn from hits alone, so they favour whatever hurts "
        "most when it hits, however seldom it hits or fires.",
        Table(["Weapon", "The paper's bot used it", *_headings(repeats), "Mean"], rows, caption, "ll"),
        Picture.of(drawings.best_weapons(model, rules), "What the first repeat's networks prefer", "png"),
    ]
    return Section("What the networks choose", blocks)


def _headings(repeats: Sequence[Repeat]) -> list[str]:
    return [f"Repeat {number + 1}" for number in range(len(repeats))]


def _figure_2(ratios: dict[str, list[Estimate]], setting: Setting) -> Picture:
    axes = new_axes(f"skill of {setting.enemy}", "frag ratio", (7.0, 3.8))
    for index, (line, colour) in enumerate(zip(ratios.values(), (RULE, *COLOURS[::-1]), strict=False)):
        xs = [skill + 0.07 * (index - 2) for skill in setting.skills]
        values, lows, highs = ([_drawable(each[part]) for each in line] for part in range(3))
        axes.plot(xs, values, "o-", color=colour, markersize=4, linewidth=1.5)
        axes.vlines(xs, lows, highs, color=colour, linewidth=1, alpha=0.6)
    axes.legend(axes.lines, ratios, frameon=False, fontsize=9, loc="upper right")
    axes.axhline(1, color=RULE, linewidth=1, zorder=0)
    axes.set(yscale="log", xticks=list(setting.skills))
    low, high = axes.get_ylim()
    axes.yaxis.set_major_locator(LogLocator(subs=(1,) if high > 300 * low else (1, 2, 5)))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter(NullFormatter())
    return finish(axes, "In place of figure 2, with 95% intervals. A bot that was never killed has no mark")


def _ratio_cell(estimate: Estimate) -> Cell:
    cell = Cell.of(estimate, ".2f" if estimate.value < 10 else ".0f")
    return cell._replace(text="never killed") if estimate.value == math.inf else cell


def _drawable(value: float) -> float:
    """On a logarithmic axis."""
    return value if 0 < value < math.inf else math.nan
