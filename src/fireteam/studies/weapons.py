"""The weapon paper's experiment: train against a weak and a strong enemy, then duel every skill."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from matplotlib.ticker import LogLocator, NullFormatter

from fireteam.bots.combat.choosers import WeaponModel, model_for, model_paths
from fireteam.bots.combat.model_file import read_model
from fireteam.lab.report.charts import COLOURS, finish, new_axes
from fireteam.lab.report.page import Block, Cell, Line, Note, Picture, Section, Table
from fireteam.lab.results.rows import Entry, Tournament
from fireteam.lab.results.team_records import Record
from fireteam.stats.intervals import spell
from fireteam.stats.significance import Tested
from fireteam.studies.evidence import contrast, tested
from fireteam.studies.frag_ratio import frag_record, ratio_of
from fireteam.studies.study import Request, Study, Verdict, above_zero
from fireteam.training.weapons import drawings
from fireteam.training.weapons.collect import collect_samples
from fireteam.training.weapons.games import rules_of
from fireteam.training.weapons.train import train_weapons
from fireteam.training.weapons.usage import play_for_usage

OPTIONS = ("seeds",)

NOVICE, INHUMAN = "trained on a novice", "trained on an inhuman"
RANDOM, OURS = "random choice", "neural (ours)"
_SKILL = 5  # of the test bot, which the paper does not give
_MISSING = "figure 2 is missing from our copy"


class Setting(NamedTuple):
    enemy: str
    trainers: Mapping[str, int]  # the enemy's skill in training; with none, the shipped networks play
    skills: Sequence[int]  # and in the duels
    hits: int  # a weapon
    seeds: int
    minutes: float


# By world, and whether it is quick. The paper's levels 1 and 7 are our skills 0 and 6.
SETTINGS = {
    ("arena", False): Setting("stock", {NOVICE: 0, INHUMAN: 6}, range(8), 30_000, 10, 10),
    ("arena", True): Setting("stock", {NOVICE: 0, INHUMAN: 6}, (0, 3, 6), 40, 2, 5),
    ("openarena", False): Setting("native", {NOVICE: 1, INHUMAN: 5}, range(1, 6), 1_000, 5, 5),
    ("openarena", True): Setting("native", {}, (5,), 0, 1, 1),
}
_ON_WORLD = {
    "arena": "The game is Fireteam's arena, on our own map crucible, and the enemy is our stock bot.",
    "openarena": "The game is OpenArena, on aggressor, with its own weapons. The enemy is its own bot, whose "
    "skills 1 and 5 stand for the novice and the inhuman.",
}


def run(request: Request) -> Study:
    return experiment(request, SETTINGS[request.world, request.quick])


def experiment(request: Request, setting: Setting) -> Study:
    models = {name: _train(request, setting, skill) for name, skill in setting.trainers.items()}
    sources = {RANDOM: "random-weapon", **(models or {INHUMAN: "neural-paper"}), OURS: "neural"}
    enemies = [Entry(f"{setting.enemy}@{skill}", setting.enemy, skill=skill) for skill in setting.skills]
    tournament = Tournament(
        title="Duels against every skill",
        entries=[*(Entry(name, source, skill=_SKILL) for name, source in sources.items()), *enemies],
        pairs=[(name, enemy.name) for name in sources for enemy in enemies],
        seeds=range(request.seeds or setting.seeds),
        settings={"world": request.world, "mode": "dm", "minutes": setting.minutes},
        folder=request.folder,
    )
    rows = request.play("duels", tournament)
    records = {name: frag_record(name, rows) for name in sources}
    training = (
        f"Each network learned from {setting.hits:,} hits; the paper's had about 30,000. Like the "
        "paper we train once against each enemy, so the intervals leave out the luck of training."
        if models
        else "This quick run trains nothing, and plays the shipped networks."
    )
    departures = (
        f"{_ON_WORLD[request.world]} {training} The paper gives no skill for its test bot and no length of "
        f"match: ours has skill {_SKILL} and plays {setting.minutes:g}-minute duels. Our bots count the time "
        "that changing weapon takes, and the random one changes between fights."
    )
    return Study(
        "Weapon selection by neural networks",
        f"After Petrakis and Tefas · {len(rows)} duels in {request.world}",
        departures,
        _verdicts(records),
        [_figure_2(records, setting, departures), _networks(request, setting, sources[INHUMAN])],
    )


def _train(request: Request, setting: Setting, skill: int) -> str:
    """Go on with the samples and the model for one enemy. Gives the model's name within the folder."""
    name = f"{request.world}-{setting.enemy}{skill}-{setting.hits}-hits"
    samples, model = request.folder / f"{name}.csv", request.folder / f"{name}.json"
    enemy = f"{setting.enemy}@{skill}"
    collected = collect_samples(
        samples,
        world=request.world,
        opponent=enemy,
        skill=_SKILL,
        shots=setting.hits,
        hits=True,
        primary=True,
        jobs=request.jobs,
        on_progress=request.progress_of(f"hits on {enemy}"),
    )
    if collected.matches or not model.is_file():
        model.unlink(missing_ok=True)  # or an interruption would leave it to pass for the new one
        show = request.progress_of(f"epochs for {enemy}")
        train_weapons(samples, model, method="paper", jobs=request.jobs, on_progress=show)
    return model.name


def _gain(records: Mapping[str, Record], one: str, other: str) -> Tested:
    """In the lead in frags, over pairs of duels with the same enemy and seed."""
    ours, theirs = (records.get(name, Record()) for name in (one, other))
    return contrast(ours, theirs, lambda game: (game.opponent, game.seed), lambda game: game.lead)


def _verdicts(records: Mapping[str, Record]) -> list[Verdict]:
    gains = {name: _gain(records, name, RANDOM) for name in (NOVICE, INHUMAN) if name in records}
    harder = _gain(records, INHUMAN, NOVICE)
    over_random = "; ".join(f"{name} {tested(gain)}" for name, gain in gains.items())
    over_novice = f"Lead in frags, less the novice-trained bot's: {tested(harder)}"
    return [
        Verdict(
            "The networks beat random choice",
            above_zero(*gains.values()),
            f"A major improvement, with no number; {_MISSING}",
            f"Lead in frags, less random choice's, in a duel: {over_random}",
        ),
        Verdict(
            "Training against a harder enemy gives a better bot",
            above_zero(harder),
            "Trained on level 7 it outscores levels 1 and 2; trained on level 1, only that level",
            over_novice if harder.samples else "Not played",
        ),
    ]


def _figure_2(records: Mapping[str, Record], setting: Setting, departures: str) -> Section:
    enemies = [f"{setting.enemy}@{skill}" for skill in setting.skills]
    rows: list[Line] = [
        [enemy, *(_ratio_cell(record.where(opponent=enemy)) for record in records.values())]
        for enemy in enemies
    ]
    rows.append(["All", *map(_ratio_cell, records.values())])
    axes = new_axes(f"skill of {setting.enemy}", "frag ratio", (7.0, 3.8))
    places = [[skill + 0.07 * (index - 1.5) for skill in setting.skills] for index in range(len(records))]
    for record, xs, colour in zip(records.values(), places, (COLOURS[3], *COLOURS[2::-1]), strict=False):
        ratios = [ratio_of(record.where(opponent=enemy)) for enemy in enemies]
        values, lows, highs = ([_drawable(each[part]) for each in ratios] for part in range(3))
        axes.plot(xs, values, "o-", color=colour, markersize=4, linewidth=1.5)
        axes.vlines(xs, lows, highs, color=colour, linewidth=1, alpha=0.6)
    axes.legend(axes.lines, records, frameon=False, fontsize=9, loc="upper right")
    axes.axhline(1, color="#aab2c0", linewidth=1, zorder=0)
    axes.set(yscale="log", xticks=list(setting.skills))
    low, high = axes.get_ylim()
    axes.yaxis.set_major_locator(LogLocator(subs=(1,) if high > 300 * low else (1, 2, 5)))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter(NullFormatter())
    blocks: list[Block] = [
        "The test bot roams, collects what it finds and fires on sight. Its frag ratio is its frags over the "
        "enemy's, so above 1 it does better. The bots differ only in how they choose weapons. The last is "
        "no part of the paper: it has the shipped model of expected damage a second. Its lead in frags, less "
        f"random choice's, is {spell(_gain(records, OURS, RANDOM).estimate, '+.1f')} a duel.",
        Note("The paper's numbers are missing.", f"It gives them only as a picture, and {_MISSING}."),
        Note("Our setting.", departures),
        finish(axes, "In place of figure 2, with 95% intervals. A bot that was never killed has no mark"),
        Table(["Enemy", *records], rows),
    ]
    return Section("Frag ratios", blocks)


def _ratio_cell(record: Record) -> Cell:
    ratio = ratio_of(record)
    cell = Cell.of(ratio, ".2f" if ratio.value < 10 else ".0f")
    return cell._replace(text="never killed") if ratio.value == math.inf else cell


def _drawable(ratio: float) -> float:
    """On a logarithmic axis."""
    return ratio if 0 < ratio < math.inf else math.nan


def _networks(request: Request, setting: Setting, source: str) -> Section:
    paths, rules = model_paths(source, request.folder.absolute()), rules_of(request.world)
    model = model_for(rules, {path: read_model(path) for path in paths})
    enemy, minutes = f"{setting.enemy}@{max(setting.skills)}", setting.minutes
    settings = {"world": request.world, "minutes": minutes, "skill": _SKILL}
    seconds = play_for_usage(WeaponModel(*map(Path.absolute, paths)), enemy, settings)
    usage = drawings.usage_shares(model, seconds, f"A {minutes:g}-minute duel against {enemy}")
    blocks: list[Block] = [
        f"These are of the networks {INHUMAN}. They learn from hits alone, so they favour whatever hurts "
        "most when it hits, however seldom it hits or fires.",
        Note(
            "In the paper.",
            "Its bot mostly used the Assault Rifle and the Bio Rifle; less the Minigun, the Link Gun and the "
            "Sniper Rifle; and seldom the Lightning Gun, the Shock Rifle, the Flak Cannon and the Rocket "
            "Launcher. The shares are missing from our copy.",
        ),
        Picture.of(usage, "The weapons used in one match"),
        Picture.of(drawings.best_weapons(model, rules), "What the networks prefer", "png"),
    ]
    return Section("What the networks choose", blocks)
