"""Write a tournament's `results.csv` and `report.html`."""

from collections.abc import Iterable
from pathlib import Path

from fireteam.common.files import write_file
from fireteam.game.modes.lookup import is_mode_file
from fireteam.game.settings import Settings
from fireteam.lab.report import details, verdicts
from fireteam.lab.report.formatting import plural
from fireteam.lab.report.page import render
from fireteam.lab.report.summary import Summary
from fireteam.lab.results.rows import Row
from fireteam.lab.results.standings import Standings

_SECTIONS = (
    *(verdicts.standings, details.forfeits, verdicts.head_to_head, verdicts.sides),
    *(details.accounts, details.scores, details.heat_maps, details.bots, details.matches),
)


def write_report(folder: Path, title: str, rows: Iterable[Row], suffix: str = "") -> Standings:
    """`suffix` goes at the end of each file's stem."""
    summary = Summary(rows)
    write_file(folder / f"results{suffix}.csv", summary.csv)
    sections = [section(summary) for section in _SECTIONS]
    page = render(title, _describe(summary), verdicts.headline(summary), sections)
    write_file(folder / f"report{suffix}.html", page)
    return summary.standings


def _describe(summary: Summary) -> str:
    listed = [each for matches in summary.listed.values() for each in matches]
    if not listed:
        return "No matches"
    # A report must not need a mode's file, so it says nothing of that mode's own defaults.
    given, mode = dict(summary.settings), str(summary.settings.get("mode", ""))
    is_own = is_mode_file(mode) and bool(given.pop("mode"))
    settings = Settings().changed(given)
    has_sizes = not is_own or "size" in given or {"red_size", "blue_size"} <= given.keys()
    sizes = f"{settings.red_size}v{settings.blue_size} " if has_sizes else ""
    limits = [f"{settings.minutes:g} min"] * (not is_own or "minutes" in given)
    limits += [f"to {settings.score_limit}"] * bool(settings.score_limit)
    skills = sorted({each.skill for each in listed})
    parts = (
        plural(len(summary.teams), "team"),
        plural(len(listed), "match"),
        f"{sizes}{mode if is_own else settings.mode} in {settings.world}",
        *([f"rules of {settings.rules}"] if settings.rules else []),
        " or ".join(limits),
        ", ".join(dict.fromkeys(each.map for each in listed)),
        f"skill {', '.join(map(str, skills))}",
    )
    return " · ".join(filter(None, parts))
