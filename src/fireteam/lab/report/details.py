"""The report's sections on how the teams played."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from urllib.parse import quote, urlencode

from fireteam.lab.report.charts import score_over_time
from fireteam.lab.report.formatting import plural, tally
from fireteam.lab.report.page import Block, Cell, Fold, Gallery, Heading, Line, Section, Table, Verbatim
from fireteam.lab.report.results_csv import replay_command
from fireteam.lab.report.summary import Listed, Summary
from fireteam.lab.report.verdicts import anchor
from fireteam.lab.results.bot_totals import BotTotals

_MOST_CHARTS = 48
_MOST_HEAT_MAPS = 160  # teams times maps, beyond which only all teams together are drawn
_LIST_LENGTH = 500  # matches in one fold; a browser is slow to open a longer table
_LONGEST_TRACEBACK = 6000  # characters

_MOST_NAMES = 200  # in one table, since a team can make up any number of roles


def forfeits(summary: Summary) -> Section:
    blocks: list[Block] = []
    for team, trouble in sorted(summary.troubles.items(), key=lambda item: -item[1].opponents.total()):
        count = plural(trouble.opponents.total(), "match")
        against = ", ".join(f"{name} ({times})" for name, times in trouble.opponents.items())
        inner: list[Block] = [f"Against {against}."] if team else []
        for row in trouble.examples.values():
            teams = f"{row.red.name} against {row.blue.name}"
            inner.append(f"{teams} on {row.map}, seed {row.seed}: {row.message}")
            texts = row.traceback[-_LONGEST_TRACEBACK:], replay_command(row)
            inner += [Verbatim(text) for text in texts if text]
        nobodys = f"{count} ended by nobody's fault; run again to retry"
        label = f"{team} forfeited {count}" if team else nobodys
        blocks.append(Fold(label, inner, open=len(summary.troubles) == 1))
    text = (
        "A forfeit is a loss for the team to blame and a win for its opponent. It is left out of "
        "scores, leads, heat maps and bots' figures."
    )
    return Section("Forfeits", [text, *blocks] if blocks else [])


def accounts(summary: Summary) -> Section:
    teams = [team for team in summary.teams if team in summary.accounts]
    if len(teams) == 2:
        summary.accounts[teams[0]].teams = teams[0], teams.pop()
    folds = []
    for table in map(summary.accounts.__getitem__, teams):
        rows: list[Line] = []
        for topic, figures in itertools.groupby(table.figures, lambda figure: figure.topic):
            rows += [[topic * (at == 0), each.name, *each.texts] for at, each in enumerate(figures)]
        blocks: list[Block] = [*table.reasons, Table(["", "", *table.teams], rows, layout="ll")]
        folds.append(Fold(" beside ".join(table.teams), blocks, open=len(teams) == 1))
    text = "Means for one match. The sentences name the clearest differences, which need not be the causes."
    return Section("Side by side", [text, *folds] if folds else [])


def scores(summary: Summary) -> Section:
    played = {team: record.played for team, record in summary.records.items() if record.played}
    teams = [team for team in summary.teams if team in played]
    if len(teams) == 2:
        by_map = played[teams[0]].by(lambda game: game.map)
        parts = [(part, (teams[0], teams[1]), name) for name, part in by_map.items()]
    else:
        parts = [(played[team], (team, "its opponents"), team) for team in teams]
    highest = max((score for record, *_ in parts for score in record.score), default=0.0)
    charts = [score_over_time(*part, top=max(1.0, 1.2 * highest)) for part in parts[:_MOST_CHARTS]]
    text = "Bands are 95% intervals of the mean at each moment. A match that has ended keeps its last score."
    if len(parts) > len(charts):
        text += f" Only the first {len(charts)} are drawn."
    blocks: list[Block] = [text, Gallery(charts[:6], 3 if len(charts) > 2 else 2)]
    if charts[6:]:
        blocks.append(Fold(f"The other {len(charts) - 6}", [Gallery(charts[6:], 3)]))
    return Section("Score over time", blocks if charts else [])


def heat_maps(summary: Summary) -> Section:
    by_team = sum(len(heat.teams) for heat in summary.heat.values()) <= _MOST_HEAT_MAPS
    blocks: list[Block] = [
        "Seen from above, with higher floors paler. Yellow is where most time was spent, or most bots died; "
        "each picture has its own scale. Dots are the flag stands, and rings the points."
    ]
    for name, heat in summary.heat.items():
        blocks += Heading(f"{name}, all teams"), Gallery(heat.pictures(heat.teams), 4)
        teams = [team for team in summary.teams if by_team and team in heat.teams]
        folds = [Fold(f"{team} on {name}", [Gallery(heat.pictures([team]), 4)]) for team in teams]
        blocks += folds if len(folds) <= 4 else [Fold(f"Each team on {name}", folds)]
    return Section("Heat maps", blocks if summary.heat else [])


def bots(summary: Summary) -> Section:
    teams = [team for team in summary.teams if summary.bots.get(team)]
    folds = [Fold(team, _bot_tables(summary.bots[team]), open=len(teams) <= 2) for team in teams]
    text = "Means for one match. A bot is known by its number in its team, whichever side that played."
    return Section("Bots", [text, *folds] if folds else [])


def _bot_tables(team: Sequence[BotTotals]) -> list[Block]:
    def table(caption: str, names: Iterable[str], cell: Callable[[BotTotals, str], str | Cell]) -> Table:
        rows = [[name, *(cell(bot, name) for bot in team)] for name in names]
        return Table([caption, *(f"Bot {number + 1}" for number in range(len(team)))], rows)

    def used(kind: str) -> list[str]:
        """Most first."""
        names = {name for bot in team for name, amount in getattr(bot, kind).items() if amount}
        ranked = sorted(names, key=lambda name: (-sum(getattr(bot, kind).get(name, 0) for bot in team), name))
        return ranked[:_MOST_NAMES]

    objectives = ("flags_taken", "flags_returned", "flags_captured", "points_taken")
    counts = ["frags", "deaths", *(name for name in objectives if any(bot.counts[name] for bot in team))]
    heads = ["Bot", *(name.replace("_", " ").capitalize() for name in counts), "Accuracy", "Items", "Stuck"]
    rows: list[Line] = [
        [
            str(number),
            *(f"{bot.counts[name] / bot.matches:.1f}" for name in counts),
            _percent(bot.counts["hits"], bot.counts["shots"]),
            f"{bot.items.total() / bot.matches:.1f}",
            _stuck(bot),
        ]
        for number, bot in enumerate(team, 1)
    ]
    items = table("Item", used("items"), lambda bot, name: f"{bot.items[name] / bot.matches:.1f}")
    roles = table("Role", used("roles"), lambda bot, name: _share(bot.roles[name], bot))
    branches = table("Branch", sorted(used("branches")), lambda bot, name: _share(bot.branches[name], bot))
    parts = {
        "Accuracy by weapon": table("Weapon", used("shots"), _accuracy),
        "Items taken": items,
        "Time alive in each role": roles,
        "Time alive in each plan branch": branches,
    }
    return [Table(heads, rows), *(Fold(name, [part]) for name, part in parts.items() if part.rows)]


def _percent(part: float, whole: float) -> str:
    return f"{part / whole:.0%}" if whole else "-"


def _stuck(bot: BotTotals) -> Cell:
    seconds = bot.counts["stuck_seconds"]
    share = f"{seconds / bot.seconds:.1%} of its time" if seconds else ""
    return Cell(f"{seconds / bot.matches:.1f} s", share)


def _accuracy(bot: BotTotals, weapon: str) -> Cell:
    detail = f"{bot.shots[weapon] / bot.matches:.1f} shots, {bot.frags[weapon] / bot.matches:.1f} frags"
    return Cell(_percent(bot.hits[weapon], bot.shots[weapon]), detail if bot.shots[weapon] else "")


def _share(seconds: float, bot: BotTotals) -> str | Cell:
    return Cell(f"{seconds / bot.alive:.1%}", fill=seconds / bot.alive) if seconds and bot.alive else "-"


def matches(summary: Summary) -> Section:
    by_team: dict[str, list[Block]] = {}
    for pair in sorted(summary.listed, key=lambda pair: sorted(map(summary.teams.index, pair))):
        team, *_, opponent = sorted([*pair] * 2, key=summary.teams.index)
        listed, record = summary.listed[pair], summary.meetings.get((team, opponent))
        label = f"{team} against {opponent}: {plural(len(listed), 'match')}"
        starts = range(0, len(listed), _LIST_LENGTH)
        inner: list[Block] = [_listing(listed[start : start + _LIST_LENGTH]) for start in starts]
        if len(inner) > 1:
            inner = [Fold(f"From match {at + 1:,}", [part]) for at, part in zip(starts, inner, strict=True)]
        label += f", {tally(record)}" if record else ""
        fold = Fold(label, inner, anchor(summary, *pair), len(summary.listed) == 1 and len(listed) <= 24)
        by_team.setdefault(team, []).append(fold)
    blocks = [fold for folds in by_team.values() for fold in folds]
    if len(blocks) > 15:
        blocks = [Fold(f"{team} against those below it", folds) for team, folds in by_team.items()]
    if any(each.command for listed in summary.listed.values() for each in listed):
        text = "A command plays its match again, shot for shot. Run it in the tournament file's folder."
        blocks.insert(0, f"{text} To watch a match, open this report in the studio and click its score.")
    return Section("Matches", blocks)


def _outcome(match: Listed) -> Cell:
    """The studio follows either kind of link to the Watch view."""
    if match.recording:
        return Cell(match.outcome, link=quote(match.recording), tip="The recording")
    which = urlencode({key: getattr(match, key) for key in ("red", "blue", "map", "skill", "seed")})
    return Cell(match.outcome, link="#matches" * bool(match.command), result=which)


def _listing(listed: Sequence[Listed]) -> Table:
    rows = [
        [
            Cell(each.red, tone="red") if each.winner == "red" else each.red,
            _outcome(each),
            Cell(each.blue, tone="blue") if each.winner == "blue" else each.blue,
            *map(str, (each.map, each.skill, each.seed)),
            Cell(each.command, tone="code") if each.command else Cell("cannot be repeated", tone="faint"),
        ]
        for each in listed
    ]
    return Table(["Red", "Score", "Blue", "Map", "Skill", "Seed", "Play it again"], rows, layout="lrllrrl")
